-- Where the squares of a drawing are in the text.
local Level = require('soko.level')

---@class soko.Drawing
---@field title string
---@field line integer the level's first row, from 0
---@field skip integer
---@field number integer the level's place in its file, from 1
---@field rows string[] in S/B/T tiles, all as wide
---@field places integer[][][] for each row, the line and the UTF-16 column of each square that is written
---@field label string? the count, unless the level is malformed
---@field problems { severity: 'error'|'warning'|'information', message: string }[]
---@field settled boolean whether the solver has finished

---@alias soko.Spot { [1]: integer, [2]: integer } a line and a byte of the text, from 0

---@class soko.Board
---@field drawing soko.Drawing
---@field height integer
---@field width integer
---@field level soko.Level
---@field version integer the `changedtick` of the text that it shows
---@field private buffer integer
local Board = {}
Board.__index = Board

-- Marks on squares lie over the colours of tiles and of diagnostics.
local COVER_PRIORITY = 200

---Blocks until the server has given the board.
---@param buffer integer
---@param place soko.Place
---@return soko.Board? board, string? failure
function Board.fetch(buffer, place)
  local drawing, failure = Level.new(buffer, place):await('soko.drawing', {})
  if not drawing then
    return nil, failure
  end
  local board = setmetatable({
    drawing = drawing,
    height = #drawing.rows,
    width = #(drawing.rows[1] or ''),
    level = Level.new(buffer, { line = drawing.line, skip = drawing.skip }),
    buffer = buffer,
    version = vim.b[buffer].changedtick,
  }, Board)
  return board
end

---Blocks until the server has given the board at a spot, or the nearest.
---@param buffer integer
---@param spot soko.Spot
---@return soko.Board? board, string? failure
function Board.fetch_at(buffer, spot)
  local board, failure = Board.fetch(buffer, { line = spot[1], nearest = true })
  local skip = 0
  -- Several lists may start on one line.
  while board and board:ends_before(spot) do
    skip = skip + 1
    local later = Board.fetch(buffer, { line = spot[1], skip = skip })
    if not later or later.drawing.skip ~= skip then
      break
    end
    board = later
  end
  return board, failure
end

---@return boolean
function Board:is_current()
  return self.version == vim.fn.getbufvar(self.buffer, 'changedtick')
end

---@param other soko.Board
---@return boolean
function Board:is_same(other)
  return self.version == other.version and vim.deep_equal(self.level.place, other.level.place)
end

---@return lsp.Position position of the first square
function Board:start()
  local place = vim.tbl_get(self.drawing.places, 1, 1) or { self.drawing.line, 0 }
  return { line = place[1], character = place[2] }
end

---@param line integer
---@return string
function Board:text(line)
  return vim.api.nvim_buf_get_lines(self.buffer, line, line + 1, false)[1] or ''
end

---@param row integer
---@return integer count how many squares the row has in the text
function Board:written(row)
  return #(self.drawing.places[row + 1] or {})
end

---@param square soko.Square
---@return boolean
function Board:is_written(square)
  return square[2] >= 0 and square[2] < self:written(square[1])
end

---The nearest square that is on the board, or at most `reach` steps beyond its edge.
---@param square soko.Square
---@param reach integer
---@return soko.Square
function Board:within_reach(square, reach)
  return {
    math.max(-reach, math.min(square[1], self.height - 1 + reach)),
    math.max(-reach, math.min(square[2], self.width - 1 + reach)),
  }
end

---Where a square is written, or else a square near it that is.
---@param square soko.Square
---@return soko.Spot
function Board:spot(square)
  for row = math.max(0, math.min(square[1], self.height - 1)), 0, -1 do
    if self:written(row) > 0 then
      local line, character =
        unpack(self.drawing.places[row + 1][math.max(1, math.min(square[2] + 1, self:written(row)))])
      return { line, vim.str_byteindex(self:text(line), 'utf-16', character, false) }
    end
  end
  return { self.drawing.line, 0 }
end

---The written square that is nearest to a spot.
---@param spot soko.Spot
---@return soko.Square square, boolean is_there
function Board:nearest(spot)
  local line = spot[1]
  local character = vim.str_utfindex(self:text(spot[1]), 'utf-16', spot[2], false)
  local nearest = { 0, 0 }
  local least_lines = math.huge
  local least_characters = math.huge
  for row, places in ipairs(self.drawing.places) do
    for column, place in ipairs(places) do
      local lines = math.abs(place[1] - line)
      local characters = math.abs(place[2] - character)
      if lines < least_lines or lines == least_lines and characters < least_characters then
        nearest = { row - 1, column - 1 }
        least_lines = lines
        least_characters = characters
      end
    end
  end
  return nearest, least_lines + least_characters == 0
end

---The square that a cursor at a spot is on. Several may share a spot: those of a run, and those that are not written.
---@param spot soko.Spot
---@param likely soko.Square? the one to prefer among those
---@return soko.Square?
function Board:square_at(spot, likely)
  if likely and vim.deep_equal(self:spot(likely), spot) then
    return likely
  end
  local square, is_there = self:nearest(spot)
  return is_there and square or nil
end

---Whether the board ends on a spot's line, to its left.
---@param spot soko.Spot
---@return boolean
function Board:ends_before(spot)
  local last = self:spot({ self.height, self.width })
  return last[1] == spot[1] and last[2] < spot[2]
end

---A square that is not written, or is part of a run, has no character of its own.
---@private
---@param square soko.Square
---@return boolean
function Board:has_own_letter(square)
  local places = self.drawing.places[square[1] + 1] or {}
  local place = places[square[2] + 1]
  return place ~= nil and not (vim.deep_equal(place, places[square[2]]) or vim.deep_equal(place, places[square[2] + 2]))
end

---@param square soko.Square
---@return string? letter as the text has it
function Board:letter(square)
  if self:has_own_letter(square) then
    local line, byte = unpack(self:spot(square))
    return vim.fn.strpart(self:text(line), byte, 1, 1)
  end
end

---Shows a cell in the place of a square's letter.
---@param namespace integer
---@param square soko.Square
---@param cell soko.Chunk
---@param layer integer? a higher one lies over a lower
function Board:cover(namespace, square, cell, layer)
  if self:has_own_letter(square) then
    local line, byte = unpack(self:spot(square))
    vim.api.nvim_buf_set_extmark(self.buffer, namespace, line, byte, {
      virt_text = { cell },
      virt_text_pos = 'overlay',
      virt_text_hide = true,
      hl_mode = 'combine',
      priority = COVER_PRIORITY + (layer or 0),
    })
  end
end

return Board
