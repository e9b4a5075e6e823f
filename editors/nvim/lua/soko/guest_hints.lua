-- Draws the push counts in a buffer of another filetype.
--
-- Neovim draws inlay hints as soon as one server has answered, and so loses those of a second. These keep apart from
-- the hints of the buffer's own server, and do not switch them on.
local requests = require('soko.requests')

local M = {}

local namespace = vim.api.nvim_create_namespace('soko.guest_hints')

---@type table<integer, fun()?> cancels each buffer's latest request
local cancels = {}

---@param buffer integer
---@param hint lsp.InlayHint
local function draw(buffer, hint)
  local line = hint.position.line
  local text = vim.api.nvim_buf_get_lines(buffer, line, line + 1, false)[1] or ''
  local column = vim.str_byteindex(text, 'utf-16', hint.position.character, false)
  local chunks = { { hint.paddingLeft and ' ' or '' }, { hint.label, 'LspInlayHint' } }
  vim.api.nvim_buf_set_extmark(buffer, namespace, line, column, { virt_text = chunks, virt_text_pos = 'inline' })
end

---@param buffer integer
local function cancel(buffer)
  if cancels[buffer] then
    cancels[buffer]()
    cancels[buffer] = nil
  end
end

---@param buffer integer
function M.clear(buffer)
  cancel(buffer)
  if vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  end
end

---@param buffer integer
function M.refresh(buffer)
  cancel(buffer)
  local version = vim.b[buffer].changedtick
  local past_end = { line = vim.api.nvim_buf_line_count(buffer), character = 0 }
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(buffer),
    range = { start = { line = 0, character = 0 }, ['end'] = past_end },
  }
  cancels[buffer] = requests.send(buffer, 'textDocument/inlayHint', params, function(hints, failure)
    if not vim.api.nvim_buf_is_loaded(buffer) then
      return
    end
    -- Writing the file also changes the tick, and no edit follows that would ask again.
    if vim.b[buffer].changedtick ~= version then
      M.refresh(buffer)
    elseif not failure then
      M.clear(buffer)
      for _, hint in ipairs(hints or {}) do
        draw(buffer, hint)
      end
    end
  end)
end

return M
