-- The mode in which a buffer's keys draw, and what it keeps on screen meanwhile.
local Difficulty = require('soko.difficulty')
local WhatIf = require('soko.draw.what_if')
local bindings = require('soko.draw.bindings')
local ghost = require('soko.draw.ghost')
local keys = require('soko.draw.keys')
local legend = require('soko.draw.legend')
local lifted = require('soko.draw.lifted')
local news = require('soko.news')

local LIFTED_NOTICE = 'Move the block, then drop it with m. Esc puts it back.'

local namespace = vim.api.nvim_create_namespace('soko.draw')

---@type table<integer, soko.DrawMode?>
local active = {}

---@class soko.DrawMode
---@field shows_what_if boolean?
---@field private buffer integer
---@field private brush soko.Brush
---@field private notice { text: string?, version: integer? } why the last key was refused, until the text changes
---@field private watched soko.Board? the board whose count and difficulty are awaited
---@field private difficulty soko.Difficulty
---@field private what_if soko.WhatIf
---@field private restore_keys fun()
---@field private stop_listening fun()
local Mode = {}
Mode.__index = Mode

---@param buffer integer
---@param brush soko.Brush
function Mode.start(buffer, brush)
  if active[buffer] then
    active[buffer]:stop()
  end
  local mode = setmetatable({ buffer = buffer, brush = brush, notice = {} }, Mode)
  local function show()
    mode:show()
  end
  mode.difficulty = Difficulty.new(show)
  mode.what_if = WhatIf.new(buffer, show)
  mode.restore_keys = keys.borrow(buffer, bindings.of(mode))
  mode.stop_listening = mode:listen()
  -- A blank sign holds the sign column open, or the board would jump as problems come and go.
  if vim.startswith(vim.wo.signcolumn, 'auto') then
    vim.api.nvim_buf_set_extmark(buffer, namespace, 0, 0, { sign_text = ' ', priority = 0, right_gravity = false })
  end
  active[buffer] = mode
  mode:show()
end

function Mode:stop()
  active[self.buffer] = nil
  self.restore_keys()
  self.stop_listening()
  vim.api.nvim_buf_clear_namespace(self.buffer, namespace, 0, -1)
  self:watch(nil)
  self:hide()
end

---@param tool soko.Tool
function Mode:use(tool)
  self.notice = { text = tool(self.brush), version = vim.b[self.buffer].changedtick }
  self:show()
end

---@private
---@return fun() stop
function Mode:listen()
  local group = vim.api.nvim_create_augroup('soko.draw.' .. self.buffer, {})
  ---@param events string[]
  ---@param react fun(event: vim.api.keyset.create_autocmd.callback_args)
  local function on(events, react)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = self.buffer, callback = react })
  end

  on({ 'CursorMoved', 'TextChanged', 'InsertLeave' }, function()
    self.brush:find()
    self:show()
  end)
  on({ 'BufEnter', 'WinEnter', 'WinScrolled', 'VimResized' }, function()
    self:show()
  end)
  on({ 'BufLeave', 'WinLeave', 'InsertEnter' }, function()
    self:hide()
  end)
  on({ 'ModeChanged' }, function(event)
    if event.match:find('^n:[vV\22]') then
      self.brush:start_selection()
    end
  end)
  on({ 'BufDelete', 'BufWipeout' }, function()
    self:stop()
  end)
  local stop_news = news.listen(self.buffer, function(what)
    -- After an edit, the brush fetches the board itself.
    if what == 'project' then
      vim.schedule(function()
        self:reread()
      end)
    elseif what ~= 'edited' then
      self.what_if:clear()
      self:watch(self.brush.board, true)
    end
  end)
  return function()
    vim.api.nvim_del_augroup_by_id(group)
    stop_news()
  end
end

---Keeps the count and the difficulty in the legend up to date.
---@private
---@param board soko.Board?
---@param may_change boolean? whether even a settled count may change, as under new limits
function Mode:watch(board, may_change)
  if self.watched then
    self.watched.level:stop_waiting()
  end
  self.watched = board
  self.difficulty:forget()
  if not (board and board:is_current()) then
    return
  end
  self.difficulty:ask(board.level)
  if board.drawing.settled and not may_change then
    return
  end
  board.level:ask_settled('soko.drawing', {}, function(drawing)
    if drawing and board:is_current() then
      board.drawing = drawing
      self:show()
    end
  end)
end

---Fetches the board again, since the same text may now mean another one.
---@private
function Mode:reread()
  self.brush:forget()
  self.notice = {}
  if self:is_in_front() then
    self.brush:find()
    self:show()
  end
end

---@private
---@return boolean
function Mode:is_in_front()
  local is_current = active[self.buffer] == self and vim.api.nvim_get_current_buf() == self.buffer
  return is_current and not vim.fn.mode():find('[iR]')
end

function Mode:show()
  if not self:is_in_front() then
    return
  end
  local board = self.brush.board
  local square = self.brush:current()
  ghost.hide(self.buffer)
  lifted.hide(self.buffer)
  if board and square then
    ghost.show(self.buffer, board, board:within_reach(square, 1))
    if self.brush.lifted then
      lifted.show(board, self.brush.lifted, square)
    end
  end
  if board ~= self.watched then
    self:watch(board)
  end
  self.what_if:follow(self.shows_what_if and board and board:is_current() and board or nil)
  local notice = self.notice.version == vim.b.changedtick and self.notice.text
  legend.show({
    drawing = board and board.drawing,
    square = square,
    difficulty = self.difficulty.label,
    what_if = self.shows_what_if and self.what_if or nil,
    notice = notice or self.brush.missing or self.brush.lifted and LIFTED_NOTICE,
  })
end

---@private
function Mode:hide()
  ghost.hide(self.buffer)
  lifted.hide(self.buffer)
  self.what_if:clear()
  legend.hide()
end

return Mode
