-- Which key of draw mode does what.
local directions = require('soko.directions')
local play = require('soko.play')
local tools = require('soko.draw.tools')

local M = {}

local NORMAL = { 'n' }
local VISUAL = { 'x' }
local BOTH = { 'n', 'x' }

---@param mode soko.DrawMode
---@return soko.Mapping[]
function M.of(mode)
  local mappings = { { modes = BOTH, key = 'v', description = 'select a block', run = '<C-v>' } }
  ---@param modes string[]
  ---@param key string
  ---@param description string
  ---@param tool soko.Tool
  local function map(modes, key, description, tool)
    local function run()
      mode:use(tool)
    end
    table.insert(mappings, { modes = modes, key = key, description = description, run = run })
  end

  for key, tile in pairs({ w = 'wall', f = 'floor', p = 'player', b = 'box', t = 'target' }) do
    map(BOTH, key, tile, tools.painting(tile))
  end
  for _, direction in ipairs(directions) do
    for _, key in ipairs(direction.keys) do
      map(BOTH, key, direction.name, function(brush)
        brush:step(direction.rows * vim.v.count1, direction.columns * vim.v.count1)
      end)
    end
  end
  map(BOTH, 'x', 'erase', tools.erase)
  map(BOTH, 'm', 'lift or drop a block', tools.move)
  map(VISUAL, 'y', 'yank the block', tools.yank)
  map(VISUAL, 'd', 'cut the block', tools.cut)
  map(BOTH, 'P', 'put a block', tools.put)
  map(NORMAL, 'c', 'crop', tools.crop)
  map(NORMAL, ']]', 'next level', tools.changing_level(1))
  map(NORMAL, '[[', 'previous level', tools.changing_level(-1))
  map(NORMAL, '?', 'show or hide what a wall would do', function()
    mode.shows_what_if = not mode.shows_what_if
  end)
  map(NORMAL, '<Tab>', 'play', function(brush)
    local board = brush:find()
    return board and play.open(board.level.buffer, board.level.place)
  end)
  map(NORMAL, 'q', 'quit', function()
    mode:stop()
  end)
  map(NORMAL, '<Esc>', 'put the block back, or quit', function(brush)
    if brush.lifted then
      brush:put_back()
    else
      mode:stop()
    end
  end)
  return mappings
end

return M
