-- The undo and redo of a game. Each level keeps its own for as long as its buffer lives.

---@class soko.History
---@field moves string the game as it stands, in LURD
---@field private past string[]
---@field private future string[]
local History = {}
History.__index = History

---@type table<integer, table<string, soko.History?>?> by buffer, and then by the level's title and rows
local kept = {}

---@param buffer integer
---@param position soko.Position
---@return soko.History
function History.of(buffer, position)
  if not kept[buffer] then
    kept[buffer] = {}
    vim.api.nvim_create_autocmd('BufWipeout', {
      buffer = buffer,
      callback = function()
        kept[buffer] = nil
      end,
    })
  end
  local key = position.title .. '\n' .. table.concat(position.start, '\n')
  kept[buffer][key] = kept[buffer][key] or setmetatable({ moves = '', past = {}, future = {} }, History)
  return kept[buffer][key]
end

---Makes the change to these moves one step of undo, unless they are the same.
---@param moves string
function History:record(moves)
  if moves ~= self.moves then
    table.insert(self.past, self.moves)
    self.future = {}
    self.moves = moves
  end
end

function History:undo()
  if self.past[1] then
    table.insert(self.future, self.moves)
    self.moves = table.remove(self.past)
  end
end

function History:redo()
  if self.future[1] then
    table.insert(self.past, self.moves)
    self.moves = table.remove(self.future)
  end
end

return History
