-- The floating window of a game, and its keys.
local Game = require('soko.play.game')
local directions = require('soko.directions')
local float = require('soko.float')
local news = require('soko.news')
local picture = require('soko.play.picture')
local report = require('soko.report')

local M = {}

---@type table<string, soko.Action>
local keys = vim.tbl_extend('error', directions, {
  u = 'undo',
  r = 'restart',
  ['?'] = 'hint',
  n = 'step',
  a = 'autoplay',
  s = 'store',
})
local legend = ' ←↓↑→  u undo  r restart  ? hint  n step  a auto  s store  Tab draw  q quit '

---@param position soko.Position
---@return vim.api.keyset.win_config
local function layout(position)
  local wanted = math.max((#position.rows[1] + 2) * picture.TILE_WIDTH, vim.api.nvim_strwidth(legend) + 2)
  local lines = vim.o.lines - vim.o.cmdheight
  local width = math.max(1, math.min(wanted, vim.o.columns - 2))
  local height = math.max(1, math.min(#position.rows + picture.EXTRA_LINES, lines - 3))
  return float.framed(position.title, {
    relative = 'editor',
    width = width,
    height = height,
    row = math.floor((lines - height) / 2) - 1,
    col = math.floor((vim.o.columns - width) / 2) - 1,
    footer = { { legend, 'Comment' } },
    footer_pos = 'center',
  })
end

---@param line soko.Chunk[]
---@param width integer
---@return soko.Chunk[]
local function centred(line, width)
  local spare = width
  for _, chunk in ipairs(line) do
    spare = spare - vim.api.nvim_strwidth(chunk[1])
  end
  return vim.list_extend({ { (' '):rep(math.floor(spare / 2)) } }, line)
end

---@param window integer
---@param game soko.Game
local function draw(window, game)
  local config = layout(game.position)
  local lines = vim.tbl_map(function(line)
    return centred(line, config.width)
  end, picture.lines(game, config.width, config.height))
  float.fill(window, config, lines)
end

---Opens the window, with the focus in it, and starts a game there.
---@param level soko.Level
---@param position soko.Position
function M.open(level, position)
  local window, buffer = float.open(layout(position), true)
  local game = Game.start(level, position, function(changed)
    if vim.api.nvim_win_is_valid(window) then
      draw(window, changed)
    end
  end)
  local stop_listening = news.listen(level.buffer, function()
    game:press('refresh')
  end)
  local function close()
    game:stop()
    stop_listening()
    float.close(window)
  end

  for key, action in pairs(keys) do
    vim.keymap.set('n', key, function()
      game:press(action)
    end, { buffer = buffer, nowait = true, desc = 'soko: ' .. action })
  end
  for _, key in ipairs({ 'q', '<Esc>' }) do
    vim.keymap.set('n', key, close, { buffer = buffer, nowait = true, desc = 'soko: quit' })
  end
  vim.keymap.set('n', '<Tab>', function()
    close()
    report(require('soko.draw').open(level.buffer, level.place))
  end, { buffer = buffer, nowait = true, desc = 'soko: draw' })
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
