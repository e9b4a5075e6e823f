-- An edit lands only on the text that it was made for.

local OUTDATED = 'The text has changed meanwhile.'
local HALL = { '#######', '#.....#', '#SB..T#', '#.....#', '#######' }
local PACK = { 'Title: One', unpack(HALL) }
local ROTATE = 'Rotate'

-- A menu that stays open while the text is edited, as those of many plugins do.
local LINGERING_MENU = [[vim.ui.select = function(items, options, chosen)
  _G.entry = function(title)
    return assert(vim.iter(items):find(function(item) return vim.startswith(options.format_item(item), title) end))
  end
  _G.pick = function(title) chosen(entry(title)) end
end]]

---@param editor Editor
---@param keys string those that open the menu
local function open_menu(editor, keys)
  editor:sees('3 pushes')
  editor:type(keys)
  editor:await('the menu', function()
    return editor:lua('return pick ~= nil')
  end)
end

return function(test)
  for _, title in ipairs({ ROTATE, 'Trim' }) do
    test(title .. ' is refused after typing under its menu', function(editor)
      editor:write('pack.soko', PACK)
      open_menu(editor, '3Ggra')
      editor:lua('vim.fn.append(0, ...)', { 'SB...T', '' })
      editor:lua('pick(...)', title)
      editor:sees(OUTDATED)
      editor:holds({ 'SB...T', '', unpack(PACK) })
    end, LINGERING_MENU)
  end

  for _, command in ipairs({ 'checktime', 'edit!' }) do
    test('an action is refused after :' .. command .. ' under its menu', function(editor)
      editor:write('pack.soko', PACK)
      open_menu(editor, '3Ggra')
      local rewritten = { '; Pulled', '', unpack(PACK) }
      editor:lua('vim.fn.writefile(..., vim.fn.expand("%")) vim.cmd(select(2, ...))', rewritten, command)
      editor:sees('; Pulled')
      editor:sees('3 pushes')
      editor:lua('pick(...)', ROTATE)
      editor:sees(OUTDATED)
      editor:holds(rewritten)
    end, LINGERING_MENU)
  end

  test('an action is refused after a renaming under its menu', function(editor)
    editor:write('pack.soko', PACK)
    open_menu(editor, '3Ggra')
    editor:lua('vim.cmd.file(vim.fn.tempname() .. ".soko")')
    editor:lua('pick(...)', ROTATE)
    editor:sees(OUTDATED)
    assert(editor:lua('return #vim.fn.getbufinfo({ bufmodified = 1 })') == 0, 'the old file was edited')
  end, LINGERING_MENU)

  test('an action is refused after typing, by a menu that applies it itself', function(editor)
    editor:write('pack.soko', PACK)
    open_menu(editor, '3Ggra')
    editor:lua(
      [[
        local client = vim.lsp.get_clients({ name = 'soko' })[1]
        local previewed = client:request_sync('codeAction/resolve', entry(...).action, 60000, 0).result
        vim.fn.append(0, '')
        vim.lsp.util.apply_workspace_edit(previewed.edit, 'utf-16')
      ]],
      ROTATE
    )
    editor:holds({ '', unpack(PACK) })
  end, LINGERING_MENU)

  test('an action is refused after typing while it is resolved', function(editor)
    editor:write('pack.soko', PACK)
    open_menu(editor, '3Ggra')
    editor:lua('pick(...) vim.fn.append(0, "")', 'Record every level')
    editor:sees(OUTDATED)
    editor:holds({ '', unpack(PACK) })
  end, LINGERING_MENU)

  test('a harder level is refused after typing under its menu', function(editor)
    editor:write('pack.soko', PACK)
    open_menu(editor, ':Soko harder<CR>')
    editor:lua('vim.fn.append(0, "") pick("")')
    editor:sees(OUTDATED)
    editor:holds({ '', unpack(PACK) })
  end, LINGERING_MENU)

  test('a harder level goes into its buffer, though that was renamed under the menu', function(editor)
    editor:write('pack.soko', PACK)
    open_menu(editor, ':Soko harder<CR>')
    editor:lua('vim.cmd.file(vim.fn.tempname() .. ".soko") pick("")')
    assert(editor:lua('return vim.bo.modified'), 'the buffer was not edited')
  end, LINGERING_MENU)

  test('formatting is refused after typing while it is on its way', function(editor)
    editor:write('untidy.soko', { 'SB..T   ' })
    editor:sees('3 pushes')
    editor:lua('vim.lsp.buf.format({ async = true }) vim.fn.append(0, { "; Typed meanwhile", "" })')
    editor:sees(OUTDATED)
    editor:holds({ '; Typed meanwhile', '', 'SB..T   ' })
    editor:lua('vim.lsp.buf.format({ async = true })')
    editor:holds({ '; Typed meanwhile', '', 'SB..T' })
  end)
end
