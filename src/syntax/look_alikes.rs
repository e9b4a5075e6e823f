//! The characters that are typed or pasted in the place of a tile.

/// The character that a look-alike resembles. Any other stays as it is.
pub fn resembled(found: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match found {
        's' | 'ｓ' => 'S',
        't' | 'ｔ' | 'Т' | 'Τ' => 'T',
        'В' | 'Β' => 'B',
        '。' | '｡' | '·' | '・' | '…' => '.',
        '♯' => '#',
        '￥' => '$',
        '\u{a0}' | '\u{3000}' => ' ',
        '！'..='～' => char::from((found as u32 - FULL_WIDTH_OFFSET) as u8),
        _ => found,
    }
}
