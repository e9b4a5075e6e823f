-- The mode in which a buffer's keys paint tiles.
local directions = require('soko.directions')
local ghost = require('soko.draw.ghost')
local keys = require('soko.draw.keys')
local legend = require('soko.draw.legend')
local news = require('soko.news')
local play = require('soko.play')

---@type table<string, soko.Tile>
local tiles = { w = 'wall', f = 'floor', p = 'player', b = 'box', t = 'target' }
local steps = { left = { 0, -1 }, down = { 1, 0 }, up = { -1, 0 }, right = { 0, 1 } }

local namespace = vim.api.nvim_create_namespace('soko.draw')

---@type table<integer, soko.DrawMode?>
local active = {}

---@class soko.DrawMode
---@field private buffer integer
---@field private brush soko.Brush
---@field private notice { text: string?, version: integer? } why the last key was refused, until the text changes
---@field private watched soko.Board? the board whose count is awaited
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
  mode.restore_keys = keys.borrow(buffer, mode:mappings())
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

---@private
---@return soko.Mapping[]
function Mode:mappings()
  local mappings = { { modes = { 'n', 'x' }, key = 'v', description = 'select a block', run = '<C-v>' } }
  ---@param act fun(): string?
  local function map(modes, key, description, act)
    local function run()
      self.notice = { text = act(), version = vim.b[self.buffer].changedtick }
      self:show()
    end
    table.insert(mappings, { modes = modes, key = key, description = description, run = run })
  end

  for key, tile in pairs(tiles) do
    map({ 'n', 'x' }, key, tile, function()
      return self.brush:paint(tile)
    end)
  end
  for key, direction in pairs(directions) do
    map({ 'n', 'x' }, key, direction, function()
      self.brush:step(steps[direction][1] * vim.v.count1, steps[direction][2] * vim.v.count1)
    end)
  end
  map({ 'n' }, '<Tab>', 'play', function()
    local board = self.brush:find()
    return board and play.open(self.buffer, board.level.place)
  end)
  for _, key in ipairs({ 'q', '<Esc>' }) do
    map({ 'n' }, key, 'quit', function()
      self:stop()
    end)
  end
  return mappings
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
      self:watch(self.brush.board)
    end
  end)
  return function()
    vim.api.nvim_del_augroup_by_id(group)
    stop_news()
  end
end

---Keeps the count in the legend up to date.
---@private
---@param board soko.Board?
function Mode:watch(board)
  if self.watched then
    self.watched.level:stop_waiting()
  end
  self.watched = board
  if not (board and board:is_current()) then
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

---@private
function Mode:show()
  if not self:is_in_front() then
    return
  end
  local board = self.brush.board
  local square = self.brush:current()
  ghost.hide(self.buffer)
  if board and square then
    ghost.show(self.buffer, board, square)
  end
  local notice = self.notice.version == vim.b.changedtick and self.notice.text
  legend.show(board and board.drawing, square, notice or self.brush.missing)
  if board and board ~= self.watched and not board.drawing.settled then
    self:watch(board)
  end
end

---@private
function Mode:hide()
  ghost.hide(self.buffer)
  legend.hide()
end

return Mode
