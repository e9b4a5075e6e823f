//! The hover over a level.

mod picture;

use std::sync::Arc;

use self::picture::picture;
use super::analysis::touch;
use super::outline::measures;
use super::{Analysis, Markup, Placed, Progress, Puzzle};
use crate::board::{Board, Push, Runs, Score, Square, Tile, counted};
use crate::check::unsolvable::{self, Explanation};
use crate::design::{Change, Difficulty};
use crate::solver::{Objective, PushCount, Verdict, WALK_EFFORT};
use crate::syntax::Span;
use crate::syntax::lines::line_start;

/// A keystroke's first look may have to wait for that of the changed board.
const MOST_SQUARES_FOR_WHAT_IF: usize = 250_000;
const MOST_PLACES: usize = 12;
const MOVES_A_LINE: usize = 60;
const MOST_LINES_OF_MOVES: usize = 12;

/// What a hover is about.
pub struct Hover<'a> {
    analysis: &'a Analysis,
    level: Placed<'a>,
    pub puzzle: &'a Arc<Puzzle>,
    /// Where the pointer is in the level's text.
    offset: usize,
    square: Option<Square>,
}

/// There is a hover on the board and the title of a well-formed level.
pub fn hover(analysis: &Analysis, offset: usize) -> Option<Hover<'_>> {
    let level = analysis.level_at(offset)?;
    let written = level.parsed();
    let offset = offset - level.start;
    // The whole of a line counts: the `Title:` before a title, and the indentation of a board.
    let on_its_lines =
        |span: &Span| touch(&(line_start(level.text, span.start)..span.end), &(offset..offset));
    let on_title = written.title.as_ref().is_some_and(|title| on_its_lines(&title.span));
    let puzzle = level.analysed.puzzle.as_ref()?;
    (on_title || on_its_lines(&written.grid.board())).then(|| Hover {
        analysis,
        level,
        puzzle,
        offset,
        square: written.grid.square_at(offset),
    })
}

impl Hover<'_> {
    /// The board with a wall added or removed on the square under the pointer.
    pub fn what_if(&self) -> Option<Board> {
        let board = self.puzzle.board();
        if board.area() > MOST_SQUARES_FOR_WHAT_IF {
            return None;
        }
        Some(Change::of_wall_at(board, self.square?)?.applied_to(board))
    }

    /// `what_if` is the puzzle of the board that [`Self::what_if`] gave.
    pub fn text(
        &self,
        what_if: Option<&Puzzle>,
        difficulty: Option<Difficulty>,
        markup: Markup,
    ) -> String {
        let board = self.puzzle.board();
        let progress = self.puzzle.progress();
        let solution = progress.solution();
        let moves = solution.and_then(|pushes| board.moves_within(pushes, WALK_EFFORT));
        let mut heading = format!("{} · {}", markup.strong(&progress.to_string()), measures(board));
        let score = solution
            .zip(moves.as_ref())
            .map(|(pushes, moves)| Score { pushes: pushes.len(), moves: moves.len() });
        if let Some(Score { moves, .. }) = score {
            heading += &format!(", {}{}", counted(moves, "move", "moves"), certainty(&progress));
        }
        let stored = self.level.analysed.checked.stored.best;
        if self.level.parsed().title.is_some() {
            heading += &format!(" · {}", markup.verbatim(&self.level.name()));
        }
        let pushes = solution.filter(|pushes| !pushes.is_empty());
        let changes = [self.target_here(), what_if.map(|changed| self.wall_here(changed))];
        // An editor may show only the top of a hover, so the picture comes last.
        let paragraphs = [
            Some(heading),
            pushes.map(|pushes| style_of_play(pushes, difficulty)),
            pushes.map(|_| listing(moves.as_deref(), markup)),
            pushes.and_then(|pushes| idle_boxes(board, pushes)),
            early_stop(&progress),
            stored.zip(score).map(|(stored, best)| comparison(stored, best, &progress)),
            self.reason(&progress, markup),
            changes.into_iter().flatten().reduce(|target, wall| format!("{target} · {wall}")),
            picture(board, self.level.parsed().grid.legend, solution.unwrap_or_default(), markup),
        ];
        paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }

    fn reason(&self, progress: &Progress, markup: Markup) -> Option<String> {
        let verdict = progress.verdict()?;
        // An editor with pictures in its hover also puts the diagnostic under the pointer there.
        if markup == Markup::MarkdownWithImages && self.is_on_mark_of(verdict) {
            return None;
        }
        let explanation = Explanation::of(&self.puzzle.facts, verdict)?;
        let places = places(explanation.at_fault(self.puzzle.board()));
        let (first, rest) = explanation.message.split_at(1);
        let reason = format!("{}{rest}.", first.to_uppercase());
        Some(if places.is_empty() { reason } else { format!("{reason} At fault: {places}.") })
    }

    /// Whether the pointer is on the diagnostic that explains an unsolvable verdict.
    fn is_on_mark_of(&self, verdict: &Verdict) -> bool {
        unsolvable::check(&self.level.parsed().grid, &self.puzzle.facts, verdict)
            .is_some_and(|mark| mark.span.contains(&self.offset) && !self.analysis.allows(&mark))
    }

    fn wall_here(&self, changed: &Puzzle) -> String {
        let has_wall = self.square.is_some_and(|square| changed.board().tile(square) == Tile::Wall);
        format!("{} here: {}", if has_wall { "Wall" } else { "Floor" }, changed.progress())
    }

    fn target_here(&self) -> Option<String> {
        let square =
            self.square.filter(|&square| self.puzzle.board().tile(square) != Tile::Wall)?;
        Some(match self.puzzle.facts.push_map()?.pushes_to(square) {
            Some(pushes) => format!("Target here: {}", PushCount(pushes)),
            None => "Target here: unsolvable".to_owned(),
        })
    }
}

fn places(squares: Vec<Square>) -> String {
    let places: Vec<String> = squares.iter().take(MOST_PLACES).map(Square::to_string).collect();
    places.join("; ") + if squares.len() > MOST_PLACES { "; …" } else { "" }
}

/// What a level is like to play. The estimate is left out until it is there.
fn style_of_play(solution: &[Push], difficulty: Option<Difficulty>) -> String {
    let Runs { box_changes, box_lines } = Runs::of(solution);
    let changes = counted(box_changes, "box change", "box changes");
    let runs = format!("{changes}, {}", counted(box_lines, "box line", "box lines"));
    difficulty.map_or_else(|| runs.clone(), |difficulty| format!("{difficulty} · {runs}"))
}

fn idle_boxes(board: &Board, solution: &[Push]) -> Option<String> {
    let mut idle = board.box_set();
    solution.iter().for_each(|push| idle.remove(push.from));
    match idle.count() {
        0 => None,
        1 => Some(format!("The box at {} never has to move.", places(idle.iter().collect()))),
        count => {
            Some(format!("{count} boxes never have to move: {}.", places(idle.iter().collect())))
        }
    }
}

/// What follows the number of moves.
fn certainty(progress: &Progress) -> &'static str {
    match progress.working_on {
        _ if progress.meets(Objective::PUSHES_MOVES) => " (proved fewest)",
        Some(_) => " (looking for fewer…)",
        None => " (not proved fewest)",
    }
}

fn early_stop(progress: &Progress) -> Option<String> {
    let cause = progress.known.as_ref()?.gave_up.filter(|_| progress.is_at_rest())?;
    Some(format!("The search stopped early: {cause}."))
}

/// How the best stored solution compares with the best known.
fn comparison(stored: Score, best: Score, progress: &Progress) -> String {
    let excess = |more: usize, one, many, objective| {
        let at_least = if progress.meets(objective) { "" } else { "at least " };
        format!("has {at_least}{} more than needed", counted(more, one, many))
    };
    let finding = if stored.pushes > best.pushes {
        excess(stored.pushes - best.pushes, "push", "pushes", Objective::FewestPushes)
    } else if stored.pushes == best.pushes && stored.moves > best.moves {
        excess(stored.moves - best.moves, "move", "moves", Objective::PUSHES_MOVES)
    } else if progress.meets(Objective::PUSHES_MOVES) {
        "is a best one".to_owned()
    } else {
        "is the best known".to_owned()
    };
    format!("The stored solution {finding}.")
}

fn listing(moves: Option<&str>, markup: Markup) -> String {
    let see_all = format!("{} prints the whole solution.", markup.verbatim("soko solve"));
    let Some(moves) = moves else { return see_all };
    let starts = (0..moves.len()).step_by(MOVES_A_LINE).take(MOST_LINES_OF_MOVES);
    let lines: Vec<&str> =
        starts.map(|start| &moves[start..moves.len().min(start + MOVES_A_LINE)]).collect();
    if moves.len() > MOVES_A_LINE * MOST_LINES_OF_MOVES {
        format!("{}\n\n{see_all}", markup.block(&(lines.join("\n") + "…")))
    } else {
        markup.block(&lines.join("\n"))
    }
}
