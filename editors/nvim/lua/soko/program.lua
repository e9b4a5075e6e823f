-- The server's program, and what to do without one.
local M = {}

M.install_advice = 'Run `cargo install --locked --path .` in a clone of soko, '
  .. "or name the program: vim.lsp.config('soko', { cmd = { '/path/to/soko', 'lsp' } })"

---Gives nothing if the user starts the server with a function.
---@return string?
function M.name()
  local cmd = vim.tbl_get(vim.lsp, 'config', 'soko', 'cmd')
  return type(cmd) == 'table' and cmd[1] or nil
end

---Neovim only logs a missing program, where nobody looks.
---@return boolean is_missing
function M.warn_if_missing()
  local program = M.name()
  local is_missing = program ~= nil and vim.fn.executable(program) == 0
  if is_missing then
    vim.schedule(function()
      vim.notify_once(('soko: `%s` was not found. %s'):format(program, M.install_advice), vim.log.levels.WARN)
    end)
  end
  return is_missing
end

return M
