//! Works through the levels of many files on every core, and hands the results over in order.

use std::iter::once;
use std::sync::Arc;

use super::console::Console;
use super::files::Found;
use super::input::{Input, InputError, Source};
use super::limits::SearchFlags;
use super::ordered;
use super::selection::Selection;
use crate::solver::Pool;

/// What comes next in file order. `T` is a level's index, and later the result of its work.
pub enum Event<T> {
    Level(Arc<Source>, T),
    EndOfFile(Arc<Source>),
    Failed(InputError),
}

pub struct Batch<'a> {
    pub levels: &'a Selection,
    pub flags: &'a SearchFlags,
    pub console: &'a Console,
}

impl Batch<'_> {
    pub fn run<R: Send>(
        &self,
        files: impl Iterator<Item = Found> + Send,
        work: impl Fn(&Source, usize, &Pool) -> R + Sync,
        deliver: impl FnMut(Event<R>) + Send,
    ) {
        let workers = self.flags.limits().threads;
        let pool = self.flags.pool();
        let events = files.flat_map(|file| self.events(file));
        let work = |event| match event {
            Event::Level(source, index) => {
                let result = work(&source, index, &pool);
                self.console.level_done();
                Event::Level(source, result)
            }
            Event::EndOfFile(source) => Event::EndOfFile(source),
            Event::Failed(error) => Event::Failed(error),
        };
        ordered::run(events, workers, work, || pool.retire(), deliver);
    }

    fn events(&self, file: Found) -> Box<dyn Iterator<Item = Event<usize>> + Send> {
        let source = match file.and_then(Input::open) {
            Ok(source) => Arc::new(source),
            Err(error) => return Box::new(once(Event::Failed(error))),
        };
        let chosen = self.levels.indexes(&source.pack).into_iter();
        self.console.expect_levels(chosen.len());
        let end = once(Event::EndOfFile(Arc::clone(&source)));
        Box::new(chosen.map(move |index| Event::Level(Arc::clone(&source), index)).chain(end))
    }
}
