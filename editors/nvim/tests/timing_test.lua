-- What is on screen must catch up, however the server's answers fall among keys and redraws.

---Keeps the server's answers from Neovim until `release`.
---@param editor Editor
local function hold(editor)
  editor:lua([[
    local rpc = vim.lsp.get_clients({ name = 'soko' })[1].rpc
    local request, held = rpc.request, {}
    _G.answers = { asked = {} }
    function rpc.request(method, params, callback, ...)
      return request(method, params, function(failure, result, id)
        if not held then
          return callback(failure, result, id)
        end
        answers.asked[method] = true
        table.insert(held, function() callback(failure, result, id) end)
      end, ...)
    end
    function answers.release()
      local deliveries = held
      held = nil
      for _, deliver in ipairs(deliveries) do deliver() end
    end
  ]])
end

---@param editor Editor
---@param method string
local function await_held(editor, method)
  editor:await('an answer to ' .. method, function()
    return editor:lua('return answers.asked[...] or false', method)
  end)
end

---@param editor Editor
local function release(editor)
  editor:lua('answers.release()')
end

local NO_TIME = 'vim.lsp.config("soko", { settings = { soko = { timeLimit = 0 } } })'

return function(test)
  test('a level typed while lenses are on their way gets its lens', function(editor)
    editor:open('yard.soko')
    editor:sees('Play')
    hold(editor)
    editor:type('Go<CR>Title: Second<Esc>')
    await_held(editor, 'textDocument/codeLens')
    editor:type('oSB....T<Esc>')
    editor:sees('SB....T')
    release(editor)
    editor:sees_pattern('Play.*Play')
  end)

  test('a count shows though the screen was redrawn while it was on its way', function(editor)
    editor:open('shed.xsb')
    editor:sees('≥')
    hold(editor)
    editor:type(':Soko set timeLimit 600<CR>')
    await_held(editor, 'textDocument/inlayHint')
    editor:lua('vim.cmd("redraw!")')
    release(editor)
    editor:sees_pattern('######## *5 pushes')
  end, NO_TIME)

  test('a buffer that was hidden while it was solved shows its count', function(editor)
    editor:open('shed.xsb')
    editor:sees('≥')
    editor:open('yard.soko')
    editor:type(':Soko set timeLimit 600<CR>')
    editor:await('the hidden count', function()
      return editor:lua('return vim.inspect(vim.lsp.inlay_hint.get({ bufnr = 1 }))'):find('"5 pushes"')
    end)
    editor:lua('vim.cmd.buffer(1)')
    editor:sees_pattern('######## *5 pushes')
  end, NO_TIME)

  test('an edit is counted though its window was left at once', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:type('4G4|r#Go<CR>SB....T<Esc><C-w>n')
    editor:sees_pattern('####### *unsolvable')
    editor:sees('5 pushes')
    editor:sees_pattern('Play.*Play')
  end)
end
