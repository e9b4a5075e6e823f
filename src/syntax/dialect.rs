//! What a file's name and its project say about its text.

use std::path::Path;

use super::anchors::FileAnchors;
use super::legend::Legend;

const SOK_FILES: &[&str] = &["sok", "xsb"];
const TEXT_FILES: &[&str] = &[
    "txt", "sokoban", "lev", "lvl", "level", "levels", "map", "dat", "in", "text", "md", "csv",
    "tsv",
];
const LANGUAGES_WITH_BLOCK_COMMENTS: &[&str] = &[
    "js", "mjs", "cjs", "jsx", "ts", "tsx", "json", "html", "vue", "php", "rs", "go", "c", "h",
    "cc", "cpp", "hpp", "cs", "java", "kt", "scala", "swift", "dart",
];
const OTHER_LANGUAGES: &[&str] = &["py", "rb", "lua", "gd", "hs", "pl", "sh", "asm"];
const LANGUAGES_WITH_OPEN_OBJECTS: &[&str] =
    &["json", "js", "mjs", "cjs", "jsx", "ts", "tsx", "html", "vue", "py", "rb", "gd"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// The legend that is declared for the file, or else that of a board whose tiles leave it open.
    pub file_legend: Legend,
    pub kind: FileKind,
    /// Only a Tiled map has any.
    pub anchors: FileAnchors,
}

/// Who else may read a file, which limits what can be added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A `.soko` file, or text that is no file.
    Soko,
    /// A file that other Sokoban programs read by the rules of the SOK format.
    Sok,
    /// Plain text, which a game may load.
    Text,
    /// Code, which holds no notes but its comments. Without open objects, `{key: value}` builds a
    /// struct, which takes no further member.
    Program { has_block_comments: bool, has_open_objects: bool },
    /// A map of the Tiled editor.
    Tiled,
    /// A game that `soko.toml` says is in PuzzleScript.
    PuzzleScript,
    /// A file that may be code in a language that is not listed.
    Unknown,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { file_legend: Legend::SBT, kind: FileKind::Soko, anchors: FileAnchors::default() }
    }
}

impl Dialect {
    pub fn of_file(name: &str) -> Self {
        let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy();
        let is_among = |known: &[&str]| known.iter().any(|one| extension.eq_ignore_ascii_case(one));
        // `screen.12` is a level's number.
        let names_a_format = extension.starts_with(char::is_alphabetic);
        let has_block_comments = is_among(LANGUAGES_WITH_BLOCK_COMMENTS);
        let kind = match () {
            () if is_among(&["soko"]) => FileKind::Soko,
            () if is_among(SOK_FILES) => FileKind::Sok,
            () if is_among(&["tmx", "tmj"]) => FileKind::Tiled,
            () if is_among(TEXT_FILES) || !names_a_format => FileKind::Text,
            () if has_block_comments || is_among(OTHER_LANGUAGES) => FileKind::Program {
                has_block_comments,
                has_open_objects: is_among(LANGUAGES_WITH_OPEN_OBJECTS),
            },
            () => FileKind::Unknown,
        };
        let is_xsb = kind == FileKind::Sok || is_among(&["txt"]);
        Self {
            file_legend: if is_xsb { Legend::XSB } else { Legend::SBT },
            kind,
            ..Self::default()
        }
    }

    /// The dialect of a document that has not been saved, which no game can be loading.
    pub fn of_untitled(name: &str) -> Self {
        match Self::of_file(name) {
            named @ Self { kind: FileKind::Text | FileKind::Unknown, .. } => {
                Self { kind: FileKind::Soko, ..named }
            }
            named => named,
        }
    }

    pub fn is_program(self) -> bool {
        matches!(self.kind, FileKind::Program { .. })
    }

    /// Whether the text round the boards may be code.
    pub fn may_be_program(self) -> bool {
        self.is_program() || self.kind == FileKind::Unknown
    }
}
