local HALL = { '#########', '#.......#', '#.......#', '#SB...T.#', '#.......#', '#.......#', '#########' }
-- As most users have it. A message too many then stops Neovim at a prompt.
local ONE_LINE_FOR_MESSAGES = 'vim.o.cmdheight = 1'

return function(test)
  test('the hover says what a wall would do', function(editor)
    editor:write('hall.soko', HALL)
    editor:sees('4 pushes')
    editor:type('4G5|K')
    editor:sees('Wall here: 6 pushes')
  end)

  test('trimming walls in floor and keeps the count', function(editor)
    editor:write('hall.soko', HALL)
    editor:type(':Soko trim<CR>')
    editor:sees_pattern('######### *4 pushes.*#########\n *#########\n *#SB%.%.%.T##\n *#########')
    editor:type('u')
    editor:holds(HALL)
  end)

  for way, start in pairs({
    [':Soko harder'] = function(editor)
      editor:type(':Soko harder<CR>')
    end,
    ['gra'] = function(editor)
      editor:type('gra')
      editor:choose('Make the level harder')
    end,
  }) do
    test('a level is made harder from a menu, by ' .. way, function(editor)
      editor:write('hall.soko', HALL)
      editor:sees('4 pushes')
      start(editor)
      local first = 'Make it harder:\n1: [^\n]-(%d+) pushes'
      editor:sees_pattern(first)
      local pushes = tonumber(editor:screen():match(first))
      assert(pushes > 4, pushes)
      editor:type('1<CR>')
      editor:sees_pattern(('######### *%d pushes'):format(pushes))
    end, ONE_LINE_FOR_MESSAGES)
  end

  test('trimming says how many squares went', function(editor)
    editor:write('hall.soko', HALL)
    editor:type(':Soko trim<CR>')
    editor:sees('Wall in 29 spare squares: still 4 pushes')
  end)

  ---The hall, with some of its rows changed.
  ---@param changes table<integer, string>
  local function hall_with(changes)
    return vim.tbl_extend('force', HALL, changes)
  end
  local corner_trimmed = hall_with({ [2] = '#.###...#', [3] = '#.###...#' })
  local rows_trimmed = hall_with({ [5] = '#########', [6] = '#########' })
  for what, case in pairs({
    ['a block from its top left'] = { '2G3|<C-v>j2l:Soko trim<CR>', corner_trimmed },
    ['a block from its top right'] = { '2G5|<C-v>j2h:Soko trim<CR>', corner_trimmed },
    ['a selection under a mapping'] = { '3G5|vk2h<Cmd>Soko trim<CR>', corner_trimmed },
    ['a block of draw mode'] = { '2G3|:Soko draw<CR>vj2l:Soko trim<CR>', corner_trimmed },
    ['selected lines'] = { '5GVj:Soko trim<CR>', rows_trimmed },
    ['a range'] = { ':5,6Soko trim<CR>', rows_trimmed },
  }) do
    test('trimming keeps to ' .. what, function(editor)
      editor:write('hall.soko', HALL)
      editor:type(case[1])
      editor:holds(case[2])
    end)
  end

  test('trimming keeps to a block from the list of actions', function(editor)
    editor:write('hall.soko', HALL)
    editor:sees('4 pushes')
    editor:type('2G5|<C-v>j2hgra')
    editor:choose('Trim')
    editor:holds(corner_trimmed)
  end)

  test('a harder offer keeps to the selection, and its number marks its square', function(editor)
    editor:write('hall.soko', HALL)
    editor:type('3G5|<C-v>j:Soko harder<CR>')
    editor:sees('1: Add a wall (row 4, column 5)')
    editor:sees('#SB.1.T.#')
    editor:type('1<CR>')
    editor:holds(hall_with({ [4] = '#SB.#.T.#' }))
    editor:sees('#SB.#.T.#')
  end, 'vim.o.cmdheight = 10')

  test('the map shows what each wall would do, and follows edits', function(editor)
    editor:write('hall.soko', HALL)
    editor:type('4G5|:Soko draw<CR>?')
    editor:sees_pattern('#=======#.*#SB[%d×]+T=#')
    editor:sees('Wall here: 6 pushes')
    editor:type('3hf')
    editor:sees('No map until')
    editor:type('p2GVjw5GVjw')
    editor:sees('#SB×××T=#')
    editor:type('4G4|')
    editor:sees('Wall here: unsolvable')
    editor:type('?')
    editor:sees('#SB...T.#')
    editor:type('?')
    editor:sees('#SB×××T=#')
    editor:type('q')
    editor:sees('#SB...T.#')
  end)

  test('the difficulty is shown in drawing and in play, while there is a solution', function(editor)
    local estimate = 'Difficulty %d+ %(estimated%)'
    editor:open('shed.xsb')
    editor:type('4G4|:Soko draw<CR>')
    editor:sees_pattern('│ 5 pushes.*│ ' .. estimate)
    editor:type('<Tab>')
    editor:sees_pattern('5 pushes left.*' .. estimate)
    editor:type('<Tab>b')
    editor:sees('Draw: Shed')
    editor:sees_no('Difficulty')
  end)

  test('a level with nothing to trim says so', function(editor)
    editor:write('tight.soko', { '#####', '#SBT#', '#####' })
    editor:type(':Soko trim<CR>')
    editor:sees('no floor is spare')
  end)
end
