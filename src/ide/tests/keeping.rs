//! Nothing that a designer wrote is lost.
//!
//! The packs are generated with a label on every line, and the results are compared with those as
//! text. So a line that the reader takes for something else cannot excuse its own loss.

use super::*;
use crate::ide::drawing::{Brush, add_level, paint, patch};
use crate::syntax::{Form, Spoilers, convert};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Label {
    /// Rows, and sizes that are structure.
    Board,
    Count,
    /// Moves that the board proves.
    Game,
    /// All else.
    Words,
}

struct Generated {
    name: &'static str,
    lines: Vec<(Label, String)>,
    /// What a conversion must carry.
    values: Vec<String>,
}

/// Fields and lines that look like sizes, counts or moves. `{w}` and `{h}` stand for the board's size.
const FIELDS: [(&str, &str); 14] = [
    ("Time", "1 h {h} min"),
    ("Source", "http://example.org/{w}x{h}/a"),
    ("Id", "w{w}-h{h}"),
    ("Picture", "{w}x{h}"),
    ("Tile width", "{w}"),
    ("Size", "about {w} by {h}"),
    ("Hint", "keep to rows {h}"),
    ("Moves", "{moves}"),
    ("Pushes", "{pushes} (by Ann, 1998)"),
    ("Solution", "see 12"),
    ("Solution", "rrrrrrrrrrrrU"),
    ("Solver", "Rudd"),
    ("Answer", "{solution}"),
    ("Author", "Zoë"),
];
const LINES: [&str; 9] = [
    "Rudd",
    "Lulu",
    "dull",
    "Solution by\nWes",
    "Saved by\nEwen Dull",
    "; Solution: {solution}",
    "; width={w} height={h}",
    "{w}x{h}, in {moves} moves",
    "Comment:\n{w} {h}\nComment-End:",
];
const TITLES: [&str; 4] = ["{w}x{h} relay", "Lulu", "{h} rows", "Rull"];

/// A small level, and its solution with a needless walk at the end.
struct Level {
    board: Board,
    solution: String,
    pushes: usize,
}

impl Level {
    fn new(rng: &mut Rng) -> Self {
        loop {
            let width = rng.usize(3..6);
            let height = rng.usize(2..4);
            let boxes = rng.usize(1..3);
            let board = pulled(rng, width, height, 0.1, boxes);
            let puzzle = Puzzles::default().get(&board);
            solve(&puzzle);
            let progress = puzzle.progress();
            let Some(pushes) = progress.solution().filter(|pushes| pushes.len() > 1) else {
                continue;
            };
            let back = ['r', 'd', 'l', 'u'][pushes[pushes.len() - 1].direction as usize];
            return Self {
                solution: format!("{}{back}", board.moves(pushes)),
                pushes: pushes.len(),
                board,
            };
        }
    }

    /// In XSB, inside a wall.
    fn rows(&self) -> Vec<String> {
        let tile = |row: usize, column: usize| {
            self.board.tile(Square::new(row.wrapping_sub(1), column.wrapping_sub(1)))
        };
        let row = |row| {
            (0..self.board.width() + 2)
                .map(|column| Legend::XSB.letter(tile(row, column)))
                .collect()
        };
        (0..self.board.height() + 2).map(row).collect()
    }

    fn fill(&self, text: &str) -> String {
        let values = [
            ("{w}", self.board.width() + 2),
            ("{h}", self.board.height() + 2),
            ("{moves}", self.solution.len()),
            ("{pushes}", self.pushes + 1),
        ];
        let text = text.replace("{solution}", &self.solution);
        values.iter().fold(text, |text, (name, value)| text.replace(name, &value.to_string()))
    }

    /// Its title first, and then the others in any order.
    fn fields(&self, rng: &mut Rng) -> Vec<(Label, &'static str, String)> {
        let mut fields: Vec<_> = (0..4)
            .map(|_| FIELDS[rng.usize(..FIELDS.len())])
            .map(|(key, value)| (Label::Words, key, self.fill(value)))
            .collect();
        let structure = [
            (Label::Board, "Width", self.fill("{w}")),
            (Label::Count, "Pushes", rng.usize(1..4).to_string()),
            (Label::Game, "Solution", self.solution.clone()),
            (Label::Game, "Solution 2", self.solution.clone()),
            (Label::Game, "Save 1", self.solution[..2].to_owned()),
        ];
        fields.extend(structure.into_iter().filter(|_| rng.bool()));
        rng.shuffle(&mut fields);
        fields.insert(0, (Label::Words, "Title", self.fill(TITLES[rng.usize(..TITLES.len())])));
        fields
    }
}

impl Generated {
    fn new(name: &'static str, rng: &mut Rng) -> Self {
        let mut pack = Self { name, lines: Vec::new(), values: Vec::new() };
        let (start, end) = match name {
            "a.js" => ("export default [", "];"),
            "a.slc" => ("<SokobanLevels><LevelCollection>", "</LevelCollection></SokobanLevels>"),
            _ => ("Collection: 5x5 to 7x7", "; The end"),
        };
        pack.add(Label::Words, start);
        for _ in 0..3 {
            let level = Level::new(rng);
            let fields = level.fields(rng);
            let carried = fields.iter().filter(|(label, ..)| *label != Label::Board);
            pack.values.extend(carried.map(|(.., value)| value.clone()));
            match name {
                "a.js" => pack.add_object(&level, &fields),
                "a.slc" => pack.add_element(&level, &fields),
                _ => pack.add_paragraph(&level, &fields, rng),
            }
        }
        pack.add(Label::Words, end);
        pack
    }

    fn add(&mut self, label: Label, lines: &str) {
        self.lines.extend(lines.split('\n').map(|line| (label, line.to_owned())));
    }

    fn add_paragraph(&mut self, level: &Level, fields: &[(Label, &str, String)], rng: &mut Rng) {
        self.add(Label::Words, &format!("\nTitle: {}", fields[0].2));
        self.add(Label::Board, &level.rows().join("\n"));
        for (label, key, value) in &fields[1..] {
            let gap = if *label == Label::Game && rng.bool() { "\n" } else { ": " };
            self.add(*label, &format!("{key}{gap}{value}"));
            if rng.bool() {
                let lines = level.fill(LINES[rng.usize(..LINES.len())]);
                self.add(Label::Words, &lines);
                self.values
                    .extend(lines.split('\n').map(|line| line.trim_start_matches("; ").to_owned()));
            }
        }
    }

    fn add_object(&mut self, level: &Level, fields: &[(Label, &str, String)]) {
        self.add(Label::Words, "  {");
        self.add(Label::Board, &format!("    \"rows\": {:?},", level.rows()));
        for (label, key, value) in fields {
            self.add(*label, &format!("    \"{key}\": \"{value}\", // {}", level.fill("{w}x{h}")));
        }
        self.add(Label::Words, "  },");
    }

    fn add_element(&mut self, level: &Level, fields: &[(Label, &str, String)]) {
        self.add(Label::Words, &format!("<Level Id='{}'>", fields[0].2));
        self.add(Label::Board, &format!("<L>{}</L>", level.rows().join("</L>\n<L>")));
        for (label, key, value) in &fields[1..] {
            self.add(*label, &format!("<{0}>{value}</{0}>", key.replace(' ', "_")));
        }
        self.add(Label::Words, "</Level>");
    }

    fn analysed(&self) -> Analysis {
        let text = self.lines.iter().map(|(_, line)| format!("{line}\n")).collect();
        let (analysis, levels) =
            Analysis::new(text, Dialect::of_file(self.name), None, &Puzzles::default());
        assert_eq!(analysis.puzzles_in(analysis.whole()).count(), 3, "{}", analysis.text());
        levels.iter().for_each(|level| solve(&level.puzzle));
        analysis
    }

    /// The first line that an edit has lost, moved or changed, unless its label is among these.
    fn first_loss(&self, after: &str, may_change: &[Label]) -> Option<&str> {
        let mut remaining = after.split('\n');
        let kept = self
            .lines
            .iter()
            .filter(|(label, line)| !may_change.contains(label) && !line.is_empty());
        kept.map(|(_, line)| line.as_str()).find(|line| !remaining.any(|found| found == *line))
    }
}

fn for_packs(seed: u64, rounds: usize, mut check: impl FnMut(&Generated, &Analysis, &mut Rng)) {
    let rng = &mut Rng::with_seed(seed);
    for name in ["a.soko", "a.sok", "a.js", "a.slc"].repeat(rounds) {
        let pack = Generated::new(name, rng);
        check(&pack, &pack.analysed(), rng);
    }
}

/// The title and the edits of every action and command that is offered for a level.
fn every_edit(analysis: &Analysis, level: Placed, rng: &mut Rng) -> Vec<(String, Vec<Edit>)> {
    let cursor = level.first_row().start;
    let mut offered = actions_at(analysis, cursor, &Scope::Level);
    offered.extend(Aid::ALL.into_iter().flat_map(|aid| offers_of(aid, level)).flatten());
    let brush = rng.choice([Brush::Wall, Brush::Floor, Brush::Player, Brush::Box]).unwrap();
    let puzzle = level.analysed.puzzle.as_ref().unwrap();
    let game = puzzle.board().moves(puzzle.progress().solution().unwrap());
    let commands = [
        ("Paint", paint(level, brush, &[(rng.i32(-1..6), rng.i32(-1..8))]).ok()),
        ("Paint", patch(level, (0, 0), &[" ".repeat(20)]).ok().map(|(edits, _)| edits)),
        ("Store", store_solution(level, &game).ok().map(|stored| stored.edits)),
        ("Add", add_level(analysis, Some(level)).ok().map(|(edit, _)| vec![edit])),
        ("Format", analysis.tidy().ok()),
        ("Record all", Some(record_all(analysis).edits)),
    ];
    let commands =
        commands.into_iter().filter_map(|(title, edits)| Some((title.to_owned(), edits?)));
    offered.into_iter().map(|action| (action.title, action.draft.edits)).chain(commands).collect()
}

fn letters(text: &str) -> Vec<char> {
    let mut letters: Vec<char> = text.chars().collect();
    letters.sort_unstable();
    letters
}

#[test]
fn an_edit_changes_no_line_but_those_that_it_is_for() {
    for_packs(1, 25, |pack, analysis, rng| {
        let level = analysis.levels_in(analysis.whole()).nth(rng.usize(..3)).unwrap();
        let edits = every_edit(analysis, level, rng);
        let turns = edits.iter().filter(|(title, _)| title.starts_with("Rotate")).count();
        assert_eq!(turns, 2, "level {} of\n{}", level.number, analysis.text());
        for (title, edits) in edits {
            let after = apply(analysis.text(), &edits);
            if title.starts_with("Move the level") {
                assert_eq!(letters(&after), letters(analysis.text()), "{title}:\n{after}");
                continue;
            }
            let may_change: &[Label] = match title.split(' ').next().unwrap() {
                "Replace" => continue,
                "Store" | "Format" => &[],
                "Record" | "Update" => &[Label::Count],
                "Rotate" | "Mirror" => &[Label::Board, Label::Game],
                "Paint" | "Wall" | "Crop" | "Change" => &[Label::Board],
                _ => &[Label::Board, Label::Count],
            };
            assert_eq!(
                pack.first_loss(&after, may_change),
                None,
                "{title}:\n{}\n{after}",
                analysis.text()
            );
        }
    });
}

#[test]
fn replacing_takes_away_nothing_but_solutions() {
    for_packs(2, 15, |pack, analysis, _| {
        for level in analysis.levels_in(analysis.whole()) {
            let cursor = level.first_row().start;
            let offered = actions_at(analysis, cursor, &Scope::Level);
            let replacing = offered.iter().filter(|action| action.title.starts_with("Replace"));
            for edit in replacing.flat_map(|action| &action.draft.edits) {
                let replaced = &analysis.text()[edit.span.clone()];
                let is_solution = |(label, line): &(Label, String)| {
                    (*label == Label::Game || line.contains("Solution")) && line.contains(replaced)
                };
                assert!(pack.lines.iter().any(is_solution), "{replaced} in\n{}", analysis.text());
            }
        }
    });
}

#[test]
fn a_conversion_carries_every_note_word_for_word() {
    for_packs(3, 15, |pack, analysis, _| {
        for form in [Form::Soko, Form::Xsb, Form::Json, Form::Slc] {
            let converted =
                convert(form, Spoilers::Kept, &[0, 1, 2].map(|index| (analysis.pack(), index)))
                    .unwrap();
            let before = analysis.text();
            let after = &converted.text;
            assert_eq!(converted.omissions, [], "{before}");
            for value in &pack.values {
                let times = pack.values.iter().filter(|other| *other == value).count();
                assert!(after.matches(value).count() >= times, "{value} in\n{before}\n{after}");
            }
        }
    });
}
