-- One level of a buffer, as the server sees it. The rules of the game are all on its side.
local requests = require('soko.requests')

---@class soko.Place what names a level
---@field line integer any line of the level, from 0
---@field skip integer? how many levels start before it on that line
---@field nearest boolean? whether a line outside every level names the nearest one
---@field start string[]? the rows by which a level that has moved is found

---@class soko.Level
---@field buffer integer
---@field place soko.Place
---@field private cancel fun()? ends the request that waits for the solver
local Level = {}
Level.__index = Level

---@param buffer integer
---@param place soko.Place
---@return soko.Level
function Level.new(buffer, place)
  return setmetatable({ buffer = buffer, place = place }, Level)
end

---@private
---@param command string
---@param arguments table
---@return lsp.ExecuteCommandParams
function Level:params(command, arguments)
  local uri = vim.api.nvim_buf_is_valid(self.buffer) and vim.uri_from_bufnr(self.buffer) or nil
  return { command = command, arguments = { vim.tbl_extend('force', self.place, { uri = uri }, arguments) } }
end

---Sends one of the server's commands about the level.
---@param command string
---@param arguments table
---@param done soko.Answer
---@return fun() cancel
function Level:ask(command, arguments, done)
  return requests.send(self.buffer, 'workspace/executeCommand', self:params(command, arguments), done)
end

---Sends a command and blocks, so that keys typed ahead act on the outcome.
---@param command string
---@param arguments table
---@return any result, string? failure
function Level:await(command, arguments)
  return requests.await(self.buffer, 'workspace/executeCommand', self:params(command, arguments))
end

---Sends a command whose answer comes when the solver has finished. Only the latest such question gets one.
---@param command string
---@param arguments table
---@param done soko.Answer
function Level:ask_settled(command, arguments, done)
  self:stop_waiting()
  self.cancel = self:ask(command, vim.tbl_extend('error', arguments, { wait = true }), done)
end

function Level:stop_waiting()
  if self.cancel then
    self.cancel()
    self.cancel = nil
  end
end

return Level
