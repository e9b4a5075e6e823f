if vim.g.loaded_soko then
  return
end
vim.g.loaded_soko = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('soko needs Neovim 0.11 or later.', vim.log.levels.ERROR)
  return
end

require('soko.highlights').define()

vim.api.nvim_create_user_command('Soko', function(command)
  require('soko.command').run(command.fargs)
end, {
  nargs = '+',
  desc = 'Play a Sokoban level, or change a setting',
  complete = function(lead, line, column)
    return require('soko.command').complete(lead, line:sub(1, column))
  end,
})

-- An autocommand, so that a user's own `on_attach` does not replace it.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('soko', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'soko' then
      require('soko.server').show_hints_and_lenses(event.buf)
    end
  end,
})

vim.lsp.enable('soko')
