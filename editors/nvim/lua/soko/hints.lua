-- Keeps the push counts on screen up to date.
local M = {}

---@param buffer integer
function M.show(buffer)
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
end

---Enabling the hints again makes Neovim forget what it has drawn, and ask anew.
---@param buffer integer
function M.refresh(buffer)
  if vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
    M.show(buffer)
  end
end

---Neovim's own handler skips hidden buffers, and ignores an answer if the screen is redrawn before it comes.
---Either would leave `solving…` there for good.
---@param context lsp.HandlerContext
---@return vim.NIL
function M.on_refresh_request(_, _, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buffer in pairs(client and client.attached_buffers or {}) do
    M.refresh(buffer)
  end
  return vim.NIL
end

return M
