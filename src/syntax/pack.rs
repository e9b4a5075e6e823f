//! A document, cut into a section for each level.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::dialect::Dialect;
use super::encoding::{DecodingDoubts, decode};
use super::form_error::{FormError, MAX_DOCUMENT_BYTES, TooLarge};
use super::game_format::GameFormat;
use super::level::ParsedLevel;
use super::note::{Note, Role, mentions};
use super::section::{NotePlace, Plan, Section};
use super::{plain, slc};
use crate::board::Board;

pub struct Pack {
    text: String,
    dialect: Dialect,
    sections: Vec<Section>,
    place_of_first_record: OnceLock<Option<NotePlace>>,
}

impl Pack {
    pub fn new(text: String, dialect: Dialect) -> Self {
        let mut sections = if text.len() > MAX_DOCUMENT_BYTES {
            let start = 0..text.ceil_char_boundary(1);
            let error = FormError::too_large(start.clone(), TooLarge::Document);
            vec![Section::refused(start, dialect.file_legend, error)]
        } else if slc::is_slc(&text) {
            slc::sections(&text)
        } else {
            sections(&text, dialect)
        };
        sections.iter_mut().for_each(Section::count_from_own_start);
        Self { text, dialect, sections, place_of_first_record: OnceLock::new() }
    }

    /// Reads a file in any encoding. UTF-8 is not copied.
    pub fn from_bytes(mut bytes: Vec<u8>, dialect: Dialect) -> (Self, DecodingDoubts) {
        let decoded = decode(&bytes);
        let doubts = decoded.doubts;
        let text = match decoded.text {
            Cow::Owned(text) => text,
            Cow::Borrowed(text) => {
                bytes.drain(..bytes.len() - text.len());
                String::from_utf8(bytes).expect("only a byte order mark was left out")
            }
        };
        (Self::new(text, dialect), doubts)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The sections are in text order, and do not overlap.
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

    /// Where the first level that has a `Pushes:` or a solution keeps it.
    pub(super) fn place_of_first_record(&self) -> Option<NotePlace> {
        let has_record = |&index: &usize| {
            let (text, plan) = self.source(index);
            // Among the lines of a program, `solution: "RR"` is code.
            let may_be_code = plan.may_be_in_program && plan.note_place == NotePlace::Lines;
            let is_record = |note: &Note| {
                matches!(note.role, Role::Pushes | Role::Solution)
                    && (!may_be_code || note.key(text).starts_with(char::is_uppercase))
            };
            (mentions(text, "pushes") || mentions(text, "solution"))
                && self.level(index).0.notes.iter().any(is_record)
        };
        *self.place_of_first_record.get_or_init(|| {
            (0..self.sections.len())
                .find(has_record)
                .map(|index| self.sections[index].plan.note_place)
        })
    }
}

fn sections(text: &str, dialect: Dialect) -> Vec<Section> {
    let board_of = |section: &Section| board_alone(text, section);
    let format = GameFormat::of(text, dialect);
    if let Some(format) = format.filter(|_| dialect.file_legend.is_declared()) {
        return format.sections(text, dialect);
    }
    let sections = plain::sections(text, dialect, board_of);
    // What passes for boards in a game without declared tiles is sprites and the like.
    let is_noise = format.is_some() && sections.iter().all(|section| board_of(section).is_none());
    if is_noise { Vec::new() } else { sections }
}

/// The board of a section that is still being cut out.
fn board_alone(text: &str, section: &Section) -> Option<Board> {
    let mut section = section.clone();
    section.count_from_own_start();
    ParsedLevel::read(&text[section.span], &section.plan).board.ok()
}
