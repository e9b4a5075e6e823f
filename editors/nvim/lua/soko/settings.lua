-- The server's settings, as `:Soko set` changes them.
local M = {}

---@class soko.Setting
---@field takes string
---@field values string[]? all of them, if they are few
---@field read fun(text: string): number|boolean|nil

---@type soko.Setting
local count = {
  takes = 'a whole number, 1 or more',
  read = function(text)
    return tonumber(text:match('^0*[1-9]%d*$'))
  end,
}

---@type table<string, soko.Setting>
local known = {
  timeLimit = {
    takes = 'a number, 0 or more',
    read = function(text)
      return tonumber(text:match('^[%d.]+$'))
    end,
  },
  memoryLimit = count,
  threads = count,
  cache = {
    takes = 'true or false',
    values = { 'false', 'true' },
    read = function(text)
      return ({ ['true'] = true, ['false'] = false })[text]
    end,
  },
}

M.names = vim.fn.sort(vim.tbl_keys(known)) --[[@as string[] ]]

---@param name string?
---@return string[]
function M.values(name)
  return known[name] and known[name].values or {}
end

---Changes a setting for the running server and for later ones.
---@param name string?
---@param text string?
---@return string? failure
function M.set(name, text)
  local setting = known[name]
  if not (name and setting) then
    return '`:Soko set` takes one of ' .. table.concat(M.names, ', ') .. ', then a value.'
  end
  local value = setting.read(text or '')
  if value == nil then
    return ('%s takes %s.'):format(name, setting.takes)
  end
  local settings = { soko = { [name] = value } }
  vim.lsp.config('soko', { settings = settings })
  for _, client in ipairs(vim.lsp.get_clients({ name = 'soko' })) do
    client.settings = vim.tbl_deep_extend('force', client.settings, settings)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

return M
