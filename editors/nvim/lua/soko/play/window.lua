-- The floating window of a game, and its keys.
local Game = require('soko.play.game')
local picture = require('soko.play.picture')

local M = {}

local namespace = vim.api.nvim_create_namespace('soko.play')

---@type table<string, soko.Action>
local keys = {
  ['<Left>'] = 'left',
  ['<Down>'] = 'down',
  ['<Up>'] = 'up',
  ['<Right>'] = 'right',
  h = 'left',
  j = 'down',
  k = 'up',
  l = 'right',
  u = 'undo',
  r = 'restart',
  ['?'] = 'hint',
  n = 'step',
  a = 'autoplay',
  s = 'store',
}
local legend = ' ←↓↑→ move  u undo  r restart  ? hint  n step  a auto  s store  q quit '

---@param position soko.Position
---@return vim.api.keyset.win_config
local function layout(position)
  local wanted = math.max((#position.rows[1] + 2) * picture.TILE_WIDTH, vim.api.nvim_strwidth(legend) + 2)
  local lines = vim.o.lines - vim.o.cmdheight
  local width = math.max(1, math.min(wanted, vim.o.columns - 2))
  local height = math.max(1, math.min(#position.rows + picture.EXTRA_LINES, lines - 3))
  return {
    relative = 'editor',
    width = width,
    height = height,
    row = math.floor((lines - height) / 2) - 1,
    col = math.floor((vim.o.columns - width) / 2) - 1,
    style = 'minimal',
    border = 'rounded',
    title = ' ' .. vim.fn.strtrans(position.title) .. ' ',
    title_pos = 'center',
    footer = { { legend, 'Comment' } },
    footer_pos = 'center',
  }
end

---@param buffer integer
---@param row integer
---@param chunks soko.Chunk[]
---@param width integer
local function append_centred(buffer, row, chunks, width)
  local text = table.concat(vim.tbl_map(function(chunk)
    return chunk[1]
  end, chunks))
  local column = math.max(0, math.floor((width - vim.api.nvim_strwidth(text)) / 2))
  vim.api.nvim_buf_set_lines(buffer, row, -1, false, { (' '):rep(column) .. text:gsub('\n', ' ') })
  for _, chunk in ipairs(chunks) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, row, column, { end_col = column + #chunk[1], hl_group = chunk[2] })
    column = column + #chunk[1]
  end
end

---@param window integer
---@param game soko.Game
local function draw(window, game)
  local buffer, config = vim.api.nvim_win_get_buf(window), layout(game.position)
  vim.api.nvim_win_set_config(window, config)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  vim.bo[buffer].modifiable = true
  for row, chunks in ipairs(picture.lines(game, config.width, config.height)) do
    append_centred(buffer, row - 1, chunks, config.width)
  end
  vim.bo[buffer].modifiable = false
end

---Opens the window, with the focus in it, and starts a game there.
---@param level soko.Level
---@param position soko.Position
function M.open(level, position)
  local buffer = vim.api.nvim_create_buf(false, true)
  local window = vim.api.nvim_open_win(buffer, true, layout(position))
  vim.wo[window][0].wrap = false
  vim.wo[window].winfixbuf = true
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].undolevels = -1

  local game = Game.start(level, position, function(changed)
    if vim.api.nvim_win_is_valid(window) then
      draw(window, changed)
    end
  end)
  local function close()
    game:stop()
    if vim.api.nvim_win_is_valid(window) then
      vim.api.nvim_win_close(window, true)
    end
  end

  for key, action in pairs(keys) do
    vim.keymap.set('n', key, function()
      game:press(action)
    end, { buffer = buffer, nowait = true, desc = 'soko: ' .. action })
  end
  for _, key in ipairs({ 'q', '<Esc>' }) do
    vim.keymap.set('n', key, close, { buffer = buffer, nowait = true, desc = 'soko: quit' })
  end
  vim.api.nvim_create_autocmd('WinLeave', { buffer = buffer, callback = vim.schedule_wrap(close) })
  vim.api.nvim_create_autocmd('VimResized', {
    buffer = buffer,
    callback = function()
      draw(window, game)
    end,
  })
  vim.bo[buffer].filetype = 'soko-play'
end

return M
