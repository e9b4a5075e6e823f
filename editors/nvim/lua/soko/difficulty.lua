-- The estimate of how hard a person finds a level. It has a request of its own, so it never delays a count.

---@class soko.Difficulty
---@field label string? the words to show, once there is an estimate
---@field private on_change fun()
---@field private cancel fun()?
local Difficulty = {}
Difficulty.__index = Difficulty

---@param on_change fun()
---@return soko.Difficulty
function Difficulty.new(on_change)
  return setmetatable({ on_change = on_change }, Difficulty)
end

---Asks for a level's estimate. The label stays as it is until the answer comes.
---@param level soko.Level
function Difficulty:ask(level)
  if self.cancel then
    self.cancel()
  end
  self.cancel = level:ask('soko.difficulty', {}, function(estimate)
    self.label = estimate and ('Difficulty %d (estimated)'):format(estimate)
    self.on_change()
  end)
end

function Difficulty:forget()
  if self.cancel then
    self.cancel()
  end
  self.cancel = nil
  self.label = nil
end

return Difficulty
