-- The `:Soko` command.
local report = require('soko.report')
local rewrite = require('soko.rewrite')
local selection = require('soko.selection')
local settings = require('soko.settings')

local M = {}

---@type table<string, fun(command: vim.api.keyset.create_user_command.command_args)>
local subcommands = {}
local takes_range = { trim = true, harder = true }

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

function subcommands.crop()
  report(require('soko.draw').crop(at_cursor()))
end

function subcommands.trim(command)
  rewrite.ask(vim.api.nvim_get_current_buf(), rewrite.TRIM, selection.of_command(command))
end

function subcommands.harder(command)
  rewrite.ask(vim.api.nvim_get_current_buf(), rewrite.HARDER, selection.of_command(command))
end

function subcommands.set(command)
  report(settings.set(command.fargs[2], command.fargs[3]))
end

local names = vim.fn.sort(vim.tbl_keys(subcommands)) --[[@as string[] ]]

---@param command vim.api.keyset.create_user_command.command_args
function M.run(command)
  local name = command.fargs[1]
  if not subcommands[name] then
    report(('there is no `:Soko %s`. Try %s.'):format(name, table.concat(names, ', ')))
  elseif command.range > 0 and not takes_range[name] then
    report(('`:Soko %s` takes no range.'):format(name))
  else
    subcommands[name](command)
  end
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
