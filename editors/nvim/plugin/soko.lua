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
  require('soko.command').run(command)
end, {
  nargs = '+',
  range = true,
  desc = 'Play, draw or rework a Sokoban level, or change a setting',
  complete = function(lead, line, column)
    return require('soko.command').complete(lead, line:sub(1, column))
  end,
})

local group = vim.api.nvim_create_augroup('soko', {})

---@param events vim.api.keyset.events|vim.api.keyset.events[]
---@param module string it is loaded only when needed
---@param name string its function that takes the event's buffer
---@param pattern string?
local function on_buffer_event(events, module, name, pattern)
  vim.api.nvim_create_autocmd(events, {
    group = group,
    pattern = pattern,
    nested = true,
    callback = function(event)
      require(module)[name](event.buf)
    end,
  })
end

on_buffer_event('FileType', 'soko.names', 'give_stand_in', 'soko')
on_buffer_event('BufFilePre', 'soko.names', 'reopen_after_rename')
on_buffer_event({ 'BufReadPost', 'BufNewFile', 'BufFilePost', 'BufWritePost' }, 'soko.project', 'follow')
on_buffer_event('FileType', 'soko.project', 'reconsider')
-- Another program may have changed a `soko.toml` meanwhile.
on_buffer_event({ 'FocusGained', 'ShellCmdPost', 'TermLeave' }, 'soko.project', 'look_again')
on_buffer_event('BufWipeout', 'soko.project', 'forget')

---These are autocommands, so that a user's own `on_attach` does not replace them.
---@param name 'LspAttach'|'LspDetach'|'LspNotify'|'LspRequest'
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

on_server_event('LspAttach', function(client, event)
  -- A restart hands the guests to a new client.
  require('soko.project.guests').make_selective(client)
  require('soko.edit_guard').install(client)
  require('soko.hints').show(event.buf)
  require('soko.lenses').show(event.buf)
end)

on_server_event('LspDetach', function(client, event)
  require('soko.guest_hints').clear(event.buf)
  if not client:is_stopped() then
    require('soko.project').reconsider(event.buf)
  end
end)

on_server_event('LspNotify', function(client, event)
  require('soko.news').on_notify(client, event)
end)

on_server_event('LspRequest', function(_, event)
  require('soko.lenses').on_request(event)
end)

vim.lsp.enable('soko')

-- A plugin manager may load this after the first files.
for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
  if vim.v.vim_did_enter == 1 and vim.api.nvim_buf_is_loaded(buffer) then
    require('soko.project').follow(buffer)
  end
end
