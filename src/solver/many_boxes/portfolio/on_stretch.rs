//! Shortens the best solution by solving a stretch of it again, as a level of its own.
//!
//! The boxes that the stretch leaves alone become walls, so that level is small. Its bounds say nothing
//! about the whole and are thrown away. The spliced solution is replayed.

use std::ops::Range;
use std::sync::Arc;

use super::Portfolio;
use crate::board::{Board, Push, Square};
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::engines::{Engine, EngineKind};
use crate::solver::many_boxes::random::{Random, ruler};
use crate::solver::many_boxes::ticks::Ticks;
use crate::solver::{Effort, Known, Objective};

/// The least time that a stretch gets, and what it gains with each improvement.
const SHORTEST_ROUND: Ticks = 8_000_000;

pub struct OnStretch {
    board: Arc<Board>,
    /// As short as the best solution, but rewritten wherever a stretch came out no longer.
    solution: Arc<[Push]>,
    round: Option<Round>,
    /// How many rounds have run out of time.
    unfinished: usize,
    random: Random,
    finished_nodes: u64,
}

struct Round {
    solution: Arc<[Push]>,
    stretch: Range<usize>,
    portfolio: Portfolio,
    ticks_left: Ticks,
}

impl OnStretch {
    pub fn new(board: Arc<Board>, solution: Arc<[Push]>) -> Self {
        Self {
            board,
            solution,
            round: None,
            unfinished: 0,
            random: Random::new(3),
            finished_nodes: 0,
        }
    }

    fn new_round(&mut self) -> Option<Round> {
        let solution = &self.solution;
        let movers = movers(&self.board, solution);
        let most_boxes = 3 + self.random.below(self.board.boxes().len() * 3 / 4 + 1);
        let stretch = random_stretch(&movers, most_boxes, &mut self.random);
        let board = Arc::new(as_level(&self.board, solution, &movers, stretch.clone())?);
        // With the old stretch the search is quicker. Without it, it may find another as short.
        let knows_the_old = self.random.one_in(3);
        let known = knows_the_old.then(|| Known::by_replay(&board, &solution[stretch.clone()]));
        let known = known.flatten().unwrap_or_default();
        let left_out = Some(EngineKind::Stretch);
        let portfolio = Portfolio::new(&board, &known, Objective::FewestPushes, left_out);
        let ticks_left = SHORTEST_ROUND * ruler(self.unfinished + 1);
        Some(Round { solution: Arc::clone(solution), stretch, portfolio, ticks_left })
    }

    /// Tells whether there was one.
    fn end_round(&mut self) -> bool {
        self.finished_nodes = self.effort().nodes;
        self.round.take().is_some()
    }
}

impl Round {
    /// The whole solution with the best stretch so far, if that has fewer pushes than this.
    fn spliced(&self, to_beat: usize) -> Option<Vec<Push>> {
        let (before, after) =
            (&self.solution[..self.stretch.start], &self.solution[self.stretch.end..]);
        let stretch = self.portfolio.bounds.solution()?;
        (before.len() + stretch.len() + after.len() < to_beat)
            .then(|| [before, stretch, after].concat())
    }
}

impl Engine for OnStretch {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let Some(round) = &mut self.round else {
            if let Some(best) = bounds.solution().filter(|best| best.len() < self.solution.len()) {
                self.solution = Arc::clone(best);
            }
            self.round = self.new_round();
            self.finished_nodes += 1;
            return 20_000 + 200 * bounds.upper() as u64;
        };
        let ticks = round.portfolio.take_turn();
        round.ticks_left = ticks.map_or(0, |ticks| round.ticks_left.saturating_sub(ticks));
        // The player may have ended on the wrong side.
        if let Some(pushes) = round.spliced(bounds.upper()).filter(|it| self.board.is_solved_by(it))
        {
            self.solution = pushes.into();
            bounds.offer(Arc::clone(&self.solution));
            round.ticks_left += SHORTEST_ROUND;
        }
        let is_proved = round.portfolio.bounds.have_met();
        if is_proved || round.ticks_left == 0 {
            if let Some(pushes) =
                round.spliced(self.solution.len() + 1).filter(|it| self.board.is_solved_by(it))
            {
                self.solution = pushes.into();
            }
            self.unfinished += usize::from(!is_proved);
            self.end_round();
        }
        ticks.unwrap_or(0)
    }

    fn effort(&self) -> Effort {
        let finished = Effort { nodes: self.finished_nodes, ..Effort::default() };
        self.round.iter().map(|round| round.portfolio.effort()).chain([finished]).sum()
    }

    fn shed_memory(&mut self) -> bool {
        self.end_round()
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
