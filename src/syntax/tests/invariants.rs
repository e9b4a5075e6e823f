//! What holds for any text at all. The fuzz target checks the same.
//!
//! A writer may refuse, but what it does write is compared here, apart from its own check.

use crate::board::{Board, Square, Symmetry, Tile};
use crate::syntax::{
    Dialect, Edit, FileKind, Form, Legend, Omission, Pack, ParsedLevel, Referee, Role, Spoilers,
    Storing, WriteError, Writer, convert, decode, moves, tidy, xsb,
};

/// With letters and a blank floor, with digits, and with wide characters.
pub fn declared_dialects() -> [Dialect; 3] {
    [
        ["X", " _", "P", "*", "o", "&", "%"],
        ["1", "09", "4", "2", "3", "5", "6"],
        ["🧱", "·", "🙂", "📦", "x", "é", "@"],
    ]
    .map(|spellings| Dialect { file_legend: legend_of(spellings), ..Dialect::default() })
}

/// A list of words in a program, a Tiled map and a PuzzleScript game.
pub fn game_dialects() -> [Dialect; 3] {
    let words = ["71|WALL", "0|-1||_", "53|'P", "12|$.", "40|é", "11", "54"];
    let list = |tile: &str| tile.split('|').map(String::from).collect();
    let file_legend = Legend::declared(&words.map(list));
    let letters = legend_of(["#", ".", "P", "*", "O", "@", ";"]);
    [
        Dialect { file_legend, ..Dialect::of_file("a.js") },
        Dialect { file_legend, ..Dialect::of_file("a.tmx") },
        Dialect { file_legend: letters, kind: FileKind::PuzzleScript, ..Dialect::default() },
    ]
}

/// Each character is a spelling of its tile.
pub fn legend_of(letters: [&str; 7]) -> Legend {
    Legend::declared(&letters.map(|letters| letters.chars().map(String::from).collect()))
}

pub fn pack(text: &str) -> Pack {
    pack_in(Dialect::default(), text)
}

pub fn pack_in(dialect: Dialect, text: &str) -> Pack {
    let pack = Pack::new(text.to_owned(), dialect);
    let are_apart = pack.sections().windows(2).all(|pair| pair[0].span.end <= pair[1].span.start);
    assert!(are_apart, "sections overlap in {text:?}");
    pack
}

pub fn edited(pack: &Pack, edits: &[Edit]) -> String {
    Edit::apply(pack.text(), edits).expect("the edits are in order and apart")
}

/// The whole pack in a form, and the levels that were refused.
pub fn converted(
    pack: &Pack,
    form: Form,
) -> (Result<String, WriteError>, Vec<(usize, WriteError)>) {
    let is_valid = |&index: &usize| pack.level(index).0.board.is_ok();
    let levels: Vec<_> =
        (0..pack.sections().len()).filter(is_valid).map(|index| (pack, index)).collect();
    let converted = convert(form, Spoilers::Kept, &levels);
    let error = |&(place, omission): &(usize, Omission)| match omission {
        Omission::Level(error) => Some((levels[place].1, error)),
        Omission::ControlCharacter => None,
    };
    let refused =
        converted.iter().flat_map(|converted| &converted.omissions).filter_map(error).collect();
    (converted.map(|converted| converted.text), refused)
}

/// The player's room and every piece, counted from the player. Outer walls and floor leave it alone.
pub fn puzzle(board: &Board) -> Vec<(u16, u16, Tile)> {
    let mut squares = board.room();
    squares.extend(board.boxes().iter().chain(board.targets()).copied());
    let Square { row, column } = board.player();
    squares
        .iter()
        .map(|at| (at.row.wrapping_sub(row), at.column.wrapping_sub(column), board.tile(at)))
        .collect()
}

/// What a level says.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub title: Option<String>,
    pub puzzle: Option<Vec<(u16, u16, Tile)>>,
    pub pushes: Option<usize>,
    /// The start of each solution and saved game, as turns from the left. A slip is 4.
    pub games: Vec<Vec<usize>>,
}

impl Reading {
    /// What it would say once it is turned.
    fn new(level: &ParsedLevel, text: &str, symmetry: Symmetry) -> Self {
        let notes = level.notes(Role::Solution).chain(level.notes(Role::SavedGame));
        let games = notes.map(|note| {
            let is_proved =
                level.board.as_ref().is_ok_and(|board| Referee::new(board).proves(note, text));
            let symmetry = if is_proved { symmetry } else { identity() };
            let directions = moves::directions(text, note.value.clone()).take(100);
            directions
                .map(|(_, step)| step.map_or(4, |step| symmetry.direction(step) as usize))
                .collect()
        });
        let mut games: Vec<_> = games.collect();
        games.sort();
        Self {
            title: level.title.as_ref().map(|title| title.text.clone()),
            puzzle: level.board.as_ref().ok().map(|board| puzzle(&symmetry.board(board))),
            pushes: level.pushes.as_ref().and_then(|pushes| pushes.count),
            games,
        }
    }

    /// A title has no line breaks in plain text, and a conversion may give a number for one.
    fn loosely(self) -> Self {
        let letters =
            |title: String| title.chars().filter(|c| c.is_alphabetic()).collect::<String>();
        Self { title: self.title.map(letters).filter(|letters| !letters.is_empty()), ..self }
    }
}

fn identity() -> Symmetry {
    Symmetry::all().next().unwrap()
}

pub fn readings(pack: &Pack) -> Vec<Reading> {
    let levels = (0..pack.sections().len()).map(|index| pack.level(index));
    levels.map(|(level, text)| Reading::new(&level, text, identity())).collect()
}

pub fn hold_for_file(bytes: &[u8]) {
    let decoded = decode(bytes);
    let file = decoded.apply(&tidy(&pack(&decoded.text)).unwrap_or_default());
    let words = |file: &[u8]| -> Vec<u8> {
        file.iter().copied().filter(|byte| !b" \t\r\n\0".contains(byte)).collect()
    };
    match file {
        Some(file) => assert_eq!(words(&file), words(bytes), "the formatter changed a byte"),
        None => assert!(decoded.text.contains('\u{fffd}'), "a valid file cannot be tidied"),
    }
    hold(&decoded.text);
    for dialect in declared_dialects().into_iter().chain(game_dialects()) {
        hold_in(dialect, &decoded.text);
    }
}

/// Gives the number of times that the formatter or a conversion refused.
pub fn hold(text: &str) -> usize {
    hold_in(Dialect::default(), text)
}

pub fn hold_in(dialect: Dialect, text: &str) -> usize {
    let pack = pack_in(dialect, text);
    let levels: Vec<_> = (0..pack.sections().len()).map(|index| pack.level(index)).collect();
    levels.iter().for_each(|(level, text)| spans_are_valid(level, text));
    let mut refusals = usize::from(!tidying_keeps_everything(&pack));
    // Run-length code makes large boards of short texts, which would only be slow here.
    if levels.iter().all(|(level, text)| level.grid.tiles(text).count() < 10_000)
        && levels.iter().flat_map(|(level, _)| &level.board).all(|board| board.area() < 10_000)
    {
        refusals += converting_keeps_everything(&pack);
        (0..levels.len().min(3)).for_each(|index| edits_read_back(&pack, index));
    }
    refusals
}

fn spans_are_valid(level: &ParsedLevel, text: &str) {
    let grid = &level.grid;
    let errors = level.board.as_ref().err().map_or(&[][..], Vec::as_slice);
    let steps = level
        .notes(Role::Solution)
        .flat_map(|note| moves::directions(text, note.value.clone()).take(1000));
    let spans = [grid.board(), grid.first_row()]
        .into_iter()
        .chain(level.title.iter().map(|title| title.span.clone()))
        .chain(level.pushes.iter().map(|pushes| pushes.span.clone()))
        .chain(steps.map(|(span, _)| span))
        .chain(errors.iter().map(|error| error.span.clone()));
    spans.for_each(|span| assert!(text.get(span.clone()).is_some(), "{span:?} in {text:?}"));
    for (span, square, tile) in grid.tiles(text).take(100) {
        assert_eq!((grid.square_at(span.start), grid.span_of(square)), (Some(square), span));
        assert!(level.board.iter().all(|board| board.tile(square) == tile));
    }
    for board in level.board.iter().filter(|board| board.area() < 10_000) {
        let (again, _) = pack(&xsb(board)).level(0);
        assert_eq!(again.board.as_ref().map(puzzle), Ok(puzzle(board)), "{text:?}");
    }
}

fn tidying_keeps_everything(before: &Pack) -> bool {
    let Ok(edits) = tidy(before) else { return false };
    let after = pack_in(before.dialect(), &edited(before, &edits));
    let text = before.text();
    let tidied = after.text();
    assert!(tidied.split_whitespace().eq(text.split_whitespace()), "{text:?} lost a word");
    assert_eq!(
        tidy(&after).unwrap_or_default(),
        [],
        "{text:?} became {tidied:?}, which is not tidy"
    );
    assert_eq!(readings(before), readings(&after), "{text:?} became {tidied:?}");
    true
}

fn converting_keeps_everything(before: &Pack) -> usize {
    let mut refusals = 0;
    for form in [Form::Soko, Form::Xsb, Form::Json, Form::Slc] {
        let (converted, refused) = converted(before, form);
        refusals += refused.len();
        let Ok(converted) = converted else { return refusals + 1 };
        let is_written = |(index, level): &(usize, Reading)| {
            level.puzzle.is_some() && refused.iter().all(|(other, _)| other != index)
        };
        let written = readings(before).into_iter().enumerate().filter(is_written);
        let expected: Vec<_> = written.map(|(_, level)| level.loosely()).collect();
        let found: Vec<_> = readings(&pack(&converted)).into_iter().map(Reading::loosely).collect();
        assert_eq!(found, expected, "{:?} became {converted:?}", before.text());
        assert!(
            form != Form::Json || serde_json::from_str::<serde_json::Value>(&converted).is_ok()
        );
    }
    refusals
}

fn edits_read_back(before: &Pack, index: usize) {
    let (level, text) = before.level(index);
    let writer = Writer::new(before, index, &level);
    let all = readings(before);
    let original = all[index].clone();
    // Gives what the level says after the edits, which must leave the others alone.
    let after = |edits: &[Edit]| {
        let edited = edited(before, edits);
        let mut found = readings(&pack_in(before.dialect(), &edited));
        let mut others = all.clone();
        assert_eq!(found.len(), others.len(), "{:?} became {edited:?}", before.text());
        let changed = found.remove(index);
        let _ = others.remove(index);
        assert_eq!(found, others, "{:?} became {edited:?}", before.text());
        changed
    };
    for error in level.board.as_ref().err().into_iter().flatten().take(3) {
        for mend in writer.mends(error) {
            assert_eq!(
                after(&mend.edits).games,
                original.games,
                "{} in {:?}",
                mend.title,
                before.text()
            );
        }
    }
    if level.board.is_err() {
        return;
    }
    let turn = Symmetry::ROTATE_CLOCKWISE;
    let mut games = original.games.clone();
    games.push(vec![0, 3, 2]);
    games.sort();
    for (written, expected) in [
        (writer.turn(turn), Reading::new(&level, text, turn)),
        (writer.respell(Legend::SBT), original.clone()),
        (writer.respell(Legend::XSB), original.clone()),
        (writer.record_pushes(41), Reading { pushes: Some(41), ..original.clone() }),
        (writer.record_solution("ldR", Storing::Played), Reading { games, ..original.clone() }),
    ] {
        if let Some(edits) = written.ok().filter(|edits| !edits.is_empty()) {
            assert_eq!(
                after(&edits).loosely(),
                expected.loosely(),
                "{edits:?} in {:?}",
                before.text()
            );
        }
    }
}
