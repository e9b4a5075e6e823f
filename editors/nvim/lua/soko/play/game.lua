-- Turns key presses into positions. Each action starts from the answer to the one before,
-- so they wait in a queue and none is lost or overtaken.

local AUTOPLAY_MS = 120
-- How long a step may hold up the keys behind it while the solver thinks.
local PATIENCE_MS = 2000

---@alias soko.Action 'left'|'up'|'right'|'down'|'undo'|'restart'|'hint'|'step'|'autoplay'|'store'

---@class soko.Game
---@field position soko.Position
---@field notice string?
---@field show_hint boolean
---@field autoplaying boolean
---@field private level soko.Level
---@field private draw fun(game: soko.Game)
---@field private queue soko.Action[]
---@field private busy boolean
---@field private ticking boolean
---@field private thinking boolean whether a step should wait for the solver
local Game = {}
Game.__index = Game

---@param level soko.Level
---@param position soko.Position
---@param draw fun(game: soko.Game)
---@return soko.Game
function Game.start(level, position, draw)
  local game = setmetatable({ level = level, draw = draw, queue = {} }, Game)
  game:arrive(position)
  game:draw()
  return game
end

---@param action soko.Action
function Game:press(action)
  table.insert(self.queue, action)
  self:work()
end

function Game:stop()
  self.autoplaying = false
  self.level:stop_waiting()
end

---@private
function Game:work()
  while not self.busy and self.queue[1] do
    if self.queue[1] == 'step' and self.thinking and not self.position.next then
      return
    end
    self.notice = nil
    self:perform(table.remove(self.queue, 1))
  end
end

---@private
---@param action soko.Action
function Game:perform(action)
  if action ~= 'autoplay' and action ~= 'hint' then
    self.autoplaying = false
  end
  local moves = self.position.moves
  if action == 'undo' then
    self:go(moves:sub(1, -2))
  elseif action == 'restart' then
    self:go('')
  elseif action == 'step' then
    self:step()
  elseif action == 'store' then
    self:store()
  elseif action == 'hint' then
    self.show_hint = not self.show_hint
    self:draw()
  elseif action == 'autoplay' then
    self:toggle_autoplay()
  else
    self:go(moves .. action:sub(1, 1))
  end
end

---Ends an action that had to ask the server.
---@private
---@param notice string?
function Game:finish(notice)
  self.busy, self.notice = false, notice
  self:draw()
  self:work()
end

---@private
---@param moves string
function Game:go(moves)
  self.busy = true
  self.level:position(moves, false, function(position, problem)
    if not position then
      self.autoplaying = false
    elseif not vim.deep_equal(position.start, self.position.start) then
      self.position = position
      return self:go('')
    else
      self:arrive(position)
    end
    self:finish(problem)
  end)
end

---@private
---@param position soko.Position
function Game:arrive(position)
  self.position, self.thinking = position, not position.settled
  if position.settled then
    return
  end
  vim.defer_fn(function()
    if self.position == position then
      self.thinking = false
      self:work()
    end
  end, PATIENCE_MS)
  self.level:position(position.moves, true, function(settled)
    if settled and self.position == position and vim.deep_equal(settled.start, position.start) then
      self.position, self.thinking = settled, false
      self:draw()
      self:work()
    end
  end)
end

---@private
function Game:step()
  local push = self.position.next
  if push then
    return self:go(self.position.moves .. push.moves:sub(1, 1))
  end
  self.autoplaying = self.autoplaying and not self.position.settled
  self.notice = self.position.state == 'playing' and 'No solution is known from here yet.' or nil
  self:draw()
end

---@private
function Game:toggle_autoplay()
  self.autoplaying = not self.autoplaying
  self:draw()
  local function tick()
    self.ticking = self.autoplaying
    if not self.autoplaying then
      return
    end
    if not self.busy and not self.queue[1] and (self.position.next or self.position.settled) then
      self:step()
    end
    vim.defer_fn(tick, AUTOPLAY_MS)
  end
  if not self.ticking then
    tick()
  end
end

---@private
function Game:store()
  self.busy = true
  self.level:store_solution(self.position.moves, function(problem)
    self:finish(problem or 'Stored as the level’s solution.')
  end)
end

return Game
