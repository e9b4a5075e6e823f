local Level = require('soko.level')
local server = require('soko.server')
local window = require('soko.play.window')

local M = {}

---Opens a level for play. It blocks until the window is there, or keys typed ahead would edit the level.
---@param buffer integer
---@param place soko.Place
---@return string? failure
function M.open(buffer, place)
  server.await_start(buffer)
  local level = Level.new(buffer, place)
  local position, failure = level:await('soko.position', { moves = '' })
  if not position then
    return failure or 'There is no well-formed level here.'
  end
  window.open(level, position)
end

return M
