//! Several agendas that take turns.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use super::Agenda;

/// An agenda for each class of items, so that a class that only looks good cannot use up the time.
pub struct Rota<C, P, T> {
    /// None of them is empty.
    agendas: BTreeMap<C, Agenda<P, T>>,
    current: Option<C>,
}

impl<C: Ord + Copy, P: Ord + Copy, T: Copy> Rota<C, P, T> {
    pub fn new() -> Self {
        Self { agendas: BTreeMap::new(), current: None }
    }

    pub fn is_empty(&self) -> bool {
        self.agendas.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.agendas.values().map(|agenda| agenda.bytes() + 2 * size_of_val(agenda)).sum()
    }

    pub fn push(&mut self, class: C, priority: P, item: T) {
        self.agendas.entry(class).or_insert_with(Agenda::new).push(priority, item);
    }

    /// Gives the turn to the next class.
    pub fn rotate(&mut self) {
        let after = |class| self.agendas.range((Excluded(class), Unbounded)).next();
        let next = self.current.and_then(after).or(self.agendas.first_key_value());
        self.current = next.map(|(&class, _)| class);
    }

    /// The first item of the class whose turn it is, unless that has run out.
    pub fn pop(&mut self) -> Option<(P, T)> {
        let class = self.current?;
        let agenda = self.agendas.get_mut(&class)?;
        let first = agenda.pop();
        if agenda.lowest().is_none() {
            self.agendas.remove(&class);
        }
        first
    }
}
