vim.filetype.add({ extension = { soko = 'soko', sok = 'soko', xsb = 'soko' } })
