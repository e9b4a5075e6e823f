-- The keys of a game.
local Game = require('soko.play.game')
local directions = require('soko.directions')
local playback = require('soko.play.playback')
local pointing = require('soko.play.pointing')

local M = {}

---@param buffer integer that of the game's window
---@param game soko.Game
---@param leave { quit: fun(), draw: fun() } the ways out of the window
function M.map(buffer, game, leave)
  ---@param keys string[]
  ---@param description string
  ---@param run fun()
  local function map(keys, description, run)
    for _, key in ipairs(keys) do
      vim.keymap.set('n', key, run, { buffer = buffer, nowait = true, desc = 'soko: ' .. description })
    end
  end
  ---@param keys string[]
  ---@param description string
  ---@param action soko.Action
  local function map_action(keys, description, action)
    map(keys, description, function()
      game:press(action)
    end)
  end

  for _, direction in ipairs(directions) do
    map_action(direction.keys, direction.name, function()
      game.cursor = nil
      game:go(game.position.moves .. direction.name:sub(1, 1))
    end)
    map(direction.shifted_keys, 'cursor ' .. direction.name, function()
      local count = vim.v.count1
      game:press(function()
        pointing.move_cursor(game, direction.rows * count, direction.columns * count)
      end)
    end)
  end
  map_action({ '<CR>', '<Space>' }, 'click at the cursor, or go on after a win', function()
    if game.position.state == 'solved' then
      game:change_level(1)
    elseif game.cursor then
      pointing.click(game, game.cursor)
    else
      game.notice = 'Point at a square with H, J, K and L first.'
    end
  end)
  map_action({ 'u' }, 'undo', function()
    game.history:undo()
    game:go(game.history.moves)
  end)
  map_action({ 'U', '<C-r>' }, 'redo', function()
    game.history:redo()
    game:go(game.history.moves)
  end)
  map_action({ 'r' }, 'restart', function()
    game.watched = nil
    game:go('')
  end)
  map_action({ 'n' }, 'step', playback.step)
  map_action({ 'N' }, 'step back', playback.step_back)
  map_action({ 'w' }, 'watch a solution', playback.watch_next)
  map_action({ 's' }, 'store', Game.store)
  map_action({ ']]' }, 'next level', function()
    game:change_level(1)
  end)
  map_action({ '[[' }, 'previous level', function()
    game:change_level(-1)
  end)
  map({ 'a' }, 'autoplay', function()
    game:enqueue(playback.toggle_autoplay)
  end)
  map({ '?' }, 'hint', function()
    game:enqueue(function()
      game.notice = nil
      game.shows_hint = not game.shows_hint
    end)
  end)
  map({ '<Tab>' }, 'draw', leave.draw)
  map({ 'q' }, 'quit', leave.quit)
  map({ '<Esc>' }, 'stop pointing, or quit', function()
    game:catch_up()
    if game.picked or game.cursor then
      game:press(function()
        game.cursor = nil
        game.picked = nil
      end)
    else
      leave.quit()
    end
  end)
end

return M
