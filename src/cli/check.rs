//! `soko check`

use std::mem::{replace, take};
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use serde::Serialize;

use super::batch::{Batch, Event};
use super::console::{Console, Failure};
use super::input::{Cause, PATHS_HELP, Source, Trouble};
use super::limits::SearchFlags;
use super::{github, snippet};
use crate::api::{Document, Problem};
use crate::check::{
    Audience, Code, Diagnostic, Examination, Report, Severity, Shortlist, counted, form,
};
use crate::syntax::Cursor;

/// Text shows this many of a file's problems as they come, then as many of the gravest left.
const SHOWN_AT_ONCE: usize = 25;

/// Report what is wrong with each level
///
/// Gives the same findings as the editor: slips in a board, unsolvable levels, a wrong `Pushes:`
/// or stored solution, duplicates. Exit status 1 if there is an error.
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "PATH", help = PATHS_HELP)]
    paths: Vec<PathBuf>,

    /// How to print the problems
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// Leave out the problems with this code; may be repeated
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Code::ALL.iter().map(|code| code.name())))]
    allow: Vec<String>,

    #[command(flatten)]
    limits: SearchFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Reports that point at the tile
    Text,
    /// One object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    level: Option<usize>,
    line: usize,
    column: usize,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
}

pub fn run(arguments: &Arguments, console: &Console) {
    let mut printer = Printer {
        arguments,
        console,
        levels: 0,
        errors: 0,
        warnings: 0,
        file: FileState::default(),
    };
    let mut report = Report::new(Audience::Batch);
    let batch = Batch { paths: &arguments.paths, only: None, flags: &arguments.limits, console };
    let examine =
        |source: &Source, index, pool: &_| Examination::new(&source.document.pack, index, pool);
    batch.run(examine, |event| match event {
        Event::Level(source, examination) => {
            printer.levels += 1;
            let level = Some(examination.number());
            for found in examination.add_to(&mut report, &source.document.pack) {
                printer.add(&source, level, found);
            }
        }
        Event::EndOfFile(source) => {
            let finished = replace(&mut report, Report::new(Audience::Batch));
            if let Some(found) = finished.finish(&source.document.pack) {
                printer.add(&source, None, found);
            }
            printer.end_file(&source);
        }
        Event::Trouble(Trouble { name, cause: Cause::TooLarge }) => {
            let unread = Source { name, path: None, document: Document::from_text("") };
            printer.add(&unread, None, form::too_large_file());
            printer.end_file(&unread);
        }
        Event::Trouble(Trouble { name, cause }) => cause.tell(&name, console),
    });
    if arguments.format == Format::Text {
        printer.sum_up();
    }
}

struct Printer<'a> {
    arguments: &'a Arguments,
    console: &'a Console,
    levels: usize,
    errors: usize,
    warnings: usize,
    file: FileState,
}

struct FileState {
    cursor: Cursor,
    shown: usize,
    held_back: Shortlist,
}

impl Default for FileState {
    fn default() -> Self {
        Self { cursor: Cursor::default(), shown: 0, held_back: Shortlist::new(SHOWN_AT_ONCE) }
    }
}

impl Printer<'_> {
    fn add(&mut self, source: &Source, level: Option<usize>, found: Diagnostic) {
        if self.allows(found.code) {
            return;
        }
        self.errors += usize::from(found.severity == Severity::Error);
        self.warnings += usize::from(found.severity == Severity::Warning);
        if self.errors > 0 || (self.arguments.strict && self.warnings > 0) {
            self.console.fail(Failure::Found);
        }
        let Source { name, document, .. } = source;
        match self.arguments.format {
            Format::Json => {
                let problem = Problem::new(&document.pack, level, found, &mut self.file.cursor);
                self.console.json(&record(name, &problem));
            }
            Format::Github => {
                let problem = Problem::new(&document.pack, level, found, &mut self.file.cursor);
                self.console.line(github::annotation(name, &problem));
            }
            Format::Text if self.file.shown < SHOWN_AT_ONCE => {
                self.file.shown += 1;
                snippet::print(source, &found, &mut self.file.cursor, self.console);
            }
            Format::Text => self.file.held_back.push(found),
        }
    }

    fn allows(&self, code: Code) -> bool {
        self.arguments.allow.iter().any(|allowed| allowed == code.name())
    }

    fn end_file(&mut self, source: &Source) {
        let FileState { held_back, mut cursor, .. } = take(&mut self.file);
        for found in held_back.finish().iter().filter(|found| !self.allows(found.code)) {
            snippet::print(source, found, &mut cursor, self.console);
        }
    }

    fn sum_up(&self) {
        let tallies = [(self.errors, "error", "errors"), (self.warnings, "warning", "warnings")];
        let tallies = tallies.into_iter().filter(|&(count, ..)| count > 0);
        let found: Vec<_> = tallies.map(|(count, one, many)| counted(count, one, many)).collect();
        let found = if found.is_empty() { "no errors".to_owned() } else { found.join(", ") };
        let levels = counted(self.levels, "level", "levels");
        self.console.line(format!("{levels} checked: {found}"));
    }
}

fn record<'a>(file: &'a str, problem: &'a Problem) -> Record<'a> {
    Record {
        file,
        level: problem.level(),
        line: problem.line(),
        column: problem.column(),
        severity: problem.severity().name(),
        code: problem.code(),
        message: problem.message(),
    }
}
