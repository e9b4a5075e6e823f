-- A fresh Neovim in a process of its own, driven by keys and read from its screen.

local TIMEOUT_MS = 60000

---@class Editor
---@field channel integer
local Editor = {}
Editor.__index = Editor

---@param init string? Lua that runs where a user's configuration would
---@return Editor
function Editor.start(init)
  local command = { vim.v.progpath, '--clean', '-n', '--embed', '--headless' }
  vim.list_extend(command, { '--cmd', 'set rtp^=. lines=60 columns=120 cmdheight=6' })
  vim.list_extend(command, init and { '--cmd', 'lua ' .. init } or {})
  local env = { SOKO_CACHE_DIR = vim.fn.tempname() }
  return setmetatable({ channel = vim.fn.jobstart(command, { rpc = true, env = env }) }, Editor)
end

---@param code string
---@return any
function Editor:lua(code, ...)
  return vim.rpcrequest(self.channel, 'nvim_exec_lua', code, { ... })
end

---@param keys string
function Editor:type(keys)
  vim.rpcrequest(self.channel, 'nvim_input', keys)
end

---Uses the left button, and returns once the editor has taken that in.
---@param action 'press'|'drag'|'release'
---@param cell { row: integer, column: integer } of the screen, from 0
function Editor:mouse(action, cell)
  vim.rpcrequest(self.channel, 'nvim_input_mouse', 'left', action, '', 0, cell.row, cell.column)
  -- Neovim keeps one position of the mouse, which the next event would overwrite.
  self:lua('vim.g.took_mouse = false')
  self:type('<Cmd>let g:took_mouse = v:true<CR>')
  self:await('the mouse', function()
    return self:lua('return vim.g.took_mouse')
  end)
end

---Where a text first shows.
---@param text string
---@return { row: integer, column: integer }
function Editor:locate(text)
  self:sees(text)
  local screen = self:screen()
  local lines = vim.split(screen:sub(1, screen:find(text, 1, true) - 1), '\n')
  return { row = #lines - 1, column = vim.api.nvim_strwidth(lines[#lines]) }
end

---@param path string
function Editor:edit(path)
  self:lua('vim.cmd.edit(vim.fn.fnameescape(...))', path)
end

---Writes a file and opens it.
---@param name string
---@param lines string[]
function Editor:write(name, lines)
  local path = vim.fn.tempname() .. name
  vim.fn.writefile(lines, path)
  self:edit(path)
end

---Opens a copy of a file in editors/test-levels.
---@param name string
---@param copy_name string?
function Editor:open(name, copy_name)
  self:write(copy_name or name, vim.fn.readfile('../test-levels/' .. name))
end

---@return string
function Editor:screen()
  -- A request would hang at a prompt.
  if vim.rpcrequest(self.channel, 'nvim_get_mode').blocking then
    return ''
  end
  return self:lua([[
    vim.cmd.redraw()
    local lines = {}
    for row = 1, vim.o.lines do
      local cells = {}
      for column = 1, vim.o.columns do
        cells[column] = vim.fn.screenstring(row, column)
      end
      lines[row] = table.concat(cells):gsub(' +$', '')
    end
    return table.concat(lines, '\n')
  ]])
end

---The colours of a character, after its syntax group and then its semantic tokens have had their say.
---@param row integer
---@param column integer both from 0
---@return { fg: integer?, bg: integer? }
function Editor:colours(row, column)
  return self:lua(
    [[
      vim.cmd.redraw()
      local found = vim.inspect_pos(0, ...)
      local colours = vim.empty_dict()
      for _, item in ipairs(vim.list_extend(found.syntax, found.semantic_tokens)) do
        local group = vim.api.nvim_get_hl(0, { name = item.hl_group or item.opts.hl_group, link = false })
        colours.fg = group.fg or colours.fg
        colours.bg = group.bg or colours.bg
      end
      return colours
    ]],
    row,
    column
  )
end

---@return integer[] the processes that the editor has started
function Editor:children()
  return self:lua('return vim.api.nvim_get_proc_children(vim.fn.getpid())')
end

---@param what string
---@param holds fun(): any
function Editor:await(what, holds)
  local deadline = vim.uv.now() + TIMEOUT_MS
  while not holds() do
    if vim.uv.now() > deadline then
      error(('never saw %s. The screen:\n%s'):format(what, (self:screen():gsub('\n~', ''))), 3)
    end
    vim.wait(20)
  end
end

---@param text string
function Editor:sees(text)
  self:await(text, function()
    return self:screen():find(text, 1, true)
  end)
end

---@param pattern string
function Editor:sees_pattern(pattern)
  self:await(pattern, function()
    return self:screen():find(pattern)
  end)
end

---@param text string
function Editor:sees_no(text)
  self:await('the end of ' .. text, function()
    local screen = self:screen()
    return screen ~= '' and not screen:find(text, 1, true)
  end)
end

---Waits until the current buffer has just these lines.
---@param lines string[]
function Editor:holds(lines)
  self:await(table.concat(lines, '\n'), function()
    return self:screen() ~= '' and vim.deep_equal(self:lua('return vim.fn.getline(1, "$")'), lines)
  end)
end

---Waits until a file has just these lines.
---@param path string
---@param lines string[]
function Editor:saved(path, lines)
  self:await('the file ' .. path, function()
    return vim.fn.filereadable(path) == 1 and vim.deep_equal(vim.fn.readfile(path), lines)
  end)
end

---Picks an entry of the menu that is about to open.
---@param title string how the entry starts
function Editor:choose(title)
  local entry = '(%d+): ' .. vim.pesc(title)
  self:sees_pattern(entry)
  self:type(self:screen():match(entry) .. '<CR>')
end

function Editor:quits()
  assert(vim.fn.jobwait({ self.channel }, TIMEOUT_MS)[1] ~= -1, 'the editor did not quit')
end

function Editor:stop()
  vim.fn.jobstop(self.channel)
  vim.fn.jobwait({ self.channel }, TIMEOUT_MS)
end

return Editor
