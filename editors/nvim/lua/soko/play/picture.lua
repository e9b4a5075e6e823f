-- A game's board as lines of highlighted text.
local tiles = require('soko.tiles')

local M = {}

-- Two cells make a square.
M.TILE_WIDTH = 2

---@type table<string, soko.Chunk>
local tile_chunks = {
  [' '] = { '  ' },
  ['#'] = { '██', 'SokoWall' },
  ['.'] = { '· ', 'SokoFloor' },
  ['S'] = { '@@', 'SokoPlayer' },
  ['+'] = { '@@', 'SokoTarget' },
  ['B'] = { '[]', { 'SokoBox', 'SokoSolid' } },
  ['T'] = { '()', 'SokoTarget' },
  ['*'] = { '()', { 'SokoPlacedBox', 'SokoSolid' } },
}
local STUCK_BOX = { '><', { 'SokoStuck', 'SokoSolid' } }
local PICKED_BOX = '{}'
local REACHABLE_FLOOR = '• '
local arrows = { left = '←←', up = '↑↑', right = '→→', down = '↓↓' }

---The part of `0..length - 1` that fits in `room`, around `centre`.
---@param length integer
---@param room integer
---@param centre integer
---@return integer first, integer last
local function visible(length, room, centre)
  local first = math.max(0, math.min(centre - math.floor(room / 2), length - room))
  return first, math.min(length, first + room) - 1
end

---The squares that fit on screen, around the cursor or else the player.
---@param game soko.Game
---@param width integer
---@param height integer
---@return soko.Block
function M.visible_block(game, width, height)
  local rows = game.position.rows
  local centre = game.cursor or tiles.find_player(rows)
  local top, bottom = visible(#rows, height, centre[1])
  local left, right = visible(#rows[1], math.floor(width / M.TILE_WIDTH), centre[2])
  return { top = top, left = left, bottom = bottom, right = right }
end

---@param game soko.Game
---@param block soko.Block
---@return soko.Chunk[][]
function M.lines(game, block)
  local position = game.position
  local lines = {}
  for row = block.top, block.bottom do
    local line = {}
    for column = block.left, block.right do
      table.insert(line, tile_chunks[tiles.at(position.rows, { row, column })])
    end
    table.insert(lines, line)
  end

  ---@param square soko.Square
  ---@param text string? the square keeps its own without one
  ---@param groups string|string[]|nil and likewise its colours
  local function mark(square, text, groups)
    local line = lines[square[1] - block.top + 1] or {}
    local index = square[2] - block.left + 1
    if line[index] then
      line[index] = { text or line[index][1], groups or line[index][2] }
    end
  end

  for _, square in ipairs(position.stuck) do
    mark(square, STUCK_BOX[1], STUCK_BOX[2])
  end
  if game.shows_hint and position.next then
    mark({ position.next.row, position.next.column }, arrows[position.next.direction])
  end
  if game.picked then
    mark(game.picked.box, PICKED_BOX)
    for _, square in ipairs(game.picked.reach) do
      local tile = tiles.at(position.rows, square)
      local own_group = tile_chunks[tile][2] --[[@as string]]
      mark(square, tile == '.' and REACHABLE_FLOOR or nil, { tile == '.' and 'SokoBox' or own_group, 'SokoReach' })
    end
  end
  if game.cursor then
    mark(game.cursor, nil, 'SokoCursor')
  end
  return lines
end

return M
