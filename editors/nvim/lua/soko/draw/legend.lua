-- The keys for drawing and the state of the level, in a corner of the current window.
local float = require('soko.float')

local M = {}

local WIDTH = 30

---@type soko.Chunk[][]
local keys = {
  { { ' w', 'Special' }, { ' wall     ', 'SokoWall' }, { 'f', 'Special' }, { ' floor' } },
  { { ' b', 'Special' }, { ' box      ', 'SokoBox' }, { 't', 'Special' }, { ' target', 'SokoTarget' } },
  { { ' p', 'Special' }, { ' player   ', 'SokoPlayer' }, { 'x', 'Special' }, { ' erase' } },
  { { ' v', 'Special' }, { ' block    ' }, { 'm', 'Special' }, { ' move' } },
  { { ' y', 'Special' }, { ' yank     ' }, { 'd', 'Special' }, { ' cut   ' }, { 'P', 'Special' }, { ' put' } },
  { { ' c', 'Special' }, { ' crop     ' }, { '?', 'Special' }, { ' what if a wall' } },
  { { ' u', 'Special' }, { ' undo     ' }, { '[[ ]]', 'Special' }, { ' level' } },
  { { ' q', 'Special' }, { ' quit     ' }, { 'Tab', 'Special' }, { ' play' } },
}
local severity_groups = { error = 'DiagnosticError', warning = 'DiagnosticWarn', information = 'DiagnosticInfo' }

---@type integer?
local window

---@param lines soko.Chunk[][]
---@param text string
---@param group string
local function append_wrapped(lines, text, group)
  local line = ''
  for word in text:gmatch('%S+') do
    if line ~= '' and vim.api.nvim_strwidth(line .. word) + 2 > WIDTH then
      table.insert(lines, { { line, group } })
      line = ''
    end
    line = line .. ' ' .. word
  end
  table.insert(lines, { { line, group } })
end

---The top right corner, or the bottom one if the cursor is in the upper half and its line is too long to leave room.
---@param height integer
---@return vim.api.keyset.win_config
local function corner(height)
  local columns = vim.api.nvim_win_get_width(0)
  local rows = vim.fn.winheight(0)
  local line_end = vim.fn.wincol() + vim.fn.virtcol('$') - vim.fn.virtcol('.')
  local covers = line_end >= columns - WIDTH - 2 and vim.fn.winline() <= rows / 2
  return {
    relative = 'win',
    win = vim.api.nvim_get_current_win(),
    anchor = covers and 'SE' or 'NE',
    row = covers and rows or 0,
    col = columns,
    width = WIDTH,
    height = height,
    focusable = false,
    -- The legend lies under hovers and menus.
    zindex = 40,
  }
end

---@class soko.LegendState
---@field drawing soko.Drawing?
---@field square soko.Square? the one under the cursor
---@field difficulty string?
---@field what_if soko.WhatIf? while the map is on
---@field notice string?

---A notice goes here rather than in the command line, where a long one would swallow the next key.
---@param state soko.LegendState
function M.show(state)
  local drawing = state.drawing
  local square = state.square
  local lines = vim.list_slice(keys)
  append_wrapped(lines, square and ('row %d, column %d'):format(square[1] + 1, square[2] + 1) or '', 'Comment')
  local diagnostic = drawing and drawing.problems[1]
  if drawing and drawing.label then
    append_wrapped(lines, drawing.label, 'Title')
    -- The estimate's line is there before it comes, so that nothing jumps.
    append_wrapped(lines, state.difficulty or '', 'Comment')
  end
  if state.what_if then
    vim.list_extend(lines, state.what_if.key)
    append_wrapped(lines, state.what_if:describe(square) or '', 'Title')
  end
  if state.notice then
    append_wrapped(lines, state.notice, 'WarningMsg')
  elseif diagnostic then
    append_wrapped(lines, diagnostic.message, severity_groups[diagnostic.severity])
  end
  local config = float.framed(drawing and 'Draw: ' .. drawing.title or 'Draw', corner(#lines))
  if not (window and vim.api.nvim_win_is_valid(window)) then
    window = float.open(config, false)
  end
  float.fill(window, config, lines)
end

function M.hide()
  float.close(window)
end

return M
