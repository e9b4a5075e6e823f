-- Opens a game in a floating window, and closes it.
local Game = require('soko.play.game')
local Level = require('soko.level')
local View = require('soko.play.view')
local float = require('soko.float')
local keys = require('soko.play.keys')
local mouse = require('soko.play.mouse')
local news = require('soko.news')
local report = require('soko.report')
local server = require('soko.server')

local M = {}

local FILETYPE = 'soko-play'

---@param level soko.Level
---@param position soko.Position
local function start(level, position)
  local buffer = level.buffer
  local view = View.open(position)
  local game = Game.start(level, position, function(changed)
    view:draw(changed)
  end)
  local stop_listening = news.listen(buffer, function()
    game:enqueue(Game.refresh)
  end)
  local function close()
    game:stop()
    stop_listening()
    float.close(view.window)
  end

  keys.map(view.buffer, game, {
    quit = function()
      close()
      -- The next game starts afresh, with this one an undo away.
      game.history:record('')
      if game.level ~= level and vim.api.nvim_get_current_buf() == buffer then
        vim.fn.cursor(game.position.line + 1, 1)
      end
    end,
    draw = function()
      close()
      report(require('soko.draw').open(buffer, game.level.place))
    end,
  })
  mouse.map(view.buffer, game, function()
    return view:square_under_mouse()
  end)
  vim.api.nvim_create_autocmd('WinLeave', { buffer = view.buffer, callback = vim.schedule_wrap(close) })
  vim.api.nvim_create_autocmd({ 'VimResized', 'WinScrolled' }, {
    buffer = view.buffer,
    callback = function()
      view:draw(game)
    end,
  })
  vim.bo[view.buffer].filetype = FILETYPE
end

---Opens a level for play. It blocks until the window is there, or keys typed ahead would edit the level.
---@param buffer integer
---@param place soko.Place
---@return string? failure
function M.open(buffer, place)
  -- In a game's own window, that game goes on.
  if vim.bo[buffer].filetype == FILETYPE then
    return nil
  end
  server.await_start(buffer)
  local level = Level.new(buffer, place)
  local position, failure = level:await('soko.position', { moves = '' })
  if not position then
    return failure or 'There is no well-formed level here.'
  end
  start(level, position)
end

return M
