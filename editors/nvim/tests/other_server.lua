-- Enables a stand-in for JavaScript's own language server, with a hint and a lens on the first line.
-- It holds its lenses back until the command `:AnswerLenses`, so that they come after soko's.

local start = { line = 0, character = 0 }
local answers = {
  initialize = { capabilities = { textDocumentSync = 1, inlayHintProvider = true, codeLensProvider = {} } },
  ['textDocument/inlayHint'] = { { position = start, label = '(its own hint)' } },
  ['textDocument/codeLens'] = {
    { range = { start = start, ['end'] = start }, command = { title = 'its own lens', command = 'none' } },
  },
}

---@type fun()[]?
local held = {}
local last_id = 0

vim.api.nvim_create_user_command('AnswerLenses', function()
  vim.iter(held or {}):each(vim.schedule)
  held = nil
end, {})

---@param method string
---@param done fun(failure: nil, result: any, id: integer)
---@param on_reply fun(id: integer)?
---@return boolean, integer
local function request(method, _, done, on_reply)
  last_id = last_id + 1
  local id = last_id
  local function reply()
    if on_reply then
      on_reply(id)
    end
    done(nil, vim.deepcopy(answers[method]), id)
  end
  if held and method == 'textDocument/codeLens' then
    table.insert(held, reply)
  else
    vim.schedule(reply)
  end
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
      vim.lsp.codelens.refresh({ bufnr = buffer }) ---@diagnostic disable-line: deprecated
    end
  end,
})
vim.lsp.enable('other')
