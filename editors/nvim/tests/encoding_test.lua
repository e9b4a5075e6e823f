-- A file that is not in UTF-8 keeps its bytes.

local TITLES = {
  ['Latin-1'] = 'Caf\233 cr\232me',
  GBK = '\202\167\194\228\181\196\179\199\202\208',
}

---Each gives a file's lines from its title and its one row.
---@type table<string, fun(title: string, row: string): string[]>
local FILES = {
  ['pack.sok'] = function(title, row)
    return { 'Title: ' .. title, row }
  end,
  ['pack.slc'] = function(title, row)
    return { '<SokobanLevels>', '<Level Id="' .. title .. '">', '<L>' .. row .. '</L>', '</Level>', '</SokobanLevels>' }
  end,
  ['pack.txt'] = function(title, row)
    return { '; ' .. title, '', row }
  end,
  ['levels.js'] = function(title, row)
    return { '// ' .. title, 'const level = [', '  "' .. row .. '",', '];' }
  end,
}

---@param editor Editor
---@param title string
local function mirror_and_write_each_file(editor, title)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  vim.fn.writefile({ 'include = ["pack.txt", "levels.js"]' }, folder .. '/soko.toml')
  for name, lines in pairs(FILES) do
    local path = vim.fs.joinpath(folder, name)
    vim.fn.writefile(lines(title, '#@$-.#'), path)
    editor:edit(path)
    editor:sees('2 pushes')
    editor:type('/@<CR>gra')
    editor:choose('Mirror')
    editor:sees('#.-$@#')
    editor:type(':write<CR>')
    editor:saved(path, lines(title, '#.-$@#'))
  end
end

return function(test)
  for encoding, title in pairs(TITLES) do
    test(encoding .. ' files keep their bytes through an action and :write', function(editor)
      mirror_and_write_each_file(editor, title)
    end)
  end

  test('GBK files keep their bytes where Neovim decodes them', function(editor)
    mirror_and_write_each_file(editor, TITLES.GBK)
  end, 'vim.o.fileencodings = "utf-8,gbk"')
end
