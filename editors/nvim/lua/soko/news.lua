-- Brings what is on screen up to date when the server has been told of a text or of new settings,
-- or has read a changed `soko.toml`.
local hints = require('soko.hints')
local lenses = require('soko.lenses')
local server = require('soko.server')

local M = {}

---@alias soko.News 'opened'|'edited'|'settings'|'project'

---@type table<fun(news: soko.News), integer> each with the buffer that it is about
local listeners = {}

---@param buffer integer
---@param react fun(news: soko.News)
---@return fun() stop
function M.listen(buffer, react)
  listeners[react] = buffer
  return function()
    listeners[react] = nil
  end
end

---@param news soko.News
---@param buffer integer? all, if none is given
function M.spread(news, buffer)
  for react, about in pairs(listeners) do
    if about == (buffer or about) then
      react(news)
    end
  end
end

---@param client vim.lsp.Client
---@param event vim.api.keyset.create_autocmd.callback_args of `LspNotify`
function M.on_notify(client, event)
  local method = event.data.method
  local uri = vim.tbl_get(event.data, 'params', 'textDocument', 'uri')
  -- The event is for the current buffer, which need not be the one that the message is about.
  local buffer = vim.iter(vim.tbl_keys(client.attached_buffers)):find(function(attached)
    return vim.uri_from_bufnr(attached) == uri
  end)
  if buffer and method == 'textDocument/didOpen' then
    hints.refresh(buffer)
    lenses.start_over(buffer)
    M.spread('opened', buffer)
  elseif buffer and method == 'textDocument/didChange' then
    lenses.refresh(buffer)
    hints.follow_edit(buffer, buffer == event.buf)
    M.spread('edited', buffer)
  elseif method == 'workspace/didChangeConfiguration' then
    M.spread('settings')
  end
end

---@param context lsp.HandlerContext
---@return vim.NIL
function M.on_lens_refresh_request(_, _, context)
  for _, buffer in ipairs(server.buffers(context)) do
    lenses.start_over(buffer)
  end
  M.spread('project')
  return vim.NIL
end

return M
