//! What holds for any text at all. The fuzz target checks the same.

use crate::board::{Board, Square, Symmetry, Tile};
use crate::syntax::{Edit, Form, Level, Notation, Span, convert, decode, scan, shifted, tidy};

/// A level with the text and the start of its section.
pub struct Read<'a> {
    pub level: Level,
    pub text: &'a str,
    pub start: usize,
}

impl Read<'_> {
    /// The document after edits to this level.
    pub fn edited(&self, document: &str, edits: impl IntoIterator<Item = Edit>) -> String {
        let in_document = |edit: Edit| Edit { span: shifted(&edit.span, self.start), ..edit };
        apply(document, &edits.into_iter().map(in_document).collect::<Vec<_>>())
    }

    fn title(&self) -> Option<&str> {
        self.level.title.as_ref().map(|title| title.text.as_str())
    }

    fn solutions(&self) -> Vec<String> {
        let is_blank = |c: char| c.is_whitespace() || "\0\u{1a}\u{feff}".contains(c);
        let words = |span: &Span| self.text[span.clone()].replace(is_blank, "");
        self.level.solutions.iter().map(|stored| words(&stored.span)).collect()
    }

    /// All that the level says, without where it says it.
    fn meaning(&self) -> impl PartialEq + std::fmt::Debug {
        let kinds = |faults: Vec<_>| -> Vec<_> {
            faults
                .iter()
                .map(|fault: &crate::syntax::Fault| std::mem::discriminant(&fault.kind))
                .collect()
        };
        let title = self.title().map(|title| title.split_whitespace().collect::<String>());
        let pushes = self.level.pushes.as_ref().map(|pushes| pushes.count);
        (title, self.level.board.clone().map_err(kinds), pushes, self.solutions())
    }
}

pub fn read(text: &str, tie_break: Notation) -> Vec<Read<'_>> {
    let sections = scan(text, tie_break);
    assert!(
        sections.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start),
        "sections overlap"
    );
    let read = |section: &crate::syntax::Section| {
        let text = &text[section.span.clone()];
        Read { level: Level::read(text, &section.plan), text, start: section.span.start }
    };
    sections.iter().map(read).collect()
}

/// The edits must be in order and apart.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut edited, mut from) = (String::new(), 0);
    for edit in edits {
        edited.extend([&text[from..edit.span.start], &edit.text]);
        from = edit.span.end;
    }
    edited + &text[from..]
}

/// The player's room and every piece, counted from the player. Outer walls and floor leave it alone.
pub fn puzzle(board: &Board) -> Vec<(u16, u16, Tile)> {
    let mut squares = board.floor().connected_to([board.player()]);
    squares.extend(board.boxes().iter().chain(board.targets()).copied());
    let Square { row, column } = board.player();
    squares
        .iter()
        .map(|at| (at.row.wrapping_sub(row), at.column.wrapping_sub(column), board.tile(at)))
        .collect()
}

pub fn hold_for_file(bytes: &[u8]) {
    let decoded = decode(bytes);
    let file = decoded.apply(&tidy(&decoded.text, Notation::Sbt));
    let words = |file: &[u8]| -> Vec<u8> {
        file.iter().copied().filter(|byte| !b" \t\r\n\0".contains(byte)).collect()
    };
    assert_eq!(words(&file), words(bytes), "the formatter changed a byte");
    hold(&decoded.text);
}

pub fn hold(text: &str) {
    let levels = read(text, Notation::Sbt);
    levels.iter().for_each(spans_are_valid);
    tidying_keeps_everything(text, &levels);
    let is_small = |read: &Read| {
        read.level.board.as_ref().map_or(true, |board| board.width().max(board.height()) < 100)
    };
    if levels.iter().all(is_small) {
        converting_keeps_the_puzzles(text, &levels);
        for (index, read) in levels.iter().enumerate().take(3) {
            edits_read_back(text, index, read);
            solutions_read_back(text, index, read);
        }
    }
}

fn spans_are_valid(Read { level, text, .. }: &Read) {
    let places = &level.places;
    let faults = level.board.as_ref().err().map_or(&[][..], Vec::as_slice);
    let spans = [places.board(), places.first_row()]
        .into_iter()
        .chain(level.title.iter().map(|title| title.span.clone()))
        .chain(level.pushes.iter().map(|pushes| pushes.span.clone()))
        .chain(
            level
                .solutions
                .iter()
                .flat_map(|stored| stored.moves(text).take(1000).map(|(span, _)| span)),
        )
        .chain(faults.iter().map(|fault| fault.span.clone()))
        .chain(
            faults
                .iter()
                .take(5)
                .flat_map(|fault| level.mend(text, fault))
                .map(|mend| mend.edit.span),
        );
    spans.for_each(|span| assert!(text.get(span.clone()).is_some(), "{span:?} in {text:?}"));
    for (span, square, tile) in places.tiles(text).take(100) {
        assert_eq!((places.square_at(span.start), places.span_of(square)), (Some(square), span));
        assert!(level.board.iter().all(|board| board.tile(square) == tile));
    }
}

fn tidying_keeps_everything(text: &str, levels: &[Read]) {
    let tidied = apply(text, &tidy(text, Notation::Sbt));
    assert!(tidied.split_whitespace().eq(text.split_whitespace()), "{text:?} lost a word");
    assert_eq!(tidy(&tidied, Notation::Sbt), [], "{text:?} became {tidied:?}, which is not tidy");
    let after = read(&tidied, Notation::Sbt);
    let [before, after] =
        [levels, &after].map(|levels| levels.iter().map(Read::meaning).collect::<Vec<_>>());
    assert_eq!(before, after, "{text:?} became {tidied:?}");
}

fn converting_keeps_the_puzzles(text: &str, levels: &[Read]) {
    for form in [Form::Soko, Form::Xsb, Form::Json] {
        let converted = form.join(&convert(text, Notation::Sbt, form));
        // JSON holds one solution. With escapes in it, it is kept but may not pass for moves.
        let room =
            if form == Form::Json { usize::from(!converted.contains('\\')) } else { usize::MAX };
        let puzzle_of = |read: &Read| {
            let solutions: Vec<_> = read.solutions().into_iter().take(room).collect();
            read.level.board.as_ref().ok().map(|board| (puzzle(board), solutions))
        };
        let before: Vec<_> = levels.iter().map(puzzle_of).filter(Option::is_some).collect();
        let after: Vec<_> = read(&converted, Notation::Xsb).iter().map(puzzle_of).collect();
        assert_eq!(before, after, "{text:?} became {converted:?}");
    }
}

fn edits_read_back(document: &str, index: usize, before: &Read) {
    let Read { level, text, .. } = before;
    let Ok(board) = &level.board else { return };
    let turned = Symmetry::ROTATE_CLOCKWISE.board(board);
    for notation in [Notation::Sbt, Notation::Xsb] {
        let Some(edits) = level.redraw(text, &turned, notation) else { continue };
        let edited = before.edited(document, edits);
        let mut after = read(&edited, Notation::Sbt);
        // A line nearby may now pass for a row or a size line, which is reported.
        if after.iter().all(|after| after.level.board.is_ok()) {
            let after = after.remove(index).level.board;
            assert_eq!(
                after.as_ref().map(puzzle),
                Ok(puzzle(&turned)),
                "{document:?} became {edited:?}"
            );
        }
    }
    if let Some(edit) = level.record_pushes(text, 41) {
        let edited = before.edited(document, [edit]);
        let after = read(&edited, Notation::Sbt).remove(index).level;
        assert_eq!(
            after.pushes.and_then(|pushes| pushes.count),
            Some(41),
            "{document:?} became {edited:?}"
        );
    }
}

/// A solution is added after the others or takes the place of one, and no other is touched.
fn solutions_read_back(document: &str, index: usize, before: &Read) {
    const MOVES: &str = "ldRRu";
    let Read { level, text, .. } = before;
    if level.board.is_err() {
        return;
    }
    for place in (0..=level.solutions.len()).rev().take(3) {
        let Some(edit) = level.record_solution(text, MOVES, level.solutions.get(place)) else {
            continue;
        };
        let mut expected = before.solutions();
        expected.resize(expected.len().max(place + 1), String::new());
        expected[place] = MOVES.to_owned();
        let edited = before.edited(document, [edit]);
        let after = read(&edited, Notation::Sbt).remove(index).solutions();
        assert_eq!(after, expected, "{document:?} became {edited:?}");
    }
}
