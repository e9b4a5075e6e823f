local Level = require('soko.play.level')
local highlights = require('soko.highlights')
local server = require('soko.server')
local window = require('soko.play.window')

local M = {}

local TIMEOUT_MS = 5000

---@param buffer integer
---@return vim.lsp.Client?
local function await_client(buffer)
  local client
  vim.wait(vim.bo[buffer].filetype == 'soko' and TIMEOUT_MS or 0, function()
    client = vim.lsp.get_clients({ name = 'soko', bufnr = buffer })[1]
    return client ~= nil
  end, 10)
  return client
end

---Opens a level for play. It blocks until the window is there, or keys typed ahead would edit the level.
---@param buffer integer
---@param line integer any line of the level, from 0
---@param skip integer? how many levels start before it on that line
function M.open(buffer, line, skip)
  local client = await_client(buffer)
  if not client then
    return server.report('the server is not attached to this buffer. Open a level file, or see `:checkhealth soko`.')
  end
  local level = Level.new(client, buffer, line, skip or 0)
  local position, problem
  level:position('', false, function(...)
    position, problem = ...
  end)
  vim.wait(TIMEOUT_MS, function()
    return (position or problem) ~= nil
  end, 10)
  if not position then
    return server.report(problem or 'The server did not answer.')
  end
  -- A colour scheme clears the groups that are no links.
  highlights.define()
  window.open(level, position)
end

return M
