-- Finds the level before or after another in its file.
local Level = require('soko.level')

local M = {}

---@class soko.ListedLevel
---@field line integer
---@field skip integer
---@field label string? the count, unless the level is malformed

---@param buffer integer
---@param number integer of the level to start from
---@param step 1|-1 towards the end of the file, or towards its start
---@param must_be_playable boolean whether malformed levels are skipped
---@return soko.Place? place, string? failure
function M.neighbour(buffer, number, step, must_be_playable)
  local any_level = Level.new(buffer, { line = 0 })
  for candidate = number + step, step > 0 and math.huge or 1, step do
    local listed, failure = any_level:await('soko.levels', { first = candidate, count = 1 })
    if not listed then
      return nil, failure
    end
    local level = listed[1] --[[@as soko.ListedLevel?]]
    if not level then
      break
    elseif level.label or not must_be_playable then
      return { line = level.line, skip = level.skip }
    end
  end
  return nil,
    ('There is no %s level%s.'):format(step > 0 and 'later' or 'earlier', must_be_playable and ' to play' or '')
end

return M
