//! Errors of form: what keeps some text from being a board.

use thiserror::Error;

use super::span::Span;
use crate::board::{MAX_SIDE, Tile};

/// The size of the longest document that is read.
pub const MAX_DOCUMENT_BYTES: usize = 64 << 20;

/// The most squares that run-length code and padding may stand for in one document.
pub const MAX_UNWRITTEN_SQUARES: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FormError {
    pub span: Span,
    pub kind: FormErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FormErrorKind {
    /// `meant` is set for a look-alike, a missed Shift or the other notation's letter.
    UnknownTile {
        found: char,
        meant: Option<Tile>,
    },
    /// A name or a number that the declared tiles lack.
    UnknownWord(Box<str>),
    /// Every row has a space, a tab or a comma between its tiles. The span is the first one.
    SpacedTiles {
        separator: char,
    },
    Unsupported(Unsupported),
    RaggedRow {
        width: usize,
        expected: usize,
    },
    StrayRow,
    BadContainer(BadContainer),
    MissingPlayer,
    MissingBox,
    MissingTarget,
    ExtraPlayer {
        first: Span,
    },
    CountMismatch {
        boxes: usize,
        targets: usize,
    },
    TooLarge(TooLarge),
}

impl FormError {
    pub(super) fn new(span: Span, kind: FormErrorKind) -> Self {
        Self { span, kind }
    }

    pub(super) fn bad_container(span: Span, cause: BadContainer) -> Self {
        Self::new(span, FormErrorKind::BadContainer(cause))
    }

    pub(super) fn too_large(span: Span, limit: TooLarge) -> Self {
        Self::new(span, FormErrorKind::TooLarge(limit))
    }
}

/// The character at which a parser has refused a text, and its words, cut to fit a message.
pub(super) fn parser_error(text: &str, offset: usize, cause: impl ToString) -> (Span, Box<str>) {
    let start = text.floor_char_boundary(offset.min(text.len().saturating_sub(1)));
    (start..text.ceil_char_boundary(start + 1), cause.to_string().chars().take(200).collect())
}

#[derive(Clone, Debug, Error, PartialEq, Eq, Hash)]
pub enum Unsupported {
    #[error("this looks like a hexagonal level (Hexoban); only square grids are supported")]
    Hexagonal,
    #[error(
        "this looks like another program's tile set ({0}); declare its tiles in soko.toml, or \
         write the level with '#' '.' 'S' 'B' 'T', or in XSB with '#', space, '@' '$' '.'"
    )]
    TileSet(Box<str>),
    #[error("these rows have numbers before them; remove the numbers")]
    NumberedRows,
    #[error("every row of this board has '{0}' before it; remove that")]
    PrefixedRows(Box<str>),
    #[error("these words are stuck to a row; put them on a line of their own, or after a ';'")]
    WordsInRow,
}

#[derive(Clone, Debug, Error, PartialEq, Eq, Hash)]
pub enum BadContainer {
    #[error("this list is broken: {0} belongs here")]
    ListExpects(&'static str),
    #[error("this list is never closed; add its closing bracket")]
    UnclosedList,
    #[error("this row is outside the list of rows; put one pair of brackets round all of them")]
    RowOutsideList,
    #[error("each string in a list of tiles holds one tile; split or fill this one")]
    NotOneTile,
    #[error(
        "this is more than one character; in soko.toml such tiles go in a list, as in [\"12\"]"
    )]
    NotOneCharacter,
    #[error("these rows are not in one string; put a quote at each end and none between")]
    LostQuote,
    #[error("this XML is broken: {0}")]
    Xml(Box<str>),
    #[error(
        "the size line says {} by {} (rows, then columns), but the board is {} by {}; \
         correct one of them", .stated.0, .stated.1, .found.0, .found.1
    )]
    WrongSize { stated: (u32, u32), found: (u32, u32) },
    #[error("in UVa input a line with the numbers of rows and columns goes before each board")]
    MissingSize,
    #[error("no board follows this size line; add its rows or remove the line")]
    MissingRows,
    #[error("this run-length code is broken: {0}")]
    RunLength(BadCode),
    #[error(transparent)]
    Map(BadMap),
}

/// What keeps a map of the Tiled editor from being read.
#[derive(Clone, Debug, Error, PartialEq, Eq, Hash)]
pub enum BadMap {
    #[error("this map is broken: {0}")]
    Broken(Box<str>),
    #[error("this map is broken: '{0}' needs a number")]
    NeedsNumber(&'static str),
    #[error("the groups of this map are nested too deeply; flatten some")]
    TooDeep,
    #[error(
        "this layer is stored as {0}; in Tiled's map properties, set 'Tile Layer Format' to CSV"
    )]
    Encoding(Box<str>),
    #[error("this map is infinite; in Tiled's map properties, turn 'Infinite' off")]
    Infinite,
    #[error("this map is {0}; only square grids are supported")]
    Orientation(Box<str>),
    #[error("objects on an isometric map are not read; put the pieces on a tile layer")]
    IsometricObject,
    #[error("this object takes its tile from a template, which is not read; in Tiled, detach it")]
    Template,
    #[error("this object lies outside the map; move it or hide it")]
    ObjectOutside,
    #[error("this layer is offset by a square or more; move its contents instead")]
    Offset,
    #[error("this map has no visible tile layer")]
    NoTileLayer,
    #[error("this layer has {found} ids, but the map is {width} wide and {height} high")]
    WrongCount { found: usize, width: usize, height: usize },
    #[error("this puts the player and a box on one square; move one of them")]
    PlayerOnBox,
}

/// What is wrong with the run-length code of a board or a solution.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
pub enum BadCode {
    #[error("nothing follows this count; add what it repeats")]
    LoneCount,
    #[error("a count starts with a digit from 1 to 9")]
    ZeroCount,
    #[error("this bracket has no partner; add one or remove it")]
    LoneBracket,
    #[error("these brackets are empty; fill or remove them")]
    EmptyGroup,
    #[error("its brackets are nested too deeply; write some of them out")]
    TooDeep,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Hash)]
pub enum TooLarge {
    #[error("this board has more than {MAX_SIDE} squares on a side; make it smaller")]
    Side,
    #[error("the brackets of this run-length code are nested too deeply; write some of them out")]
    Nesting,
    #[error("this file is larger than {} MiB; split it", MAX_DOCUMENT_BYTES >> 20)]
    Document,
    #[error(
        "the run-length code and short rows in this file stand for more than {} Mi squares; \
         split the file", MAX_UNWRITTEN_SQUARES >> 20
    )]
    Expansion,
}
