-- Enables a stand-in for JavaScript's own language server, with a hint and a lens on the line that has `export`.

---@param method string
---@return any
local function answer(method)
  local start = { line = vim.fn.search('export', 'cnw') - 1, character = 0 }
  local lens = { range = { start = start, ['end'] = start }, command = { title = 'its own lens', command = 'none' } }
  return ({
    initialize = { capabilities = { textDocumentSync = 1, inlayHintProvider = true, codeLensProvider = {} } },
    ['textDocument/inlayHint'] = { { position = start, label = '(its own hint)' } },
    ['textDocument/codeLens'] = { lens },
  })[method]
end

local last_id = 0

---@param method string
---@param done fun(failure: nil, result: any, id: integer)
---@param on_reply fun(id: integer)?
---@return boolean, integer
local function request(method, _, done, on_reply)
  last_id = last_id + 1
  local id = last_id
  vim.schedule(function()
    if on_reply then
      on_reply(id)
    end
    done(nil, answer(method), id)
  end)
  return true, id
end

---@param value boolean
---@return fun(): boolean
local function always(value)
  return function()
    return value
  end
end

vim.lsp.config('other', {
  cmd = function()
    return { request = request, notify = always(true), is_closing = always(false), terminate = always(true) }
  end,
  filetypes = { 'javascript' },
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    -- Neovim 0.11 leaves it to the user to ask for lenses.
    if vim.fn.has('nvim-0.12') == 0 then
      vim.api.nvim_create_autocmd('InsertLeave', { buffer = buffer, command = 'lua vim.lsp.codelens.refresh()' })
    end
  end,
})
vim.lsp.enable('other')
