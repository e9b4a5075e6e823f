-- The part of a buffer that a command is given, as a range for the server.
local M = {}

---@param first integer
---@param last integer both from 1
---@return lsp.Range
local function whole_lines(first, last)
  return { start = { line = first - 1, character = 0 }, ['end'] = { line = last, character = 0 } }
end

---@param mark string
---@return integer character in UTF-16
local function character_of(mark)
  local text = vim.fn.getline(mark)
  return vim.str_utfindex(text, 'utf-16', math.min(vim.fn.col(mark) - 1, #text), false)
end

---From the top left to just past the bottom right, whichever corners the selection was made from.
---@return lsp.Range
local function last_selection()
  local top = vim.fn.line("'<")
  local bottom = vim.fn.line("'>")
  if vim.fn.visualmode() == 'V' then
    return whole_lines(top, bottom)
  end
  local first = character_of("'<")
  local last = character_of("'>")
  return {
    start = { line = top - 1, character = math.min(first, last) },
    ['end'] = { line = bottom - 1, character = math.max(first, last) + 1 },
  }
end

---Ends Visual mode, if it is on, and gives what was selected.
---@return lsp.Range?
function M.take()
  if vim.fn.mode():find('[vV\22]') then
    vim.cmd.normal({ vim.keycode('<Esc>'), bang = true })
    return last_selection()
  end
end

---A command is told only the lines of `'<,'>`, so those of the last selection stand for it.
---@param command vim.api.keyset.create_user_command.command_args
---@return lsp.Range?
function M.of_command(command)
  if command.range == 0 then
    return M.take()
  elseif command.range == 2 and command.line1 == vim.fn.line("'<") and command.line2 == vim.fn.line("'>") then
    return last_selection()
  end
  return whole_lines(command.line1, command.line2)
end

return M
