-- The cursor as a brush on the level under it. It moves from square to square, whatever lies between them in the text.
--
-- Each key blocks until the server has answered. So the next one finds the text and the cursor as they should be,
-- also if it is one of Neovim's own, such as `u` or `:write`.
local Board = require('soko.board')
local requests = require('soko.requests')

---@class soko.Lifted a block that follows the brush until it is dropped
---@field block soko.Block
---@field held_at soko.Square where the brush was when it lifted the block

---@class soko.Brush
---@field board soko.Board? the level at the cursor, or the nearest
---@field missing string? why there is no board
---@field lifted soko.Lifted?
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
---@param board soko.Board?
---@param failure string?
---@return soko.Board?
function Brush:use(board, failure)
  -- The board that is there stays if it is the same, since its map and its count are still coming in.
  if not (board and self.board and board:is_same(self.board)) then
    self.board = board
  end
  self.square = nil
  self.anchor = nil
  self.lifted = nil
  self.missing = not board and (failure or 'There is no level here. `:Soko new` adds one.') or nil
  return self.board
end

---@param place soko.Place
---@return soko.Board?
function Brush:load(place)
  return self:use(Board.fetch(self.buffer, place))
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
  return self.square and self.board or self:use(Board.fetch_at(self.buffer, spot_of('.')))
end

---A lifted block may go as far beyond the board as it is large, so that it can be dropped beside it.
---@param square soko.Square
function Brush:put(square)
  local block = self.lifted and self.lifted.block
  local reach = block and 1 + math.max(block.bottom - block.top, block.right - block.left) or 1
  self.square = self.board:within_reach(square, reach)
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

---Lets go of the lifted block where it came from.
function Brush:put_back()
  local held_at = self.lifted.held_at
  self.lifted = nil
  self:put(held_at)
end

function Brush:start_selection()
  self:find()
  self.anchor = self:current()
end

---@class soko.Selection
---@field board soko.Board
---@field cursor soko.Square
---@field from soko.Square the corner at which it began
---@field to soko.Square the opposite corner

---Ends the selection and gives it. Without one, that is the square under the cursor.
---@return soko.Selection? selection, string? failure
function Brush:take_selection()
  local board = self:find()
  local cursor = self:current()
  if not (board and cursor) then
    return nil, self.missing or 'The cursor is on no square.'
  end
  local selection = { board = board, cursor = cursor, from = cursor, to = cursor }
  local mode = vim.fn.mode()
  if mode ~= 'n' then
    selection.from = board:square_at(spot_of('v'), self.anchor) or board:nearest(spot_of('v'))
    vim.cmd.normal({ vim.keycode('<Esc>'), bang = true })
  end
  if mode == 'V' then
    selection.from = { selection.from[1], 0 }
    selection.to = { cursor[1], board.width - 1 }
  end
  return selection
end

---Applies an edit of the board, and keeps the brush on its square.
---@param edit lsp.WorkspaceEdit
---@param square_in fun(rows: string[]): soko.Square where that square is in the edited board
---@return string? failure
function Brush:apply(edit, square_in)
  local board = self.board --[[@as soko.Board]]
  local failure = requests.apply(self.buffer, board.version, edit)
  if not failure and not board:is_current() and self:load(board.level.place) then
    self:put(square_in(self.board.drawing.rows))
  end
  return failure
end

return Brush
