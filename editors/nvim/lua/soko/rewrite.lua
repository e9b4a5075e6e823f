-- Trimming a level and making it harder: code actions that the server works out only when their kind is named.
local Board = require('soko.board')
local report = require('soko.report')
local requests = require('soko.requests')
local server = require('soko.server')
local tiles = require('soko.tiles')

local M = {}

M.TRIM = 'refactor.rewrite.trim'
M.HARDER = 'refactor.rewrite.harder'

local namespace = vim.api.nvim_create_namespace('soko.offers')

---@type fun()? cancels the search that was asked for last
local cancel

---Shows each offer's number on the squares that it changes.
---@param buffer integer
---@param position lsp.Position in the level
---@param actions lsp.CodeAction[]
local function mark_offers(buffer, position, actions)
  local text = vim.fn.getbufoneline(buffer, position.line + 1)
  local board = Board.fetch_at(buffer, { position.line, vim.str_byteindex(text, 'utf-16', position.character, false) })
  if not board then
    return
  end
  for number, action in ipairs(actions) do
    local offered_rows = vim.tbl_get(action, 'data', 'rows') or {}
    for row, letters in ipairs(offered_rows) do
      for column = 1, #letters do
        local square = { row - 1, column - 1 }
        if tiles.at(offered_rows, square) ~= tiles.at(board.drawing.rows, square) then
          board:cover(namespace, square, { tostring(number), 'SokoOffer' }, #actions - number + 1)
        end
      end
    end
  end
  -- Neovim's own menu does not redraw the window.
  vim.cmd.redraw()
end

---@param buffer integer
local function unmark_offers(buffer)
  if vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  end
end

---@param buffer integer
---@param version integer
---@param actions lsp.CodeAction[]
local function choose(buffer, version, actions)
  local options = {
    prompt = 'Make it harder:',
    format_item = function(action)
      return action.title
    end,
  }
  vim.ui.select(actions, options, function(action)
    unmark_offers(buffer)
    report(action and requests.apply(buffer, version, action.edit))
  end)
end

---@param buffer integer
---@param kind string
---@param range lsp.Range? the cursor, if none is given
function M.ask(buffer, kind, range)
  local version = vim.b[buffer].changedtick
  server.await_start(buffer)
  if cancel then
    cancel()
  end
  vim.api.nvim_echo({ { 'soko: searching… An edit stops it.' } }, false, {})
  unmark_offers(buffer)
  range = range or vim.lsp.util.make_range_params(0, 'utf-16').range
  local params = requests.action_params(buffer, kind, range)
  cancel = requests.send(buffer, 'textDocument/codeAction', params, function(actions, failure)
    -- If there is nothing to offer, the server itself says why.
    if not (actions and actions[1]) then
      report(failure)
    elseif kind == M.HARDER then
      mark_offers(buffer, range.start, actions)
      choose(buffer, version, actions)
    else
      failure = requests.apply(buffer, version, actions[1].edit)
      report(failure or actions[1].title, failure and 'WARN' or 'INFO')
    end
  end)
end

return M
