-- Keeps a game's position in step with the server. Each action starts from the answer to the one before,
-- so they wait in a queue and none is lost or overtaken.
local Difficulty = require('soko.difficulty')
local History = require('soko.play.history')
local Level = require('soko.level')
local pack = require('soko.pack')
local requests = require('soko.requests')
local server = require('soko.server')

-- How long an action may hold up the keys behind it while the solver thinks.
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
---@field number integer the level's place in its file, from 1
---@field total integer how many levels the file has
---@field start string[] the rows before any move
---@field rows string[] in S/B/T tiles, with a space outside the level
---@field moves string the legal moves so far, in LURD
---@field pushes integer
---@field state 'playing'|'lost'|'solved'
---@field label string
---@field stuck soko.Square[] the boxes at fault in a lost position
---@field settled boolean whether the solver has finished
---@field next soko.Push? the best known push

---@alias soko.Action fun(game: soko.Game)

---@class soko.Game
---@field level soko.Level
---@field position soko.Position
---@field history soko.History
---@field difficulty soko.Difficulty
---@field notice string? the outcome of the last key
---@field missing string? why the level cannot be played just now
---@field shows_hint boolean?
---@field autoplay table? stands for the run of automatic steps that is under way
---@field watched soko.Watched? the solution that steps follow, while the game keeps to it
---@field cursor soko.Square? shown only while keys point at squares
---@field picked soko.Picked? the box that the next click sends somewhere
---@field private draw fun(game: soko.Game)
---@field private queue soko.Action[]
---@field private is_busy boolean? whether an action waits for the server
---@field private is_thinking boolean? whether the solver may soon know the next push
---@field private held soko.Action? the action that waits for that push
---@field private is_cut boolean? whether the level was taken out of the text
---@field private is_stopped boolean?
local Game = {}
Game.__index = Game

---@param level soko.Level
---@param position soko.Position before any move
---@param draw fun(game: soko.Game)
---@return soko.Game
function Game.start(level, position, draw)
  local game = setmetatable({ level = level, draw = draw, queue = {} }, Game)
  game.difficulty = Difficulty.new(function()
    draw(game)
  end)
  game:begin(position)
  game:work()
  return game
end

---Blocks until the keys that were typed ahead have taken effect. It waits for the solver only if a game is to be stored.
function Game:catch_up()
  server.wait_until(function()
    return not (self.is_busy or vim.list_contains(self.queue, Game.store)) or not server.client(self.level.buffer)
  end)
end

function Game:stop()
  self:catch_up()
  self.autoplay = nil
  self.is_stopped = true
  self.level:stop_waiting()
  self.difficulty:forget()
end

---@param action soko.Action
function Game:enqueue(action)
  table.insert(self.queue, action)
  self:work()
end

---Queues an action that takes over from automatic play, and from what the last key had to say.
---@param action soko.Action
function Game:press(action)
  table.insert(self.queue, function()
    self.notice = nil
    self.autoplay = nil
  end)
  self:enqueue(action)
end

---@return boolean
function Game:is_idle()
  return not (self.is_busy or self.held or self.queue[1])
end

---@private
function Game:work()
  if self.held and (self.position.next or not self.is_thinking) then
    table.insert(self.queue, 1, self.held)
    self.held = nil
  end
  while self.queue[1] and not (self.is_busy or self.held or self.is_stopped) do
    table.remove(self.queue, 1)(self)
  end
  if not self.is_busy then
    self:draw()
  end
end

---Holds up the queue until the solver knows the next push, or has had its time.
---@param action soko.Action
function Game:when_push_is_known(action)
  if self.is_thinking and not self.position.next then
    self.held = action
  else
    action(self)
  end
end

---@private
---@param command string
---@param arguments table
---@param done soko.Answer
function Game:hold_queue_for(command, arguments, done)
  self.is_busy = true
  self.level:ask(command, arguments, function(result, failure)
    self.is_busy = false
    done(result, failure)
    self:work()
    -- A burst of keys is shown as it goes.
    if self.is_busy then
      self:draw()
    end
  end)
end

---Asks about the position, unless the level is missing: the server would then answer for its neighbour.
---@param command string
---@param arguments table
---@param done soko.Answer
function Game:ask(command, arguments, done)
  if not self.missing then
    self:hold_queue_for(command, vim.tbl_extend('error', arguments, { moves = self.position.moves }), done)
  end
end

---Starts on a board, or goes on with the game that it had.
---@private
---@param position soko.Position
function Game:begin(position)
  self.history = History.of(self.level.buffer, position)
  self.watched = nil
  self.cursor = nil
  self.picked = nil
  self:arrive(position)
  self.difficulty:forget()
  self.difficulty:ask(self.level)
  if position.moves ~= self.history.moves then
    self:go(self.history.moves)
  end
end

---Goes to the position after these moves, as one step of undo.
---@param moves string
function Game:go(moves)
  self.level:stop_waiting()
  self:hold_queue_for('soko.position', { moves = moves }, function(position, failure)
    if position and vim.deep_equal(position.start, self.position.start) then
      self.history:record(position.moves)
      return self:arrive(position)
    end
    -- The title does not tell an edited level from a neighbour that slid into its place: both may be `Level 2`.
    self.is_cut = self.is_cut or position and position.total < self.position.total
    if position and not self.is_cut and position.title == self.position.title then
      return self:begin(position)
    end
    -- The game is kept for when the level comes back.
    self.autoplay = nil
    self.missing = failure or self.is_cut and 'The level is gone.' or 'The level is gone, or has an error.'
  end)
end

---Catches up with a change of the text or of the settings.
function Game:refresh()
  self:go(self.history.moves)
  self.difficulty:ask(self.level)
end

---@private
---@param position soko.Position
function Game:arrive(position)
  if self.picked and position.moves ~= self.position.moves then
    self.picked = nil
  end
  if self.watched and not vim.startswith(self.watched.moves, position.moves) then
    self.watched = nil
  end
  self.position = position
  self.missing = nil
  self.is_cut = false
  self.is_thinking = not position.settled
  self.level.place = { line = position.line, skip = position.skip, start = position.start }
  if position.settled or self.is_stopped then
    return
  end
  ---@param latest soko.Position
  local function stop_thinking(latest)
    if self.position == position then
      self.position = latest
      self.is_thinking = false
      self:work()
    end
  end
  vim.defer_fn(function()
    stop_thinking(position)
  end, PATIENCE_MS)
  self.level:ask_settled('soko.position', { moves = position.moves }, function(settled)
    if settled and vim.deep_equal(settled.start, position.start) then
      stop_thinking(settled)
    end
  end)
end

---@param step 1|-1 to the next level that can be played, or to the previous
function Game:change_level(step)
  local buffer = self.level.buffer
  -- The level after one that was cut has taken its number.
  local number = self.position.number - (self.is_cut and step > 0 and 1 or 0)
  self.is_busy = true
  local place, failure = pack.neighbour(buffer, number, step, true)
  local level = place and Level.new(buffer, place)
  local position = level and level:await('soko.position', { moves = '' })
  self.is_busy = false
  self.notice = failure
  if level and position then
    self.level:stop_waiting()
    self.level = level
    self:begin(position)
  end
end

function Game:store()
  local buffer = self.level.buffer
  local version = vim.fn.getbufvar(buffer, 'changedtick')
  self:ask('soko.storeSolution', {}, function(edit, failure)
    self.notice = failure or requests.apply(buffer, version, edit) or 'Stored with the level.'
  end)
end

return Game
