-- From editors/nvim, with soko on PATH: nvim --clean -l tests/run.lua [PART OF A TEST'S OR A FILE'S NAME]
local Editor = dofile('tests/editor.lua')

local passed = 0
local failed = 0
local current_file = ''

---@param name string
---@param body fun(editor: Editor)
---@param init string? the user's configuration
local function test(name, body, init)
  if not (current_file .. ' ' .. name):find(arg[1] or '', 1, true) then
    return
  end
  local editor = Editor.start(init)
  local ok, failure = xpcall(function()
    body(editor)
  end, debug.traceback)
  editor:stop()
  passed = passed + (ok and 1 or 0)
  failed = failed + (ok and 0 or 1)
  io.write(ok and 'ok    ' or 'FAIL  ', name, '\n', ok and '' or failure .. '\n')
  io.flush()
end

for _, file in ipairs(vim.fn.glob('tests/*_test.lua', false, true)) do
  current_file = file
  dofile(file)(test)
end
io.write(('%d passed, %d failed\n'):format(passed, failed))
vim.cmd.cquit({ count = (failed == 0 and passed > 0) and 0 or 1 })
