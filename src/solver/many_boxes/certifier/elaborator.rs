//! Works out why each conflict holds that one game's total rests on.
//!
//! The search keeps no record of which conflicts it used, since that would slow it down. So each step of
//! a conflict's boxes is looked up again, and the conflicts found there are elaborated in their turn.

use rustc_hash::FxHashMap;

use super::sums::{Piece, find_sum};
use crate::solver::many_boxes::analysis::{
    Conflict, ConflictId, CorralDeadlocks, DEADLOCK, Game, Origin, Penalty, Split, Tables, Total,
    pi_corral_barrier,
};
use crate::solver::many_boxes::state_space::{Bitboard, Position, SearchDirection, Step};
use crate::solver::proof::{NoProof, ProvedConflict, Share, Sum};

pub struct Elaborator<const N: usize> {
    direction: SearchDirection,
    /// The starts that are still to be given a reason, each with the penalty that it needs.
    starts: Vec<(Position<N>, Penalty)>,
    start_reasons: Vec<Sum>,
    /// The conflicts that the proof needs, in the order in which they were first cited.
    cited: Vec<Cited<N>>,
    /// The place of each. A stored conflict's penalty may rise, which makes it another one.
    places: FxHashMap<(ConflictId, Penalty), usize>,
    /// How many of them have their reasons.
    done: usize,
    reason_bytes: usize,
    deadlocks: CorralDeadlocks<N>,
}

struct Cited<const N: usize> {
    position: Position<N>,
    penalty: Penalty,
    origin: Origin<N>,
    reasons: Vec<Sum>,
}

impl<const N: usize> Elaborator<N> {
    pub fn new(
        tables: &Tables<N>,
        split: &Split<N>,
        direction: SearchDirection,
        total: Total,
    ) -> Self {
        let with_need = |start: &Position<N>| {
            let fixed_part = split.fixed_part(direction, tables.states(), start)?;
            Some((*start, Penalty::try_from(total - fixed_part).ok()?))
        };
        Self {
            direction,
            starts: tables.space.rules(direction).starts.iter().filter_map(with_need).collect(),
            start_reasons: Vec::new(),
            cited: Vec::new(),
            places: FxHashMap::default(),
            done: 0,
            reason_bytes: 0,
            deadlocks: CorralDeadlocks::new(&tables.deadlocks),
        }
    }

    pub fn is_done(&self) -> bool {
        self.starts.is_empty() && self.done == self.cited.len()
    }

    /// Finds the reasons for one start or one conflict.
    pub fn step(&mut self, tables: &Tables<N>, split: &Split<N>) -> Result<(), NoProof> {
        let game = split.game(&tables.space, self.direction);
        if let Some((start, need)) = self.starts.pop() {
            let reason = self.reason(game, &start, need)?;
            self.start_reasons.extend(reason);
            return Ok(());
        }
        let Cited { position, penalty, origin, .. } = self.cited[self.done];
        let barrier = match origin {
            Origin::Steps { barrier } => barrier,
            Origin::Corral => self.open_up(game, position),
            Origin::Sum => unreachable!("its parts are cited instead"),
        };
        let mut steps = Vec::new();
        game.rules.list_steps(&position, barrier.unwrap_or(position.boxes), &mut steps);
        steps.retain(|&step| {
            let (before, after) = tables.states().states_of(game.rules, step);
            [before, after].iter().all(|&state| split.cost(self.direction, state).is_some())
        });
        let mut reasons = Vec::new();
        for step in steps {
            let after = game.rules.after(&position, step);
            reasons.extend(self.reason(game, &after, left_after(game, step, penalty))?);
        }
        reasons.sort_unstable();
        reasons.dedup();
        self.reason_bytes +=
            reasons.iter().map(|sum| size_of::<Sum>() + size_of_val(&**sum)).sum::<usize>();
        self.cited[self.done] =
            Cited { position, penalty, origin: Origin::Steps { barrier }, reasons };
        self.done += 1;
        Ok(())
    }

    /// Stores the deadlocks that a corral deadlock leads to, and gives its barrier.
    fn open_up(&mut self, game: Game<N>, deadlock: Position<N>) -> Option<Bitboard<N>> {
        let barrier = |position| pi_corral_barrier(game.rules, &position, Bitboard::EMPTY);
        for position in self.deadlocks.closure(game.rules, deadlock) {
            let conflict = Conflict { boxes: position.boxes, penalty: DEADLOCK };
            let origin = Origin::Steps { barrier: barrier(position) };
            game.conflicts.lock().add(conflict, position.region, origin);
        }
        barrier(deadlock)
    }

    /// Conflicts that give a position this penalty. `None`: the checker sees that without any.
    fn reason(
        &mut self,
        game: Game<N>,
        position: &Position<N>,
        need: Penalty,
    ) -> Result<Option<Sum>, NoProof> {
        if need == 0 || !game.rules.frozen(position.boxes).is_within(game.rules.targets) {
            return Ok(None);
        }
        let mut conflicts = game.conflicts.lock();
        let ids = conflicts.all_in(position);
        let piece = |id| match conflicts.get(id) {
            (_, _, Origin::Sum) => None,
            (Position { boxes, .. }, penalty, _) => {
                Some(Piece { id, conflict: Conflict { boxes, penalty } })
            }
        };
        let known: Vec<_> = ids.into_iter().filter_map(piece).collect();
        let key = |piece: &Piece<N>| (piece.id, piece.conflict.penalty);
        // Conflicts that are in the proof already add nothing to its size.
        let cited = known.iter().filter(|&piece| self.places.contains_key(&key(piece)));
        let pieces = find_sum(cited.copied().collect(), need).or_else(|| find_sum(known, need));
        let cite = |piece: Piece<N>| {
            *self.places.entry(key(&piece)).or_insert_with(|| {
                let (position, penalty, origin) = conflicts.get(piece.id);
                self.cited.push(Cited { position, penalty, origin, reasons: Vec::new() });
                self.cited.len() - 1
            })
        };
        Ok(Some(pieces.ok_or(NoProof::LostSum)?.into_iter().map(cite).collect()))
    }

    /// This game's part of the proof. Ask only once the elaborator is done.
    pub fn share(&mut self, tables: &Tables<N>, split: &Split<N>) -> Share {
        let space = &tables.space;
        let direction = self.direction;
        let square = |cell| space.grid.layout.square(cell);
        let squares = |cells: Bitboard<N>| cells.into_iter().map(square).collect();
        let penalties = space.rules(direction).lone_steps().filter_map(|step| {
            let penalty =
                split.reduced_costs(direction).penalty(step).filter(|&penalty| penalty > 0)?;
            Some((space.push(direction, step), penalty))
        });
        let conflicts = self.cited.drain(..).map(|cited| ProvedConflict {
            boxes: squares(cited.position.boxes),
            player: square(cited.position.player()),
            penalty: Some(cited.penalty).filter(|&penalty| penalty != DEADLOCK),
            barrier: match cited.origin {
                Origin::Steps { barrier } => barrier.map(squares),
                Origin::Corral | Origin::Sum => None,
            },
            reasons: cited.reasons,
        });
        Share {
            penalties: penalties.collect(),
            conflicts: conflicts.collect(),
            reasons: std::mem::take(&mut self.start_reasons),
        }
    }

    pub fn bytes(&self) -> usize {
        // A vector or a table that doubles holds three times its size for a moment.
        let for_each = size_of::<(Cited<N>, ConflictId, Penalty, usize)>();
        3 * self.cited.capacity() * for_each + self.reason_bytes
    }
}

/// What is left of a penalty after a step.
fn left_after<const N: usize>(game: Game<N>, step: Step, penalty: Penalty) -> Penalty {
    match penalty {
        DEADLOCK => DEADLOCK,
        _ => penalty.saturating_sub(game.reduced_costs.penalty(step).unwrap_or(0)),
    }
}
