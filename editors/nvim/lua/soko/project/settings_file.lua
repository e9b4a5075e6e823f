-- Only the server reads a `soko.toml`. The plugin finds the file, and asks the server about it.
local report = require('soko.report')
local server = require('soko.server')

local M = {}

M.NAME = 'soko.toml'

---@type table<string, string?> the error that was last shown, by the path of its `soko.toml`
local shown_errors = {}

---@param file string
---@return string? path of the nearest `soko.toml` beside the file or above it
function M.find(file)
  return vim.fs.find(M.NAME, { path = vim.fs.dirname(file), upward = true, type = 'file' })[1]
end

---Has a running server look at these files again, since Neovim watches no files for it.
---@param paths string[]
function M.announce_changes(paths)
  local changes = vim.tbl_map(function(path)
    return { uri = vim.uri_from_fname(path), type = vim.lsp.protocol.FileChangeType.Changed }
  end, paths)
  for _, client in ipairs(vim.lsp.get_clients({ name = 'soko' })) do
    client:notify('workspace/didChangeWatchedFiles', { changes = changes })
  end
end

---Shows each error once, since its diagnostic is out of sight unless the `soko.toml` is open.
---@param path string of the file's `soko.toml`
---@param file string
---@param done fun(is_included: boolean?) gets nothing if there is an error, or no server
function M.ask_if_included(path, file, done)
  server.when_running(function(client)
    if not client then
      return done(nil)
    end
    local params = { command = 'soko.isIncluded', arguments = { { uri = vim.uri_from_fname(file) } } }
    client:request('workspace/executeCommand', params, function(failure, is_included)
      local message = failure and failure.message
      if message ~= shown_errors[path] then
        shown_errors[path] = message
        report(message)
      end
      if failure then
        done(nil)
      else
        -- Neovim turns an answer of `false` into nil.
        done(is_included == true)
      end
    end)
  end)
end

return M
