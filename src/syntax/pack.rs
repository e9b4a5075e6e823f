//! A document, cut into a section for each level.

use std::borrow::Cow;

use super::dialect::Dialect;
use super::encoding::decode;
use super::fault::{Fault, MAX_DOCUMENT_BYTES, TooLarge};
use super::level::ParsedLevel;
use super::section::{Plan, Section};
use super::{plain, slc};

pub struct Pack {
    text: String,
    dialect: Dialect,
    sections: Vec<Section>,
}

impl Pack {
    pub fn new(text: String, dialect: Dialect) -> Self {
        let mut sections = if text.len() > MAX_DOCUMENT_BYTES {
            let start = 0..text.ceil_char_boundary(1);
            let fault = Fault::too_large(start.clone(), TooLarge::Document);
            vec![Section::refused(start, dialect.file_legend, fault)]
        } else if slc::is_slc(&text) {
            slc::sections(&text)
        } else {
            plain::sections(&text, dialect)
        };
        sections.iter_mut().for_each(Section::settle);
        Self { text, dialect, sections }
    }

    /// Reads a file in any encoding. UTF-8 is not copied.
    pub fn from_bytes(mut bytes: Vec<u8>, dialect: Dialect) -> Self {
        let text = match decode(&bytes).text {
            Cow::Owned(text) => text,
            Cow::Borrowed(text) => {
                bytes.drain(..bytes.len() - text.len());
                String::from_utf8(bytes).expect("only a byte order mark was left out")
            }
        };
        Self::new(text, dialect)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// In text order, and apart.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// Where a level's section starts, which its own spans count from.
    pub fn start_of(&self, index: usize) -> usize {
        self.sections[index].span.start
    }

    /// A section's text and plan, which are all that reading it depends on.
    pub fn source(&self, index: usize) -> (&str, &Plan) {
        let Section { span, plan } = &self.sections[index];
        (&self.text[span.clone()], plan)
    }

    /// A level, and the text that its spans are in.
    pub fn level(&self, index: usize) -> (ParsedLevel, &str) {
        let (text, plan) = self.source(index);
        (ParsedLevel::read(text, plan), text)
    }
}
