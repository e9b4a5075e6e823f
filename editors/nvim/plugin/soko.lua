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
  desc = 'Play, draw or rework a Sokoban level, or change a setting',
  complete = function(lead, line, column)
    return require('soko.command').complete(lead, line:sub(1, column))
  end,
})

local group = vim.api.nvim_create_augroup('soko', {})

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'soko',
  nested = true,
  callback = function(event)
    require('soko.names').give_stand_in(event.buf)
  end,
})

vim.api.nvim_create_autocmd('BufFilePre', {
  group = group,
  nested = true,
  callback = function(event)
    if vim.bo[event.buf].filetype == 'soko' then
      require('soko.names').reopen_after_rename(event.buf)
    end
  end,
})

---Autocommands, so that a user's own `on_attach` does not replace them.
---@param name 'LspAttach'|'LspNotify'|'LspRequest'
---@param react fun(client: vim.lsp.Client, event: vim.api.keyset.create_autocmd.callback_args)
local function on_server_event(name, react)
  vim.api.nvim_create_autocmd(name, {
    group = group,
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == 'soko' then
        react(client, event)
      end
    end,
  })
end

on_server_event('LspAttach', function(_, event)
  require('soko.hints').show(event.buf)
  require('soko.lenses').show(event.buf)
end)

on_server_event('LspNotify', function(client, event)
  require('soko.news').on_notify(client, event)
end)

on_server_event('LspRequest', function(_, event)
  require('soko.lenses').on_request(event)
end)

vim.lsp.enable('soko')
