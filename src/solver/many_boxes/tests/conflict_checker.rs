//! Re-derives a proof by conflicts from the rules of the game. It shares no code with the solver.
//!
//! All that it takes on trust is a price for each target, and any prices give a true bound. A box's
//! cost is its least sum of pushes and price, alone on the board. A push has the penalty 1 less
//! what it takes off that cost. So a solution is as long as the costs, less the prices, plus its
//! penalties, and taking boxes off the board leaves a solution for the rest with no more penalty.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::board::{Board, Direction, Push, Square, SquareSet};

type Squares = BTreeSet<Square>;

/// With the player anywhere in the region, these boxes alone need this penalty to get onto targets.
#[derive(Clone, Debug)]
pub struct Claim {
    pub boxes: Squares,
    pub region: Squares,
    pub penalty: u32,
}

#[derive(Clone)]
pub struct Proof {
    pub board: Board,
    pub prices: BTreeMap<Square, i32>,
    /// Each may rest on those before it.
    pub claims: Vec<Claim>,
    pub lower_bound: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Flaw {
    FalseClaim(usize),
    BoundDoesNotFollow,
}

impl Proof {
    pub fn check(&self) -> Result<(), Flaw> {
        let (board, costs) = (&self.board, self.costs());
        let cost = |&square: &Square| costs[&(square, board.player())];
        let fixed = board.boxes().iter().map(cost).sum::<i32>() - self.prices.values().sum::<i32>();
        let needed = u32::try_from(self.lower_bound as i32 - fixed).unwrap_or(0);
        let mut proved = Vec::new();
        for (index, claim) in self.claims.iter().enumerate() {
            // No step of the proof can use more, and a deadlock could take an endless search.
            let penalty = claim.penalty.min(needed);
            let exits =
                if claim.penalty == u32::MAX { claim.region.clone() } else { Squares::new() };
            let mut checker =
                Checker { board, costs: &costs, proved: &proved, exits, known: HashMap::new() };
            if !claim.region.iter().all(|&player| checker.needs(&claim.boxes, player, penalty)) {
                return Err(Flaw::FalseClaim(index));
            }
            proved.push(Claim { penalty, ..claim.clone() });
        }
        let start = board.boxes().iter().copied().collect();
        let follows = best_sum(&proved, &start, board.player()) >= needed;
        if follows { Ok(()) } else { Err(Flaw::BoundDoesNotFollow) }
    }

    /// By the squares of the box and the player. There is none where the box can reach no target.
    fn costs(&self) -> HashMap<(Square, Square), i32> {
        let floor = self.board.floor();
        let mut open = BTreeSet::new();
        for (&target, &price) in &self.prices {
            open.extend(
                floor.iter().filter(|&at| at != target).map(|player| (price, target, player)),
            );
        }
        let mut costs = HashMap::new();
        while let Some((cost, the_box, player)) = open.pop_first() {
            if costs.contains_key(&(the_box, player)) {
                continue;
            }
            costs.insert((the_box, player), cost);
            for direction in Direction::ALL {
                let earlier = player.step(direction.opposite());
                if floor.contains(earlier) && earlier != the_box {
                    open.insert((cost, the_box, earlier));
                    open.extend((player.step(direction) == the_box).then_some((
                        cost + 1,
                        player,
                        earlier,
                    )));
                }
            }
        }
        costs
    }
}

struct Checker<'a> {
    board: &'a Board,
    costs: &'a HashMap<(Square, Square), i32>,
    proved: &'a [Claim],
    /// A box that is pushed onto one of these is taken off the board, which keeps the search small.
    exits: Squares,
    known: HashMap<(Squares, Square, u32), bool>,
}

impl Checker<'_> {
    /// Whether every way to get these boxes onto targets has at least this penalty.
    fn needs(&mut self, boxes: &Squares, player: Square, penalty: u32) -> bool {
        let mut free = self.board.floor().clone();
        boxes.iter().for_each(|&square| free.remove(square));
        let region = free.connected_to([player]);
        let key = (boxes.clone(), region.iter().next().expect("the player is on no box"), penalty);
        if let Some(&answer) = self.known.get(&key) {
            return answer;
        }
        let answer = self.is_plain(boxes, player, penalty)
            || !self.are_home(boxes) && {
                let closed = free.iter().filter(|&square| !region.contains(square));
                let barriers = closed.filter_map(|seed| self.barrier(seed, &free, &region));
                let is_legal =
                    |push: &Push| region.contains(push.behind()) && free.contains(push.to());
                let open_cases = |movers: Squares| -> Vec<_> {
                    let legal = pushes_of(&movers).filter(is_legal);
                    legal.filter_map(|push| self.case_after(boxes, push, penalty)).collect()
                };
                let choices: BTreeSet<_> = barriers.chain([boxes.clone()]).collect();
                let fewest = choices.into_iter().map(open_cases).min_by_key(Vec::len).unwrap();
                fewest.into_iter().all(|(boxes, player, left)| self.needs(&boxes, player, left))
            };
        self.known.insert(key, answer);
        answer
    }

    /// Whether that is so without a search.
    fn is_plain(&self, boxes: &Squares, player: Square, penalty: u32) -> bool {
        self.is_frozen_off_target(boxes) || best_sum(self.proved, boxes, player) >= penalty
    }

    /// The boxes, the player and the penalty that is left to show after a push, unless that is plain.
    fn case_after(
        &self,
        boxes: &Squares,
        push: Push,
        penalty: u32,
    ) -> Option<(Squares, Square, u32)> {
        let [to, from] = [(push.to(), push.from), (push.from, push.behind())]
            .map(|state| self.costs.get(&state));
        let left = penalty.saturating_sub((1 + to? - from?) as u32);
        let mut moved = after(boxes, push);
        (!self.is_plain(&moved, push.from, left)).then(|| {
            moved.retain(|&square| square != push.to() || !self.exits.contains(&square));
            (moved, push.from, left)
        })
    }

    /// Boxes round the closed floor at `seed`, not all on targets, whose every first push can be made
    /// now and goes onto that floor. Any other push before that one could as well come after it.
    fn barrier(&self, seed: Square, free: &SquareSet, region: &SquareSet) -> Option<Squares> {
        let (floor, mut taken) = (self.board.floor(), Squares::from([seed]));
        loop {
            let inside = free.connected_to(taken.iter().copied());
            let touched = inside.iter().flat_map(Square::neighbours).chain(taken.iter().copied());
            let barrier: Squares =
                touched.filter(|&at| floor.contains(at) && !free.contains(at)).collect();
            let is_clear = |square| floor.contains(square) && !barrier.contains(&square);
            let could_be_first = |push: &Push| {
                is_clear(push.behind())
                    && !inside.contains(push.behind())
                    && is_clear(push.to())
                    && self.costs.contains_key(&(push.to(), push.from))
                    && !self.is_frozen_off_target(&after(&barrier, *push))
            };
            let is_inward_now =
                |push: &Push| region.contains(push.behind()) && inside.contains(push.to());
            let Some(other) =
                pushes_of(&barrier).filter(could_be_first).find(|it| !is_inward_now(it))
            else {
                return (!self.are_home(&barrier)).then_some(barrier);
            };
            taken
                .insert([other.behind(), other.to()].into_iter().find(|&at| !region.contains(at))?);
        }
    }

    fn are_home(&self, boxes: &Squares) -> bool {
        boxes.iter().all(|&square| self.board.has_target(square))
    }

    /// Whether some box is off target that could not move even if all that can move were gone.
    fn is_frozen_off_target(&self, boxes: &Squares) -> bool {
        let is_free = |square| self.board.floor().contains(square) && !boxes.contains(&square);
        let can_move = |from: Square| {
            let mut pushes = Direction::ALL.into_iter().map(|direction| Push { from, direction });
            pushes.any(|push| {
                is_free(push.behind())
                    && self.costs.contains_key(&(push.to(), from))
                    && is_free(push.to())
            })
        };
        let stuck: Squares = boxes.iter().copied().filter(|&square| !can_move(square)).collect();
        if stuck == *boxes {
            return !self.are_home(&stuck);
        }
        self.is_frozen_off_target(&stuck)
    }
}

fn pushes_of(boxes: &Squares) -> impl Iterator<Item = Push> {
    boxes.iter().flat_map(|&from| Direction::ALL.map(|direction| Push { from, direction }))
}

fn after(boxes: &Squares, push: Push) -> Squares {
    boxes.iter().map(|&square| if square == push.from { push.to() } else { square }).collect()
}

/// The greatest total of proved claims that have no box in common.
fn best_sum(proved: &[Claim], boxes: &Squares, player: Square) -> u32 {
    fn best(claims: &[&Claim]) -> u32 {
        let with = |(index, first): (usize, &&Claim)| {
            let apart = claims[index + 1..].iter().filter(|it| it.boxes.is_disjoint(&first.boxes));
            first.penalty + best(&apart.copied().collect::<Vec<_>>())
        };
        claims.iter().enumerate().map(with).max().unwrap_or(0)
    }
    let holds = |claim: &&Claim| claim.boxes.is_subset(boxes) && claim.region.contains(&player);
    best(&proved.iter().filter(holds).collect::<Vec<_>>())
}
