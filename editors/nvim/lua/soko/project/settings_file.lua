-- Tells when the nearest `soko.toml` above a buffer's file comes, changes or goes. Only the server reads it.
--
-- It polls, since the file may appear in any folder above. The disk is read off the main thread.
local M = {}

local POLL_MS = 1000

---@class soko.SettingsFile
---@field path string
---@field stamp string differs after any change

---@class soko.Watch
---@field folder string
---@field react fun(settings: soko.SettingsFile?)
---@field seen soko.SettingsFile|false|nil false for no file, and nil before the first look

---@type table<integer, soko.Watch?> by buffer
local watches = {}
---@type table<string, true?> the folders from which a look is under way
local looking = {}
local timer = assert(vim.uv.new_timer())

---@param folder string
---@param done fun(settings: soko.SettingsFile?)
local function find(folder, done)
  local path = vim.fs.joinpath(folder, 'soko.toml')
  vim.uv.fs_stat(path, function(_, stat)
    if stat and stat.type == 'file' then
      done({ path = path, stamp = table.concat({ stat.ino, stat.size, stat.ctime.sec, stat.ctime.nsec }, ' ') })
    elseif vim.fs.dirname(folder) ~= folder then
      find(vim.fs.dirname(folder), done)
    else
      done(nil)
    end
  end)
end

---@param folder string
local function look_from(folder)
  if looking[folder] then
    return
  end
  looking[folder] = true
  find(folder, function(settings)
    looking[folder] = nil
    for buffer, watch in pairs(watches) do
      if watch.folder == folder and not vim.deep_equal(watch.seen, settings or false) then
        watch.seen = settings or false
        vim.schedule(function()
          if watches[buffer] == watch then
            watch.react(settings)
          end
        end)
      end
    end
  end)
end

local function look_from_all()
  for _, watch in pairs(watches) do
    look_from(watch.folder)
  end
end

---@param buffer integer one with a file's name
---@param react fun(settings: soko.SettingsFile?) called after the first look, and after each change
function M.start(buffer, react)
  local folder = vim.fs.dirname(vim.api.nvim_buf_get_name(buffer))
  watches[buffer] = { folder = folder, react = react }
  look_from(folder)
  if not timer:is_active() then
    timer:start(POLL_MS, POLL_MS, look_from_all)
  end
end

---@param buffer integer
function M.stop(buffer)
  watches[buffer] = nil
  if not next(watches) then
    timer:stop()
  end
end

return M
