//! One version of a document, read into levels.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::analysed_level::AnalysedLevel;
use super::{Puzzle, Puzzles};
use crate::check::{Code, Diagnostic};
use crate::lock::{FileLock, FileUpdate, Identity};
use crate::solver::{Known, PushCount, WALK_EFFORT};
use crate::syntax::{
    self, Dialect, Edit, Pack, ParsedLevel, Records, Span, Storing, WriteError, Writer, shifted,
};

/// A reply with an entry for each level stops here. Each entry takes kilobytes on its way out.
pub(super) const MOST_LEVELS_LISTED: usize = 20_000;

pub struct Analysis {
    pack: Pack,
    /// There is one for each of the pack's sections.
    levels: Vec<Arc<AnalysedLevel>>,
    /// The codes that are not reported.
    pub allowed: Vec<Code>,
    pub lock: Option<FileLock>,
}

/// A level in its place in a document.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    /// Levels count from 1.
    pub number: usize,
    pub start: usize,
    pub text: &'a str,
    pub analysed: &'a AnalysedLevel,
    analysis: &'a Analysis,
}

/// A well-formed level that was read anew.
pub struct NewLevel {
    pub puzzle: Arc<Puzzle>,
    /// What its stored solutions prove.
    pub stored: Option<Box<Known>>,
}

impl NewLevel {
    fn of(analysed: &AnalysedLevel) -> Option<Self> {
        Some(Self {
            puzzle: analysed.puzzle.clone()?,
            stored: analysed.checked.stored.known.clone(),
        })
    }
}

impl Analysis {
    /// Scans the text, and reads only the levels that `previous` does not hold.
    pub fn new(
        text: String,
        dialect: Dialect,
        previous: Option<&Self>,
        puzzles: &Puzzles,
    ) -> (Self, Vec<NewLevel>) {
        let pack = Pack::new(text, dialect);
        let count = pack.sections().len();
        let old = previous.map_or(&[][..], |old| &old.levels);
        let old_source = |index| previous.map(|old| old.pack.source(index));
        // Most levels lie before or after the edit, and comparing them is quicker than hashing.
        let is_same = |&(new, old): &(usize, usize)| Some(pack.source(new)) == old_source(old);
        let before = (0..count).zip(0..old.len()).take_while(is_same).count();
        let after =
            (before..count).rev().zip((before..old.len()).rev()).take_while(is_same).count();

        let mut known: FxHashMap<_, _> = (before..old.len() - after)
            .filter_map(|index| Some((old_source(index)?, Arc::clone(&old[index]))))
            .collect();
        let mut changed = Vec::new();
        let between = (before..count - after).map(|index| {
            let analysed = known.entry(pack.source(index)).or_insert_with_key(|(text, plan)| {
                let analysed = AnalysedLevel::new(text, plan, None, puzzles);
                changed.extend(NewLevel::of(&analysed));
                Arc::new(analysed)
            });
            Arc::clone(analysed)
        });
        let first = old[..before].iter().cloned();
        let last = old[old.len() - after..].iter().cloned();
        let levels = first.chain(between).chain(last).collect();
        (Self { pack, levels, allowed: Vec::new(), lock: None }, changed)
    }

    /// Gives each level its record, and reads again those that have another than before.
    pub fn set_lock(&mut self, lock: Option<FileLock>, puzzles: &Puzzles) -> Vec<NewLevel> {
        let records = lock.as_ref().filter(|lock| lock.has_records()).map(|lock| {
            let levels = self.levels.iter().map(|level| Identity::of(&level.checked.level));
            lock.records_of(&Vec::from_iter(levels))
        });
        let mut records = records.into_iter().flatten();
        let mut changed = Vec::new();
        for (index, level) in self.levels.iter_mut().enumerate() {
            let record = records.next().flatten();
            if level.record != record {
                let (text, plan) = self.pack.source(index);
                *level = Arc::new(AnalysedLevel::new(text, plan, record, puzzles));
                changed.extend(NewLevel::of(level));
            }
        }
        self.lock = lock;
        changed
    }

    pub(super) fn allows(&self, problem: &Diagnostic) -> bool {
        self.allowed.contains(&problem.code)
    }

    pub fn text(&self) -> &str {
        self.pack.text()
    }

    pub(super) fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn whole(&self) -> Span {
        0..self.text().len()
    }

    /// The levels that a span touches.
    pub fn levels_in(&self, span: Span) -> impl DoubleEndedIterator<Item = Placed<'_>> {
        let first = self.pack.sections().partition_point(|section| section.span.end < span.start);
        let end = self.pack.sections().partition_point(|section| section.span.start <= span.end);
        (first..end).map(|index| self.level(index + 1))
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// The level with this [`Placed::number`].
    pub fn level(&self, number: usize) -> Placed<'_> {
        Placed {
            number,
            start: self.pack.start_of(number - 1),
            text: self.pack.source(number - 1).0,
            analysed: &self.levels[number - 1],
            analysis: self,
        }
    }

    /// The first levels that a span touches, as many as one reply may list.
    pub fn levels_to_list(&self, span: Span) -> impl Iterator<Item = Placed<'_>> {
        self.levels_in(span).take(MOST_LEVELS_LISTED)
    }

    pub fn level_at(&self, offset: usize) -> Option<Placed<'_>> {
        self.levels_in(offset..offset).next_back()
    }

    pub fn puzzles_in(&self, span: Span) -> impl Iterator<Item = &Arc<Puzzle>> {
        self.levels_in(span).filter_map(|level| level.analysed.puzzle.as_ref())
    }

    pub fn tidy(&self) -> Result<Vec<Edit>, WriteError> {
        syntax::tidy(&self.pack)
    }
}

impl<'a> Placed<'a> {
    pub fn parsed(&self) -> &'a ParsedLevel {
        &self.analysed.checked.level
    }

    /// Moves a span from the level's text into the document.
    pub fn locate(&self, span: &Span) -> Span {
        shifted(span, self.start)
    }

    pub(super) fn document(&self) -> &'a str {
        self.analysis.text()
    }

    pub fn writer(&self) -> Writer<'a> {
        Writer::new(&self.analysis.pack, self.number - 1, self.parsed())
    }

    /// The writer for an action, whose edits are a [`Draft`](super::Draft).
    pub(super) fn drafter(&self) -> Writer<'a> {
        self.writer().drafting()
    }

    pub fn first_row(&self) -> Span {
        self.locate(&self.parsed().grid.first_row())
    }

    pub fn name(&self) -> String {
        self.parsed().name(self.number)
    }

    /// The best solution known, in LURD, unless it is empty or its walks are too long to fill in.
    pub(super) fn best_solution(&self) -> Option<(String, PushCount)> {
        let puzzle = self.analysed.puzzle.as_ref()?;
        let progress = puzzle.progress();
        let pushes = progress.solution().filter(|pushes| !pushes.is_empty())?;
        Some((puzzle.board().moves_within(pushes, WALK_EFFORT)?, PushCount(pushes.len())))
    }

    /// The solver's count and solution, as far as they are known.
    pub fn findings_to_record(&self) -> Records {
        Records {
            pushes: self.analysed.known().and_then(|known| known.verdict.push_count()),
            solution: self.best_solution().map(|(moves, _)| (moves, Storing::Solved)),
        }
    }

    /// What the lock is to take of these records, since the document cannot hold it.
    pub fn lock_update(&self, records: Records) -> Option<FileUpdate> {
        let Analysis { pack, lock, .. } = self.analysis;
        FileUpdate::take_from(&mut [(self.number - 1, records)], pack, lock.as_ref()?, false)
    }

    /// What is reported of it, as far as is known, with spans in its own text.
    pub(super) fn problems(&self) -> impl Iterator<Item = Diagnostic> {
        self.analysed.problems().filter(|problem| !self.analysis.allows(problem))
    }
}

/// Whether two spans overlap or meet.
pub(super) fn touch(one: &Span, other: &Span) -> bool {
    one.start <= other.end && other.start <= one.end
}
