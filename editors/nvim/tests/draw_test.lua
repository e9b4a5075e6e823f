local YARD = { 'Title: Yard', '#######', '#.....#', '#SB..T#', '#.....#', '#######' }

---The yard, with some of its lines changed.
---@param changes table<integer, string>
---@return string[]
local function yard_with(changes)
  return vim.tbl_extend('force', YARD, changes)
end

return function(test)
  test('a level is drawn from nothing, played to its end and saved', function(editor)
    local path = vim.fn.tempname() .. '.soko'
    editor:type(':Soko new<CR>')
    editor:sees('w wall')
    -- The room is cleared, and grows by two columns.
    editor:type('jlv2j4lfkllwlwhfhf4hplb4lt')
    editor:sees('│ 4 pushes')
    editor:type('<Tab>llll')
    editor:sees('solved  ·  4 moves')
    editor:type('sqq:write ' .. path .. '<CR>')
    editor:saved(path, { '#########', '#.....###', '#.SB...T#', '#.....###', '#########', 'Solution: RRRR' })
  end)

  test('each tile has its key, and each stroke its undo', function(editor)
    editor:open('yard.soko')
    editor:type('3G2|:Soko draw<CR>wlblltjjp')
    editor:holds(yard_with({ [3] = '##B.T.#', [4] = '#.B..T#', [5] = '#...S.#' }))
    editor:sees('row 4, column 5')
    editor:type('u')
    editor:holds(yard_with({ [3] = '##B.T.#' }))
    editor:type('uu')
    editor:holds(yard_with({ [3] = '##....#' }))
  end)

  test('strokes from a macro are undone one by one', function(editor)
    editor:open('yard.soko')
    editor:type('3G2|:Soko draw<CR>:normal wlwlw<CR>u')
    editor:holds(yard_with({ [3] = '###...#' }))
  end)

  test('the legend follows the count and the problems', function(editor)
    editor:open('yard.soko')
    editor:type('4G2|:Soko draw<CR>')
    editor:sees_pattern('Draw: Yard.*│ 3 pushes')
    editor:sees('\n  #SB..T#')
    editor:type('f')
    editor:sees_pattern('│ [^\n]*no player')
    editor:type('kp')
    editor:sees('│ 3 pushes')
    editor:type('jllw')
    editor:sees('│ unsolvable')
  end)

  test('a block is one stroke', function(editor)
    editor:open('yard.soko')
    editor:type('5G5|:Soko draw<CR>v2khw')
    editor:holds(yard_with({ [3] = '#..##.#', [4] = '#SB##T#', [5] = '#..##.#' }))
    editor:sees('row 2, column 4')
    editor:type('u3GVw')
    editor:holds(yard_with({ [3] = '#######' }))
  end)

  test('the board grows at each edge, and the cursor keeps its square', function(editor)
    editor:write('row.soko', { 'SB.T' })
    editor:type(':Soko draw<CR>hhh')
    editor:sees('□SB.T')
    editor:type('fk')
    editor:sees_pattern('□····[^\n]*\n  %.SB%.T')
    editor:type('fb9lft')
    editor:holds({ 'B####T', '.SB.T#' })
    editor:type('9j9hfp')
    editor:holds({ '#B####T', '#..B.T#', 'S######' })
    editor:sees('row 3, column 1')
  end)

  test('a block may start beyond the edge', function(editor)
    editor:write('row.soko', { 'SB.T' })
    editor:type(':Soko draw<CR>kv2lfb')
    editor:holds({ '..B#', 'SB.T' })
  end)

  test('a burst of strokes lands on its squares while the board grows', function(editor)
    editor:write('row.soko', { 'SB.T' })
    editor:type(':Soko draw<CR>' .. ('hwhfhbht'):rep(20))
    editor:holds({ ('TB.#'):rep(20) .. 'SB.T' })
  end)

  for name, case in pairs({
    ['XSB'] = {
      { '  ####', '###  #', '#@$ .#', '######' },
      { '  ####', '###$ #', '#@$..#', '######' },
    },
    ['a list of rows after wide letters'] = {
      { '["😀", ["######", "#    #", "#@$ .#", "######"]]' },
      { '["😀", ["######", "#  $ #", "#@$..#", "######"]]' },
    },
    ['a list of tiles'] = {
      { '[[".",".",".",".","."],', ' [".",".",".",".","."],', ' [".","S","B",".","T"]]' },
      { '[[".",".",".",".","."],', ' [".",".",".","B","."],', ' [".","S","B","T","T"]]' },
    },
    ['one string'] = {
      { '{"grid": "######\\n#    #\\n#@$ .#\\n######"}' },
      { '{"grid": "######\\n#  $ #\\n#@$..#\\n######"}' },
    },
    ['run-length code'] = { { '6#|#4-#|#@$-.#|6#' }, { '6#|#--$-#|#@$..#|6#' } },
    ['SLC'] = {
      {
        '<SokobanLevels><Level Id="A">',
        '<L>######</L><L>#    #</L>',
        '<L>#@$ .#</L><L>######</L>',
        '</Level></SokobanLevels>',
      },
      {
        '<SokobanLevels><Level Id="A">',
        '<L>######</L><L>#  $ #</L>',
        '<L>#@$..#</L><L>######</L>',
        '</Level></SokobanLevels>',
      },
    },
    ['a malformed board'] = { { '######', '#..x.#', '#SB.T#', '######' }, { '######', '#..B.#', '#SBTT#', '######' } },
  }) do
    test('squares are painted in ' .. name, function(editor)
      editor:write('level.soko', case[1])
      editor:type(':Soko draw<CR>9k9h2j4lbjt')
      editor:holds(case[2])
    end)
  end

  test('the cursor steps past the end of a short row', function(editor)
    editor:write('short.xsb', { '####', '#@$.###', '#######' })
    editor:type('2G6|:Soko draw<CR>k')
    editor:sees('#### □')
    editor:type('w')
    editor:holds({ '#### #', '#@$.###', '#######' })
  end)

  test('the brush follows the cursor to another level, also on the same line', function(editor)
    editor:write('pair.soko', { '[["SB.T", "...."], ["SB..T", "....."]]' })
    editor:type(':Soko draw<CR>jw/SB..T<CR>jlw')
    editor:holds({ '[["SB.T", "#..."], ["SB..T", ".#..."]]' })
  end)

  test('a stroke that cannot be made says why, and changes nothing', function(editor)
    editor:open('yard.soko')
    editor:type(':Soko draw<CR>ggw')
    editor:sees('The cursor is on no square.')
    editor:type('2GV4jw')
    editor:sees('│ nothing is painted')
    editor:type(':setlocal nomodifiable<CR>3G2|w')
    editor:sees('The buffer cannot be')
    editor:holds(YARD)
  end)

  test('Tab goes to play and back, to the same square', function(editor)
    editor:open('yard.soko')
    editor:type('4G5|:Soko draw<CR>tlf<Tab>l')
    editor:sees('1 push left')
    editor:sees_no('w wall')
    editor:type('<Tab>kw')
    editor:holds(yard_with({ [3] = '#....##', [4] = '#SB.T.#' }))
    editor:type('j4hf<Tab>')
    editor:sees('There is no well-formed')
  end)

  test('leaving gives the user’s own keys back', function(editor)
    editor:open('yard.soko')
    local state = 'return vim.fn.execute({ "map <buffer>", "setlocal" })'
    editor:type(':noremap <buffer> w rW<CR>:nnoremap b rX<CR>')
    editor:sees('3 pushes')
    local before = editor:lua(state)
    editor:type(':Soko draw<CR>:Soko draw<CR>k')
    editor:sees('□')
    editor:type('q')
    editor:sees_no('w wall')
    editor:sees_no('□')
    assert(editor:lua(state) == before, editor:lua(state))
    editor:type('gg0wlb')
    editor:sees('WXtle: Yard')
  end)

  test('the legend stays with its buffer', function(editor)
    editor:open('yard.soko')
    editor:type(':Soko draw<CR>')
    editor:sees('w wall')
    editor:type(':new<CR>')
    editor:sees_no('w wall')
    editor:type(':quit<CR>')
    editor:sees('w wall')
    editor:type(':bdelete<CR>')
    editor:sees_no('w wall')
  end)

  test('drawing goes on after the file is read again or renamed', function(editor)
    editor:open('yard.soko')
    editor:type('3G2|:Soko draw<CR>w:edit!<CR>3G3|w:saveas ' .. vim.fn.tempname() .. '.soko<CR>llw')
    editor:holds(yard_with({ [3] = '#.#.#.#' }))
  end)

  test('the legend keeps clear of a board in a narrow window', function(editor)
    editor:open('yard.soko')
    editor:type(':30vsplit<CR>:Soko draw<CR>')
    editor:sees_pattern('\n  #SB%.%.T#.*w wall')
  end)

  test('the editor quits while drawing', function(editor)
    editor:open('yard.soko')
    local path = editor:lua('return vim.fn.expand("%")')
    editor:type('3G2|:Soko draw<CR>w:wq<CR>')
    editor:quits()
    editor:saved(path, yard_with({ [3] = '##....#' }))
  end)

  test('a title with markup shows as written in the legend', function(editor)
    editor:write('title.soko', { 'Title: %f **b** %{1}', 'SB.T' })
    editor:type(':Soko draw<CR>')
    editor:sees('─ Draw: %f **b** %{1} ─')
  end)

  test('the lens draws its own level', function(editor)
    editor:write('two.soko', { 'SB.T', '', 'SB..T' })
    editor:sees_pattern('Draw.*Draw')
    editor:type('G<Cmd>lua vim.lsp.codelens.run()<CR>')
    editor:choose('Draw')
    editor:type('4lf')
    editor:holds({ 'SB.T', '', 'SB...' })
  end)

  test('a new level follows the one at the cursor', function(editor)
    editor:write('two.soko', { 'SB.T', '', 'SB.....T' })
    editor:type(':Soko new<CR>')
    editor:sees_pattern('SB%.T.*#####.*SB%.%.%.%.%.T')
    editor:type('<Tab>a')
    editor:sees('solved')
  end)

  for name, text in pairs({ ['notes.md'] = 'Some notes', ['list.soko'] = '[["SB.T"], ["SB..T"]]' }) do
    test('a new level gets a buffer of its own beside ' .. name, function(editor)
      editor:write(name, { text })
      editor:type(':Soko new<CR>')
      editor:sees_pattern('w wall.*untitled.*' .. vim.pesc(name))
      editor:type('q:quit!<CR>')
      editor:holds({ text })
    end)
  end

  test('the count in the legend follows a raised time limit', function(editor)
    editor:open('hard.soko')
    editor:type('9G:Soko draw<CR>')
    editor:sees_pattern('│ ≥ %d+ pushes *│')
    editor:type(':Soko set timeLimit 600<CR>')
    editor:sees('│ 25 pushes')
  end, 'vim.lsp.config("soko", { settings = { soko = { timeLimit = 0 } } })')
end
