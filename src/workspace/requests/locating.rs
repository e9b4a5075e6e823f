//! The task that finds what a request is about, which can mean drawing every level or replaying a game.

use std::sync::Arc;

use super::{Request, RequestId, Subject};
use crate::ide::{self, Placed, Puzzles, play};
use crate::workspace::Snapshot;
use crate::workspace::panics::contained;

pub struct Locating {
    pub id: RequestId,
    pub request: Request,
    pub snapshot: Arc<Snapshot>,
    pub puzzles: Puzzles,
}

impl Locating {
    pub fn run(&self) -> Option<Subject> {
        contained("finding a level", || self.subject().unwrap_or_default())
    }

    fn subject(&self) -> Option<Subject> {
        let Snapshot { analysis, buffer, .. } = &*self.snapshot;
        Some(match &self.request {
            Request::Hover(position) => {
                let offset = buffer.offset(*position);
                let changed = ide::hover(analysis, offset)?.what_if();
                let what_if = changed.map(|board| self.puzzles.get(&board));
                Subject { what_if, ..subject_of(analysis.level_at(offset)?) }
            }
            Request::Actions { range, .. } => {
                subject_of(analysis.level_at(buffer.span(*range).start)?)
            }
            Request::Aid(_, range) => {
                let offset = buffer.span(*range).start;
                subject_of(analysis.level_near(&(offset..offset))?)
            }
            Request::Drawing { level, .. }
            | Request::WhatIf { level, .. }
            | Request::Solutions(level)
            | Request::Difficulty(level) => subject_of(level.find(&self.snapshot)?),
            Request::Play { level, moves, .. } => {
                let level = level.find(&self.snapshot)?;
                let played = play::Position::new(level, moves)?;
                let puzzle = Some(played.puzzle(&self.puzzles));
                Subject { puzzle, played: Some(played.into()), ..subject_of(level) }
            }
            _ => return None,
        })
    }
}

fn subject_of(level: Placed) -> Subject {
    Subject {
        level: Some(level.number),
        puzzle: level.analysed.puzzle.clone(),
        ..Subject::default()
    }
}
