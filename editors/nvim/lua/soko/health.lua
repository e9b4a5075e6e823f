local program = require('soko.program')

local M = {}

---@param name string
local function check_program(name)
  if vim.fn.executable(name) == 0 then
    return vim.health.error(('`%s` was not found'):format(name), program.install_advice)
  end
  local path = vim.fn.exepath(name)
  local started, result = pcall(function()
    return vim.system({ path, '--version' }, { text = true }):wait(5000)
  end)
  if started and result.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), path))
  else
    vim.health.error(('%s does not run: %s'):format(path, started and result.stderr or result), program.install_advice)
  end
end

function M.check()
  vim.health.start('soko')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or later is needed')
  end
  local name = program.name()
  if name then
    check_program(name)
  end
  local client = vim.lsp.get_clients({ name = 'soko' })[1]
  if client then
    vim.health.ok(('The server is running, for %d buffer(s)'):format(vim.tbl_count(client.attached_buffers)))
  else
    vim.health.info('The server is not running. It starts with the first level file, or any under a soko.toml')
  end
  vim.health.info('Its log is in ' .. vim.lsp.log.get_filename())
end

return M
