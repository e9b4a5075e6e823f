//! Why something is not written.

use thiserror::Error;

use crate::syntax::form_error::TooLarge;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum WriteError {
    #[error("this kind of file has no place for it")]
    NoPlace,
    #[error("a file with this extension may be a program, which a new line would break")]
    MayBeProgram,
    #[error(
        "this kind of file has no place for it; put a soko.toml beside it, even an empty one, and \
         it goes to soko.lock"
    )]
    NoPlaceForRecords,
    #[error(
        "this may be a game's file, which a new field would break; put a soko.toml beside it, even \
         an empty one, and records go to soko.lock; or type its first 'Pushes:' yourself"
    )]
    MayBeAGames,
    #[error("the level has an error; mend it first")]
    Malformed,
    #[error("a comment among the rows or the moves would be lost")]
    LosesComment,
    #[error("'Pushes:' holds more than a number")]
    CountIsText,
    #[error("the tiles in soko.toml have no {0}; add one there")]
    LacksTile(&'static str),
    #[error("its board would read differently in the tiles of soko.toml")]
    UnfitTiles,
    #[error("the program has the size of this flat list somewhere else; resize it as text")]
    SizeIsElsewhere,
    #[error("this map has several layers; edit it in Tiled")]
    SeveralLayers,
    #[error("only some of this board's tiles are in quotes; edit it as text")]
    MixedQuotes,
    #[error("nothing of the board would be left; delete its lines instead")]
    ErasesAll,
    #[error("the JSON would no longer be valid")]
    BreaksJson,
    #[error("the result would be too large: {0}")]
    TooLarge(TooLarge),
    #[error("level {0} would read differently; put blank lines round its board")]
    Misread(usize),
    #[error(
        "the board would read differently; keep the player on it, and a wall in its first and last rows"
    )]
    Unrecognisable,
}
