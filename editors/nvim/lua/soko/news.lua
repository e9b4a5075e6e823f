-- Brings what is on screen up to date when the server has been told of a text or of new settings.
local hints = require('soko.hints')
local lenses = require('soko.lenses')

local M = {}

---@alias soko.News 'opened'|'edited'|'settings'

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
local function spread(news, buffer)
  for react, about in pairs(listeners) do
    if about == (buffer or about) then
      react(news)
    end
  end
end

---@param client vim.lsp.Client
---@param event vim.api.keyset.create_autocmd.callback_args of `LspNotify`
function M.on_notify(client, event)
  local method, uri = event.data.method, vim.tbl_get(event.data, 'params', 'textDocument', 'uri')
  -- The event is for the current buffer, which need not be the one that the message is about.
  local buffer = vim.iter(vim.tbl_keys(client.attached_buffers)):find(function(attached)
    return vim.uri_from_bufnr(attached) == uri
  end)
  if buffer and method == 'textDocument/didOpen' then
    hints.refresh(buffer)
    lenses.start_over(buffer)
    spread('opened', buffer)
  elseif buffer and method == 'textDocument/didChange' then
    lenses.refresh(buffer)
    if buffer ~= event.buf then
      hints.refresh(buffer)
    end
    spread('edited', buffer)
  elseif method == 'workspace/didChangeConfiguration' then
    spread('settings')
  end
end

return M
