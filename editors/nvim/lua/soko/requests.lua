-- Asks the server about a buffer, and applies the edits that it gives.
local server = require('soko.server')

local M = {}

M.OUTDATED = 'The text has changed meanwhile. Try again.'

---Neovim 0.12 gives a null as `vim.NIL`, which counts as true.
---@param result any
---@return any
local function without_nulls(result)
  for key, value in pairs(type(result) == 'table' and result or {}) do
    if value == vim.NIL then
      result[key] = nil
    elseif type(value) == 'table' then
      without_nulls(value)
    end
  end
  return result ~= vim.NIL and result or nil
end

---@alias soko.Answer fun(result: any, failure: string?)

---@param buffer integer
---@param method vim.lsp.protocol.Method.ClientToServer.Request
---@param params table
---@param done soko.Answer
---@return fun() cancel
function M.send(buffer, method, params, done)
  local client = server.client(buffer)
  local wanted = true
  local function on_answer(failure, result)
    if wanted then
      wanted = false
      local is_outdated = failure and failure.code == vim.lsp.protocol.ErrorCodes.ContentModified
      done(without_nulls(result), is_outdated and M.OUTDATED or failure and failure.message)
    end
  end
  local id = client and select(2, client:request(method, params, on_answer, buffer))
  if not id then
    done(nil, 'The server is not attached to this buffer. Open a level file, or see `:checkhealth soko`.')
  end
  return function()
    if client and id and wanted and client.requests[id] then
      client:cancel_request(id)
    end
    wanted = false
  end
end

---@param buffer integer
---@param method vim.lsp.protocol.Method.ClientToServer.Request
---@param params table
---@return any result, string? failure
function M.await(buffer, method, params)
  local answered = false
  local result
  local failure = 'The server did not answer.'
  local cancel = M.send(buffer, method, params, function(...)
    answered, result, failure = true, ...
  end)
  server.wait_until(function()
    return answered
  end)
  cancel()
  return result, failure
end

---What asks for the code actions of one kind.
---@param buffer integer
---@param kind string
---@param range lsp.Range
---@return lsp.CodeActionParams
function M.action_params(buffer, kind, range)
  return {
    textDocument = vim.lsp.util.make_text_document_params(buffer),
    range = range,
    context = { only = { kind }, diagnostics = {}, triggerKind = vim.lsp.protocol.CodeActionTriggerKind.Invoked },
  }
end

---Applies an edit from the server, as one step of undo.
---@param buffer integer
---@param version integer the `changedtick` of the text that the edit was asked for
---@param edit lsp.WorkspaceEdit
---@return string? failure
function M.apply(buffer, version, edit)
  if not (vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].changedtick == version) then
    return M.OUTDATED
  end
  if not vim.bo[buffer].modifiable then
    return 'The buffer cannot be modified.'
  end
  -- Setting the option ends a step, which keys from a macro or a mapping would not.
  vim.bo[buffer].undolevels = vim.bo[buffer].undolevels
  -- The buffer may have another name by now.
  for _, change in ipairs(edit.documentChanges) do
    vim.lsp.util.apply_text_edits(change.edits, buffer, 'utf-16')
  end
end

return M
