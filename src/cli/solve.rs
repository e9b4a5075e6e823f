//! `soko solve`

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;

use super::batch::{Batch, Event};
use super::console::{Console, Failure};
use super::input::{Cause, PATHS_HELP, Source, Trouble};
use super::limits::{LimitFlags, positive};
use super::visible::{FileName, Visible};
use crate::api::{Problem, Status};
use crate::check::{Diagnostic, counted, form, pushes_mismatch, unsolvable};
use crate::solver::{BoardFacts, OutOfScope, Pool, Reference, Task, Verdict};
use crate::syntax::{Cursor, Pack};

/// Text gives this many reasons why a level is invalid.
const MOST_REASONS: usize = 3;

/// Print each level's fewest pushes, and a solution
///
/// A solution is in LURD: lower case walks, upper case pushes. When the limits run out the verdict
/// gives bounds. Exit status 1 if a level is invalid, or there is none.
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "PATH", help = PATHS_HELP)]
    paths: Vec<PathBuf>,

    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Solve only this level of each file, counted from 1
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    level: Option<usize>,

    /// The search to use
    #[arg(long, value_enum, default_value_t = Algorithm::Auto)]
    algorithm: Algorithm,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The verdict, then the solution
    Text,
    /// One object a line
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Algorithm {
    /// The fastest, for any level
    Auto,
    /// A plain search over pushes, for small levels with one box
    NestedBfs,
    /// A plain search over steps, for small levels with one box
    ZeroOneBfs,
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    level: usize,
    title: Option<&'a str>,
    line: usize,
    status: &'a str,
    pushes: Option<usize>,
    lower_bound: Option<usize>,
    moves: Option<usize>,
    solution: Option<&'a str>,
    seconds: f64,
}

/// One level's result.
#[derive(Default)]
struct Solved {
    index: usize,
    title: Option<String>,
    /// Where its first row starts in the document.
    offset: usize,
    /// `None` for an invalid level.
    verdict: Option<Verdict>,
    moves: Option<String>,
    /// Why the level is invalid or unsolvable, in text output.
    reasons: Vec<Diagnostic>,
    out_of_scope: Option<OutOfScope>,
    seconds: f64,
}

pub fn run(arguments: &Arguments, console: &Console) {
    let Arguments { paths, format, level: only, limits, .. } = arguments;
    let batch = Batch { paths, only: *only, limits: limits.limits(), console };
    let mut cursor = Cursor::default();
    let work = |pack: &_, index, pool: &_| solve(arguments, pack, index, pool);
    batch.run(work, |event| match event {
        Event::Level(source, solved) => {
            let (line, _) = cursor.locate(source.document.pack.text(), solved.offset);
            flag_failure(&source.name, line, &solved, console);
            match format {
                Format::Json => console.json(&record(&source.name, line, &solved)),
                Format::Text => console.line(in_words(&source, line, solved, &mut cursor)),
            }
        }
        Event::EndOfFile(source) => {
            cursor = Cursor::default();
            match (source.document.pack.sections().len(), *only) {
                (0, _) => Cause::NoLevels.tell(&source.name, console),
                (count, Some(wanted)) if wanted > count => {
                    Cause::NoSuchLevel { wanted, count }.tell(&source.name, console);
                }
                _ => {}
            }
        }
        Event::Trouble(Trouble { name, cause }) => cause.tell(&name, console),
    });
}

fn solve(arguments: &Arguments, pack: &Pack, index: usize, pool: &Pool) -> Solved {
    let (mut level, _) = pack.level(index);
    let start = pack.sections()[index].span.start;
    let (title, offset) = (level.title.take(), start + level.grid.first_row().start);
    let mut solved =
        Solved { index, title: title.map(|title| title.text), offset, ..Solved::default() };
    let gives_reasons = arguments.format == Format::Text;
    let Ok(board) = level.board else {
        let reasons = form::check(&level).take(if gives_reasons { MOST_REASONS } else { 0 });
        return Solved { reasons: reasons.map(|it| it.shifted(start)).collect(), ..solved };
    };
    let (started, facts) = (Instant::now(), BoardFacts::new(board));
    let task = Task { wants_deadlock: gives_reasons, ..Task::new(&facts) };
    let verdict = match arguments.algorithm {
        Algorithm::Auto => Ok(pool.solve(task).0),
        Algorithm::NestedBfs => Reference::NestedBfs.solve(task),
        Algorithm::ZeroOneBfs => Reference::ZeroOneBfs.solve(task),
    };
    solved.out_of_scope = verdict.as_ref().err().copied();
    let verdict = verdict.unwrap_or(Verdict::Undecided { lower_bound: 0 });
    solved.moves = verdict.solution().map(|pushes| facts.board().moves(pushes));
    solved.seconds = started.elapsed().as_nanos() as f64 / 1e9;
    if gives_reasons {
        let reason = unsolvable::check(&level.grid, &facts, &verdict);
        let false_count = reason
            .as_ref()
            .and_then(|_| pushes_mismatch::check_count(level.pushes.as_ref()?, &verdict, None));
        solved.reasons =
            reason.into_iter().chain(false_count).map(|it| it.shifted(start)).collect();
    }
    Solved { verdict: Some(verdict), ..solved }
}

fn flag_failure(file: &str, line: usize, solved: &Solved, console: &Console) {
    if solved.verdict.is_none() {
        console.fail(Failure::Found);
    }
    if let Some(out_of_scope) = solved.out_of_scope {
        let cause = format!("this algorithm cannot run: {out_of_scope}; use --algorithm auto");
        console.complain(Failure::CouldNotRun, format!("{file}:{line}"), cause);
    }
}

fn record<'a>(file: &'a str, line: usize, solved: &'a Solved) -> Record<'a> {
    let verdict = solved.verdict.as_ref();
    Record {
        file,
        level: solved.index + 1,
        title: solved.title.as_deref(),
        line,
        status: verdict.map_or("invalid", |verdict| Status::of(verdict).name()),
        pushes: verdict.and_then(Verdict::solution).map(<[_]>::len),
        lower_bound: verdict.and_then(Verdict::lower_bound),
        moves: solved.moves.as_ref().map(String::len),
        solution: solved.moves.as_deref(),
        seconds: solved.seconds,
    }
}

fn in_words(source: &Source, line: usize, solved: Solved, cursor: &mut Cursor) -> String {
    let (file, number) = (FileName(&source.name), solved.index + 1);
    let title = solved.title.map_or(String::new(), |title| format!(" ({})", Visible(&title)));
    let verdict = solved.verdict.map_or("invalid".to_owned(), |verdict| verdict.to_string());
    let mut text = format!("{file}:{line}: level {number}{title}: {verdict}");
    if let Some(moves) = solved.moves.filter(|moves| !moves.is_empty()) {
        text += &format!(", {}\n    {moves}", counted(moves.len(), "move", "moves"));
    }
    for reason in solved.reasons {
        let problem = Problem::new(&source.document.pack, Some(number), reason, cursor);
        text += &format!("\n    {file}:{}", Visible(&problem.to_string()));
    }
    text
}
