-- Mappings that a buffer has for a while, in place of the user's own.
local M = {}

---@class soko.Mapping
---@field modes string[]
---@field key string
---@field description string
---@field run fun()|string

---@param buffer integer the current one
---@param mappings soko.Mapping[]
---@return fun() restore
function M.borrow(buffer, mappings)
  local user_mappings = {}
  for _, mapping in ipairs(mappings) do
    for _, mode in ipairs(mapping.modes) do
      local found = vim.fn.maparg(mapping.key, mode, false, true)
      if found.buffer == 1 then
        table.insert(user_mappings, found)
      end
    end
    local options = { buffer = buffer, nowait = true, desc = 'soko: ' .. mapping.description }
    vim.keymap.set(mapping.modes, mapping.key, mapping.run, options)
  end

  return function()
    for _, mapping in ipairs(mappings) do
      -- The user may have removed the mapping.
      pcall(vim.keymap.del, mapping.modes, mapping.key, { buffer = buffer })
    end
    vim.api.nvim_buf_call(buffer, function()
      for _, found in ipairs(user_mappings) do
        vim.fn.mapset(found)
      end
    end)
  end
end

return M
