-- Rectangles of squares, and the patches that erase, put, cut and move them.
local tiles = require('soko.tiles')

local M = {}

local KEEP = '?'
local ERASE = ' '
local FLOOR = '.'
local WALL = '#'

---@class soko.Block both ends of each side are part of it
---@field top integer
---@field left integer
---@field bottom integer
---@field right integer

---@class soko.Patch what `soko.patch` takes
---@field row integer
---@field column integer
---@field rows string[]

---@param corner soko.Square
---@param opposite soko.Square
---@return soko.Block
function M.between(corner, opposite)
  return {
    top = math.min(corner[1], opposite[1]),
    left = math.min(corner[2], opposite[2]),
    bottom = math.max(corner[1], opposite[1]),
    right = math.max(corner[2], opposite[2]),
  }
end

---@param block soko.Block
---@param square soko.Square
---@return boolean
local function contains(block, square)
  return square[1] >= block.top and square[1] <= block.bottom and square[2] >= block.left and square[2] <= block.right
end

---@param block soko.Block
---@param tile_for fun(square: soko.Square): string
---@return soko.Patch
local function patch_over(block, tile_for)
  local rows = {}
  for row = block.top, block.bottom do
    local letters = {}
    for column = block.left, block.right do
      table.insert(letters, tile_for({ row, column }))
    end
    table.insert(rows, table.concat(letters))
  end
  return { row = block.top, column = block.left, rows = rows }
end

---The tile that a square brings along. One that is outside the level leaves what it lands on.
---@param rows string[]
---@param block soko.Block
---@param square soko.Square
---@return string
local function carried_tile(rows, block, square)
  local tile = tiles.at(rows, square)
  return contains(block, square) and tile ~= tiles.OUTSIDE and tile or KEEP
end

---The first and the last of the rows, or of the columns, that stay when the empty ones at both edges go.
---@param count integer
---@param length integer of each
---@param is_empty fun(line: integer, along: integer): boolean
---@return integer first, integer last
local function remaining_lines(count, length, is_empty)
  local function is_empty_line(line)
    for along = 0, length - 1 do
      if not is_empty(line, along) then
        return false
      end
    end
    return true
  end
  local first = 0
  local last = count - 1
  while first <= last and is_empty_line(first) do
    first = first + 1
  end
  while first <= last and is_empty_line(last) do
    last = last - 1
  end
  return first, last
end

---Says what each vacated square becomes. It is floor, but a wall on the border stays, so that a room can be
---stretched, and whole rows or columns at an edge are erased, so that the board shrinks.
---@param rows string[]
---@param is_vacated fun(square: soko.Square): boolean
---@param destination soko.Block?
---@return fun(square: soko.Square): string
local function left_behind(rows, is_vacated, destination)
  local height = #rows
  local width = #rows[1]
  local function is_empty(row, column)
    return is_vacated({ row, column }) or tiles.at(rows, { row, column }) == tiles.OUTSIDE
  end
  local top, bottom = remaining_lines(height, width, is_empty)
  local left, right = remaining_lines(width, height, function(column, row)
    return is_empty(row, column)
  end)
  local kept = { top = top, left = left, bottom = bottom, right = right }
  if destination then
    kept = M.between(
      { math.min(top, destination.top), math.min(left, destination.left) },
      { math.max(bottom, destination.bottom), math.max(right, destination.right) }
    )
  end
  local inside = { top = kept.top + 1, left = kept.left + 1, bottom = kept.bottom - 1, right = kept.right - 1 }
  return function(square)
    local tile = tiles.at(rows, square)
    if tile == tiles.OUTSIDE or not contains(kept, square) then
      return ERASE
    end
    return tile == WALL and not contains(inside, square) and KEEP or FLOOR
  end
end

---@param block soko.Block
---@return soko.Patch
function M.erasing(block)
  return patch_over(block, function()
    return ERASE
  end)
end

---@param rows string[] the board's
---@param block soko.Block
---@return string[] rows those of a patch that puts the block somewhere
function M.copy(rows, block)
  local patch = patch_over(block, function(square)
    return carried_tile(rows, block, square)
  end)
  return patch.rows
end

---@param rows string[] the board's
---@param block soko.Block
---@return soko.Patch
function M.cutting(rows, block)
  local function is_vacated(square)
    return contains(block, square)
  end
  return patch_over(block, left_behind(rows, is_vacated))
end

---@param rows string[] the board's
---@param block soko.Block
---@param down integer
---@param right integer
---@return soko.Patch
function M.moving(rows, block, down, right)
  local function arriving_tile(square)
    return carried_tile(rows, block, { square[1] - down, square[2] - right })
  end
  local function is_vacated(square)
    return contains(block, square) and arriving_tile(square) == KEEP
  end
  local destination = M.between({ block.top + down, block.left + right }, { block.bottom + down, block.right + right })
  local is_whole_board = contains(block, { 0, 0 }) and contains(block, { #rows - 1, #rows[1] - 1 })
  local vacated_tile = is_whole_board and function()
    return ERASE
  end or left_behind(rows, is_vacated, destination)
  local both_places = M.between(
    { block.top + math.min(0, down), block.left + math.min(0, right) },
    { block.bottom + math.max(0, down), block.right + math.max(0, right) }
  )
  return patch_over(both_places, function(square)
    return is_vacated(square) and vacated_tile(square) or arriving_tile(square)
  end)
end

return M
