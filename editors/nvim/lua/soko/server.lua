-- Finds the server, and tells it the settings.
local M = {}

local TIMEOUT_MS = 5000

M.install_advice = 'Run `cargo install --locked --path .` in a clone of soko, '
  .. "or name the program: vim.lsp.config('soko', { cmd = { '/path/to/soko', 'lsp' } })"

---The program that is started, unless the user starts the server with a function.
---@return string?
function M.program()
  local cmd = vim.tbl_get(vim.lsp, 'config', 'soko', 'cmd')
  return type(cmd) == 'table' and cmd[1] or nil
end

---Neovim only logs a missing program, where nobody looks.
function M.warn_if_missing()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    vim.schedule(function()
      vim.notify_once(('soko: `%s` was not found. %s'):format(program, M.install_advice), vim.log.levels.WARN)
    end)
  end
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'soko', bufnr = buffer })[1]
end

---Blocks until the condition holds, or for a few seconds. Keys that are typed meanwhile stay in line.
---@param condition fun(): boolean
function M.wait_until(condition)
  vim.wait(TIMEOUT_MS, condition, 1)
end

---Waits for a server that may still be starting.
---@param buffer integer
function M.await_start(buffer)
  M.wait_until(function()
    return M.client(buffer) ~= nil or vim.bo[buffer].filetype ~= 'soko'
  end)
end

---Changes a setting for the running servers and for later ones.
---@param name string
---@param value number|boolean
function M.set(name, value)
  local settings = { soko = { [name] = value } }
  vim.lsp.config('soko', { settings = settings })
  for _, client in ipairs(vim.lsp.get_clients({ name = 'soko' })) do
    client.settings = vim.tbl_deep_extend('force', client.settings, settings)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

---@param problem string? nothing is said without one
function M.report(problem)
  if problem then
    vim.notify('soko: ' .. problem, vim.log.levels.WARN)
  end
end

return M
