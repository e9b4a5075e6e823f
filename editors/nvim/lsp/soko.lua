---@type vim.lsp.Config
return {
  cmd = { 'soko', 'lsp' },
  filetypes = { 'soko' },
  -- Without this, the first searches would start under the default limits.
  before_init = function(params, config)
    params.initializationOptions = params.initializationOptions or vim.tbl_get(config, 'settings', 'soko')
  end,
  handlers = {
    ['textDocument/documentSymbol'] = require('soko.outline').on_answer,
    ['textDocument/inlayHint'] = require('soko.hints').on_answer,
    ['workspace/inlayHint/refresh'] = require('soko.hints').on_refresh_request,
  },
  commands = {
    ['soko.play'] = function(command, context)
      local level = command.arguments[1] --[[@as { line: integer, skip: integer }]]
      require('soko.play').open(context.bufnr, level.line, level.skip)
      -- Neovim 0.11 removes the lens that it runs.
      require('soko.lenses').refresh(context.bufnr)
    end,
  },
}
