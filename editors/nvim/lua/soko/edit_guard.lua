-- Lets the edits that Neovim applies itself, those of code actions and formatting, land only on the text that they
-- were made for. Its own check misses formatting, a fresh buffer, and one that was read again.
local report = require('soko.report')
local requests = require('soko.requests')

local M = {}

---@class soko.Revision a buffer as it was at one moment
---@field buffer integer
---@field changedtick integer
---@field name string by which Neovim finds the buffer of an action

---@class soko.OfferedAction: lsp.CodeAction
---@field soko_revision soko.Revision what it was listed for

---@type table<integer, true?> by client
local is_guarded = {}

---@param buffer integer? the current one, if it is 0 or none is given
---@return soko.Revision
local function revision_of(buffer)
  buffer = buffer ~= 0 and buffer or vim.api.nvim_get_current_buf()
  return { buffer = buffer, changedtick = vim.b[buffer].changedtick, name = vim.api.nvim_buf_get_name(buffer) }
end

---@param revision soko.Revision
---@return boolean
local function warn_if_outdated(revision)
  local is_current = vim.api.nvim_buf_is_loaded(revision.buffer)
    and vim.deep_equal(revision, revision_of(revision.buffer))
  report(not is_current and requests.OUTDATED or nil)
  return not is_current
end

---@param action soko.OfferedAction
---@param revision soko.Revision
local function stamp(action, revision)
  action.soko_revision = revision
  -- A plugin's menu may apply the edit by itself. Neovim then checks its version, but not a fresh buffer's 0.
  for _, change in ipairs(action.edit and action.edit.documentChanges or {}) do
    change.textDocument.version = revision.changedtick
  end
end

---@alias soko.Guard fun(asked_at: soko.Revision, params: any, failure: any, result: any): any, any

---@type table<string, soko.Guard?> each turns the answer to a request into one that is safe
local guards = {
  ['textDocument/codeAction'] = function(revision, _, failure, actions)
    for _, action in ipairs(type(actions) == 'table' and actions or {}) do
      stamp(action, revision)
    end
    return failure, actions
  end,
  -- Neovim resolves whichever action is chosen, just before it carries that out.
  ['codeAction/resolve'] = function(revision, action, failure, resolved)
    if warn_if_outdated(action.soko_revision or revision) then
      return nil, { title = action.title }
    end
    if resolved then
      stamp(resolved, revision)
    end
    return failure, resolved
  end,
  ['textDocument/formatting'] = function(revision, _, failure, text_edits)
    if warn_if_outdated(revision) then
      return nil, {}
    end
    return failure, text_edits
  end,
}

---The menu of actions takes no handler from a client's configuration, so the requests themselves are wrapped.
---@param client vim.lsp.Client
function M.install(client)
  if is_guarded[client.id] then
    return
  end
  is_guarded[client.id] = true
  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field
  client.request = function(self, method, params, handler, buffer)
    local guard = guards[method]
    if not guard then
      return request(self, method, params, handler, buffer)
    end
    local revision = revision_of(buffer)
    handler = handler or client.handlers[method] or vim.lsp.handlers[method]
    return request(self, method, params, function(failure, result, context)
      failure, result = guard(revision, params, failure, result)
      handler(failure, result, context)
    end, buffer)
  end
end

return M
