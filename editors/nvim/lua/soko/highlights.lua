local M = {}

-- Links rather than colours, so that they follow the colour scheme and 'background'.
local links = {
  SokoWall = 'Comment',
  SokoFloor = 'NonText',
  SokoPlayer = 'DiagnosticInfo',
  SokoBox = 'DiagnosticWarn',
  SokoTarget = 'DiagnosticError',
  SokoPlacedBox = 'DiagnosticOk',
  SokoDead = 'CursorColumn',
  SokoStuck = 'DiagnosticError',
  SokoReach = 'Visual',
  SokoCursor = 'IncSearch',
  SokoOffer = 'IncSearch',
  SokoWhatIfSame = 'Comment',
  SokoWhatIfMore = 'DiagnosticOk',
  SokoWhatIfUnsolvable = 'DiagnosticError',
  SokoWhatIfUnknown = 'NonText',

  ['@lsp.type.wall.soko'] = 'SokoWall',
  ['@lsp.type.floor.soko'] = 'SokoFloor',
  ['@lsp.type.player.soko'] = 'SokoPlayer',
  ['@lsp.type.box.soko'] = 'SokoBox',
  ['@lsp.type.target.soko'] = 'SokoTarget',
  ['@lsp.type.placedBox.soko'] = 'SokoPlacedBox',
  ['@lsp.mod.dead.soko'] = 'SokoDead',
}

function M.define()
  for group, link in pairs(links) do
    vim.api.nvim_set_hl(0, group, { link = link, default = true })
  end
  vim.api.nvim_set_hl(0, 'SokoSolid', { reverse = true, default = true })
end

return M
