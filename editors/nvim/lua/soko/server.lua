local M = {}

M.install_advice = 'Run `cargo install --locked --path .` in a clone of soko, '
  .. "or name the program: vim.lsp.config('soko', { cmd = { '/path/to/soko', 'lsp' } })"

---The program that is started, unless the user starts the server with a function.
---@return string?
function M.program()
  local cmd = vim.tbl_get(vim.lsp, 'config', 'soko', 'cmd')
  return type(cmd) == 'table' and cmd[1] or nil
end

---Neovim only logs a missing program, where nobody looks.
function M.warn_if_missing()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    vim.schedule(function()
      vim.notify_once(('soko: `%s` was not found. %s'):format(program, M.install_advice), vim.log.levels.WARN)
    end)
  end
end

---@param buffer integer
---@param group integer
local function show_hints(buffer, group)
  local filter = { bufnr = buffer }
  vim.lsp.inlay_hint.enable(true, filter)
  -- Neovim skips hidden buffers when the solver has news, which would leave `solving…` there for good.
  vim.api.nvim_create_autocmd('BufWinEnter', {
    group = group,
    buffer = buffer,
    callback = function()
      if vim.lsp.inlay_hint.is_enabled(filter) then
        vim.lsp.inlay_hint.enable(false, filter)
        vim.lsp.inlay_hint.enable(true, filter)
      end
    end,
  })
end

---@param buffer integer
---@param group integer
local function show_lenses(buffer, group)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  -- Neovim 0.11 never refreshes them by itself.
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = buffer }) ---@diagnostic disable-line: deprecated
  end
  local events = { 'BufEnter', 'InsertLeave', 'TextChanged' }
  vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = refresh })
  refresh()
end

---@param buffer integer
function M.show_hints_and_lenses(buffer)
  local group = vim.api.nvim_create_augroup('soko.buffer.' .. buffer, {})
  show_hints(buffer, group)
  show_lenses(buffer, group)
end

---Changes a setting for the running servers and for later ones.
---@param name string
---@param value number
function M.set(name, value)
  local settings = { soko = { [name] = value } }
  vim.lsp.config('soko', { settings = settings })
  for _, client in ipairs(vim.lsp.get_clients({ name = 'soko' })) do
    client.settings = vim.tbl_deep_extend('force', client.settings, settings)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

---@param message string
function M.report(message)
  vim.notify('soko: ' .. message, vim.log.levels.WARN)
end

return M
