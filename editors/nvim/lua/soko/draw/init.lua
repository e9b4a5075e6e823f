local Brush = require('soko.draw.brush')
local Level = require('soko.level')
local Mode = require('soko.draw.mode')
local requests = require('soko.requests')
local server = require('soko.server')
local tools = require('soko.draw.tools')

local M = {}

---Starts drawing on a level. It blocks until the keys are mapped, or those typed ahead would edit the text.
---@param buffer integer
---@param place soko.Place
---@return string? failure
function M.open(buffer, place)
  if buffer ~= vim.api.nvim_get_current_buf() then
    return 'The level is no longer in this window.'
  end
  server.await_start(buffer)
  local brush = Brush.new(buffer, place)
  if brush.missing then
    return brush.missing
  end
  Mode.start(buffer, brush)
end

---@param buffer integer the current one
---@param place soko.Place
---@return string? failure
function M.crop(buffer, place)
  server.await_start(buffer)
  return tools.crop(Brush.new(buffer, place))
end

---@param buffer integer the current one
---@param place soko.Place the level that the room follows
---@return string? failure
local function add_room(buffer, place)
  local version = vim.b[buffer].changedtick
  local added, failure = Level.new(buffer, place):await('soko.addLevel', {})
  failure = failure or requests.apply(buffer, version, added.edit)
  if failure then
    return failure
  end
  vim.api.nvim_win_set_cursor(0, { added.line + 1, 0 })
  return M.open(buffer, { line = added.line })
end

---@return boolean
local function is_blank_page()
  return vim.fn.bufname() == '' and vim.bo.buftype == '' and vim.deep_equal(vim.fn.getline(1, 2), { '' })
end

---Draws on a new room: after the level at a place, or else in a buffer of its own.
---@param buffer integer the current one
---@param place soko.Place
---@return string? failure
function M.new(buffer, place)
  local failure
  server.await_start(buffer)
  if server.is_expected(buffer) then
    failure = add_room(buffer, place)
    -- Without a server, a new buffer would fare no better.
    if not failure or not server.client(buffer) then
      return failure
    end
  end
  if not is_blank_page() then
    vim.cmd.new()
  end
  vim.bo.filetype = 'soko'
  buffer = vim.api.nvim_get_current_buf()
  server.await_start(buffer)
  return add_room(buffer, { line = 0 }) or failure
end

return M
