if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = '; %s'
vim.bo.comments = ':;'
-- A board is a grid: a wrapped row or a tab would bend it.
vim.bo.expandtab = true
vim.opt_local.formatoptions:remove('t')
vim.opt_local.wrap = false
vim.b.undo_ftplugin = 'setlocal commentstring< comments< expandtab< formatoptions< wrap<'

require('soko.server').warn_if_missing()
