-- The lines under a game's board.
local playback = require('soko.play.playback')

local M = {}

M.HEIGHT = 3

local SEPARATOR = '  ·  '
local verdict_groups = { playing = 'Title', lost = 'DiagnosticError', solved = 'DiagnosticOk' }

---@param count integer
---@param one string
---@param many string
---@return string
local function counted(count, one, many)
  return count .. ' ' .. (count == 1 and one or many)
end

---What the player may want to do next.
---@param game soko.Game
---@return string?
local function advice(game)
  local position = game.position
  local watched = game.watched
  if game.picked then
    return 'Choose a marked square for the box.'
  elseif watched then
    local moves = counted(#watched.moves, 'move', 'moves')
    return ('%s (%d of %d): %s. Press a to play, n or N to step.'):format(
      watched.title,
      watched.number,
      watched.total,
      moves
    )
  elseif position.state == 'solved' and position.number < position.total then
    return 'Press Enter for the next level.'
  end
  return game.shows_hint and playback.why_no_push(position) or nil
end

---@param game soko.Game
---@return soko.Chunk[][]
function M.lines(game)
  local position = game.position
  local tally = counted(#position.moves, 'move', 'moves') .. ', ' .. counted(position.pushes, 'push', 'pushes')
  local about_level = {}
  if not game.missing then
    about_level[1] = position.total > 1 and ('Level %d of %d'):format(position.number, position.total) or nil
    about_level[#about_level + 1] = game.difficulty.label
  end
  return {
    { { position.label, verdict_groups[position.state] }, { SEPARATOR .. tally, 'Comment' } },
    { { table.concat(about_level, SEPARATOR), 'Comment' } },
    { { game.missing or game.notice or advice(game) or '' } },
  }
end

return M
