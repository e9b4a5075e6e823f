-- One level of a buffer, as the server sees it. The rules of the game are all on its side.

---@class soko.Push
---@field row integer
---@field column integer
---@field direction 'left'|'up'|'right'|'down'
---@field moves string the walk to the box, and the push

---@class soko.Position
---@field title string
---@field line integer the level's first row, from 0
---@field start string[] the rows before any move
---@field rows string[] in S/B/T tiles, with a space outside the level
---@field moves string the legal moves so far, in LURD
---@field pushes integer
---@field state 'playing'|'lost'|'solved'
---@field label string
---@field settled boolean whether the solver has finished
---@field next soko.Push? the best known push

---@class soko.Level
---@field private client vim.lsp.Client
---@field private buffer integer
---@field private line integer
---@field private skip integer
---@field private waiting integer? the request that waits for the solver
local Level = {}
Level.__index = Level

---@param client vim.lsp.Client
---@param buffer integer
---@param line integer any line of the level, from 0
---@param skip integer how many levels start before it on that line
---@return soko.Level
function Level.new(client, buffer, line, skip)
  return setmetatable({ client = client, buffer = buffer, line = line, skip = skip }, Level)
end

---@private
---@param command string
---@param arguments table
---@param done fun(result: any, problem: string?)
---@return integer? request
function Level:execute(command, arguments, done)
  if not vim.api.nvim_buf_is_loaded(self.buffer) then
    return done(nil, 'The level’s buffer was closed.')
  end
  local place = { uri = vim.uri_from_bufnr(self.buffer), line = self.line, skip = self.skip }
  local params = { command = command, arguments = { vim.tbl_extend('error', place, arguments) } }
  local sent, request = self.client:request('workspace/executeCommand', params, function(failure, result)
    done(result, failure and failure.message)
  end, self.buffer)
  if not sent then
    done(nil, 'The server has stopped.')
  end
  return request
end

---@param moves string
---@param wait boolean whether to answer only when the solver has finished
---@param done fun(position: soko.Position?, problem: string?)
function Level:position(moves, wait, done)
  self:stop_waiting()
  local request = self:execute('soko.position', { moves = moves, wait = wait }, function(position, problem)
    if type(position) ~= 'table' then
      return done(nil, problem or 'There is no well-formed level here.')
    end
    self.line = position.line
    position.next = position.next ~= vim.NIL and position.next or nil
    done(position)
  end)
  if wait then
    self.waiting = request
  end
end

function Level:stop_waiting()
  if self.client.requests[self.waiting] then
    self.client:cancel_request(self.waiting)
  end
  self.waiting = nil
end

---@param moves string
---@param done fun(problem: string?)
function Level:store_solution(moves, done)
  self:execute('soko.storeSolution', { moves = moves }, function(edit, problem)
    if problem then
      return done(problem)
    end
    if not vim.bo[self.buffer].modifiable then
      return done('The level’s buffer cannot be modified.')
    end
    vim.lsp.util.apply_workspace_edit(edit, self.client.offset_encoding)
    done(nil)
  end)
end

return Level
