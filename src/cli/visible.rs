//! Keeps a user's text from acting on a terminal.

use std::fmt;

const CONTROL_PICTURES: u32 = 0x2400;

/// Adds a character, or its stand-in.
pub fn show(shown: &mut String, character: char) {
    shown.push(stand_in(shown, character).unwrap_or(character));
}

/// The stand-in for a character that would move the cursor, start an escape or reorder the line.
fn stand_in(before: &str, character: char) -> Option<char> {
    Some(match character {
        // GitHub Actions obeys `##[command]` anywhere in a line.
        '[' if before.ends_with("##") => '［',
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(character)).unwrap_or('�'),
        '\x7f' => '␡',
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '�',
        _ => return None,
    })
}

/// Escapes each character that has a stand-in, in the JSON from `start` on. That keeps its value.
pub fn escape_json(out: &mut Vec<u8>, start: usize) {
    // Most records have none, which this sees quickly.
    if !out[start..].iter().fold(false, |any, &byte| any | (byte == b'[') | (byte >= 0x7f)) {
        return;
    }
    let json = String::from_utf8(out.split_off(start)).expect("JSON is text");
    for (at, character) in json.char_indices() {
        match stand_in(&json[..at], character) {
            Some(_) => out.extend(format!("\\u{:04x}", u32::from(character)).bytes()),
            None => out.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}

/// Displays a text on one line, with stand-ins.
pub struct Visible<'a>(pub &'a str);

impl fmt::Display for Visible<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = String::with_capacity(self.0.len());
        self.0.chars().for_each(|character| show(&mut shown, character));
        f.write_str(&shown)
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
