-- Asks the server which files a `soko.toml` includes, and shows each mistake in it once.
local report = require('soko.report')
local server = require('soko.server')

local M = {}

---@type table<string, string?> by the path of the `soko.toml`
local mistakes = {}

---@param file string
---@param settings soko.SettingsFile
---@param done fun(is_included: boolean?) gets nothing if there is a mistake, or no server
function M.ask(file, settings, done)
  server.when_running(function(client)
    if not client then
      return done(nil)
    end
    local params = { command = 'soko.isIncluded', arguments = { { uri = vim.uri_from_fname(file) } } }
    client:request('workspace/executeCommand', params, function(failure, is_included)
      local mistake = failure and failure.code == vim.lsp.protocol.ErrorCodes.RequestFailed and failure.message or nil
      if mistake ~= mistakes[settings.path] then
        mistakes[settings.path] = mistake
        report(mistake)
      end
      if mistake then
        done(nil)
      else
        done(is_included == true)
      end
    end)
  end)
end

return M
