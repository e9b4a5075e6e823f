---@param editor Editor
---@return string[]
local function buffer_names(editor)
  return editor:lua('return vim.tbl_map(vim.api.nvim_buf_get_name, vim.api.nvim_list_bufs())')
end

return function(test)
  test('each unnamed buffer has its own count, diagnostics and repairs', function(editor)
    editor:type(':set filetype=soko<CR>iSB...T<Esc>:new<CR>iSB.#.T<Esc>:set filetype=soko<CR>')
    editor:sees_pattern('E SB%.#%.T *unsolvable.*\nSB%.%.%.T *4 pushes')
    editor:type('0lgra')
    editor:choose('Remove this wall')
    editor:sees_pattern('SB%.%.%.T *4 pushes.*SB%.%.%.T *4 pushes')
    assert(#buffer_names(editor) == 2, vim.inspect(buffer_names(editor)))
  end)

  for _, command in ipairs({ 'write', 'saveas', 'file' }) do
    test('an unnamed buffer is named by :' .. command, function(editor)
      local path = vim.fn.tempname() .. ' 100%.soko'
      editor:type(':set filetype=soko<CR>iSB...T<Esc>')
      editor:sees('4 pushes')
      editor:type((':%s %s<CR>0lllr#'):format(command, vim.fn.fnameescape(path)))
      editor:sees_pattern('E SB%.#%.T *unsolvable')
      editor:type(':write<CR>')
      editor:saved(path, { 'SB.#.T' })
      editor:await('the one buffer', function()
        return vim.deep_equal(buffer_names(editor), { path })
      end)
    end)
  end

  test('an unnamed buffer overwrites no file, and is not lost for want of a name', function(editor)
    local path = vim.fn.tempname()
    vim.fn.writefile({ 'kept' }, path)
    editor:type(':set filetype=soko<CR>iSB...T<Esc>:wq<CR>')
    editor:sees('no file name')
    editor:type(':write ' .. path .. '<CR>')
    editor:sees('E13')
    editor:saved(path, { 'kept' })
    editor:type(':wq! ' .. path .. '<CR>')
    editor:quits()
    editor:saved(path, { 'SB...T' })
  end)

  test('an unnamed buffer that cannot be written keeps the editor open', function(editor)
    editor:type(':set filetype=soko<CR>iSB...T<Esc>:wq ' .. vim.fn.tempname() .. '/level.soko<CR>')
    editor:sees('E212')
    editor:holds({ 'SB...T' })
  end)

  test('a file whose new name is refused is still checked', function(editor)
    editor:open('shed.xsb')
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:type(':file #<CR>')
    editor:sees('E95')
    editor:type('4G4|r#')
    editor:sees_pattern('unsolvable.*E #SB#%.T#')
  end)

  test('a renamed file is still checked', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:type(':file ' .. vim.fn.tempname() .. '.soko<CR>4G4|r#')
    editor:sees_pattern('unsolvable.*E #SB#%.T#')
    editor:sees('Play')
  end)
end
