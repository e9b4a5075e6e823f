local INCLUDE = 'include = ["maps/*", "src/levels.js"]'
local LEGEND = {
  '[[tiles]]',
  'files = ["maps/*"]',
  'wall = "X"',
  'floor = "-"',
  'player = "P"',
  'box = "*"',
  'target = "o"',
}
local MAP = { 'XXXXXXX', 'XP*--oX', 'XXXXXXX' }
local PROGRAM = { 'export const level = [', '  "######",', '  "#SB.T#",', '  "######",', '];' }
local KEEP_NOTICES = 'notices = {}; vim.notify = function(notice) table.insert(notices, notice) end'

---A folder with a map in a game's own tiles, and a program with a level in it.
---@class Project
---@field folder string
local Project = {}
Project.__index = Project

---@return Project
function Project.new()
  local project = setmetatable({ folder = vim.fn.tempname() }, Project)
  project:write('maps/one.txt', MAP)
  project:write('src/levels.js', PROGRAM)
  return project
end

---Replaces a file in one step, as an editor or git would.
---@param name string
---@param lines string[]
function Project:write(name, lines)
  local path = vim.fs.joinpath(self.folder, name)
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(lines, path .. '.new')
  assert(vim.uv.fs_rename(path .. '.new', path))
end

---@param first string the line before the legend
---@param changes table<integer, string>? other lines for the legend
---@return Project
function Project:configure(first, changes)
  self:write('soko.toml', { first, unpack(vim.tbl_extend('force', LEGEND, changes or {})) })
  return self
end

---@param editor Editor
---@param name string
function Project:open(editor, name)
  editor:edit(vim.fs.joinpath(self.folder, name))
end

---@param editor Editor
---@param filetype string
local function has_filetype(editor, filetype)
  editor:await('the filetype ' .. filetype, function()
    return editor:lua('return vim.bo.filetype') == filetype
  end)
end

---Tells the editor that the user is back from another program.
---@param editor Editor
local function come_back(editor)
  editor:lua('vim.api.nvim_exec_autocmds("FocusGained", {})')
end

---Waits until the plugin knows whether the current buffer is included, and that it is not.
---@param editor Editor
local function is_left_alone(editor)
  editor:await('a buffer left alone', function()
    return editor:lua('return not require("soko.server").is_expected(vim.fn.bufnr())')
  end)
  assert(editor:lua('return #vim.lsp.get_clients({ bufnr = 0, name = "soko" })') == 0, 'the buffer is attached')
end

return function(test)
  test('no server starts without a soko.toml, and one that is created attaches the open files', function(editor)
    local project = Project.new()
    project:open(editor, 'maps/one.txt')
    is_left_alone(editor)
    editor:lua('vim.cmd.split()')
    project:open(editor, 'src/levels.js')
    is_left_alone(editor)
    assert(#editor:children() == 0, 'a server was started')

    project:configure(INCLUDE)
    come_back(editor)
    editor:sees_pattern('"######",? *2 pushes.*XXXXXXX *3 pushes')
    assert(#editor:children() == 1, 'there are several servers')

    project:configure('include = ["maps/*"]')
    come_back(editor)
    editor:sees_no('2 pushes')
    is_left_alone(editor)
    editor:sees('3 pushes')

    vim.fn.delete(project.folder .. '/soko.toml')
    come_back(editor)
    editor:sees_no('pushes')
    editor:sees_no('Draw')
    editor:lua('vim.cmd.wincmd("w")')
    has_filetype(editor, 'text')
    is_left_alone(editor)
  end)

  test('a soko.toml is followed when it is written in the editor, or by a shell command', function(editor)
    local project = Project.new()
    project:open(editor, 'src/levels.js')
    is_left_alone(editor)
    editor:lua('vim.cmd.split()')
    project:open(editor, 'soko.toml')
    editor:type('i' .. INCLUDE .. '<Esc>:write<CR>')
    editor:sees('2 pushes')
    editor:type(':silent !rm %<CR>')
    editor:sees_no('2 pushes')
  end)

  test('a mistake in a first soko.toml is marked there, until it is mended', function(editor)
    local project = Project.new()
    project:open(editor, 'soko.toml')
    editor:type('ienclude = []<Esc>:write<CR>')
    editor:sees('E enclude = []')
    local message = editor:lua('return vim.diagnostic.get(0)[1].message')
    assert(message:find('^unknown') and not message:find('`'), message)

    editor:type('0ri')
    editor:sees('E include')
    editor:type(':write<CR>')
    editor:sees_no('E include')
  end, KEEP_NOTICES)

  test('a soko.toml that is opened with a mistake is marked', function(editor)
    Project.new():configure('enclude = []'):open(editor, 'soko.toml')
    editor:sees('E enclude = []')
  end, KEEP_NOTICES)

  test('an included text file is a level file, in the project’s tiles', function(editor)
    local project = Project.new():configure(INCLUDE)
    project:write('notes.txt', MAP)
    project:open(editor, 'notes.txt')
    is_left_alone(editor)

    project:open(editor, 'maps/one.txt')
    editor:sees_pattern('XXXXXXX *3 pushes')
    has_filetype(editor, 'soko')
    editor:type(':edit<CR>2G4|rX')
    editor:sees_pattern('XXXXXXX *unsolvable')
    has_filetype(editor, 'soko')
  end)

  test('an included file with no extension is a level file', function(editor)
    local project = Project.new():configure('include = ["first"]')
    project:write('first', { '#####', '#SBT#', '#####' })
    project:open(editor, 'first')
    editor:sees('1 push')
    has_filetype(editor, 'soko')
  end)

  test('only the server colours tiles in a project', function(editor)
    local project = Project.new():configure(INCLUDE)
    project:write('maps/two.soko', { 'XP*oX', '', '#SBT#' })
    project:open(editor, 'maps/two.soko')
    local box = editor:lua('return vim.api.nvim_get_hl(0, { name = "SokoBox", link = false }).fg')
    editor:await('the box in its colour', function()
      return editor:colours(0, 2).fg == box
    end)
    assert(editor:colours(2, 2).fg == nil, 'a B is coloured as a box')
  end)

  test('an included program stays one, and is drawn and played', function(editor)
    Project.new():configure(INCLUDE):open(editor, 'src/levels.js')
    editor:type('3G7|:Soko draw<CR>w')
    editor:sees_pattern('"######",? *unsolvable.*E +"#SB#T#"')
    editor:type('f<Tab>ll')
    editor:sees('solved')
    editor:type('qq')
    editor:sees('Play')

    has_filetype(editor, 'javascript')
    assert(vim.deep_equal(editor:colours(2, 5), editor:colours(2, 2)), 'a box is not coloured as its string is')
    local formatters = 'return #vim.lsp.get_clients({ bufnr = 0, method = "textDocument/formatting" })'
    assert(editor:lua(formatters) == 0, 'soko offers to format the program')
    editor:lua('vim.cmd.split()')
    editor:open('yard.soko')
    editor:sees('3 pushes')
    assert(editor:lua(formatters) == 1, 'soko does not offer to format levels')
  end)

  test('an included program keeps its own server, also when it is read again', function(editor)
    local project = Project.new():configure(INCLUDE)
    project:open(editor, 'src/levels.js')
    editor:sees('2 pushes')
    -- Enabling any server makes Neovim detach those that are not for the filetype.
    editor:lua('dofile("tests/other_server.lua")')
    editor:sees_pattern('its own hint.*Play | Draw')
    editor:type(':AnswerLenses<CR>')
    editor:sees_pattern('its own lens.*Play | Draw')
    editor:type('3G7|r#')
    editor:sees_pattern('its own hint.*unsolvable')
    editor:type(':edit!<CR>')
    editor:sees_pattern('its own hint.*2 pushes')

    project:configure('')
    come_back(editor)
    editor:sees_no('2 pushes')
    editor:sees_no('Play')
    editor:sees('its own hint')
  end)

  test('a stroke writes the project’s tiles, and one that they lack is refused', function(editor)
    local project = Project.new():configure(INCLUDE)
    project:open(editor, 'maps/one.txt')
    editor:type('2G4|:Soko draw<CR>b')
    editor:holds({ 'XXXXXXX', 'XP**-oX', 'XXXXXXX' })
    editor:type('t')
    editor:sees_pattern('Draw: .*box%-on%-target')
    editor:holds({ 'XXXXXXX', 'XP**-oX', 'XXXXXXX' })
  end)

  test('the count, the drawing and the game follow a change of the tiles', function(editor)
    local project = Project.new():configure(INCLUDE)
    project:write('maps/one.txt', { 'XXXXXXXX', 'XP*--o+X', 'XXXXXXXX' })
    local near = { [4] = 'floor = "-+"' }
    local far = { [4] = 'floor = "-o"', [7] = 'target = "+"' }
    project:configure(INCLUDE, near):open(editor, 'maps/one.txt')
    editor:type(':Soko draw<CR>')
    editor:sees_pattern('│ 3 pushes')
    project:configure(INCLUDE, far)
    come_back(editor)
    editor:sees_pattern('XXXXXXXX *4 pushes')
    editor:sees_pattern('│ 4 pushes')
    editor:type('<Tab>')
    editor:sees('4 pushes left')
    project:configure(INCLUDE, near)
    come_back(editor)
    editor:sees('3 pushes left')
  end)

  test('a mistake in soko.toml is shown once, and lets go of no file', function(editor)
    local project = Project.new():configure(INCLUDE)
    project:open(editor, 'src/levels.js')
    editor:sees('2 pushes')
    project:open(editor, 'maps/one.txt')
    editor:sees('3 pushes')

    project:configure(INCLUDE, { [3] = 'wal = "X"' })
    come_back(editor)
    editor:sees('E XXXXXXX')
    assert(editor:lua('return vim.diagnostic.get(0)[1].code') == 'bad-settings', 'another problem comes first')
    project:open(editor, 'notes.txt')
    is_left_alone(editor)
    local notices = editor:lua('return notices')
    assert(#notices == 1 and notices[1]:find('wal.*soko%.toml:4'), vim.inspect(notices))
    assert(editor:lua('return vim.tbl_count(vim.lsp.get_clients()[1].attached_buffers)') == 2, 'a file was let go')

    project:open(editor, 'maps/one.txt')
    project:configure(INCLUDE)
    come_back(editor)
    editor:sees_no('E XXXXXXX')
    editor:sees('3 pushes')
  end, KEEP_NOTICES)

  test('a Tiled map is attached, and is held to the count that is recorded in the lock', function(editor)
    local project = Project.new()
    local ids = { 'wall = ["71"]', 'floor = ["89"]', 'player = ["53"]', 'box = ["12"]', 'target = ["40"]' }
    project:write('soko.toml', { INCLUDE, LEGEND[1], LEGEND[2], unpack(ids) })
    project:write('maps/lane.tmx', {
      '<map width="4" height="1" tilewidth="8" tileheight="8">',
      '<layer><data encoding="csv">',
      '53,12,89,40',
      '</data></layer></map>',
    })
    project:open(editor, 'maps/lane.tmx')
    editor:sees('2 pushes')
    editor:type('3Ggra')
    editor:choose('Record 2 pushes in soko.lock')
    editor:await('the lock', function()
      return vim.uv.fs_stat(project.folder .. '/soko.lock') ~= nil
    end)
    editor:type('cc89,53,12,40<Esc>')
    editor:sees('E 89,53,12,40')
    local message = editor:lua('return vim.diagnostic.get(0)[1].message')
    assert(vim.startswith(message, 'soko.lock says 2'), message)
  end)
end
