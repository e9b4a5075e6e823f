-- Keeps a buffer and the server agreed on the buffer's name.
--
-- Neovim's client finds a buffer by its name alone, and takes every unnamed one for the folder `/`.
-- So such a buffer gets a stand-in, and is otherwise written as if it had no name.
local report = require('soko.report')
local server = require('soko.server')

local M = {}

---The scheme tells the server that no game loads this text, so it may take records.
---The name holds the process id, or two editors would share a swap file.
---@param buffer integer
---@return string
local function stand_in(buffer)
  return ('untitled://%d/levels-%d'):format(vim.fn.getpid(), buffer)
end

---@param event vim.api.keyset.create_autocmd.callback_args
local function write_first_time(event)
  if event.match == stand_in(event.buf) then
    return report('This buffer has no file name. Give it one: `:write {name}`.')
  end
  -- `:write` has already refused a file that it may not overwrite.
  local written, failure =
    pcall(vim.api.nvim_command, 'saveas!' .. vim.v.cmdarg .. ' ' .. vim.fn.fnameescape(event.file))
  if not written then
    report(tostring(failure))
  end
end

---@param buffer integer
function M.give_stand_in(buffer)
  if vim.api.nvim_buf_get_name(buffer) ~= '' or vim.bo[buffer].buftype ~= '' then
    return
  end
  vim.api.nvim_buf_set_name(buffer, stand_in(buffer))
  local writer =
    vim.api.nvim_create_autocmd('BufWriteCmd', { buffer = buffer, nested = true, callback = write_first_time })
  vim.api.nvim_create_autocmd('BufFilePost', {
    buffer = buffer,
    once = true,
    callback = function()
      vim.api.nvim_del_autocmd(writer)
      -- Renaming leaves a buffer with the old name behind, and is not yet done with it.
      vim.schedule(function()
        if vim.fn.bufexists(stand_in(buffer)) == 1 then
          vim.api.nvim_buf_delete(vim.fn.bufadd(stand_in(buffer)), {})
        end
      end)
    end,
  })
end

---Neovim tells the server of a new name only at the next write, and the edits until then go astray.
---@param buffer integer a buffer that is about to be renamed
function M.reopen_after_rename(buffer)
  local client = server.client(buffer)
  if not client then
    return
  end
  vim.lsp.buf_detach_client(buffer, client.id)
  local function reopen()
    if vim.api.nvim_buf_is_loaded(buffer) and not server.client(buffer) then
      M.give_stand_in(buffer)
      vim.lsp.buf_attach_client(buffer, client.id)
    end
  end
  vim.api.nvim_create_autocmd('BufFilePost', { buffer = buffer, once = true, nested = true, callback = reopen })
  -- That event does not come if the name is refused.
  vim.schedule(reopen)
end

return M
