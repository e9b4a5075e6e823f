-- The map that shows on each free floor square what a wall there would do.

---@class soko.WallEffect
---@field row integer
---@field column integer
---@field label string the count that the level would have
---@field more integer? how many pushes the wall adds, if that is proved

local namespace = vim.api.nvim_create_namespace('soko.what_if')

local SAME = { '=', 'SokoWhatIfSame' }
local MANY_MORE = { '>', 'SokoWhatIfMore' }
local UNSOLVABLE = { '×', 'SokoWhatIfUnsolvable' }
local UNKNOWN = { '?', 'SokoWhatIfUnknown' }

---@type soko.Chunk[][]
local KEY = {
  { { ' ' }, SAME, { ' same     ' }, { '1-9', 'SokoWhatIfMore' }, { ' more pushes' } },
  { { ' ' }, UNKNOWN, { ' unknown  ' }, MANY_MORE, { ' 10 or more' } },
  { { ' ' }, UNSOLVABLE, { ' unsolvable' } },
}

---@class soko.WhatIf
---@field key soko.Chunk[][] the lines that explain the cells
---@field private buffer integer
---@field private on_change fun()
---@field private board soko.Board? the one that the map is of
---@field private effects soko.WallEffect[]
---@field private missing string? why there is no map
---@field private cancel fun()?
local WhatIf = { key = KEY }
WhatIf.__index = WhatIf

---@param effect soko.WallEffect
---@return soko.Chunk
local function cell_of(effect)
  if not effect.more then
    return effect.label == 'unsolvable' and UNSOLVABLE or UNKNOWN
  elseif effect.more == 0 then
    return SAME
  end
  return effect.more > 9 and MANY_MORE or { tostring(effect.more), 'SokoWhatIfMore' }
end

---@param buffer integer
---@param on_change fun()
---@return soko.WhatIf
function WhatIf.new(buffer, on_change)
  return setmetatable({ buffer = buffer, on_change = on_change, effects = {} }, WhatIf)
end

---Takes the map off the screen and stops asking, until the next `follow`.
function WhatIf:clear()
  if self.cancel then
    self.cancel()
  end
  self.cancel = nil
  self.board = nil
  self.effects = {}
  self.missing = nil
  vim.api.nvim_buf_clear_namespace(self.buffer, namespace, 0, -1)
end

---@param board soko.Board?
function WhatIf:follow(board)
  if board ~= self.board then
    self:clear()
    self.board = board
    if board then
      self:ask(board)
    end
  end
end

---@private
---@param board soko.Board
function WhatIf:ask(board)
  self.cancel = board.level:ask('soko.whatIf', {}, function(map, failure)
    if not board:is_current() then
      return
    end
    self.effects = map and map.squares or {}
    self.missing = not map and (failure or 'No map until the level is well formed.') or nil
    vim.api.nvim_buf_clear_namespace(self.buffer, namespace, 0, -1)
    for _, effect in ipairs(self.effects) do
      board:cover(namespace, { effect.row, effect.column }, cell_of(effect))
    end
    -- The server holds back an unsettled answer for a moment, so this is no busy loop.
    if map and not map.settled then
      self:ask(board)
    end
    self.on_change()
  end)
end

---@param square soko.Square?
---@return string? words what a wall on the square would do, or why there is no map
function WhatIf:describe(square)
  for _, effect in ipairs(self.effects) do
    if square and effect.row == square[1] and effect.column == square[2] then
      return 'Wall here: ' .. effect.label
    end
  end
  return self.missing
end

return WhatIf
