//! Shortens the best solution by solving a stretch of it again, as a level of its own.
//!
//! The boxes that the stretch leaves alone become walls, so that level is small. Its bounds say nothing
//! about the whole and are thrown away. The spliced solution is replayed.
//!
//! It works on a solution of its own, and keeps every stretch that comes out no longer. When that has long
//! gained nothing, it takes any new way through most of the level, however long, and descends from there.

use std::ops::Range;
use std::sync::Arc;

use super::Portfolio;
use crate::board::{Board, Push, Square};
use crate::solver::many_boxes::bounds::{Bounds, INFINITE};
use crate::solver::many_boxes::engines::{Engine, EngineKind};
use crate::solver::many_boxes::random::{Random, ruler};
use crate::solver::many_boxes::ticks::Ticks;
use crate::solver::{Effort, Known, Objective};

/// The least time that a stretch gets, and what it gains with each improvement.
const SHORTEST_ROUND: Ticks = 8_000_000;
/// A descent is given up after so long without a gain, and twice the time that its gains took.
const LEAST_PATIENCE: Ticks = 60_000_000;

pub struct OnStretch {
    board: Arc<Board>,
    solution: Arc<[Push]>,
    /// The fewest pushes that any engine had found when it last looked.
    best: usize,
    /// The time that the present descent took to its last gain, and the time since.
    gaining: Ticks,
    stalling: Ticks,
    round: Option<Round>,
    /// How many rounds have run out of time.
    unfinished: usize,
    random: Random,
    finished_nodes: u64,
}

struct Round {
    /// The pushes on either side of the stretch.
    before: Vec<Push>,
    after: Vec<Push>,
    portfolio: Portfolio,
    /// Whether its solution is kept however long it is.
    is_restart: bool,
    ticks_left: Ticks,
}

impl OnStretch {
    pub fn new(board: Arc<Board>, solution: Arc<[Push]>) -> Self {
        Self {
            board,
            best: solution.len(),
            solution,
            gaining: 0,
            stalling: 0,
            round: None,
            unfinished: 0,
            random: Random::new(3),
            finished_nodes: 0,
        }
    }

    fn new_round(&mut self) -> Option<Round> {
        let solution = &self.solution;
        let random = &mut self.random;
        let movers = movers(&self.board, solution);
        let is_restart = self.stalling > 2 * self.gaining + LEAST_PATIENCE;
        let stretch = if is_restart {
            let margin = solution.len() / 8 + 1;
            let first = random.below(margin);
            first..solution.len() - if random.one_in(2) { 0 } else { random.below(margin) }
        } else {
            let most_boxes = 3 + random.below(self.board.boxes().len() * 3 / 4 + 1);
            random_stretch(&movers, most_boxes, random)
        };
        let board = Arc::new(as_level(&self.board, solution, &movers, stretch.clone())?);
        // With the old stretch the search is quicker. Without it, it may find another as short.
        let knows_the_old = !is_restart && random.one_in(3);
        let known = knows_the_old.then(|| Known::by_replay(&board, &solution[stretch.clone()]));
        let known = known.flatten().unwrap_or_default();
        let left_out = Some(EngineKind::Stretch);
        Some(Round {
            before: solution[..stretch.start].to_vec(),
            after: solution[stretch.end..].to_vec(),
            portfolio: Portfolio::new(&board, &known, Objective::FewestPushes, left_out),
            is_restart,
            ticks_left: if is_restart {
                self.stalling / 2
            } else {
                SHORTEST_ROUND * ruler(self.unfinished + 1)
            },
        })
    }

    fn step_round(&mut self, mut round: Round, bounds: &mut Bounds) -> Ticks {
        let ticks = round.portfolio.take_turn();
        round.ticks_left = ticks.map_or(0, |ticks| round.ticks_left.saturating_sub(ticks));
        self.stalling += ticks.unwrap_or(0);
        if let Some(shorter) = round.spliced(&self.board, self.solution.len()) {
            bounds.offer(Arc::clone(&shorter));
            self.gain(shorter);
            round.ticks_left += SHORTEST_ROUND;
        }
        let is_proved = round.portfolio.bounds.have_met();
        if !is_proved && round.ticks_left > 0 {
            self.round = Some(round);
            return ticks.unwrap_or(0);
        }
        self.unfinished += usize::from(!is_proved);
        self.finished_nodes += round.portfolio.effort().nodes;
        let too_many = if round.is_restart { INFINITE } else { self.solution.len() + 1 };
        if let Some(other) = round.spliced(&self.board, too_many) {
            self.solution = other;
        }
        if round.is_restart {
            self.gaining = 0;
            self.stalling = 0;
        }
        ticks.unwrap_or(0)
    }

    fn gain(&mut self, shorter: Arc<[Push]>) {
        self.best = self.best.min(shorter.len());
        self.solution = shorter;
        self.gaining += std::mem::take(&mut self.stalling);
    }
}

impl Round {
    /// The whole solution with the best stretch so far, if that has fewer pushes than this. The player may
    /// end the stretch on the wrong side, and then there is none.
    fn spliced(&self, board: &Board, too_many: usize) -> Option<Arc<[Push]>> {
        let parts = [&self.before, &self.portfolio.bounds.solution()?[..], &self.after];
        let is_short = parts.iter().map(|part| part.len()).sum::<usize>() < too_many;
        Some(is_short.then(|| parts.concat()).filter(|pushes| board.is_solved_by(pushes))?.into())
    }
}

impl Engine for OnStretch {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        if let Some(round) = self.round.take() {
            return self.step_round(round, bounds);
        }
        if let Some(best) = bounds.solution().filter(|best| best.len() < self.best) {
            self.gain(Arc::clone(best));
        }
        self.round = self.new_round();
        self.finished_nodes += 1;
        20_000 + 200 * self.solution.len() as u64 + 10 * self.board.area() as u64
    }

    fn effort(&self) -> Effort {
        let finished = Effort { nodes: self.finished_nodes, ..Effort::default() };
        self.round.iter().map(|round| round.portfolio.effort()).chain([finished]).sum()
    }

    fn shed_memory(&mut self) -> bool {
        self.finished_nodes = self.effort().nodes;
        self.round.take().is_some()
    }

    fn bytes_to_come(&self) -> usize {
        self.round.as_ref().map_or(0, |round| round.portfolio.bytes_to_come())
    }
}

/// For each push, which of the board's boxes it moves.
fn movers(board: &Board, solution: &[Push]) -> Vec<usize> {
    let mut boxes = board.boxes().to_vec();
    let mover = |push: &Push| {
        let index = boxes.iter().position(|&square| square == push.from).expect("it replays");
        boxes[index] = push.to();
        index
    };
    solution.iter().map(mover).collect()
}

/// Grows both ways from one place, for as long as few enough boxes move.
fn random_stretch(movers: &[usize], most_boxes: usize, random: &mut Random) -> Range<usize> {
    let first = random.below(movers.len());
    let mut stretch = first..first;
    let mut moved = Vec::new();
    loop {
        let fits = |at: &usize| {
            movers.get(*at).is_some_and(|mover| moved.len() < most_boxes || moved.contains(mover))
        };
        let next = match (stretch.start.checked_sub(1).filter(fits), Some(stretch.end).filter(fits))
        {
            (Some(earlier), Some(_)) if random.one_in(2) => earlier,
            (_, Some(next)) | (Some(next), None) => next,
            (None, None) => return stretch,
        };
        stretch = stretch.start.min(next)..stretch.end.max(next + 1);
        if !moved.contains(&movers[next]) {
            moved.push(movers[next]);
        }
    }
}

/// The level that a stretch solves. `None`: it leaves every box where it was.
fn as_level(
    board: &Board,
    solution: &[Push],
    movers: &[usize],
    stretch: Range<usize>,
) -> Option<Board> {
    let after = |pushes: usize| -> (Vec<Square>, Vec<Square>) {
        let mut boxes = board.boxes().to_vec();
        for (push, &mover) in solution[..pushes].iter().zip(movers) {
            boxes[mover] = push.to();
        }
        let (moving, still): (Vec<_>, Vec<_>) =
            (0..boxes.len()).partition(|index| movers[stretch.clone()].contains(index));
        let squares = |indexes: Vec<usize>| indexes.into_iter().map(|index| boxes[index]).collect();
        (squares(moving), squares(still))
    };
    let (starts, walls) = after(stretch.start);
    let (targets, _) = after(stretch.end);
    let player = solution[..stretch.start].last().map_or(board.player(), |push| push.from);
    let level = Board::new(board.floor().without(&walls), player, starts.into(), targets.into());
    level.without_decoration().filter(|level| !level.is_solved())
}
