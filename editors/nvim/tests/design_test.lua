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

  test('a level with nothing to trim says so', function(editor)
    editor:write('tight.soko', { '#####', '#SBT#', '#####' })
    editor:type(':Soko trim<CR>')
    editor:sees('no floor is spare')
  end)
end
