//! The part of a document that is one level.

use super::anchors::FileAnchors;
use super::escapes::Escapes;
use super::form_error::FormError;
use super::legend::Legend;
use super::span::Span;

/// One level of a document, valid or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// Where in the document the board is, with its title, fields, notes and solutions.
    pub span: Span,
    pub plan: Plan,
}

/// What reading a section needs to know of the document round it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    /// The board, with its brackets, tags or size line.
    pub(super) body: Span,
    pub(super) container: Container,
    pub(super) note_place: NotePlace,
    pub(super) legend: Legend,
    pub(super) errors: Vec<FormError>,
    /// Whether the level's `Title:` could as well be a neighbour's.
    pub(super) has_unclear_title: bool,
    /// Whether the lone `Key: value` above the board is its title.
    pub(super) has_keyed_title: bool,
    /// Whether the lines round the board may be code.
    pub(super) may_be_in_program: bool,
    /// Whether a quote or a bracket touches the first row or the last.
    pub(super) is_in_quotes: bool,
}

impl Plan {
    /// Whether the level is lines of text among others, rather than part of a larger container.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.container, Container::Plain | Container::Coded | Container::Spaced)
            && self.note_place == NotePlace::Lines
            && !self.is_in_quotes
    }

    /// Whether the level's fields are the members of an object.
    pub(super) fn has_members(&self) -> bool {
        matches!(self.note_place, NotePlace::OwnObject | NotePlace::Code)
    }
}

/// How the rows of a board are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    /// A row on each line.
    Plain,
    /// A row on each line, under a size line.
    Uva,
    /// A row on each line, with blanks or commas between its tiles.
    Spaced,
    /// Run-length code.
    Coded,
    List(List),
    /// `<L>` elements.
    Slc,
    /// The ids in the layers of a map.
    Tiled {
        has_one_layer: bool,
        anchors: FileAnchors,
    },
    /// A row on each line, among comments in brackets.
    PuzzleScript,
    /// The rows are broken or too large, and the plan says why.
    Refused,
}

impl Container {
    /// Whether the board is, or may have been, a list or a string.
    pub fn is_literal(self) -> bool {
        matches!(self, Self::List(_) | Self::Refused)
    }
}

/// The shapes of a board in JSON or in a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    /// `["#S", "BT"]`
    OfRows,
    /// `[["#", "S"], ["B", "T"]]`
    OfTiles,
    /// `[[1, 4], [2, 3]]` or `[[WALL, BOX]]`, in a game's own tiles.
    OfBareTiles,
    /// `"#S\nBT"`
    InString,
}

impl List {
    /// Whether each row is a list of its own.
    pub fn is_nested(self) -> bool {
        matches!(self, Self::OfTiles | Self::OfBareTiles)
    }
}

/// Where a level's notes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NotePlace {
    /// The notes are on the lines round the board.
    Lines,
    /// The notes are the other members of the board's own object.
    OwnObject,
    /// The only notes are the board's key or a comment, since the text round it is code or other
    /// boards.
    Code,
    /// The notes are in the `<Level>` or the `<map>` element.
    Element,
    /// The only notes are the comments of PuzzleScript that touch the board.
    Comments,
}

impl NotePlace {
    pub fn escapes(self) -> Escapes {
        match self {
            Self::Lines | Self::Comments => Escapes::None,
            Self::OwnObject | Self::Code => Escapes::Backslash,
            Self::Element => Escapes::Xml,
        }
    }
}

impl Section {
    /// Until [`Self::count_from_own_start`], the spans of its plan are the document's.
    pub(super) fn new(body: Span, container: Container, legend: Legend) -> Self {
        let plan = Plan {
            body,
            container,
            note_place: NotePlace::Lines,
            legend,
            errors: Vec::new(),
            has_unclear_title: false,
            has_keyed_title: false,
            may_be_in_program: false,
            is_in_quotes: false,
        };
        Self { span: plan.body.clone(), plan }
    }

    /// A section whose rows cannot be read.
    pub(super) fn refused(body: Span, legend: Legend, error: FormError) -> Self {
        let mut section = Self::new(body, Container::Refused, legend);
        section.add_error(error);
        section
    }

    pub(super) fn add_error(&mut self, error: FormError) {
        self.span = self.span.start.min(error.span.start)..self.span.end.max(error.span.end);
        self.plan.errors.reserve_exact(1);
        self.plan.errors.push(error);
    }

    /// Makes the plan count from the section's start, so that it stays when the level moves.
    pub(super) fn count_from_own_start(&mut self) {
        let errors = self.plan.errors.iter_mut().map(|error| &mut error.span);
        for span in errors.chain([&mut self.plan.body]) {
            *span = span.start - self.span.start..span.end - self.span.start;
        }
    }
}

/// The text before the section with this index, or after the last.
pub fn gap_before(text: &str, sections: &[Section], index: usize) -> Span {
    let start = index.checked_sub(1).map_or(0, |previous| sections[previous].span.end);
    start..sections.get(index).map_or(text.len(), |next| next.span.start)
}
