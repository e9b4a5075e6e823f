-- Trimming a level and making it harder: code actions that the server works out only when their kind is named.
local report = require('soko.report')
local requests = require('soko.requests')
local server = require('soko.server')

local M = {}

M.TRIM = 'refactor.rewrite.trim'
M.HARDER = 'refactor.rewrite.harder'

---@type fun()? cancels the search that was asked for last
local cancel

---@param buffer integer
---@param version integer
---@param actions lsp.CodeAction[]
local function choose(buffer, version, actions)
  local options = {
    prompt = 'Make it harder:',
    format_item = function(action)
      return action.title
    end,
  }
  vim.ui.select(actions, options, function(action)
    report(action and requests.apply(buffer, version, action.edit))
  end)
end

---@param buffer integer
---@param kind string
---@param range lsp.Range? the cursor, if none is given
function M.ask(buffer, kind, range)
  local version = vim.b[buffer].changedtick
  server.await_start(buffer)
  if cancel then
    cancel()
  end
  vim.api.nvim_echo({ { 'soko: searching… An edit stops it.' } }, false, {})
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(buffer),
    range = range or vim.lsp.util.make_range_params(0, 'utf-16').range,
    context = { only = { kind }, diagnostics = {}, triggerKind = vim.lsp.protocol.CodeActionTriggerKind.Invoked },
  }
  cancel = requests.send(buffer, 'textDocument/codeAction', params, function(actions, failure)
    -- If there is nothing to offer, the server itself says why.
    if not (actions and actions[1]) then
      report(failure)
    elseif kind == M.HARDER then
      choose(buffer, version, actions)
    else
      failure = requests.apply(buffer, version, actions[1].edit)
      report(failure or actions[1].title, failure and 'WARN' or 'INFO')
    end
  end)
end

return M
