-- Turns key presses into positions. Each action starts from the answer to the one before,
-- so they wait in a queue and none is lost or overtaken.
local requests = require('soko.requests')
local server = require('soko.server')

local AUTOPLAY_MS = 120
-- How long a step may hold up the keys behind it while the solver thinks.
local PATIENCE_MS = 2000

---@class soko.Push
---@field row integer
---@field column integer
---@field direction 'left'|'up'|'right'|'down'
---@field moves string the walk to the box, and the push

---@class soko.Position
---@field title string
---@field line integer the level's first row, from 0
---@field skip integer
---@field start string[] the rows before any move
---@field rows string[] in S/B/T tiles, with a space outside the level
---@field moves string the legal moves so far, in LURD
---@field pushes integer
---@field state 'playing'|'lost'|'solved'
---@field label string
---@field stuck soko.Square[] the boxes at fault in a lost position
---@field settled boolean whether the solver has finished
---@field next soko.Push? the best known push

---@alias soko.Action 'left'|'up'|'right'|'down'|'undo'|'restart'|'hint'|'step'|'autoplay'|'store'|'refresh'

---@class soko.Game
---@field position soko.Position
---@field show_hint boolean
---@field autoplaying boolean
---@field private level soko.Level
---@field private notice string? the outcome of the last key
---@field private missing string? why the level cannot be played just now
---@field private draw fun(game: soko.Game)
---@field private queue soko.Action[]
---@field private busy 'go'|'store'|nil what the server is being asked for
---@field private stopped boolean
---@field private ticking boolean
---@field private thinking boolean whether a step should wait for the solver
local Game = {}
Game.__index = Game

---@param level soko.Level
---@param position soko.Position
---@param draw fun(game: soko.Game)
---@return soko.Game
function Game.start(level, position, draw)
  local game = setmetatable({ level = level, draw = draw, queue = {} }, Game)
  game:arrive(position)
  game:draw()
  return game
end

---@param action soko.Action
function Game:press(action)
  table.insert(self.queue, action)
  self:work()
end

---A game that is being stored gets into the buffer first, or a `:write` typed ahead would miss it.
function Game:stop()
  server.wait_until(function()
    return self.busy ~= 'store' and not vim.list_contains(self.queue, 'store')
  end)
  self.autoplaying = false
  self.queue = {}
  self.stopped = true
  self.level:stop_waiting()
end

---What there is to say beside the verdict.
---@return string?
function Game:remark()
  return self.missing or self.notice or self.show_hint and self:why_no_push() or nil
end

---@private
---@return string?
function Game:why_no_push()
  local position = self.position
  if position.state == 'lost' then
    return 'There is no solution from here. Undo or restart.'
  elseif position.state == 'playing' and not position.next then
    return position.settled and 'No solution is known from here. Try a higher timeLimit.'
      or 'No solution is known from here yet.'
  end
end

---@private
function Game:work()
  while not self.busy and self.queue[1] do
    if self.queue[1] == 'step' and self.thinking and not self.position.next then
      return
    end
    self:perform(table.remove(self.queue, 1))
  end
end

---@private
---@param action soko.Action
function Game:perform(action)
  local moves = self.position.moves
  if action == 'refresh' then
    return self:go(moves)
  end
  self.notice = nil
  if action ~= 'autoplay' and action ~= 'hint' then
    self.autoplaying = false
  end
  if action == 'undo' then
    self:go(moves:sub(1, -2))
  elseif action == 'restart' then
    self:go('')
  elseif action == 'step' then
    self:step()
  elseif action == 'store' then
    self:store()
  elseif action == 'hint' then
    self.show_hint = not self.show_hint
    self:draw()
  elseif action == 'autoplay' then
    self:toggle_autoplay()
  else
    self:go(moves .. action:sub(1, 1))
  end
end

---Ends an action that had to ask the server.
---@private
function Game:finish()
  self.busy = nil
  self:draw()
  self:work()
end

---@private
---@param moves string
function Game:go(moves)
  self.busy = 'go'
  self.level:stop_waiting()
  self.level:ask('soko.position', { moves = moves }, function(position, failure)
    local is_same = position and vim.deep_equal(position.start, self.position.start)
    self.missing = nil
    if is_same then
      self:arrive(position)
    elseif position and position.title == self.position.title then
      -- The level was edited, so the moves no longer apply.
      self.position = position
      return self:go('')
    else
      -- Another level may have slid into its place. The game is kept for when it comes back.
      self.autoplaying = false
      self.missing = failure or 'The level is gone, or has an error.'
    end
    self:finish()
  end)
end

---@private
---@param position soko.Position
function Game:arrive(position)
  self.position = position
  self.thinking = not position.settled
  self.level.place = { line = position.line, skip = position.skip, start = position.start }
  if position.settled or self.stopped then
    return
  end
  vim.defer_fn(function()
    if self.position == position then
      self.thinking = false
      self:work()
    end
  end, PATIENCE_MS)
  self.level:ask_settled('soko.position', { moves = position.moves }, function(settled)
    if settled and self.position == position and vim.deep_equal(settled.start, position.start) then
      self.position = settled
      self.thinking = false
      self:draw()
      self:work()
    end
  end)
end

---@private
function Game:step()
  local push = self.position.next
  if push then
    return self:go(self.position.moves .. push.moves:sub(1, 1))
  end
  self.autoplaying = self.autoplaying and not self.position.settled
  self.notice = self:why_no_push()
  self:draw()
end

---@private
function Game:toggle_autoplay()
  self.autoplaying = not self.autoplaying
  self:draw()
  local function tick()
    self.ticking = self.autoplaying
    if not self.autoplaying then
      return
    end
    if not self.busy and not self.queue[1] and (self.position.next or self.position.settled) then
      self:step()
    end
    vim.defer_fn(tick, AUTOPLAY_MS)
  end
  if not self.ticking then
    tick()
  end
end

---@private
function Game:store()
  self.busy = 'store'
  local buffer = self.level.buffer
  local version = vim.fn.getbufvar(buffer, 'changedtick')
  self.level:ask('soko.storeSolution', { moves = self.position.moves }, function(edit, failure)
    self.notice = failure or requests.apply(buffer, version, edit) or 'Stored with the level.'
    self:finish()
  end)
end

return Game
