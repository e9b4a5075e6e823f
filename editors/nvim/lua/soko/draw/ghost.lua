-- Shows a square that the text lacks, where Neovim's cursor cannot go: the row or column that painting it would add.
local M = {}

local namespace = vim.api.nvim_create_namespace('soko.ghost')

local OTHER = { '·', 'SokoFloor' }
local CHOSEN = { '□', { 'SokoPlayer', 'SokoSolid' } }

---@param buffer integer
---@param spot soko.Spot
---@param chunks soko.Chunk[]
local function insert(buffer, spot, chunks)
  local mark = { virt_text = chunks, virt_text_pos = 'inline', strict = false, priority = 0 }
  vim.api.nvim_buf_set_extmark(buffer, namespace, spot[1], spot[2], mark)
end

---@param buffer integer
---@param board soko.Board
---@param square soko.Square
local function show_column(buffer, board, square)
  for row = 0, board.height - 1 do
    local chunk = row == square[1] and CHOSEN or OTHER
    local spot = board:spot({ row, square[2] })
    if square[2] < 0 then
      insert(buffer, spot, { chunk })
    elseif row == square[1] or square[2] == board.width then
      local gap = (' '):rep(square[2] - board:written(row))
      local text = board:text(spot[1])
      local after = spot[2] + (spot[2] < #text and 1 + vim.str_utf_end(text, spot[2] + 1) or 0)
      insert(buffer, { spot[1], after }, { { gap }, chunk })
    end
  end
end

---@param buffer integer
---@param board soko.Board
---@param square soko.Square
local function show_row(buffer, board, square)
  local line = board:spot(square)[1]
  local chunks = {}
  local used = 0
  for column = math.min(0, square[2]), math.max(board.width - 1, square[2]) do
    -- Each goes under or over its neighbour in the board, as far as that leaves room.
    local indent = vim.fn.virtcol({ line + 1, board:spot({ square[1], column })[2] + 1 }) - 1
    local gap = math.max(0, indent - used)
    vim.list_extend(chunks, { { (' '):rep(gap) }, column == square[2] and CHOSEN or OTHER })
    used = used + gap + 1
  end
  -- A mark at the line's end comes after that of the lenses, and so nearer to the board.
  local mark = { virt_lines = { chunks }, virt_lines_above = square[1] < 0 }
  vim.api.nvim_buf_set_extmark(buffer, namespace, line, #board:text(line), mark)
  -- Neovim scrolls to the lines above a buffer's first only when told to.
  if line == 0 and square[1] < 0 then
    vim.fn.winrestview({ topfill = vim.api.nvim_win_text_height(0, { end_row = 0 }).fill })
  end
end

---@param buffer integer
function M.hide(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

---@param buffer integer the current one
---@param board soko.Board
---@param square soko.Square
function M.show(buffer, board, square)
  if board:is_written(square) then
    return
  end
  if square[1] < 0 or square[1] == board.height then
    show_row(buffer, board, square)
  end
  if square[2] < 0 or square[1] >= 0 and square[1] < board.height then
    show_column(buffer, board, square)
  end
end

return M
