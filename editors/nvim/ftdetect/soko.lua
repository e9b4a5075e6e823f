-- Old packs have names in capitals. With a low priority, a user's own rule for an extension comes first.
for _, extension in ipairs({ 'soko', 'sok', 'xsb', 'slc' }) do
  local any_case = extension:gsub('.', function(letter)
    return '[' .. letter .. letter:upper() .. ']'
  end)
  vim.filetype.add({ pattern = { ['.*%.' .. any_case] = { 'soko', { priority = -1 } } } })
end
