-- Attaches the buffers that a `soko.toml` includes, and lets go of them when it no longer does.
local guests = require('soko.project.guests')
local news = require('soko.news')
local server = require('soko.server')
local settings_file = require('soko.project.settings_file')

local M = {}

---The filetypes that say nothing of a file. Neovim falls back on `conf` for any that starts with `#`, as a board does.
local PLAIN = { [''] = true, text = true, conf = true }

---@class soko.Member
---@field settings_path string? of the `soko.toml` above the buffer's file, at the last look
---@field is_included boolean?
---@field question table? the latest, until it is answered
---@field plain_filetype string? what the buffer had, if it has `soko` only for being included

---@type table<integer, soko.Member>
local members = {}

---@param buffer integer
local function apply(buffer)
  local member = members[buffer]
  if not (member and vim.api.nvim_buf_is_loaded(buffer)) then
    return
  end
  local filetype = vim.bo[buffer].filetype
  if member.is_included and not PLAIN[filetype] and filetype ~= 'soko' then
    guests.add(buffer)
  else
    guests.remove(buffer)
  end
  if member.is_included and PLAIN[filetype] then
    member.plain_filetype = filetype
    vim.bo[buffer].filetype = 'soko'
  elseif member.plain_filetype and not member.is_included then
    if filetype == 'soko' then
      vim.bo[buffer].filetype = member.plain_filetype
    end
    member.plain_filetype = nil
  end
  server.expect(buffer, member.is_included or member.question ~= nil)
end

---A project may have tiles of its own, so there the syntax file leaves the boards to the server.
---@param buffer integer
---@param is_in_project boolean
local function tell_syntax(buffer, is_in_project)
  if is_in_project ~= (vim.b[buffer].soko_in_project == true) then
    vim.b[buffer].soko_in_project = is_in_project
    if vim.bo[buffer].syntax == 'soko' then
      vim.bo[buffer].syntax = 'soko'
    end
  end
end

---@param buffer integer
---@param member soko.Member
local function review(buffer, member)
  local question = {}
  ---@param is_included boolean? nothing changes without an answer
  local function on_answer(is_included)
    if member.question ~= question then
      return
    end
    local was_included = member.is_included
    member.question = nil
    if is_included ~= nil then
      member.is_included = is_included
    end
    apply(buffer)
    if was_included and not member.is_included then
      news.spread('project', buffer)
    end
  end
  member.question = question
  tell_syntax(buffer, member.settings_path ~= nil)
  if member.settings_path then
    settings_file.ask_if_included(member.settings_path, vim.api.nvim_buf_get_name(buffer), on_answer)
  else
    on_answer(false)
  end
end

---Looks for the `soko.toml` of each of these buffers, and reviews them by what it says now.
---@param buffers integer[]
local function look(buffers)
  buffers = vim.tbl_filter(function(buffer)
    return members[buffer] ~= nil and vim.api.nvim_buf_is_loaded(buffer)
  end, buffers)
  local paths = {}
  ---@param path string?
  local function note(path)
    if path and not vim.list_contains(paths, path) then
      table.insert(paths, path)
    end
  end
  for _, buffer in ipairs(buffers) do
    local member = members[buffer]
    note(member.settings_path)
    member.settings_path = settings_file.find(vim.api.nvim_buf_get_name(buffer))
    note(member.settings_path)
  end
  if #paths > 0 then
    settings_file.announce_changes(paths)
  end
  for _, buffer in ipairs(buffers) do
    review(buffer, members[buffer])
  end
end

---Reviews every buffer, since any `soko.toml` may have come, changed or gone.
function M.look_again()
  look(vim.tbl_keys(members))
end

---Reviews a buffer that has been read, named or written.
---@param buffer integer
function M.follow(buffer)
  local name = vim.api.nvim_buf_get_name(buffer)
  if vim.bo[buffer].buftype ~= '' or name == '' or name:find('^%a[%w+.-]*://') then
    return M.forget(buffer)
  end
  local member = members[buffer] or {}
  members[buffer], member.question = member, {}
  server.expect(buffer, true)
  -- By then Neovim has given the buffer its filetype.
  vim.schedule(function()
    look(vim.fs.basename(name) == settings_file.NAME and vim.tbl_keys(members) or { buffer })
  end)
end

---Neovim detaches a guest whenever it looks at the filetypes, and a new filetype may make a guest or end one.
---@param buffer integer
function M.reconsider(buffer)
  if members[buffer] and members[buffer].is_included then
    vim.schedule(function()
      apply(buffer)
    end)
  end
end

---@param buffer integer one that is wiped out, or has no file
function M.forget(buffer)
  members[buffer] = nil
  guests.remove(buffer)
  server.expect(buffer, false)
end

return M
