-- Reads the rows of S/B/T tiles in which the server gives every board.
local M = {}

---@alias soko.Square { [1]: integer, [2]: integer } a row and a column of a board, from 0

M.OUTSIDE = ' '

---@param rows string[]
---@param square soko.Square
---@return string tile `OUTSIDE` for a square beyond the rows
function M.at(rows, square)
  local row = rows[square[1] + 1] or ''
  local column = square[2] + 1
  return column >= 1 and column <= #row and row:sub(column, column) or M.OUTSIDE
end

---@param rows string[]
---@return soko.Square
function M.find_player(rows)
  for row, text in ipairs(rows) do
    local column = text:find('[S+]')
    if column then
      return { row - 1, column - 1 }
    end
  end
  return { 0, 0 }
end

---@param rows string[]
---@param square soko.Square
---@return soko.Square nearest the square of the rows that is nearest to it
function M.clamp(rows, square)
  return { math.max(0, math.min(square[1], #rows - 1)), math.max(0, math.min(square[2], #(rows[1] or '') - 1)) }
end

return M
