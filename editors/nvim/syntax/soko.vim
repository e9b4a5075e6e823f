" A guess from each line alone, until the server's semantic tokens say which notation a board is in.
if exists('b:current_syntax')
  finish
endif

syntax match sokoWall /#/ contained

syntax match sokoSbtFloorTile /\./ contained
syntax match sokoSbtPlayerTile /[S+]/ contained
syntax match sokoSbtBoxTile /B/ contained
syntax match sokoSbtTargetTile /T/ contained
syntax match sokoSbtPlacedBoxTile /\*/ contained

syntax match sokoXsbFloorTile /[-_]/ contained
syntax match sokoXsbPlayerTile /[@+pP]/ contained
syntax match sokoXsbBoxTile /[$b]/ contained
syntax match sokoXsbTargetTile /\./ contained
syntax match sokoXsbPlacedBoxTile /[*B]/ contained

" A project may have tiles of its own, which only the server knows.
if !get(b:, 'soko_in_project')
  syntax match sokoXsbRow /^[-#@$.*+_ pPbB0-9|()]\{2,}\ze\s*\%(;\|\/\/\|$\)/ contains=sokoWall,sokoXsb.*Tile
  syntax match sokoSbtRow /^\s*[#.SBT*+]\{2,}\ze\s*\%(;\|\/\/\|$\)/ contains=sokoWall,sokoSbt.*Tile
endif

syntax match sokoField /^\s*\a[[:alnum:] -]*[:：]/ nextgroup=sokoValue
syntax match sokoValue /.*/ contained
syntax match sokoTitleField /\c^\s*title\s*[:：]/ nextgroup=sokoTitle
syntax match sokoTitle /.*/ contained
syntax match sokoComment /\%(;\|^\s*::\|\/\/\).*/ contains=@Spell

for s:tile in ['Floor', 'Player', 'Box', 'Target', 'PlacedBox']
  execute $'highlight default link sokoSbt{s:tile}Tile Soko{s:tile}'
  execute $'highlight default link sokoXsb{s:tile}Tile Soko{s:tile}'
endfor
highlight default link sokoField Identifier
highlight default link sokoTitleField sokoField
highlight default link sokoTitle Title
highlight default link sokoComment Comment

let b:current_syntax = 'soko'
