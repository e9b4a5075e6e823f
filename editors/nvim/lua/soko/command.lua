-- The `:Soko` command.
local report = require('soko.report')
local rewrite = require('soko.rewrite')
local settings = require('soko.settings')

local M = {}

---@type table<string, fun(...: string)>
local subcommands = {}

---@return integer buffer, soko.Place
local function at_cursor()
  return vim.api.nvim_get_current_buf(), { line = vim.fn.line('.') - 1, nearest = true }
end

function subcommands.play()
  report(require('soko.play').open(at_cursor()))
end

function subcommands.draw()
  report(require('soko.draw').open(at_cursor()))
end

function subcommands.new()
  report(require('soko.draw').new(at_cursor()))
end

function subcommands.trim()
  rewrite.ask(vim.api.nvim_get_current_buf(), rewrite.TRIM)
end

function subcommands.harder()
  rewrite.ask(vim.api.nvim_get_current_buf(), rewrite.HARDER)
end

function subcommands.set(name, text)
  report(settings.set(name, text))
end

local names = vim.fn.sort(vim.tbl_keys(subcommands)) --[[@as string[] ]]

---@param words string[]
function M.run(words)
  local subcommand = subcommands[words[1]]
  if not subcommand then
    return report(('there is no `:Soko %s`. Try %s.'):format(words[1], table.concat(names, ', ')))
  end
  subcommand(unpack(words, 2))
end

---@param lead string the part of a word before the cursor
---@param line string the command line before the cursor
---@return string[]
function M.complete(lead, line)
  local choices = line:match('^%S+%s+%S*$') and names
    or line:match('%sset%s+%S*$') and settings.names
    or settings.values(line:match('%sset%s+(%S+)%s+%S*$'))
  return vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, choices)
end

return M
