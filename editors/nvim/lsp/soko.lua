---@param module 'soko.play'|'soko.draw' what opens the lens's level
---@return fun(command: lsp.Command, context: { bufnr: integer })
local function lens(module)
  return function(command, context)
    require('soko.report')(require(module).open(context.bufnr, command.arguments[1]))
    -- Neovim 0.11 removes the lens that it runs.
    require('soko.lenses').refresh(context.bufnr)
  end
end

---@type vim.lsp.Config
return {
  cmd = { 'soko', 'lsp' },
  filetypes = { 'soko' },
  -- The server needs no root, so one serves every folder.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  capabilities = {
    workspace = {
      -- Neovim 0.11 does not claim this. The request also tells that the server has read a changed `soko.toml`.
      codeLens = { refreshSupport = true },
      -- Neovim takes edits with a version, but does not say so.
      workspaceEdit = { documentChanges = true },
    },
  },
  -- Without this, the first searches would start under the default limits.
  before_init = function(params, config)
    params.initializationOptions = params.initializationOptions or vim.tbl_get(config, 'settings', 'soko')
  end,
  handlers = {
    ['textDocument/documentSymbol'] = require('soko.outline').on_answer,
    ['textDocument/inlayHint'] = require('soko.hints').on_answer,
    ['workspace/codeLens/refresh'] = require('soko.news').on_lens_refresh_request,
    ['workspace/inlayHint/refresh'] = require('soko.hints').on_refresh_request,
    -- Neovim's own handler adds an empty line, and so asks for a key press.
    ['window/showMessage'] = function(_, params)
      require('soko.report')(params.message, ({ 'ERROR', 'WARN' })[params.type] or 'INFO')
    end,
  },
  commands = {
    ['soko.play'] = lens('soko.play'),
    ['soko.draw'] = lens('soko.draw'),
    ['soko.rewrite'] = function(command, context)
      local wanted = command.arguments[1] --[[@as { kind: string, range: lsp.Range }]]
      -- Neovim's own range for a selection is not its rectangle.
      require('soko.rewrite').ask(context.bufnr, wanted.kind, require('soko.selection').take() or wanted.range)
    end,
  },
}
