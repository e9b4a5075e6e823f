---Tells the user.
---@param message string? nothing is said without one
---@param level 'ERROR'|'WARN'|'INFO'|nil a warning, if none is given
return function(message, level)
  if message then
    vim.notify('soko: ' .. message, vim.log.levels[level or 'WARN'])
  end
end
