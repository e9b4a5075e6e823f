return function(test)
  test('an edit turns the count into unsolvable, and back', function(editor)
    editor:open('yard.soko')
    editor:sees_pattern('####### *3 pushes')
    editor:type('4G4|r#')
    editor:sees_pattern('####### *unsolvable')
    editor:sees_pattern('E #SB#%.T#')
    editor:type('u')
    editor:sees_pattern('####### *3 pushes')
    editor:sees_no('E #SB')
  end)

  test('a slip is marked on its tile', function(editor)
    editor:open('yard.soko')
    editor:type('3G4|rx')
    editor:sees('E #..x..#')
    local diagnostic = editor:lua('return vim.diagnostic.get(0)[1]')
    assert(
      vim.deep_equal({ diagnostic.code, diagnostic.lnum, diagnostic.col }, { 'unknown-tile', 2, 3 }),
      vim.inspect(diagnostic)
    )
  end)

  test('a repair mends an unsolvable level', function(editor)
    editor:open('yard.soko')
    editor:type('4G4|r#h')
    editor:sees('unsolvable')
    editor:type('gra')
    editor:choose('Remove this wall (row 3, column 4): 3 pushes')
    editor:sees('#SB..T#')
    editor:sees_pattern('####### *3 pushes')
  end)

  test('one action records every level', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:type('gra')
    editor:choose("Record every level's count and solution")
    editor:sees_pattern('Pushes: 3%s+Solution: RRR')
  end)

  test('the hover has the solution and a picture in text', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:type('4G3|K')
    editor:sees('RRR')
    assert(not editor:screen():find('data:image'), 'the hover holds an image')
  end)

  test('a title with markup shows as written in the hover', function(editor)
    editor:open('markup.soko')
    editor:sees('1 push')
    editor:type('4GK')
    local title = vim.pesc('**bold** <img src=x> [link](x) &amp; `code` $(bug) %f')
    editor:sees_pattern(title .. '.*' .. title)
  end)

  for _, name in ipairs({ 'shed.xsb', 'shed.sok', 'shed.soko', 'SHED.SOK', 'Shed.Xsb', 'SHED.SOKO' }) do
    test('XSB opens as ' .. name, function(editor)
      editor:open('shed.xsb', name)
      editor:sees_pattern('######## *5 pushes')
      editor:type('gggcc')
      editor:sees('; Title: Shed')
    end)
  end

  test('SLC opens, and has comments of its own', function(editor)
    editor:write('PACK.SLC', { '<SokobanLevels>', '<Level Id="A">', '<L>#@$-.#</L>', '</Level>', '</SokobanLevels>' })
    editor:sees('2 pushes')
    editor:type('3Ggcc')
    editor:sees('<!-- <L>#@$-.#</L> -->')
  end)

  test('any other file is attached by its filetype', function(editor)
    editor:open('shed.xsb', 'shed.txt')
    editor:type(':set filetype=soko<CR>')
    editor:sees_pattern('######## *5 pushes')
  end)

  for _, habit in ipairs({ 'autoindent', 'smartindent', 'cindent', 'lisp', 'softtabstop=4', 'tw=6 fo+=at' }) do
    test('XSB rows stay as typed under ' .. habit, function(editor)
      editor:write('typed.xsb', {})
      editor:type('i    <BS><BS>####<CR>###  #<CR>#@$ .#<CR> #  ##<Esc>o ####<Esc>gg=G')
      editor:holds({ '  ####', '###  #', '#@$ .#', ' #  ##', ' ####' })
    end, ('vim.cmd("set %s")'):format(habit))
  end

  test('the outline has the counts', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:type('gO')
    editor:sees('Yard  ·  7×5, 1 box, 3 pushes')
  end)

  for _, background in ipairs({ 'dark', 'light' }) do
    test('tiles are told apart and dead squares shaded, on ' .. background, function(editor)
      editor:open('shed.xsb')
      editor:lua('vim.o.background = ...', background)
      editor:await('a shaded corner', function()
        return editor:colours(2, 1).bg
      end)
      local plain = editor:lua('return vim.api.nvim_get_hl(0, { name = "Normal" }).bg')
      assert(editor:colours(2, 1).bg ~= plain, 'the shade is the plain background')
      assert(editor:colours(3, 3).bg == nil, 'a live square is shaded')
      local seen = {}
      for tile, place in pairs({
        wall = { 3, 0 },
        player = { 3, 1 },
        box = { 3, 2 },
        target = { 3, 4 },
        placed = { 4, 6 },
      }) do
        local colour = assert(editor:colours(unpack(place)).fg, tile .. ' has no colour')
        assert(not seen[colour], ('%s looks like %s'):format(tile, seen[colour]))
        seen[colour] = tile
      end
    end)
  end

  test('a hard level shows bounds, then its count, and holds up no edit', function(editor)
    editor:open('hard.soko')
    editor:sees_pattern('Title: Hard.*≥ %d+ pushes.*Title: Endless')
    editor:type(':Soko set timeLimit 600<CR>')
    editor:sees_pattern('Title: Endless.*%d+ pushes[^\n]*solving…')
    editor:type('4G4|r#')
    editor:sees_pattern('####### *unsolvable.*Title: Endless.*solving…')
    editor:sees_pattern('########### *25 pushes')
  end, 'vim.lsp.config("soko", { settings = { soko = { timeLimit = 0 } } })')
end
