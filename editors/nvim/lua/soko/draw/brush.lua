-- The cursor as a brush on the level under it. It moves from square to square, whatever lies between them in the text.
--
-- Each key blocks until the server has answered. So the next one finds the text and the cursor as they should be,
-- also if it is one of Neovim's own, such as `u` or `:write`.
local Board = require('soko.draw.board')
local Level = require('soko.level')
local requests = require('soko.requests')

---@alias soko.Tile 'wall'|'floor'|'player'|'box'|'target'

---@class soko.Brush
---@field board soko.Board? the level at the cursor, or the nearest
---@field missing string? why there is no board
---@field private buffer integer
---@field private square soko.Square? where the brush was put last
---@field private anchor soko.Square? where it was when a selection began
local Brush = {}
Brush.__index = Brush

---@param mark '.'|'v' the cursor, or the other end of the selection
---@return soko.Spot
local function spot_of(mark)
  return { vim.fn.line(mark) - 1, vim.fn.col(mark) - 1 }
end

---Puts the cursor on a square of the level, if there is one.
---@param buffer integer the current one, here and in every method
---@param place soko.Place
---@return soko.Brush
function Brush.new(buffer, place)
  local brush = setmetatable({ buffer = buffer }, Brush)
  if place.skip and brush:load(place) or brush:find() then
    brush:put((brush.board:nearest(spot_of('.'))))
  end
  return brush
end

---@private
---@param place soko.Place
---@return soko.Board?
function Brush:load(place)
  local drawing, failure = Level.new(self.buffer, place):await('soko.drawing', {})
  self.board = drawing and Board.new(self.buffer, drawing)
  self.square = nil
  self.anchor = nil
  self.missing = not drawing and (failure or 'There is no level here. `:Soko new` adds one.') or nil
  return self.board
end

---Has the next `find` ask the server, though the text is the same.
function Brush:forget()
  self.board = nil
end

---The square under the cursor, if the board is up to date.
---@return soko.Square?
function Brush:current()
  return self.board and self.board:is_current() and self.board:square_at(spot_of('.'), self.square) or nil
end

---Catches up with Neovim's own keys, which may have edited the board or left it.
---@return soko.Board?
function Brush:find()
  self.square = self:current()
  if self.square then
    return self.board
  end
  local spot = spot_of('.')
  local skip = 0
  local board = self:load({ line = spot[1], nearest = true })
  -- Several lists may start on one line.
  while board and board:ends_before(spot) do
    skip = skip + 1
    local later = self:load({ line = spot[1], skip = skip })
    if not later or later.drawing.skip ~= skip then
      self.board = board
      self.missing = nil
      break
    end
    board = later
  end
  return self.board
end

---@private
---@param square soko.Square
function Brush:put(square)
  self.square = self.board:within_reach(square)
  local line, byte = unpack(self.board:spot(self.square))
  vim.api.nvim_win_set_cursor(0, { line + 1, byte })
end

---A cursor that is on no square goes to the nearest.
---@param rows integer
---@param columns integer
function Brush:step(rows, columns)
  if self:find() then
    local from = self:current()
    self:put(from and { from[1] + rows, from[2] + columns } or (self.board:nearest(spot_of('.'))))
  end
end

function Brush:start_selection()
  self:find()
  self.anchor = self:current()
end

---The squares from the selection's other corner to the cursor's. Taking them ends the selection.
---@private
---@param to soko.Square
---@return soko.Square[]
function Brush:take_selection(to)
  local mode = vim.fn.mode()
  if mode == 'n' then
    return { to }
  end
  local from = self.board:square_at(spot_of('v'), self.anchor) or self.board:nearest(spot_of('v'))
  local first = from[2]
  local last = to[2]
  if mode == 'V' then
    first = 0
    last = self.board.width - 1
  end
  local squares = {}
  for row = from[1], to[1], from[1] <= to[1] and 1 or -1 do
    for column = first, last, first <= last and 1 or -1 do
      table.insert(squares, { row, column })
    end
  end
  vim.cmd.normal({ vim.keycode('<Esc>'), bang = true })
  return squares
end

---@param tile soko.Tile
---@return string? failure
function Brush:paint(tile)
  local board = self:find()
  local square = self:current()
  if not (board and square) then
    return self.missing or 'The cursor is on no square.'
  end
  local squares = self:take_selection(square)
  local edit, failure = board.level:await('soko.paint', { tile = tile, squares = squares })
  failure = failure or requests.apply(self.buffer, board.version, edit)
  if not failure and not board:is_current() and self:load(board.level.place) then
    -- After growth at the top or the left, the squares count from the new corner.
    local corner = squares[1]
    self:put({ square[1] - math.min(0, corner[1], square[1]), square[2] - math.min(0, corner[2], square[2]) })
  end
  return failure
end

return Brush
