//! `soko check`

use std::collections::HashSet;
use std::iter::once;
use std::mem::take;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use serde::Serialize;

use super::batch::{Batch, Event};
use super::console::{Console, Failure};
use super::files::{self, PATHS_HELP};
use super::input::{Cause, Input, InputError, Source};
use super::limits::SearchFlags;
use super::selection::Selection;
use super::{github, snippet};
use crate::api::Problem;
use crate::board::counted;
use crate::check::{Code, Diagnostic, Examination, Report, Severity, Shortlist, form, undecided};
use crate::project::SettingsError;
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

    /// Look for duplicates between files too
    #[arg(long)]
    across_files: bool,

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
        input_errors: 0,
        file: FileState::default(),
    };
    let mut report = Report::of_files(arguments.across_files);
    let batch = Batch { levels: &Selection::default(), flags: &arguments.limits, console };
    // A file that is named twice is no duplicate of itself.
    let mut seen = HashSet::new();
    let files = files::with_records(files::find(&arguments.paths, console)).filter(|found| {
        let real_path = || found.as_ref().ok()?.path.as_ref()?.canonicalize().ok();
        !arguments.across_files || real_path().is_none_or(|path| seen.insert(path))
    });
    let examine = |source: &Source, index, pool: &_| {
        Examination::new(&source.pack, index, source.record(index), pool)
    };
    batch.run(files, examine, |event| match event {
        Event::Level(source, examination) => {
            printer.levels += 1;
            let level = Some(examination.number());
            let findings = examination.add_to(&mut report, &source.pack);
            printer.add_all(&source, level, findings, examination.is_malformed());
        }
        Event::EndOfFile(source) => {
            if let Some(found) = report.end_document(&source.pack) {
                printer.add(&source, None, found);
            }
            printer.tell_unrecorded(&source);
            report.next_file(&source.input.name);
            printer.end_file(&source);
        }
        Event::Failed(InputError { name, cause: Cause::TooLarge(settings) }) => {
            let unread = Source::empty(Input { name, settings: *settings, path: None });
            printer.add_all(&unread, None, once(form::too_large_file()), true);
            printer.end_file(&unread);
        }
        Event::Failed(error) => printer.add_input_error(error),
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
    input_errors: usize,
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
    /// `is_unsolved` tells that the findings are errors of form. If all those are allowed, something
    /// else must say that nothing was checked.
    fn add_all(
        &mut self,
        source: &Source,
        level: Option<usize>,
        findings: impl Iterator<Item = Diagnostic>,
        is_unsolved: bool,
    ) {
        let errors_before = self.errors;
        let mut first_error = None;
        for found in findings {
            if found.severity == Severity::Error {
                first_error.get_or_insert((found.code, found.span.clone()));
            }
            self.add(source, level, found);
        }
        if is_unsolved
            && self.errors == errors_before
            && let Some((code, span)) = first_error
        {
            self.add(source, level, undecided::left_unsolved(code, span));
        }
    }

    fn add(&mut self, source: &Source, level: Option<usize>, found: Diagnostic) {
        if self.allows(source, found.code) {
            return;
        }
        self.errors += usize::from(found.severity == Severity::Error);
        self.warnings += usize::from(found.severity == Severity::Warning);
        if self.errors > 0 || (self.arguments.strict && self.warnings > 0) {
            self.console.fail(Failure::Found);
        }
        let Source { input: Input { name, .. }, pack, .. } = source;
        match self.arguments.format {
            Format::Json => {
                let problem = Problem::new(pack, level, found, &mut self.file.cursor);
                self.console.json(&record(name, &problem));
            }
            Format::Github => {
                let place = self.file.cursor.locate(pack.text(), found.span.start);
                self.console.line(github::annotation(
                    name,
                    place,
                    found.severity,
                    found.code.name(),
                    &found.message,
                ));
            }
            Format::Text if self.file.shown < SHOWN_AT_ONCE => {
                self.file.shown += 1;
                snippet::print(source, &found, &mut self.file.cursor, self.console);
            }
            Format::Text => self.file.held_back.push(found),
        }
    }

    fn add_input_error(&mut self, InputError { name, cause }: InputError) {
        self.input_errors += 1;
        if let (Cause::BadSettings(error), Format::Github) = (&cause, self.arguments.format) {
            let place = error.line_and_column();
            self.console.line(github::annotation(
                &name,
                place,
                Severity::Error,
                SettingsError::CODE,
                &error.message,
            ));
        }
        cause.tell(&name, self.console);
    }

    /// A level that is both moved and changed has lost its record, and so is held to no count.
    fn tell_unrecorded(&self, source: &Source) {
        let numbers = source.unrecorded_levels();
        let Some(first) = numbers.first() else { return };
        let more = if numbers.len() > 1 {
            format!(" and {} more", numbers.len() - 1)
        } else {
            String::new()
        };
        let message =
            format!("soko.lock has no record for level {first}{more}; run 'soko solve --write'");
        self.console.note(&source.input.name, message);
        if self.arguments.strict {
            self.console.fail(Failure::Found);
        }
    }

    fn allows(&self, source: &Source, code: Code) -> bool {
        source.input.settings.allowed.contains(&code)
            || self.arguments.allow.iter().any(|allowed| allowed == code.name())
    }

    fn end_file(&mut self, source: &Source) {
        let FileState { held_back, mut cursor, .. } = take(&mut self.file);
        for found in held_back.finish().iter().filter(|found| !self.allows(source, found.code)) {
            snippet::print(source, found, &mut cursor, self.console);
        }
    }

    fn sum_up(&self) {
        let tallies = [(self.errors, "error", "errors"), (self.warnings, "warning", "warnings")];
        let tallies = tallies.into_iter().filter(|&(count, ..)| count > 0);
        let found: Vec<_> = tallies.map(|(count, one, many)| counted(count, one, many)).collect();
        let found = if found.is_empty() { "no errors".to_owned() } else { found.join(", ") };
        let levels = counted(self.levels, "level", "levels");
        let rest = match self.input_errors {
            0 => String::new(),
            count => format!("; {} could not be checked", counted(count, "path", "paths")),
        };
        self.console.line(format!("{levels} checked: {found}{rest}"));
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
