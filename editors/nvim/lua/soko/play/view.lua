-- Lays a game out in its window, and tells which square a cell of the screen shows.
local float = require('soko.float')
local picture = require('soko.play.picture')
local status = require('soko.play.status')

local KEYS = '←↓↑→ or click  HJKL point  Enter pick  u undo  U redo  r restart  ? hint'
local MORE_KEYS = ' n N step  a auto  w watch  s store  [[ ]] level  Tab draw  q quit '
-- The board has a margin above it and one below, and then come the status and a line of keys.
local LINES_ABOVE_BOARD = 1
local EXTRA_LINES = LINES_ABOVE_BOARD + 1 + status.HEIGHT + 1

---@class soko.GameView
---@field window integer
---@field buffer integer
---@field private block soko.Block? the squares that are shown
---@field private indent integer the cells to their left
local View = {}
View.__index = View

---@param position soko.Position
---@return vim.api.keyset.win_config
local function layout(position)
  local wanted = math.max((#position.rows[1] + 2) * picture.TILE_WIDTH, vim.api.nvim_strwidth(KEYS) + 4)
  local lines = vim.o.lines - vim.o.cmdheight
  local width = math.max(1, math.min(wanted, vim.o.columns - 2))
  local height = math.max(1, math.min(#position.rows + EXTRA_LINES, lines - 3))
  return float.framed(position.title, {
    relative = 'editor',
    width = width,
    height = height,
    row = math.floor((lines - height) / 2) - 1,
    col = math.floor((vim.o.columns - width) / 2) - 1,
    footer = { { MORE_KEYS, 'Comment' } },
    footer_pos = 'center',
  })
end

---@param line soko.Chunk[]
---@param width integer
---@return integer indent that centres the line
local function indent_of(line, width)
  local spare = width
  for _, chunk in ipairs(line) do
    spare = spare - vim.api.nvim_strwidth(chunk[1])
  end
  return math.max(0, math.floor(spare / 2))
end

---Opens an empty window, with the focus in it.
---@param position soko.Position
---@return soko.GameView
function View.open(position)
  local window, buffer = float.open(layout(position), true)
  -- The window must not scroll to make room around its cursor.
  vim.wo[window][0].sidescrolloff = 0
  vim.wo[window][0].scrolloff = 0
  return setmetatable({ window = window, buffer = buffer, indent = 0 }, View)
end

---@param game soko.Game
function View:draw(game)
  if not vim.api.nvim_win_is_valid(self.window) then
    return
  end
  local config = layout(game.position)
  local block = picture.visible_block(game, config.width, math.max(1, config.height - EXTRA_LINES))
  local lines = vim.list_extend({ {} }, picture.lines(game, block))
  table.insert(lines, {})
  vim.list_extend(lines, status.lines(game))
  table.insert(lines, { { KEYS, 'Comment' } })
  self.block = block
  self.indent = indent_of(lines[LINES_ABOVE_BOARD + 1], config.width)
  for _, line in ipairs(lines) do
    table.insert(line, 1, { (' '):rep(indent_of(line, config.width)) })
  end
  float.fill(self.window, config, lines)

  local line = game.cursor and LINES_ABOVE_BOARD + game.cursor[1] - block.top + 1 or 1
  local cell = game.cursor and self.indent + (game.cursor[2] - block.left) * picture.TILE_WIDTH + 1 or 1
  vim.api.nvim_win_set_cursor(self.window, { line, math.max(0, vim.fn.virtcol2col(self.window, line, cell) - 1) })
  -- The mouse wheel may have scrolled the board away.
  vim.api.nvim_win_call(self.window, function()
    vim.fn.winrestview({ topline = 1, leftcol = 0 })
  end)
end

---@return soko.Square?
function View:square_under_mouse()
  local mouse = vim.fn.getmousepos()
  local block = self.block
  if not block or mouse.winid ~= self.window then
    return nil
  end
  local corner = vim.fn.screenpos(self.window, 1, 1)
  local row = block.top + mouse.screenrow - corner.row - LINES_ABOVE_BOARD
  local column = block.left + math.floor((mouse.screencol - corner.col - self.indent) / picture.TILE_WIDTH)
  local is_shown = row >= block.top and row <= block.bottom and column >= block.left and column <= block.right
  return is_shown and { row, column } or nil
end

return View
