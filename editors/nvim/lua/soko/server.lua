-- Finds and starts the server, and tells it the settings.
local M = {}

local TIMEOUT_MS = 5000
local START_POLL_MS = 10

---@type table<integer, true?> the buffers that a project has, or may turn out to have, whatever their filetype
local expected = {}

M.install_advice = 'Run `cargo install --locked --path .` in a clone of soko, '
  .. "or name the program: vim.lsp.config('soko', { cmd = { '/path/to/soko', 'lsp' } })"

---The program that is started, unless the user starts the server with a function.
---@return string?
function M.program()
  local cmd = vim.tbl_get(vim.lsp, 'config', 'soko', 'cmd')
  return type(cmd) == 'table' and cmd[1] or nil
end

---Neovim only logs a missing program, where nobody looks.
---@return boolean is_missing
function M.warn_if_missing()
  local program = M.program()
  local is_missing = program ~= nil and vim.fn.executable(program) == 0
  if is_missing then
    vim.schedule(function()
      vim.notify_once(('soko: `%s` was not found. %s'):format(program, M.install_advice), vim.log.levels.WARN)
    end)
  end
  return is_missing
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'soko', bufnr = buffer })[1]
end

---Starts the server for no buffer in particular, unless it runs.
---@param done fun(client: vim.lsp.Client?) gets nothing if it is disabled or does not start
function M.when_running(done)
  -- Neovim 0.11.0 cannot say whether it is enabled.
  if vim.lsp.is_enabled and not vim.lsp.is_enabled('soko') or M.warn_if_missing() then
    return done(nil)
  end
  local config = vim.deepcopy(vim.lsp.config.soko or {})
  config.root_dir = nil
  local id = vim.lsp.start(config, { attach = false, reuse_client = config.reuse_client })
  local client = id and vim.lsp.get_client_by_id(id)
  -- The only callback for this is `on_init`, which is the user's to set.
  local function check()
    if not client or client:is_stopped() then
      done(nil)
    elseif client.initialized then
      done(client)
    else
      vim.defer_fn(check, START_POLL_MS)
    end
  end
  check()
end

---@param buffer integer
---@param is_expected boolean whether the server is about to be attached to it, or may be
function M.expect(buffer, is_expected)
  expected[buffer] = is_expected or nil
end

---@param buffer integer
---@return boolean
function M.is_expected(buffer)
  return expected[buffer] or vim.bo[buffer].filetype == 'soko'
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
    return M.client(buffer) ~= nil or not M.is_expected(buffer)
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
