-- Keeps the `Play` lenses on screen up to date. From 0.12 on, Neovim does that by itself.
local M = {}

---Not `codelens.refresh`, which does nothing while an older answer is due.
---@param client vim.lsp.Client
---@param buffer integer
function M.refresh(client, buffer)
  if vim.lsp.codelens.enable or not client.attached_buffers[buffer] then
    return
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  client:request('textDocument/codeLens', params, function(failure, lenses, context)
    if context.version == vim.lsp.util.buf_versions[buffer] then
      vim.lsp.codelens.on_codelens(failure, lenses, context) ---@diagnostic disable-line: deprecated
    end
  end, buffer)
end

---@param client vim.lsp.Client
---@param buffer integer
function M.show(client, buffer)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  M.refresh(client, buffer)
end

return M
