-- Playing by clicks and drags, and by the cursor and a key.

---Starts a game in the yard.
---@param editor Editor
---@return fun(row: integer, column: integer): table cell_of the place of a square on screen
local function play_yard(editor)
  editor:open('yard.soko')
  editor:type(':Soko play<CR>')
  local corner = editor:locate(('██'):rep(7))
  return function(row, column)
    return { row = corner.row + row, column = corner.column + 2 * column + column % 2 }
  end
end

---@param editor Editor
---@param cell table
local function click(editor, cell)
  editor:mouse('press', cell)
  editor:mouse('release', cell)
end

return function(test)
  test('a click walks to its square, and is one undo', function(editor)
    local cell_of = play_yard(editor)
    click(editor, cell_of(1, 5))
    editor:sees('██· · · · @@██')
    editor:sees('5 moves, 0 pushes')
    click(editor, cell_of(0, 0))
    editor:sees('The player cannot walk there.')
    editor:type('u')
    editor:sees('0 moves')
    editor:type('<C-r>')
    editor:sees('5 moves')
  end)

  test('a clicked box shows its reach, and goes to the next click', function(editor)
    local cell_of = play_yard(editor)
    click(editor, cell_of(2, 2))
    editor:sees('██@@{}• • ()██')
    click(editor, cell_of(2, 2))
    editor:sees('██@@[]· · ()██')
    click(editor, cell_of(2, 2))
    click(editor, cell_of(0, 2))
    editor:sees('The box cannot get there.')
    click(editor, cell_of(2, 2))
    click(editor, cell_of(2, 5))
    editor:sees('solved  ·  3 moves')
    editor:type('u')
    editor:sees('3 pushes left  ·  0 moves')
  end)

  test('a box is dragged, and stays if it is let go off the board', function(editor)
    local cell_of = play_yard(editor)
    editor:mouse('press', cell_of(2, 2))
    editor:mouse('drag', cell_of(2, 3))
    editor:sees('██@@{}• • ()██')
    editor:mouse('release', { row = 0, column = 0 })
    editor:sees('██@@[]· · ()██')
    editor:mouse('press', cell_of(2, 2))
    editor:mouse('drag', cell_of(2, 3))
    editor:mouse('release', cell_of(2, 4))
    editor:sees('1 push left  ·  2 moves')
  end)

  test('the cursor and Enter do what clicks do', function(editor)
    play_yard(editor)
    editor:type('K2L<CR>')
    editor:sees('██· · @@· · ██')
    editor:type('JH<CR>')
    editor:sees('{}')
    editor:type('<Esc>')
    editor:sees_no('{}')
    editor:type('JH<Space>3L<CR>')
    editor:sees('solved  ·  9 moves, 3 pushes')
  end)

  test('a click finds its square on a board that is larger than the screen', function(editor)
    local rows = vim.fn['repeat']({ ('.'):rep(100) }, 70)
    table.insert(rows, ('.'):rep(96) .. 'SB.T')
    editor:write('field.soko', rows)
    editor:type(':Soko play<CR>')
    local box = editor:locate('[]')
    click(editor, box)
    click(editor, { row = box.row, column = box.column + 4 })
    editor:sees('solved  ·  2 moves')
  end)

  test('the wheel leaves the board in place', function(editor)
    local cell_of = play_yard(editor)
    editor:lua('vim.api.nvim_input_mouse("wheel", "down", "", 0, ...)', cell_of(1, 1).row, cell_of(1, 1).column)
    click(editor, cell_of(1, 1))
    editor:sees('██@@· · · · ██')
  end)

  test('a click outside leaves the game, which goes on when it is asked for again', function(editor)
    play_yard(editor)
    editor:type('l:Soko play<CR>')
    editor:sees('2 pushes left  ·  1 move')
    click(editor, editor:locate('#SB..T#'))
    editor:sees_no('pushes left')
    editor:type(':Soko play<CR>l')
    editor:sees('1 push left  ·  2 moves')
  end)
end
