//! The tree of a map, as TMX has it. Tiled's JSON uses the same names, so it is read into the same.

use std::str::FromStr;

use crate::syntax::form_error::{BadMap, parser_error};

/// Groups of layers may be nested this deep.
pub const MOST_DEPTH: usize = 32;

/// The text that a mistake is at, and what it is.
pub type MapError<'a> = (&'a str, BadMap);

/// Every string in it but the name is a slice of the document, and so has a place.
pub struct Element<'a> {
    pub name: &'a str,
    /// Where a mistake in the element as a whole is marked.
    pub start: &'a str,
    pub attributes: Vec<(&'a str, &'a str)>,
    pub content: Option<&'a str>,
    pub children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    pub fn new(name: &'a str, start: &'a str) -> Self {
        Self { name, start, attributes: Vec::new(), content: None, children: Vec::new() }
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(key, _)| *key == name).map(|&(_, value)| value)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.attribute(name).map(|value| !matches!(value, "0" | "false"))
    }

    /// The number in an attribute, or `default` if there is no such attribute.
    pub fn number<T: FromStr>(
        &self,
        name: &'static str,
        default: Option<T>,
    ) -> Result<T, MapError<'a>> {
        let value = self.attribute(name);
        let number = value.map_or(default, |value| value.parse().ok());
        number.ok_or((value.unwrap_or(self.start), BadMap::NeedsNumber(name)))
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }
}

/// The error for text that its parser refuses at this offset.
pub fn broken(text: &str, offset: usize, cause: impl ToString) -> MapError<'_> {
    let (span, cause) = parser_error(text, offset, cause);
    (&text[span], BadMap::Broken(cause))
}
