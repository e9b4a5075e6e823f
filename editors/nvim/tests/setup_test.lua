return function(test)
  test('one server serves every file, and ends with the editor', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:open('hard.soko')
    editor:sees('solving…')
    local servers = editor:children()
    assert(#servers == 1, vim.inspect(servers))
    editor:type(':qall!<CR>')
    local ended = vim.wait(20000, function()
      -- Where nothing collects orphans, an ended process stays listed, as a zombie.
      local state = vim.system({ 'ps', '-o', 'stat=', '-p', tostring(servers[1]) }):wait().stdout
      return not state:find('^%s*[^Z%s]')
    end, 50)
    assert(ended, 'the server outlived the editor')
  end, 'vim.lsp.config("soko", { settings = { soko = { timeLimit = 600 } } })')

  test('a missing program is named, with what to do', function(editor)
    editor:open('yard.soko')
    editor:await('the warning', function()
      return editor:lua('return vim.fn.execute("messages")'):find('`no%-such%-soko` was not found%. Run `cargo install')
    end)
    editor:type(':checkhealth soko<CR>')
    editor:sees_pattern('ERROR `?no%-such%-soko`? was not found')
  end, 'vim.lsp.config("soko", { cmd = { "no-such-soko", "lsp" } })')

  test('the health check finds the server', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:type(':checkhealth soko<CR>')
    editor:sees_pattern('OK soko %d+%.%d+%.%d+ at .*OK The server is running')
  end)

  test('the help opens', function(editor)
    editor:type(':help :Soko-play<CR>')
    editor:sees('opens the level under the cursor')
  end)

  test('the cache is switched off and on', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    for _, wanted in ipairs({ false, true }) do
      editor:lua('vim.cmd(...)', 'Soko set cache ' .. tostring(wanted))
      assert(editor:lua('return vim.lsp.get_clients()[1].settings.soko.cache') == wanted, 'the setting is unchanged')
    end
  end)

  test(':Soko completes its words and refuses wrong ones', function(editor)
    for typed, expected in pairs({
      ['Soko '] = { 'crop', 'draw', 'harder', 'new', 'play', 'set', 'trim' },
      ['Soko set cache '] = { 'false', 'true' },
      ['Soko set m'] = { 'memoryLimit' },
    }) do
      local offered = editor:lua('return vim.fn.getcompletion(..., "cmdline")', typed)
      assert(vim.deep_equal(offered, expected), vim.inspect(offered))
    end
    for command, answer in pairs({
      ['Soko dance'] = 'there is no `:Soko dance`',
      ['Soko set speed 1'] = 'takes one of cache, memoryLimit, threads, timeLimit',
      ['Soko set threads 1.5'] = 'threads takes a whole number, 1 or more',
      ['Soko set timeLimit'] = 'timeLimit takes a number, 0 or more',
      ['Soko set cache 1'] = 'cache takes true or false',
      ['1Soko play'] = '`:Soko play` takes no range',
      ['Soko crop'] = 'The server is not attached',
      ['Soko play'] = 'The server is not attached',
      ['Soko draw'] = 'The server is not attached',
      ['Soko trim'] = 'The server is not attached',
    }) do
      local output = editor:lua('return vim.fn.execute(...)', command)
      assert(output:find(answer, 1, true), output)
    end
  end)
end
