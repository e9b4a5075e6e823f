-- Shows a lifted block over the squares that it would land on.
local tiles = require('soko.tiles')

local M = {}

local namespace = vim.api.nvim_create_namespace('soko.lifted')

---@type table<string, string>
local tile_groups = {
  ['#'] = 'SokoWall',
  ['.'] = 'SokoFloor',
  ['S'] = 'SokoPlayer',
  ['+'] = 'SokoPlayer',
  ['B'] = 'SokoBox',
  ['T'] = 'SokoTarget',
  ['*'] = 'SokoPlacedBox',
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
  for row = block.top, block.bottom do
    for column = block.left, block.right do
      local square = { row, column }
      local group = tile_groups[tiles.at(board.drawing.rows, square)]
      local letter = board:letter(square)
      if group and letter then
        board:cover(namespace, square, VACATED, 1)
        board:cover(namespace, { row + down, column + right }, { letter, { group, 'SokoSolid' } }, 2)
      end
    end
  end
end

return M
