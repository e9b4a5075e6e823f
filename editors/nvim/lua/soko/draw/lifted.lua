-- Shows a lifted block over the squares that it would land on.
local blocks = require('soko.draw.block')

local M = {}

local namespace = vim.api.nvim_create_namespace('soko.lifted')

---Floor is no full stop here, since that is a target in XSB.
---@type table<string, soko.Chunk?>
local cells = {
  ['#'] = { '#', { 'SokoWall', 'SokoSolid' } },
  ['.'] = { '·', { 'SokoFloor', 'SokoSolid' } },
  ['S'] = { 'S', { 'SokoPlayer', 'SokoSolid' } },
  ['+'] = { '+', { 'SokoPlayer', 'SokoSolid' } },
  ['B'] = { 'B', { 'SokoBox', 'SokoSolid' } },
  ['T'] = { 'T', { 'SokoTarget', 'SokoSolid' } },
  ['*'] = { '*', { 'SokoPlacedBox', 'SokoSolid' } },
}
local VACATED = { '·', 'SokoFloor' }

---@param buffer integer
function M.hide(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

---@param board soko.Board
---@param lifted soko.Lifted
---@param cursor soko.Square
function M.show(board, lifted, cursor)
  local down = cursor[1] - lifted.held_at[1]
  local right = cursor[2] - lifted.held_at[2]
  local block = lifted.block
  for index, letters in ipairs(blocks.copy(board.drawing.rows, block)) do
    for offset, letter in letters:gmatch('()([^?])') do
      local row = block.top + index - 1
      local column = block.left + offset - 1
      board:cover(namespace, { row, column }, VACATED, 1)
      board:cover(namespace, { row + down, column + right }, cells[letter], 2)
    end
  end
end

return M
