//! What a file's name and its project say about its text.

use std::path::Path;

use super::legend::Legend;

const XSB_FILES: [&str; 3] = ["sok", "xsb", "txt"];
const OTHER_TEXT_FILES: [&str; 11] =
    ["soko", "sokoban", "lev", "lvl", "level", "levels", "map", "dat", "in", "text", "md"];
const LANGUAGES: &[&str] = &[
    "js", "mjs", "cjs", "jsx", "ts", "tsx", "json", "html", "vue", "py", "rb", "php", "lua", "gd",
    "rs", "go", "c", "h", "cc", "cpp", "hpp", "cs", "java", "kt", "scala", "swift", "dart", "hs",
    "pl", "sh", "asm",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// The legend that is declared for the file, or else that of a board whose tiles leave it open.
    pub file_legend: Legend,
    /// Whether the text round the boards may be code, which a line of notes would break.
    pub may_be_program: bool,
    /// Whether it is known to be code, and so holds no notes but its comments.
    pub is_program: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { file_legend: Legend::SBT, may_be_program: false, is_program: false }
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
            file_legend: if is_xsb { Legend::XSB } else { Legend::SBT },
            may_be_program: names_a_language && !is_xsb && !is_among(&OTHER_TEXT_FILES),
            is_program: is_among(LANGUAGES),
        }
    }
}
