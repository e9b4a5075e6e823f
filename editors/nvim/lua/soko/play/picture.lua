-- A game as lines of highlighted text.
local M = {}

-- Two cells make a square.
M.TILE_WIDTH = 2
-- The lines around the board: a margin above and below it, the verdict and a notice.
M.EXTRA_LINES = 4

---@type table<string, soko.Chunk>
local tiles = {
  [' '] = { '  ' },
  ['#'] = { '██', 'SokoWall' },
  ['.'] = { '· ', 'SokoFloor' },
  ['S'] = { '@@', 'SokoPlayer' },
  ['+'] = { '@@', 'SokoTarget' },
  ['B'] = { '[]', { 'SokoBox', 'SokoSolid' } },
  ['T'] = { '()', 'SokoTarget' },
  ['*'] = { '()', { 'SokoPlacedBox', 'SokoSolid' } },
}
local stuck_box = { '><', { 'SokoStuck', 'SokoSolid' } }
local arrows = { left = '←←', up = '↑↑', right = '→→', down = '↓↓' }
local verdict_groups = { playing = 'Title', lost = 'DiagnosticError', solved = 'DiagnosticOk' }

---@param rows string[]
---@return integer row, integer column
local function find_player(rows)
  for row, text in ipairs(rows) do
    local column = text:find('[S+]')
    if column then
      return row, column
    end
  end
  return 1, 1
end

---The part of `1..length` that fits in `room`, around `centre`.
---@param length integer
---@param room integer
---@param centre integer
---@return integer first, integer last
local function visible(length, room, centre)
  local first = math.max(1, math.min(centre - math.floor(room / 2), length - room + 1))
  return first, math.min(length, first + room - 1)
end

---@param count integer
---@param one string
---@param many string
---@return string
local function counted(count, one, many)
  return count .. ' ' .. (count == 1 and one or many)
end

---@param game soko.Game
---@param width integer
---@param height integer
---@return soko.Chunk[][]
function M.lines(game, width, height)
  local position = game.position
  local rows = position.rows
  local hint = game.show_hint and position.next
  local player_row, player_column = find_player(rows)
  local top, bottom = visible(#rows, height - M.EXTRA_LINES, player_row)
  local left, right = visible(#rows[1], math.floor(width / M.TILE_WIDTH), player_column)

  local stuck = {}
  for _, square in ipairs(position.stuck) do
    stuck[table.concat(square, ',')] = stuck_box
  end

  local lines = { {} }
  for row = top, bottom do
    local line = {}
    for column = left, right do
      local hinted = hint and hint.row == row - 1 and hint.column == column - 1 and arrows[hint.direction]
      local tile = stuck[(row - 1) .. ',' .. (column - 1)] or tiles[rows[row]:sub(column, column)]
      table.insert(line, { hinted or tile[1], tile[2] })
    end
    table.insert(lines, line)
  end
  local tally = ('  ·  %s, %s'):format(
    counted(#position.moves, 'move', 'moves'),
    counted(position.pushes, 'push', 'pushes')
  )
  return vim.list_extend(lines, {
    {},
    { { position.label, verdict_groups[position.state] }, { tally, 'Comment' } },
    { { game:remark() or '' } },
  })
end

return M
