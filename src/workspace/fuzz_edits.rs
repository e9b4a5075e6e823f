//! For tests and the fuzz target: any bytes as a sequence of edits, and what must hold after each.

use super::buffer::{Buffer, Position, Range, TextChange, nearby_positions};
use crate::ide::play::Position as Played;
use crate::ide::{self, Analysis, Markup, NewLevel, Puzzles, Scope, Symbol};
use crate::solver::{Task, first_look};
use crate::syntax::{Dialect, Edit};

const OPENINGS: [&str; 6] = [
    "Title: A\n#####\n#SBT#\n#####\nPushes: 1\n\n; B\n.SB..T\nSolution: 3R\n",
    "One\r\n\r\n ####\r\n##@$.#\r\n#-$.-#\r\n######\r\n\r\nSolution 2\r\nRdR\r\n",
    "6#|#@$-.#|6#\n\n2(5#|)#+$-#|5#\n",
    "grid = [[\"S\",\"B\",\".\"],\n  [\"#\",\".\",\"T\"]]\n[\"SB.T\"]",
    "<SokobanLevels><Level Id=\"é\">\n<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>\n</Level></SokobanLevels>",
    "1 4\nSB.T\n2 3\nSBT\n...\n0 0\n",
];

const SNIPPETS: [&str; 32] = [
    "",
    "#",
    ".",
    "S",
    "B",
    "T",
    "*",
    "+",
    "@",
    "$",
    " ",
    "-",
    "\n",
    "\r",
    "\r\n",
    "\t",
    "。",
    "📦",
    "\u{feff}",
    ";",
    "3",
    "|",
    "(",
    ")",
    "\"",
    ",",
    "[",
    "<",
    "Title: ",
    "Pushes: ",
    "Solution: ",
    "lU",
];

/// The first byte picks a document. Each four after it are a line, a column, an extent and a text.
pub fn hold_for(script: &[u8]) {
    let Some((&opening, edits)) = script.split_first() else { return };
    let puzzles = Puzzles::default();
    let mut previous = None;
    let mut buffer = Buffer::new(OPENINGS[usize::from(opening) % OPENINGS.len()]);
    for &[line, column, extent, snippet] in edits.as_chunks().0 {
        let start = Position::new(u32::from(line % 16), u32::from(column % 24));
        let end = Position::new(
            start.line + u32::from(extent >= 240),
            start.character + u32::from(extent % 3),
        );
        let range = Range { start, end };
        let text = SNIPPETS[usize::from(snippet) % SNIPPETS.len()];
        let mut expected = buffer.text();
        expected.replace_range(buffer.span(range), text);
        buffer.apply(&TextChange { range: Some(range), text: text.into() });
        assert_eq!(buffer.text(), expected);

        let edited = analysed(&expected, previous.as_ref(), &puzzles);
        let fresh = analysed(&expected, None, &Puzzles::default());
        assert_eq!(shown(&edited), shown(&fresh), "{expected:?}");
        every_answer_fits(&edited, &buffer, buffer.offset(start));
        previous = Some(edited);
    }
}

fn analysed(text: &str, previous: Option<&Analysis>, puzzles: &Puzzles) -> Analysis {
    let (analysis, changed) = Analysis::new(text.to_owned(), Dialect::default(), previous, puzzles);
    for NewLevel { puzzle, .. } in changed {
        puzzle.learn(first_look(Task::new(&puzzle.facts)).into());
    }
    analysis
}

fn shown(analysis: &Analysis) -> impl PartialEq + std::fmt::Debug + use<> {
    let hints = ide::hints(analysis, analysis.whole()).into_iter();
    let labels: Vec<_> = hints.map(|hint| (hint.offset, hint.progress.to_string())).collect();
    (analysis.diagnostics(None), labels, ide::colour_runs(analysis, analysis.whole()))
}

fn every_answer_fits(analysis: &Analysis, buffer: &Buffer, cursor: usize) {
    let text = analysis.text();
    for diagnostic in analysis.diagnostics(None) {
        assert!(text.get(diagnostic.span).is_some(), "{text:?}");
    }
    let mut position = nearby_positions(text);
    for token in ide::colour_runs(analysis, analysis.whole()) {
        let range = Range { start: position(token.span.start), end: position(token.span.end) };
        assert!(
            range == buffer.range(&token.span) && range.start.line == range.end.line,
            "{text:?}"
        );
    }
    for symbol in ide::symbols(analysis) {
        let Symbol { extent: outer, first_row: inner, name, .. } = symbol;
        assert!(
            outer.start <= inner.start && inner.end <= outer.end && !name.is_empty(),
            "{text:?}"
        );
    }
    for action in ide::actions(analysis, &(cursor..cursor), &Scope::Level, &[]) {
        edits_fit(action.draft.confirmed(analysis).unwrap_or_default(), buffer);
    }
    edits_fit(analysis.tidy().unwrap_or_default(), buffer);
    edits_fit(ide::record_all(analysis).edits, buffer);
    ide::hover(analysis, cursor).map(|hover| hover.text(None, None, Markup::MarkdownWithImages));
    if let Some(position) = analysis.level_at(cursor).and_then(|level| Played::new(level, "rdlur"))
    {
        let puzzle = position.puzzle(&Puzzles::default());
        position.view(&puzzle.facts, &puzzle.progress());
    }
}

/// An editor can name both ends of each edit, and no two overlap.
fn edits_fit(mut edits: Vec<Edit>, buffer: &Buffer) {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let are_apart = edits.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start);
    let are_exact = edits.iter().all(|edit| buffer.span(buffer.range(&edit.span)) == edit.span);
    assert!(are_apart && are_exact, "{edits:?} in {:?}", buffer.text());
}

#[test]
fn they_hold_for_random_scripts() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        hold_for(&std::iter::repeat_with(|| rng.u8(..)).take(41).collect::<Vec<_>>());
    }
}

#[test]
fn they_hold_for_what_the_fuzzer_found() {
    // A byte order mark between a UVa size line and its board.
    hold_for(&[5, 3, 0, 240, 18]);
}
