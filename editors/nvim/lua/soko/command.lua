-- The `:Soko` command.
local server = require('soko.server')

local M = {}

---@type table<string, { least: number, whole: boolean }>
local settings = {
  timeLimit = { least = 0, whole = false },
  memoryLimit = { least = 1, whole = true },
  threads = { least = 1, whole = true },
}

---@param choices table<string, any>
---@return string[]
local function names(choices)
  local keys = vim.tbl_keys(choices)
  table.sort(keys)
  return keys
end

---@type table<string, fun(...: string)>
local subcommands = {}

function subcommands.play()
  require('soko.play').open(vim.api.nvim_get_current_buf(), vim.fn.line('.') - 1)
end

---@param name string?
---@param text string?
function subcommands.set(name, text)
  local setting = settings[name]
  if not (name and setting) then
    return server.report('`:Soko set` takes one of ' .. table.concat(names(settings), ', ') .. ', then a number.')
  end
  local value = tonumber(text and text:match(setting.whole and '^%d+$' or '^[%d.]+$'))
  if not value or value < setting.least then
    local kind = setting.whole and 'a whole number' or 'a number'
    return server.report(('%s takes %s, %d or more.'):format(name, kind, setting.least))
  end
  server.set(name, value)
end

---@param words string[]
function M.run(words)
  local subcommand = subcommands[words[1]]
  if not subcommand then
    return server.report(('there is no `:Soko %s`. Try %s.'):format(words[1], table.concat(names(subcommands), ' or ')))
  end
  subcommand(unpack(words, 2))
end

---@param lead string the part of a word before the cursor
---@param line string the command line before the cursor
---@return string[]
function M.complete(lead, line)
  local choices = line:match('^%S+%s+%S*$') and subcommands or line:match('%sset%s+%S*$') and settings or {}
  return vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, names(choices))
end

return M
