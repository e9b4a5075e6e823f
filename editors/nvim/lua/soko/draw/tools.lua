-- What the keys of draw mode do to a board. Each makes at most one edit, and gives the reason if it cannot.
local blocks = require('soko.draw.block')
local pack = require('soko.pack')
local requests = require('soko.requests')
local tiles = require('soko.tiles')

local M = {}

---@alias soko.Tile 'wall'|'floor'|'player'|'box'|'target'
---@alias soko.Tool fun(brush: soko.Brush): string?

local CROP_TITLE = 'Crop the board'

---It is in no register, since the same letters mean other tiles in another notation.
---@type string[]?
local yanked_rows

---@param use fun(brush: soko.Brush, selection: soko.Selection, block: soko.Block): string?
---@return soko.Tool
local function on_selection(use)
  return function(brush)
    local selection, failure = brush:take_selection()
    if not selection then
      return failure
    end
    return use(brush, selection, blocks.between(selection.from, selection.to))
  end
end

---@param brush soko.Brush
---@param selection soko.Selection
---@param patch soko.Patch
---@return string? failure
local function lay(brush, selection, patch)
  local laid, failure = selection.board.level:await('soko.patch', patch)
  return failure
    or brush:apply(laid.edit, function(rows)
      return tiles.clamp(rows, { selection.cursor[1] + laid.origin[1], selection.cursor[2] + laid.origin[2] })
    end)
end

---@param tile soko.Tile
---@return soko.Tool
function M.painting(tile)
  return on_selection(function(brush, selection, block)
    local from = selection.from
    local to = selection.to
    -- The player goes to the last square, which is the cursor's.
    local squares = {}
    for row = from[1], to[1], from[1] <= to[1] and 1 or -1 do
      for column = from[2], to[2], from[2] <= to[2] and 1 or -1 do
        table.insert(squares, { row, column })
      end
    end
    local edit, failure = selection.board.level:await('soko.paint', { tile = tile, squares = squares })
    return failure
      or brush:apply(edit, function()
        -- After growth at the top or the left, the squares count from the new corner.
        return { selection.cursor[1] - math.min(0, block.top), selection.cursor[2] - math.min(0, block.left) }
      end)
  end)
end

M.erase = on_selection(function(brush, selection, block)
  return lay(brush, selection, blocks.erasing(block))
end)

---As after Neovim's own yank, the cursor goes to the corner from which the block is put.
M.yank = on_selection(function(brush, selection, block)
  yanked_rows = blocks.copy(selection.board.drawing.rows, block)
  brush:put({ block.top, block.left })
end)

M.cut = on_selection(function(brush, selection, block)
  local rows = selection.board.drawing.rows
  yanked_rows = blocks.copy(rows, block)
  selection.cursor = { block.top, block.left }
  return lay(brush, selection, blocks.cutting(rows, block))
end)

M.put = on_selection(function(brush, selection, block)
  if not yanked_rows then
    return 'No block is yanked. Select one with v, then press y.'
  end
  return lay(brush, selection, { row = block.top, column = block.left, rows = yanked_rows })
end)

---Lifts the selection, or drops the block that is lifted.
M.move = on_selection(function(brush, selection, block)
  local lifted = brush.lifted
  if not lifted then
    brush.lifted = { block = block, held_at = selection.cursor }
    return nil
  end
  -- The brush is then on the board, also if the move is refused.
  brush:put_back()
  local down = selection.cursor[1] - lifted.held_at[1]
  local right = selection.cursor[2] - lifted.held_at[2]
  if down == 0 and right == 0 then
    return nil
  end
  return lay(brush, selection, blocks.moving(selection.board.drawing.rows, lifted.block, down, right))
end)

---@param board soko.Board
---@return lsp.WorkspaceEdit? edit, string? failure
local function cropping_edit(board)
  local buffer = board.level.buffer
  local start = board:start()
  local params = requests.action_params(buffer, 'refactor.rewrite', { start = start, ['end'] = start })
  local actions, failure = requests.await(buffer, 'textDocument/codeAction', params)
  local action = vim.iter(actions or {}):find(function(offered)
    return offered.title == CROP_TITLE
  end)
  if not action then
    local has_player = table.concat(board.drawing.rows):find('[S+]')
    return nil, failure or has_player and 'There is nothing to crop.' or 'Cropping needs the player on the board.'
  end
  action, failure = requests.await(buffer, 'codeAction/resolve', action)
  return action and action.edit, failure
end

---@type soko.Tool
function M.crop(brush)
  local board = brush:find()
  if not board then
    return brush.missing
  end
  local edit, failure = cropping_edit(board)
  if not edit then
    return failure
  end
  -- An action does not say how far the corner moves, but the player moves as far.
  local old_player = tiles.find_player(board.drawing.rows)
  local cursor = brush:current() or old_player
  return brush:apply(edit, function(rows)
    local player = tiles.find_player(rows)
    return tiles.clamp(rows, { cursor[1] + player[1] - old_player[1], cursor[2] + player[2] - old_player[2] })
  end)
end

---@param step 1|-1
---@return soko.Tool
function M.changing_level(step)
  return function(brush)
    local board = brush:find()
    if not board then
      return brush.missing
    end
    local place, failure = pack.neighbour(board.level.buffer, board.drawing.number, step, false)
    if place and brush:load(place) then
      -- Going to the last row first scrolls the whole board into view.
      brush:put({ brush.board.height - 1, 0 })
      vim.fn.winline()
      brush:put({ 0, 0 })
    end
    return failure
  end
end

return M
