-- Keeps the lenses on screen up to date.
local server = require('soko.server')

local M = {}

---From 0.12 on, Neovim asks after each edit, and draws the answer once for each version of the text.
local follows_edits = vim.lsp.codelens.enable ~= nil

---@type table<integer, lsp.CodeLensParams?> each buffer's latest request, since answers come in any order
local awaited = {}

---For Neovim 0.11, whose `codelens.refresh` does nothing while an older answer is due.
---@param buffer integer
function M.refresh(buffer)
  local client = server.client(buffer)
  if follows_edits or not client then
    return
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  awaited[buffer] = params
  client:request('textDocument/codeLens', params, function(failure, lenses, context)
    if awaited[buffer] == params then
      awaited[buffer] = nil
      if client.attached_buffers[buffer] then
        vim.lsp.codelens.on_codelens(failure, lenses, context) ---@diagnostic disable-line: deprecated
      end
    end
  end, buffer)
end

---@param buffer integer
function M.show(buffer)
  if follows_edits then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
end

---For lenses that may have changed under the same version: the file was read again, or `soko.toml` has changed.
---@param buffer integer
function M.start_over(buffer)
  if follows_edits and vim.lsp.codelens.is_enabled({ bufnr = buffer }) then
    vim.lsp.codelens.enable(false, { bufnr = buffer })
    M.show(buffer)
  end
  M.refresh(buffer)
end

---@param event vim.api.keyset.create_autocmd.callback_args of `LspRequest`
---@return boolean
local function is_lens_answer(event)
  local request = event.data.request
  return follows_edits and request.method == 'textDocument/codeLens' and request.type == 'complete'
end

---For a buffer that has another server. Neovim 0.12 draws a line's lenses as soon as one has answered, and those of
---the second only once a server has asked for a refresh.
---@param buffer integer
---@return fun() stop
function M.share(buffer)
  local listener = vim.api.nvim_create_autocmd('LspRequest', {
    buffer = buffer,
    callback = function(event)
      local client = server.client(buffer)
      if client and client.id ~= event.data.client_id and is_lens_answer(event) then
        local context = { client_id = client.id, method = 'workspace/codeLens/refresh' }
        vim.lsp.handlers[context.method](nil, nil, context)
      end
    end,
  })
  return function()
    -- The autocommand is already gone if its buffer was wiped out.
    pcall(vim.api.nvim_del_autocmd, listener)
  end
end

---While Neovim 0.12 draws the lenses of a file's first line, it scrolls the current window, whichever that is.
---That leaves a game's window garbled, so it is drawn once more.
---@param event vim.api.keyset.create_autocmd.callback_args of `LspRequest`
function M.on_request(event)
  if is_lens_answer(event) then
    vim.schedule(function()
      if vim.bo.filetype == 'soko-play' and vim.fn.mode(true) == 'n' then
        vim.cmd.redraw()
        vim.fn.winrestview({ topfill = 0 })
        vim.cmd.redraw({ bang = true })
      end
    end)
  end
end

return M
