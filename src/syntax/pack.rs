//! A document, cut into a section for each level.

use super::dialect::Dialect;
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
            vec![Section::refused(start, dialect.tie_break, fault)]
        } else if slc::is_slc(&text) {
            slc::sections(&text)
        } else {
            plain::sections(&text, dialect)
        };
        sections.iter_mut().for_each(Section::settle);
        Self { text, dialect, sections }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// In text order, and apart.
    pub fn sections(&self) -> &[Section] {
        &self.sections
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
