//! `soko solve`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::batch::{Batch, Event};
use super::certify::{Certificates, Uncertified};
use super::console::{Console, Failure};
use super::files::{self, PATHS_HELP};
use super::input::{InputError, Source};
use super::limits::SearchFlags;
use super::record::Recorder;
use super::selection::Selection;
use super::solved::{Measures, Solved};
use crate::api;
use crate::check::{StoredSolutions, form, pushes_mismatch, unsolvable};
use crate::design::Difficulty;
use crate::solver::{BoardFacts, Known, Objective, Pool, Reference, Task};
use crate::syntax::{Cursor, Storing};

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

    #[command(flatten)]
    levels: Selection,

    /// What the best solution has [default: pushes, or pushes-moves if --write is given]
    #[arg(long, value_enum)]
    objective: Option<ObjectiveFlag>,

    /// Also estimate how hard a person finds each level, from 0 to 100
    #[arg(long)]
    difficulty: bool,

    /// Add each solution to its file, and `Pushes:` where that is proved
    #[arg(long)]
    write: bool,

    /// With --write, replace a bare `Solution` that is broken or worse
    #[arg(long, requires = "write")]
    replace: bool,

    /// Write a proof of each level's fewest pushes to this folder, for `soko verify`
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,

    /// The search to use
    #[arg(long, value_enum, default_value_t = Algorithm::Auto)]
    algorithm: Algorithm,

    #[command(flatten)]
    limits: SearchFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The verdict, then the solution
    Text,
    /// One object a line
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ObjectiveFlag {
    /// The fewest pushes
    Pushes,
    /// The fewest pushes, then the fewest moves
    PushesMoves,
    /// The fewest moves, then the fewest pushes
    Moves,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Algorithm {
    /// The fastest, for any level
    Auto,
    /// A plain search over pushes, for small levels with one box
    NestedBfs,
    /// A plain search over steps, for small levels with one box
    ZeroOneBfs,
}

impl Arguments {
    fn objective(&self) -> Objective {
        let chosen = match self.objective {
            Some(ObjectiveFlag::Moves) => api::Objective::Moves,
            Some(ObjectiveFlag::PushesMoves) => api::Objective::PushesMoves,
            None if self.write => api::Objective::PushesMoves,
            Some(ObjectiveFlag::Pushes) | None => api::Objective::Pushes,
        };
        chosen.for_solver()
    }

    /// The flag that does not go with the others, and why.
    fn conflict(&self) -> Option<(&str, &str)> {
        let is_a_stream = |path: &PathBuf| {
            let is_special = path.metadata().is_ok_and(|kind| !kind.is_file() && !kind.is_dir());
            is_special || files::is_standard_input(path)
        };
        if self.write && self.paths.iter().any(is_a_stream) {
            return Some(("--write", "a pipe or standard input cannot be changed; name a file"));
        }
        if self.algorithm != Algorithm::Auto && self.certificate.is_some() {
            return Some(("--algorithm", "the plain searches give no certificate; leave it out"));
        }
        (self.algorithm != Algorithm::Auto && self.objective().ranking().is_some()).then_some((
            "--algorithm",
            "the plain searches count only pushes; add --objective pushes",
        ))
    }
}

pub fn run(arguments: &Arguments, console: &Arc<Console>) {
    if let Some((flag, cause)) = arguments.conflict() {
        return console.complain(Failure::CouldNotRun, flag, cause);
    }
    let Arguments { paths, format, levels, limits, .. } = arguments;
    let certificates = match &arguments.certificate {
        Some(folder) => match Certificates::in_folder(folder, limits.limits().time) {
            Ok(certificates) => Some(certificates),
            Err(error) => return console.complain(Failure::CouldNotRun, folder.display(), error),
        },
        None => None,
    };
    let storing = if arguments.replace { Storing::SolvedToReplace } else { Storing::Solved };
    let recorder = arguments
        .write
        .then(|| Recorder::start(paths, levels.clone(), arguments.objective(), storing, console));
    let batch = Batch { levels, flags: limits, console };
    let mut cursor = Cursor::default();
    let outputs = Outputs { recorder: recorder.as_deref(), certificates: certificates.as_ref() };
    let work = |source: &_, index, pool: &_| solve(arguments, source, index, pool, outputs);
    batch.run(files::with_records(files::find(paths, console)), work, |event| match event {
        Event::Level(source, solved) => {
            let (line, _) = cursor.locate(source.pack.text(), solved.offset);
            flag_failure(&source.input.name, line, &solved, *format, console);
            match format {
                Format::Json => console.json(&solved.as_json(&source.input.name, line)),
                Format::Text => console.line(solved.in_words(&source, line, &mut cursor)),
            }
        }
        Event::EndOfFile(source) => {
            cursor = Cursor::default();
            recorder.as_ref().inspect(|recorder| recorder.write_file(&source.input, console));
            levels.tell_missing(&source, console);
        }
        Event::Failed(InputError { name, cause }) => cause.tell(&name, console),
    });
    recorder.inspect(|recorder| recorder.write_locks(console));
}

/// Where results go, besides standard output.
#[derive(Clone, Copy)]
struct Outputs<'a> {
    recorder: Option<&'a Recorder>,
    certificates: Option<&'a Certificates>,
}

fn solve(
    arguments: &Arguments,
    source: &Source,
    index: usize,
    pool: &Pool,
    Outputs { recorder, certificates }: Outputs,
) -> Solved {
    let pack = &source.pack;
    let (mut level, text) = pack.level(index);
    let start = pack.start_of(index);
    let title = level.title.take();
    let offset = start + level.grid.first_row().start;
    let mut solved =
        Solved::new(index, title.map(|title| title.text), offset, arguments.objective());
    let gives_reasons = arguments.format == Format::Text;
    let stored = StoredSolutions::known(text, &level, source.record(index));
    let Ok(board) = level.board else {
        let reasons = form::check(&level).take(if gives_reasons { MOST_REASONS } else { 0 });
        return Solved { reasons: reasons.map(|reason| reason.shifted(start)).collect(), ..solved };
    };
    let started = Instant::now();
    let facts = BoardFacts::new(board);
    let objective = solved.objective;
    let known = stored.as_deref();
    let task = Task { objective, known, wants_reason: gives_reasons, ..Task::new(&facts) };
    let known = match (arguments.algorithm, certificates) {
        (Algorithm::Auto, None) => Ok(pool.solve(task).0),
        (Algorithm::Auto, Some(certificates)) => {
            let (known, proof) = pool.certify(Task { objective: Objective::FewestPushes, ..task });
            let origin = (&source.input, index + 1, solved.title.as_deref());
            solved.certificate = Some(certificates.write(origin, facts.board(), &known, proof));
            let moves = || pool.solve(Task { known: Some(&known), ..task }).0;
            Ok(if objective.ranking().is_some() { moves() } else { known })
        }
        (Algorithm::NestedBfs, _) => Reference::NestedBfs.solve(task).map(Known::from),
        (Algorithm::ZeroOneBfs, _) => Reference::ZeroOneBfs.solve(task).map(Known::from),
    };
    solved.out_of_scope = known.as_ref().err().copied();
    let known = known.unwrap_or_default();
    solved.moves = known.solution(objective).map(|pushes| facts.board().moves(pushes));
    solved.seconds = started.elapsed().as_nanos() as f64 / 1e9;
    recorder.inspect(|recorder| recorder.add(&source.input, facts.board(), &known));
    solved.measures = Measures::new(facts.board(), known.solution(objective));
    if arguments.difficulty {
        solved.difficulty = known.verdict.solution().map(|pushes| Difficulty::of(&facts, pushes));
    }
    if gives_reasons {
        let reason = unsolvable::check(&level.grid, &facts, &known.verdict);
        let false_count = reason.as_ref().and_then(|_| {
            pushes_mismatch::check_count(
                level.pushes.as_ref()?,
                pushes_mismatch::Keeper::Field,
                &known.verdict,
                None,
            )
        });
        solved.reasons =
            reason.into_iter().chain(false_count).map(|reason| reason.shifted(start)).collect();
    }
    Solved { known: Some(known), ..solved }
}

fn flag_failure(file: &str, line: usize, solved: &Solved, format: Format, console: &Console) {
    if solved.known.is_none() {
        console.fail(Failure::Found);
    }
    if let Some(out_of_scope) = solved.out_of_scope {
        let cause = format!("this algorithm cannot run: {out_of_scope}; use --algorithm auto");
        console.complain(Failure::CouldNotRun, format!("{file}:{line}"), cause);
    }
    if let Some(Err(cause)) = &solved.certificate {
        let words = format_args!("no certificate: {cause}");
        if let Uncertified::Unwritable { .. } | Uncertified::Refuted(_) = cause {
            console.complain(Failure::CouldNotRun, format!("{file}:{line}"), words);
        } else if format == Format::Json {
            console.note(format!("{file}:{line}"), words);
        }
    }
}
