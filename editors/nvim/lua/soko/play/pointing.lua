-- The actions on a square that the mouse or the cursor points at: walking there, and sending a box there.
local tiles = require('soko.tiles')

local M = {}

---@class soko.Picked
---@field box soko.Square
---@field reach soko.Square[] where it can be taken

---@param game soko.Game
---@param square soko.Square
---@return boolean
local function has_box(game, square)
  return tiles.at(game.position.rows, square):find('[B*]') ~= nil
end

---@param game soko.Game
---@param route { to: soko.Square, box: soko.Square? }
---@param refusal string what to say if there is no way
local function follow_route(game, route, refusal)
  game:ask('soko.route', route, function(moves, failure)
    if moves then
      game:go(game.position.moves .. moves)
    else
      game.notice = failure or refusal
    end
  end)
end

---Picks the box on a square, or else none.
---@param game soko.Game
---@param square soko.Square
function M.pick(game, square)
  game.picked = nil
  if has_box(game, square) and game.position.state ~= 'solved' then
    game:ask('soko.reach', { box = square }, function(reach, failure)
      if reach and reach[1] then
        game.picked = { box = square, reach = reach }
      else
        game.notice = failure or 'That box cannot be pushed from here.'
      end
    end)
  end
end

---Takes the picked box to a square.
---@param game soko.Game
---@param square soko.Square
function M.drop(game, square)
  local picked = game.picked
  game.picked = nil
  if picked and not vim.deep_equal(picked.box, square) then
    follow_route(game, { box = picked.box, to = square }, 'The box cannot get there.')
  end
end

---@param game soko.Game
---@param square soko.Square
function M.click(game, square)
  if has_box(game, square) and not (game.picked and vim.deep_equal(game.picked.box, square)) then
    M.pick(game, square)
  elseif game.picked then
    M.drop(game, square)
  elseif game.position.state ~= 'solved' then
    follow_route(game, { to = square }, 'The player cannot walk there.')
  end
end

---The cursor sets out from the player.
---@param game soko.Game
---@param down integer
---@param right integer
function M.move_cursor(game, down, right)
  local rows = game.position.rows
  local from = game.cursor or tiles.find_player(rows)
  game.cursor = tiles.clamp(rows, { from[1] + down, from[2] + right })
end

return M
