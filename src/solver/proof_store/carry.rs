//! The rules by which what is known of one board holds for another. `docs/solver.md` argues each.

use std::collections::BTreeSet;

use super::Record;
use super::overlay::Overlay;
use crate::board::{Board, Push, Square};
use crate::solver::{Known, MoveBounds, Objective, Ranking, Verdict, WALK_EFFORT};

pub struct Carried {
    pub known: Known,
    /// Whether a solution refuted a bound from the board's family, which is a fault of ours.
    pub has_refuted_bound: bool,
}

/// What these records, the most telling first, prove about the board of another, beside its own.
pub fn carry<'a>(to: &Record, earlier: impl IntoIterator<Item = &'a Record>) -> Carried {
    let known = Known::clone(&to.known);
    let mut carrier =
        Carrier { to, known, has_refuted_bound: false, replayed: Vec::new(), new_floor: None };
    let (family, others): (Vec<_>, Vec<_>) =
        earlier.into_iter().partition(|from| from.family() == to.family());
    let lined_up = || {
        family.iter().flat_map(|&from| {
            from.displacement.overlays_on(&to.displacement).map(move |overlays| (from, overlays))
        })
    };
    // Solutions go first, since a bound on the moves is kept only beside one.
    lined_up().for_each(|(from, (forth, _))| carrier.take_solutions(from, forth));
    others.into_iter().for_each(|from| carrier.take_rest_of_solution(from));
    lined_up().for_each(|(from, (forth, back))| carrier.take_bounds(from, forth, back));
    Carried { known: carrier.known, has_refuted_bound: carrier.has_refuted_bound }
}

struct Carrier<'a> {
    to: &'a Record,
    known: Known,
    has_refuted_bound: bool,
    /// Many boards of one family have the same solution.
    replayed: Vec<Vec<Push>>,
    /// A square that was a wall on the last board compared, and so likely on the next.
    new_floor: Option<Square>,
}

impl Carrier<'_> {
    /// Any solution whose pushes can still be made is an upper bound.
    fn take_solutions(&mut self, from: &Record, forth: Overlay) {
        let is_promising = |ranking| match (from.known.moves(ranking), self.known.moves(ranking)) {
            (Some(old), Some(new)) => new.is_beaten_by(old.score),
            (old, _) => old.is_some(),
        };
        let fewest = self.known.verdict.solution().map_or(usize::MAX, <[_]>::len);
        let any_is_promising = Ranking::BOTH.into_iter().any(is_promising);
        for solution in from.solutions().filter(|old| any_is_promising || old.len() < fewest) {
            self.replay(solution.iter().map(|&push| forth.push(push)).collect());
        }
    }

    fn replay(&mut self, pushes: Vec<Push>) {
        if self.replayed.contains(&pushes) {
            return;
        }
        // That a wall is in the way shows without a single walk.
        let floor = self.to.board.floor();
        let fits =
            pushes.iter().all(|push| floor.contains(push.behind()) && floor.contains(push.to()));
        match fits.then(|| Known::by_replay(&self.to.board, &pushes)).flatten() {
            Some(solved) => self.known.add(&solved),
            None if self.known.meets(Objective::AnySolution) => {}
            None => _ = self.known.near_miss.get_or_insert_with(|| pushes[..].into()),
        }
        self.replayed.push(pushes);
    }

    /// A board with more walls has no solution that the earlier one lacks, so lower bounds hold.
    fn take_bounds(&mut self, from: &Record, forth: Overlay, back: Overlay) {
        let board = &*self.to.board;
        if !self.could_gain_from(&from.known) {
            return;
        }
        let was_wall = |&square: &Square| !from.board.floor().contains(back.square(square));
        self.new_floor = self.new_floor.into_iter().chain(board.floor().iter()).find(was_wall);
        if self.new_floor.is_some() || !has_same_pieces(board, from, forth, back) {
            return;
        }
        let bound = Verdict::of_lower_bound(from.known.verdict.lower_bound());
        self.has_refuted_bound |= self.known.verdict.contradicts(&bound);
        self.known.add(&bound.into());
        if back.square(board.player()) == from.board.player() {
            for old in Ranking::BOTH.into_iter().filter_map(|ranking| from.known.moves(ranking)) {
                let refutes = |new: &MoveBounds| old.ranking.prefers(new.score, old.least);
                self.has_refuted_bound |= self.known.moves(old.ranking).is_some_and(refutes);
                self.known.raise_moves(old.ranking, old.least);
            }
        }
    }

    fn could_gain_from(&self, old: &Known) -> bool {
        let pushes = |known: &Known| known.verdict.lower_bound().unwrap_or(usize::MAX);
        let is_ahead_in_moves = |ranking| {
            let both = self.known.moves(ranking).zip(old.moves(ranking));
            both.is_some_and(|(new, old)| ranking.prefers(new.least, old.least))
        };
        pushes(old) > pushes(&self.known) || Ranking::BOTH.into_iter().any(is_ahead_in_moves)
    }

    /// A position on the way of a solution is solved by the rest of it. And no solution from there is
    /// shorter than the earlier board's bound, less the pushes that led there.
    fn take_rest_of_solution(&mut self, from: &Record) {
        let Some(solution) = from.known.solution(Objective::PUSHES_MOVES) else { return };
        let on_the_way =
            |position| Some((pushes_that_lead_to(&position, &from.board, solution)?, position));
        let Some((made, position)) =
            as_position_of(&from.board, &self.to.board).and_then(on_the_way)
        else {
            // It may be the same level with a box or a target moved.
            if differ_in_one_piece(&self.to.board, &from.board) {
                self.replay(solution.to_vec());
            }
            return;
        };
        self.replay(solution[made..].to_vec());
        let lower_bound = from.known.verdict.lower_bound().unwrap_or(0).saturating_sub(made);
        self.known.add(&Verdict::Undecided { lower_bound }.into());
        let is_proved = from.known.meets(Objective::PUSHES_MOVES);
        if is_proved && made > 0 && self.to.board.player() == solution[made - 1].from {
            let rest = position.score_of_solution(&solution[made..], WALK_EFFORT);
            self.known.raise_moves(Ranking::PushesFirst, rest.unwrap_or_default());
        }
    }
}

/// Whether the board has the earlier one's boxes and targets, and the player anywhere that the earlier
/// one's could walk. A wall may stand where that had a box on a target.
fn has_same_pieces(board: &Board, from: &Record, forth: Overlay, back: Overlay) -> bool {
    let old = &*from.board;
    let is_kept = |&square: &Square| {
        let pieces = (old.has_box(square), old.has_target(square));
        let here = forth.square(square);
        pieces == (board.has_box(here), board.has_target(here))
            || pieces == (true, true) && !board.floor().contains(here)
    };
    from.walkable.contains(back.square(board.player()))
        && old.boxes().iter().chain(old.targets()).all(is_kept)
        && board.boxes().iter().all(|&square| old.has_box(back.square(square)))
        && board.targets().iter().all(|&square| old.has_target(back.square(square)))
}

/// The position of an earlier board that this one is, if it has the same targets and no more floor.
fn as_position_of(earlier: &Board, board: &Board) -> Option<Board> {
    let is_kept = |square| {
        earlier.floor().contains(square) && earlier.has_target(square) == board.has_target(square)
    };
    // Boxes that have come to rest on targets may have turned them into decoration.
    let resting = earlier.targets().iter().filter(|&&target| !board.floor().contains(target));
    let boxes = board.boxes().iter().chain(resting).copied().collect();
    let position =
        || Board::new(earlier.floor().clone(), board.player(), boxes, earlier.targets().into());
    board.floor().iter().all(is_kept).then(position)
}

/// How many pushes of a board's solution lead to this position of it, if that lies on their way.
fn pushes_that_lead_to(here: &Board, there: &Board, solution: &[Push]) -> Option<usize> {
    let boxes = |board: &Board| board.boxes().iter().copied().collect::<BTreeSet<_>>();
    let mut differences = &boxes(here) ^ &boxes(there);
    let walkable = here.walkable();
    let mut player = there.player();
    for (made, push) in solution.iter().enumerate() {
        if differences.is_empty() && walkable.contains(player) {
            return Some(made);
        }
        for square in [push.from, push.to()] {
            if !differences.remove(&square) {
                differences.insert(square);
            }
        }
        player = push.from;
    }
    None
}

fn differ_in_one_piece(one: &Board, other: &Board) -> bool {
    let boxes = one.boxes().iter().filter(|&&square| !other.has_box(square));
    let targets = one.targets().iter().filter(|&&square| !other.has_target(square));
    one.boxes().len() == other.boxes().len() && boxes.chain(targets).count() <= 1
}
