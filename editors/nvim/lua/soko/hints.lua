-- Keeps the push counts on screen up to date.
--
-- Neovim draws a line's hints once for each version of the text. But the solver has news without an edit,
-- and a file that is read again keeps its version.
local guest_hints = require('soko.guest_hints')
local server = require('soko.server')

local M = {}

---@param buffer integer
---@return boolean
local function is_guest(buffer)
  local client = server.client(buffer)
  return client ~= nil and not client:supports_method('textDocument/inlayHint', buffer)
end

---@param buffer integer
function M.show(buffer)
  if is_guest(buffer) then
    guest_hints.refresh(buffer)
  else
    guest_hints.clear(buffer)
    -- From 0.13 on, enabling hints that are on does nothing. Before that, switching them off would only flicker.
    if vim.fn.has('nvim-0.13') == 1 then
      vim.lsp.inlay_hint.enable(false, { bufnr = buffer })
    end
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end
end

---Enabling the hints again makes Neovim forget what it has drawn, and ask anew.
---@param buffer integer
function M.refresh(buffer)
  if is_guest(buffer) or vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
    M.show(buffer)
  end
end

---Neovim asks by itself only for the buffer that was current when the edit was sent.
---@param buffer integer
---@param was_current boolean
function M.follow_edit(buffer, was_current)
  if is_guest(buffer) or not was_current then
    M.refresh(buffer)
  end
end

---Neovim's own handler skips hidden buffers, and draws the old hints again if a redraw comes before the answer.
---@param context lsp.HandlerContext
---@return vim.NIL
function M.on_refresh_request(_, _, context)
  for _, buffer in ipairs(server.buffers(context)) do
    M.refresh(buffer)
  end
  return vim.NIL
end

---@type table<integer, true?> the buffers for which answers have overlapped
local overlapped = {}

---Of answers that overlap, the one that is drawn may be the older. So the last of them asks once more.
---@param failure lsp.ResponseError?
---@param hints lsp.InlayHint[]?
---@param context lsp.HandlerContext
function M.on_answer(failure, hints, context)
  vim.lsp.handlers[context.method](failure, hints, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  local buffer = context.bufnr --[[@as integer]]
  for _, request in pairs(client and client.requests or {}) do
    if request.type == 'pending' and request.method == context.method and request.bufnr == buffer then
      overlapped[buffer] = true
      return
    end
  end
  if overlapped[buffer] and client and client.attached_buffers[buffer] then
    M.refresh(buffer)
  end
  overlapped[buffer] = nil
end

return M
