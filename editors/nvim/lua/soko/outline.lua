local M = {}

---Neovim lists a symbol's name alone, and the count is in its detail.
---@param failure lsp.ResponseError?
---@param levels lsp.DocumentSymbol[]?
---@param context lsp.HandlerContext
function M.on_answer(failure, levels, context, ...)
  for _, level in ipairs(levels or {}) do
    level.name = level.detail and level.name .. '  ·  ' .. level.detail or level.name
  end
  return vim.lsp.handlers[context.method](failure, levels, context, ...)
end

return M
