-- The actions that step through a solution: the solver's from any position, or a chosen one from the start.
local M = {}

local AUTOPLAY_MS = 120

---@class soko.Watched
---@field title string
---@field moves string
---@field number integer its place among the level's solutions, from 1
---@field total integer

---@param position soko.Position
---@return string?
function M.why_no_push(position)
  if position.state == 'lost' then
    return 'There is no solution from here. Undo or restart.'
  elseif position.state == 'playing' and not position.next then
    return position.settled and 'No solution is known from here. Try a higher timeLimit.'
      or 'No solution is known from here yet.'
  end
end

---@type soko.Action
local function follow_watched(game)
  local made = #game.position.moves
  if made < #game.watched.moves and game.position.state ~= 'solved' then
    game:go(game.watched.moves:sub(1, made + 1))
  else
    game.autoplay = nil
  end
end

---@type soko.Action
local function follow_solver(game)
  local position = game.position
  game.notice = M.why_no_push(position)
  if position.next then
    game:go(position.moves .. position.next.moves:sub(1, 1))
  elseif position.settled then
    game.autoplay = nil
  end
end

---@type soko.Action
function M.step(game)
  if game.watched then
    follow_watched(game)
  else
    game:when_push_is_known(follow_solver)
  end
end

---@type soko.Action
function M.step_back(game)
  game:go(game.position.moves:sub(1, -2))
end

---@type soko.Action
function M.toggle_autoplay(game)
  local run = not game.autoplay and {} or nil
  game.autoplay = run
  game.notice = nil
  local function tick()
    if not run or game.autoplay ~= run then
      return
    end
    if game:is_idle() and (game.watched or game.position.next or game.position.settled) then
      game:enqueue(M.step)
    end
    vim.defer_fn(tick, AUTOPLAY_MS)
  end
  vim.schedule(tick)
end

---Goes to the start of the level's first solution, or of the one after that being watched.
---@type soko.Action
function M.watch_next(game)
  game:ask('soko.solutions', {}, function(solutions, failure)
    if not (solutions and solutions[1]) then
      game.notice = failure or 'No solution is stored or known.'
      return
    end
    local number = (game.watched and game.watched.number or 0) % #solutions + 1
    game.watched = vim.tbl_extend('force', solutions[number], { number = number, total = #solutions })
    game:go('')
  end)
end

return M
