-- What is on screen must catch up, however the server's answers fall among keys and redraws.

---Keeps the server's answers from Neovim until `release`.
---@param editor Editor
local function hold(editor)
  editor:lua([[
    local rpc = vim.lsp.get_clients({ name = 'soko' })[1].rpc
    local request = rpc.request
    _G.held = {}
    function rpc.request(method, params, callback, on_reply)
      local sent, id
      sent, id = request(method, params, function(failure, result)
        local function deliver()
          on_reply(id)
          callback(failure, result, id)
        end
        if not held then
          return deliver()
        end
        table.insert(held, { method = method, items = result and #result, deliver = deliver })
      end)
      return sent, id
    end
  ]])
end

---@param editor Editor
---@param method string
---@param items integer how long the answer is
local function await_held(editor, method, items)
  editor:await('an answer to ' .. method, function()
    local is_it = 'function(answer) return answer.method == %q and answer.items == %d end'
    return editor:lua(('return vim.iter(held):any(%s)'):format(is_it:format(method, items)))
  end)
end

---Delivers the answers, with a redraw after each.
---@param editor Editor
---@param first 'oldest'|'newest'|nil
local function release(editor, first)
  editor:lua(
    [[
    local answers = ... and vim.iter(held):rev() or vim.iter(held)
    _G.held = nil
    for answer in answers do
      answer.deliver()
      vim.cmd('redraw!')
    end
  ]],
    first == 'newest'
  )
end

---@param editor Editor
---@param level string
local function append_on_disk(editor, level)
  editor:lua('vim.fn.writefile({ "", ... }, vim.fn.expand("%"), "a") vim.cmd.checktime()', level)
end

-- Of one level: `Play` and `Draw`.
local LENSES = 2
local NO_TIME = 'vim.lsp.config("soko", { settings = { soko = { timeLimit = 0 } } })'
-- Imitates Neovim 0.13, where enabling hints that are on does nothing.
local NEXT_NEOVIM = [[
  local has, enable = vim.fn.has, vim.lsp.inlay_hint.enable
  vim.fn.has = function(feature) return feature == 'nvim-0.13' and 1 or has(feature) end
  vim.lsp.inlay_hint.enable = function(wanted, filter)
    if wanted ~= vim.lsp.inlay_hint.is_enabled(filter) then enable(wanted, filter) end
  end
]]

return function(test)
  test('a level typed while lenses are on their way gets its lens', function(editor)
    editor:open('yard.soko')
    editor:sees('Play')
    hold(editor)
    editor:type('Go<CR>Title: Second<Esc>')
    await_held(editor, 'textDocument/codeLens', LENSES)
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
    await_held(editor, 'textDocument/inlayHint', 1)
    editor:lua('vim.cmd("redraw!")')
    release(editor)
    editor:sees_pattern('######## *5 pushes')
  end, NO_TIME)

  test('a count follows the solver where enabling hints again does nothing', function(editor)
    editor:open('shed.xsb')
    editor:sees('≥')
    editor:type(':Soko set timeLimit 600<CR>')
    editor:sees_pattern('######## *5 pushes')
  end, NEXT_NEOVIM .. NO_TIME)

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

  test('a file that changes on disk is counted again', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:sees('Play')
    append_on_disk(editor, 'SB....T')
    editor:sees_pattern('3 pushes.*5 pushes')
    editor:sees_pattern('Play.*Play')
  end)

  for _, first in ipairs({ 'oldest', 'newest' }) do
    test('overlapping answers leave the newest on screen, ' .. first .. ' first', function(editor)
      editor:open('yard.soko')
      editor:sees('Play')
      hold(editor)
      for added, level in ipairs({ 'SB....T', 'SB.....T' }) do
        append_on_disk(editor, level)
        await_held(editor, 'textDocument/inlayHint', 1 + added)
        await_held(editor, 'textDocument/codeLens', LENSES * (1 + added))
      end
      release(editor, first)
      editor:sees_pattern('3 pushes.*5 pushes.*6 pushes')
      editor:sees_pattern('Play.*Play.*Play')
    end)
  end

  test('an edit is counted though its window was left at once', function(editor)
    editor:open('yard.soko')
    editor:sees('3 pushes')
    editor:type('4G4|r#Go<CR>SB....T<Esc><C-w>n')
    editor:sees_pattern('####### *unsolvable')
    editor:sees('5 pushes')
    editor:sees_pattern('Play.*Play')
  end)
end
