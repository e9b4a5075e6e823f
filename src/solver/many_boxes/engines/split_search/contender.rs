//! A split that is being tried, with a search for each of its two games.

use std::sync::Arc;

use super::game_search::{GameSearch, Stage};
use crate::solver::Effort;
use crate::solver::many_boxes::analysis::{Lead, Penalty, Split, Tables, Total};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::state_space::SearchDirection::{self, Backward, Forward};
use crate::solver::many_boxes::ticks::Ticks;

pub struct Contender<const N: usize> {
    pub split: Arc<Split<N>>,
    games: [GameSearch<N>; 2],
    /// Whether it is the open one that gets most of the time.
    pub is_favourite: bool,
}

impl<const N: usize> Contender<N> {
    pub fn new(tables: &Tables<N>, split: Arc<Split<N>>) -> Self {
        let games =
            SearchDirection::BOTH.map(|direction| GameSearch::new(tables, &split, direction));
        Self { split, games, is_favourite: false }
    }

    pub fn game(&self, direction: SearchDirection) -> &GameSearch<N> {
        &self.games[direction as usize]
    }

    pub fn total(&self) -> Total {
        self.games.iter().map(GameSearch::total).sum()
    }

    /// The stage of the game which is further behind.
    pub fn stage(&self) -> Stage {
        self.game(Forward).stage().min(self.game(Backward).stage())
    }

    fn spent(&self) -> Ticks {
        self.games.iter().map(|game| game.spent).sum()
    }

    pub fn time_to_total(&self) -> Ticks {
        self.games.iter().map(|game| game.time_to_total).sum()
    }

    pub fn lead(&self) -> Lead<N> {
        Lead {
            split: Arc::clone(&self.split),
            games: self.games.each_ref().map(GameSearch::findings),
        }
    }

    /// The game that is further behind goes first, and among equals the one that has had less time.
    pub fn step(&mut self, tables: &Tables<N>, bounds: &mut Bounds) -> Ticks {
        let unfinished = self.games.iter_mut().filter(|game| game.stage() != Stage::Finished);
        let Some(game) = unfinished.min_by_key(|game| (game.stage(), game.spent)) else { return 0 };
        let ticks = game.step(tables, &self.split);
        if game.stage() == Stage::Finished
            && let Some(pushes) = game.solution(tables, &self.split)
        {
            bounds.offer(pushes);
        }
        ticks
    }

    /// Contenders of one niche are much alike, and only the best of them is kept.
    /// Penalties from a nudged potential cannot be compared, so those are all one.
    pub fn niche(&self) -> (Stage, Option<Penalty>) {
        let penalty = self.game(Backward).penalty();
        (self.stage(), (!self.split.potential.is_nudged).then_some(penalty))
    }

    /// How much it is worth keeping, among contenders at the same stage.
    pub fn merit(&self) -> (Total, isize, Total, Ticks) {
        match self.stage() {
            // Where the open game will end is not known. What counts is the rest, and then its room.
            Stage::Open => {
                let open = self.open_direction();
                let zone = self.split.zone.len() as isize;
                let room = if open == Forward { -zone } else { zone };
                (
                    self.total() - self.game(open).penalty() as Total,
                    room,
                    self.total(),
                    self.spent(),
                )
            }
            Stage::Strict => (self.total(), 0, 0, self.spent()),
            Stage::Finished => (self.total(), 0, 0, 0),
        }
    }

    /// Whether the other has got through with more room for this one's open game, and with as much
    /// from its other game. Then going on with this one is unlikely to beat it.
    pub fn is_dominated_by(&self, other: &Self) -> bool {
        let open = self.open_direction();
        let has_more_room = match open {
            Forward => other.split.zone.is_within(self.split.zone),
            Backward => self.split.zone.is_within(other.split.zone),
        };
        other.stage() != Stage::Open
            && Arc::ptr_eq(&other.split.potential, &self.split.potential)
            && has_more_room
            && other.game(open.opposite()).total() >= self.game(open.opposite()).total()
    }

    fn open_direction(&self) -> SearchDirection {
        if self.game(Forward).stage() == Stage::Open { Forward } else { Backward }
    }

    pub fn effort(&self, tables: &Tables<N>) -> Effort {
        let bytes = if tables.holds(&self.split) { 0 } else { self.split.bytes() };
        self.games
            .iter()
            .map(GameSearch::effort)
            .chain([Effort { bytes, ..Effort::default() }])
            .sum()
    }
}
