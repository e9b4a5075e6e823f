-- The four directions and their keys, in play and in drawing.

---@class soko.Direction
---@field name 'left'|'down'|'up'|'right'
---@field rows integer how far one step goes down
---@field columns integer how far one step goes to the right
---@field keys string[]
---@field shifted_keys string[]

---@type soko.Direction[]
return {
  { name = 'left', rows = 0, columns = -1, keys = { 'h', '<Left>' }, shifted_keys = { 'H', '<S-Left>' } },
  { name = 'down', rows = 1, columns = 0, keys = { 'j', '<Down>' }, shifted_keys = { 'J', '<S-Down>' } },
  { name = 'up', rows = -1, columns = 0, keys = { 'k', '<Up>' }, shifted_keys = { 'K', '<S-Up>' } },
  { name = 'right', rows = 0, columns = 1, keys = { 'l', '<Right>' }, shifted_keys = { 'L', '<S-Right>' } },
}
