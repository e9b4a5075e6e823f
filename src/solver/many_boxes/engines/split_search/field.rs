//! The contenders that are kept, and which of them gets the time.
//!
//! The best split is often many small changes away from the best so far, across ground where the total is
//! lower. So the field keeps the best of each niche, and not just the best few.

use std::cmp::Reverse;

use super::contender::Contender;
use super::game_search::Stage;
use crate::solver::many_boxes::random::Random;

const MOST_CONTENDERS: usize = 20;

#[derive(Default)]
pub struct Field<const N: usize> {
    /// The best contender comes first.
    pub contenders: Vec<Contender<N>>,
    /// How many have been the favourite.
    pub favourites: usize,
}

impl<const N: usize> Field<N> {
    /// Takes in a contender after its stint, and lets go of any that is no longer worth keeping.
    pub fn admit(&mut self, mut contender: Contender<N>) {
        contender.is_favourite &= contender.stage() == Stage::Open;
        // Among equals it goes first, so that the best can drift.
        self.contenders.insert(0, contender);
        self.contenders.sort_by_key(|contender| {
            (Reverse(contender.total()), contender.stage() == Stage::Open)
        });
        // The very best stays, since the bound's certificate is in it.
        for at in (1..self.contenders.len()).rev() {
            let contender = &self.contenders[at];
            let is_better = |(place, rival): (usize, &Contender<N>)| {
                rival.niche() == contender.niche()
                    && (rival.merit(), Reverse(place)) > (contender.merit(), Reverse(at))
            };
            let is_spare =
                at >= MOST_CONTENDERS || self.contenders.iter().enumerate().any(is_better);
            if is_spare && !contender.is_favourite {
                self.contenders.remove(at);
            }
        }
    }

    /// The open contender with the most merit. It stays the same until its boxes get through.
    pub fn favourite(&mut self) -> Option<usize> {
        let contenders = &mut self.contenders;
        contenders.iter().position(|contender| contender.is_favourite).or_else(|| {
            let has_hope = |contender: &Contender<N>| {
                contender.stage() == Stage::Open
                    && !contenders.iter().any(|other| contender.is_dominated_by(other))
            };
            let hopeful = (0..contenders.len()).filter(|&at| has_hope(&contenders[at]));
            let best = hopeful.max_by_key(|&at| contenders[at].merit())?;
            contenders[best].is_favourite = true;
            self.favourites += 1;
            Some(best)
        })
    }

    /// Takes out a contender to go on with. `None`: all are finished.
    pub fn take_unfinished(&mut self, random: &mut Random) -> Option<Contender<N>> {
        let favourite = self.favourite();
        let is_unfinished = |at: &usize| self.contenders[*at].stage() != Stage::Finished;
        let leading: Vec<_> = (0..self.contenders.len()).filter(is_unfinished).take(4).collect();
        let best = *leading.first()?;
        // The first favourite is mostly the right one.
        let chosen = match random.below(if self.favourites == 1 { 12 } else { 4 }) {
            0 => leading[random.below(leading.len())],
            1 => best,
            _ => favourite.unwrap_or(best),
        };
        Some(self.contenders.remove(chosen))
    }

    /// A contender to vary, which is more often the best than any other.
    pub fn parent(&self, random: &mut Random) -> &Contender<N> {
        let at = if random.one_in(3) { 0 } else { random.below(self.contenders.len()) };
        &self.contenders[at]
    }
}
