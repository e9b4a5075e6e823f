-- The `:Soko` command.
local server = require('soko.server')

local M = {}

---@class soko.Setting
---@field takes string
---@field read fun(text: string): number|boolean|nil

---@type soko.Setting
local count = {
  takes = 'a whole number, 1 or more',
  read = function(text)
    return tonumber(text:match('^0*[1-9]%d*$'))
  end,
}
local switch = { ['true'] = true, ['false'] = false }

---@type table<string, soko.Setting>
local settings = {
  timeLimit = {
    takes = 'a number, 0 or more',
    read = function(text)
      return tonumber(text:match('^[%d.]+$'))
    end,
  },
  memoryLimit = count,
  threads = count,
  cache = {
    takes = 'true or false',
    read = function(text)
      return switch[text]
    end,
  },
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

---@return integer buffer, soko.Place
local function at_cursor()
  return vim.api.nvim_get_current_buf(), { line = vim.fn.line('.') - 1, nearest = true }
end

function subcommands.play()
  server.report(require('soko.play').open(at_cursor()))
end

function subcommands.draw()
  server.report(require('soko.draw').open(at_cursor()))
end

function subcommands.new()
  server.report(require('soko.draw').new(at_cursor()))
end

function subcommands.trim()
  require('soko.rewrite').ask(vim.api.nvim_get_current_buf(), 'refactor.rewrite.trim')
end

function subcommands.harder()
  require('soko.rewrite').ask(vim.api.nvim_get_current_buf(), 'refactor.rewrite.harder')
end

---@param name string?
---@param text string?
function subcommands.set(name, text)
  local setting = settings[name]
  if not (name and setting) then
    return server.report('`:Soko set` takes one of ' .. table.concat(names(settings), ', ') .. ', then a value.')
  end
  local value = setting.read(text or '')
  if value == nil then
    return server.report(('%s takes %s.'):format(name, setting.takes))
  end
  server.set(name, value)
end

---@param words string[]
function M.run(words)
  local subcommand = subcommands[words[1]]
  if not subcommand then
    return server.report(('there is no `:Soko %s`. Try %s.'):format(words[1], table.concat(names(subcommands), ', ')))
  end
  subcommand(unpack(words, 2))
end

---@param lead string the part of a word before the cursor
---@param line string the command line before the cursor
---@return string[]
function M.complete(lead, line)
  local choices = line:match('^%S+%s+%S*$') and subcommands
    or line:match('%sset%s+%S*$') and settings
    or line:match('%sset%s+cache%s+%S*$') and switch
    or {}
  return vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, names(choices))
end

return M
