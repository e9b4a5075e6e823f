---The keys that move, in play and in drawing.
---@type table<string, 'left'|'down'|'up'|'right'>
return {
  ['<Left>'] = 'left',
  ['<Down>'] = 'down',
  ['<Up>'] = 'up',
  ['<Right>'] = 'right',
  h = 'left',
  j = 'down',
  k = 'up',
  l = 'right',
}
