-- A floating window of highlighted text.
local highlights = require('soko.highlights')

local M = {}

---@alias soko.Chunk { [1]: string, [2]: string|string[]|nil } text and its highlight groups

local namespace = vim.api.nvim_create_namespace('soko.float')

---@param title string
---@param config vim.api.keyset.win_config the size and the place
---@return vim.api.keyset.win_config
function M.framed(title, config)
  return vim.tbl_extend('error', config, {
    style = 'minimal',
    border = 'rounded',
    title = ' ' .. vim.fn.strtrans(title) .. ' ',
    title_pos = 'center',
  })
end

---@param config vim.api.keyset.win_config
---@param enter boolean
---@return integer window, integer buffer
function M.open(config, enter)
  -- A colour scheme clears the groups that are no links.
  highlights.define()
  local buffer = vim.api.nvim_create_buf(false, true)
  local window = vim.api.nvim_open_win(buffer, enter, config)
  vim.wo[window][0].wrap = false
  vim.wo[window].winfixbuf = true
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].undolevels = -1
  return window, buffer
end

---@param chunks soko.Chunk[]
---@return string
local function text_of(chunks)
  local texts = vim.tbl_map(function(chunk)
    return chunk[1]
  end, chunks)
  return (table.concat(texts):gsub('\n', ' '))
end

---@param window integer
---@param config vim.api.keyset.win_config
---@param lines soko.Chunk[][]
function M.fill(window, config, lines)
  local buffer = vim.api.nvim_win_get_buf(window)
  vim.api.nvim_win_set_config(window, config)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.tbl_map(text_of, lines))
  vim.bo[buffer].modifiable = false
  for row, chunks in ipairs(lines) do
    local column = 0
    for _, chunk in ipairs(chunks) do
      local mark = { end_col = column + #chunk[1], hl_group = chunk[2] }
      vim.api.nvim_buf_set_extmark(buffer, namespace, row - 1, column, mark)
      column = mark.end_col
    end
  end
end

---@param window integer?
function M.close(window)
  if window and vim.api.nvim_win_is_valid(window) then
    vim.api.nvim_win_close(window, true)
  end
end

return M
