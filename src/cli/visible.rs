//! Keeps a user's text from acting on a terminal.

use std::fmt::{self, Write};

const CONTROL_PICTURES: u32 = 0x2400;

/// A stand-in for a character that would move the cursor, start an escape or reorder the line.
pub fn stand_in(character: char) -> char {
    match character {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(character)).unwrap_or('�'),
        '\x7f' => '␡',
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '�',
        _ => character,
    }
}

/// Displays on one line, with stand-ins.
pub struct Visible<'a>(pub &'a str);

impl fmt::Display for Visible<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| f.write_char(stand_in(character)))
    }
}

/// Displays a path that starts a line, where GitHub Actions would take `::` for a command.
pub struct FileName<'a>(pub &'a str);

impl fmt::Display for FileName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let folder = if self.0.trim_start().starts_with("::") { "./" } else { "" };
        write!(f, "{folder}{}", Visible(self.0))
    }
}
