//! One level, read from its section.

use super::containers::{self, Container};
use super::notes::Notes;
use super::scan::NextLevel;
use super::{Fault, Notation, Places, Plan, RecordedPushes, Span, StoredSolution, Title, tiles};
use crate::board::Board;

/// All that a section says. Its spans count from the start of the section.
#[derive(Clone, Debug)]
pub struct Level {
    pub notation: Notation,
    pub title: Option<Title>,
    pub places: Places,
    /// The whole grid, decoration included, or its faults in text order.
    pub board: Result<Board, Vec<Fault>>,
    pub pushes: Option<RecordedPushes>,
    pub solutions: Vec<StoredSolution>,
    pub(super) container: Container,
    pub(super) body: Span,
    pub(super) line_end: &'static str,
    pub(super) next_level: NextLevel,
}

impl Level {
    /// Reads the text of a section by its plan.
    pub fn read(text: &str, plan: &Plan) -> Self {
        let Plan { notation, container, line_end, next_level, .. } = *plan;
        let mut faults = plan.faults.clone();
        let (places, board) = match containers::places(text, plan) {
            Ok(places) => {
                let board = tiles::board(text, &places, notation, &mut faults);
                (places, board)
            }
            Err(fault) => {
                faults.extend(fault);
                (containers::no_places(text, plan), None)
            }
        };
        faults.sort_by_key(|fault| fault.span.start);
        let board = board.filter(|_| faults.is_empty()).ok_or(faults);
        let Notes { title, pushes, solutions } = match container {
            Container::Slc => Notes { title: containers::slc::title(text), ..Notes::default() },
            _ if plan.body.len() == text.len() => Notes::default(),
            _ => Notes::read(text, plan.body.clone()),
        };
        Self {
            notation,
            title,
            places,
            board,
            pushes,
            solutions,
            container,
            body: plan.body.clone(),
            line_end,
            next_level,
        }
    }
}
