-- Turns the mouse's button into clicks and drags on a game's squares.
local pointing = require('soko.play.pointing')

local M = {}

---@param buffer integer that of the game's window
---@param game soko.Game
---@param square_under_mouse fun(): soko.Square?
function M.map(buffer, game, square_under_mouse)
  ---@type soko.Square? where the button went down
  local pressed
  local is_dragging = false

  local function on_drag()
    local from = pressed
    if from and not is_dragging and not vim.deep_equal(from, square_under_mouse()) then
      is_dragging = true
      game:press(function()
        pointing.pick(game, from)
      end)
    end
  end

  local function on_release()
    -- A terminal may report no movement between the press and the release.
    on_drag()
    local from = pressed
    pressed = nil
    if not from then
      return
    end
    -- A box that is let go off the board stays where it is.
    local to = square_under_mouse() or from
    if is_dragging then
      game:enqueue(function()
        pointing.drop(game, to)
      end)
    else
      game:press(function()
        game.cursor = nil
        pointing.click(game, to)
      end)
    end
  end

  -- Clicks in quick succession come as other keys.
  for _, repeated in ipairs({ '', '2-', '3-', '4-' }) do
    local press = ('<%sLeftMouse>'):format(repeated)
    vim.keymap.set('n', press, function()
      pressed = square_under_mouse()
      is_dragging = false
      -- A click in another window does what it always does.
      return vim.fn.getmousepos().winid == vim.api.nvim_get_current_win() and '<Ignore>' or press
    end, { buffer = buffer, expr = true, desc = 'soko: press on a square' })
    vim.keymap.set('n', ('<%sLeftDrag>'):format(repeated), on_drag, { buffer = buffer, desc = 'soko: drag a box' })
    vim.keymap.set('n', ('<%sLeftRelease>'):format(repeated), on_release, { buffer = buffer, desc = 'soko: let go' })
  end
end

return M
