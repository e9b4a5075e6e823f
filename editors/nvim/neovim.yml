# Selene's picture of Neovim's globals. lua-language-server checks what is inside them.
base: lua51
globals:
  vim:
    any: true
