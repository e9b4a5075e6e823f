//! The characters that strings and XML write in another way.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escapes {
    None,
    /// `\"` and `\u0023`.
    Backslash,
    /// `&amp;` and `&#35;`.
    Xml,
}

impl Escapes {
    /// What the text stands for. With a broken escape in it, it stands for itself.
    pub fn undo(self, text: &str) -> Cow<'_, str> {
        let from_json = |text: &str| serde_json::from_str::<String>(&format!("\"{text}\"")).ok();
        let from_single_quotes = || from_json(&text.replace("\\'", "'").replace('"', "\\\""));
        let undone = match self {
            Self::Backslash => from_json(text).or_else(from_single_quotes).map(Cow::from),
            Self::Xml => quick_xml::escape::unescape(text).ok(),
            Self::None => None,
        };
        undone.unwrap_or(text.into())
    }
}

/// The text with a stand-in for each character that XML cannot hold, not even escaped.
pub fn fit_for_xml(text: &str) -> String {
    let is_unfit = |letter| {
        matches!(letter, '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}') && !"\t\n\r".contains(letter)
    };
    text.replace(is_unfit, "\u{fffd}")
}

/// Text for an XML element or attribute. In an attribute, a bare tab or line end would become a space.
pub fn xml_text(text: &str) -> String {
    let escaped = quick_xml::escape::escape(fit_for_xml(text));
    escaped.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;")
}

/// The character that one square's text stands for, which may be an escape.
pub fn letter_of(cell: &str) -> char {
    let mut letters = cell.chars();
    let letter = match (letters.next(), letters.next()) {
        (Some('&'), Some(_)) => Escapes::Xml.undo(cell).chars().next(),
        (Some('\\'), Some(_)) => Escapes::Backslash.undo(cell).chars().next(),
        (letter, _) => letter,
    };
    letter.unwrap_or(char::REPLACEMENT_CHARACTER)
}
