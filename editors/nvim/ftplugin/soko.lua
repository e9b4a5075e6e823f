if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

local options = {
  commentstring = vim.fn.expand('%:e'):lower() == 'slc' and '<!-- %s -->' or '; %s',
  comments = ':;',
  -- A board is a grid: a wrapped row or a tab would bend it.
  expandtab = true,
  formatoptions = vim.bo.formatoptions:gsub('[ta]', ''),
  wrap = false,
  -- The spaces that start an XSB row are squares, so they come and go only as typed, one at a time.
  autoindent = false,
  smartindent = false,
  cindent = false,
  lisp = false,
  indentexpr = '-1',
  indentkeys = '',
  shiftwidth = 1,
  softtabstop = 0,
}
for name, value in pairs(options) do
  vim.opt_local[name] = value
end
vim.b.undo_ftplugin = 'setlocal ' .. table.concat(vim.tbl_keys(options), '< ') .. '<'

require('soko.program').warn_if_missing()
