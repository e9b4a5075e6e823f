//! What a file's name says about its text.

use std::path::Path;

use super::legend::Legend;

const XSB_FILES: [&str; 3] = ["sok", "xsb", "txt"];
const OTHER_TEXT_FILES: [&str; 11] =
    ["soko", "sokoban", "lev", "lvl", "level", "levels", "map", "dat", "in", "text", "md"];

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// The legend of a board whose tiles leave it open.
    pub tie_break: Legend,
    /// Whether the text round the boards may be code, which a line of notes would break.
    pub is_program: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { tie_break: Legend::SBT, is_program: false }
    }
}

impl Dialect {
    pub fn of_file(name: &str) -> Self {
        let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy();
        let is_among = |known: &[&str]| known.iter().any(|one| extension.eq_ignore_ascii_case(one));
        let is_xsb = is_among(&XSB_FILES);
        // `screen.12` is a level's number.
        let names_a_language = extension.starts_with(char::is_alphabetic);
        Self {
            tie_break: if is_xsb { Legend::XSB } else { Legend::SBT },
            is_program: names_a_language && !is_xsb && !is_among(&OTHER_TEXT_FILES),
        }
    }
}
