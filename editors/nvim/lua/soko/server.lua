-- Finds the server's client, starts it, and waits for it.
local program = require('soko.program')

local M = {}

local TIMEOUT_MS = 5000
local START_POLL_MS = 10

---@type table<integer, true?> the buffers that a project has, or may turn out to have, whatever their filetype
local expected = {}

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'soko', bufnr = buffer })[1]
end

---@param context lsp.HandlerContext of a request from the server
---@return integer[] buffers those that it is attached to
function M.buffers(context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  return vim.tbl_keys(client and client.attached_buffers or {})
end

---Starts the server for no buffer in particular, unless it runs.
---@param done fun(client: vim.lsp.Client?) gets nothing if it is disabled or does not start
function M.when_running(done)
  -- Neovim 0.11.0 cannot say whether it is enabled.
  if vim.lsp.is_enabled and not vim.lsp.is_enabled('soko') or program.warn_if_missing() then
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

return M
