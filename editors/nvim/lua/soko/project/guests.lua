-- Buffers of other filetypes that hold levels, such as a game's source. They get the server's features that add to
-- their own, and not those that would compete. Their colours stay, since the tiles' groups are for `soko` alone.
local hints = require('soko.hints')
local lenses = require('soko.lenses')
local server = require('soko.server')

local M = {}

local WITHHELD = {
  ['textDocument/documentSymbol'] = true,
  ['textDocument/foldingRange'] = true,
  ['textDocument/formatting'] = true,
  -- See guest_hints.lua.
  ['textDocument/inlayHint'] = true,
}

---@type table<integer, fun()?> each with what ends the sharing of its lenses
local guests = {}
---@type table<integer, true?> by client
local is_selective = {}

---Neovim keeps one set of capabilities for all of a client's buffers, but names the buffer when it asks about one.
---@param client vim.lsp.Client
function M.make_selective(client)
  if is_selective[client.id] then
    return
  end
  is_selective[client.id] = true
  local supports_method = client.supports_method
  ---@diagnostic disable-next-line: duplicate-set-field
  client.supports_method = function(self, method, buffer)
    local is_guest = guests[buffer == 0 and vim.api.nvim_get_current_buf() or buffer]
    return not (is_guest and WITHHELD[method]) and supports_method(self, method, buffer)
  end
end

---@param buffer integer
function M.add(buffer)
  guests[buffer] = guests[buffer] or lenses.share(buffer)
  server.when_running(function(client)
    if client and guests[buffer] and vim.api.nvim_buf_is_loaded(buffer) then
      M.make_selective(client)
      vim.lsp.buf_attach_client(buffer, client.id)
    end
  end)
end

---@param buffer integer
function M.remove(buffer)
  if not guests[buffer] then
    return
  end
  guests[buffer]()
  guests[buffer] = nil
  local client = server.client(buffer)
  if client and vim.bo[buffer].filetype == 'soko' then
    hints.show(buffer)
  elseif client then
    vim.lsp.buf_detach_client(buffer, client.id)
  end
end

return M
