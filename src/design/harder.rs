//! The small changes that make a level longer, and harder for a person.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::trials::Experiment;
use super::{Change, Difficulty, Proposal, Trials, Variation};
use crate::board::{Board, Push, SquareSet, Symmetry, Tile};
use crate::solver::{BoardFacts, Interrupt, Known};

const MOST_OFFERS: usize = 3;
/// A rough estimate picks so many to be estimated in full, which can take longer than solving them.
const SHORTLIST_LENGTH: usize = 8;
/// On a larger board even the rough estimate would take longer than the trial. Only an edit with more
/// pushes than its rival gets one there.
const MOST_SQUARES_TO_ESTIMATE_ALL: usize = 1_000;
/// Moves of boxes and targets past this many, the longest, could not be tried in any budget.
const MOST_MOVES: usize = 100_000;

/// Trials that find the highest count, and the highest difficulties among the higher counts. They
/// change only the squares `within`. `solution` has the fewest pushes.
pub fn harder(facts: &BoardFacts, solution: &[Push], within: &SquareSet) -> Trials {
    let board = facts.board();
    let symmetries: Vec<Symmetry> = Symmetry::reflections_of(board).collect();
    let is_within = |change: &Change| change.squares(board).iter().all(|&at| within.contains(at));
    let mut images_of_earlier = FxHashSet::default();
    let mut variations = Vec::new();
    for change in candidates(facts, solution).into_iter().filter(is_within) {
        // It would make the same levels as that one, turned.
        if images_of_earlier.contains(&change) {
            continue;
        }
        let squares = change.squares(board);
        for image in symmetries.iter().map(|&symmetry| change.image(symmetry, board)) {
            images_of_earlier.insert(image);
            if is_within(&image) && image.squares(board).iter().all(|at| !squares.contains(at)) {
                variations.push(Variation { change, image: Some(image) });
            }
        }
        variations.push(change.into());
    }
    let hardening = Hardening {
        board: board.clone(),
        pushes: solution.len(),
        symmetries,
        longest: None,
        shortlist: Vec::new(),
    };
    Trials::new(hardening, variations)
}

struct Hardening {
    board: Board,
    pushes: usize,
    symmetries: Vec<Symmetry>,
    longest: Option<Candidate>,
    /// The most promising first, and no two for one piece.
    shortlist: Vec<Candidate>,
}

#[derive(Clone)]
struct Candidate {
    proposal: Proposal,
    keeps_symmetry: bool,
    rough_difficulty: Difficulty,
}

impl Candidate {
    fn pushes(&self) -> usize {
        self.proposal.solution.len()
    }

    fn difficulty(&self) -> Difficulty {
        self.proposal.difficulty.unwrap_or(self.rough_difficulty)
    }

    fn promise(&self) -> (bool, Difficulty) {
        (self.keeps_symmetry, self.rough_difficulty)
    }

    /// Three places for one box would be one idea three times.
    fn is_idea_of(&self, other: &Self) -> bool {
        let [one, another] = [self, other].map(|candidate| candidate.proposal.variation);
        self.keeps_symmetry == other.keeps_symmetry
            && one
                .changes()
                .any(|change| another.changes().any(|rival| are_one_idea(change, rival)))
    }
}

impl Hardening {
    fn consider(&mut self, proposal: Proposal, changed: &Board, keeps_symmetry: bool) {
        let breaks_symmetry = !keeps_symmetry && !self.symmetries.is_empty();
        let proposal = Proposal { breaks_symmetry, ..proposal };
        let mut new = Candidate { proposal, keeps_symmetry, rough_difficulty: Difficulty(0) };
        let same_idea = self.shortlist.iter().find(|other| other.is_idea_of(&new));
        let rival = same_idea.or(self.shortlist.get(SHORTLIST_LENGTH - 1));
        let is_outdone = |rival: &Candidate| {
            (rival.keeps_symmetry, rival.pushes()) >= (keeps_symmetry, new.pushes())
        };
        let is_shorter =
            self.longest.as_ref().is_some_and(|longest| longest.pushes() >= new.pushes());
        if changed.area() > MOST_SQUARES_TO_ESTIMATE_ALL
            && is_shorter
            && rival.is_some_and(is_outdone)
        {
            return;
        }
        let facts = BoardFacts::new(changed.clone());
        new.rough_difficulty = Difficulty::at_a_glance(&facts, &new.proposal.solution);
        let length = |candidate: &Candidate| (candidate.pushes(), candidate.promise());
        let is_longest = self.longest.as_ref().is_none_or(|longest| length(&new) > length(longest));
        let is_promising = rival.is_none_or(|rival| new.promise() > rival.promise());
        if is_longest {
            self.longest = Some(new.clone());
        }
        if is_promising {
            self.shortlist.retain(|other| !other.is_idea_of(&new));
            self.shortlist.push(new);
            self.shortlist.sort_by_key(|candidate| Reverse(candidate.promise()));
            self.shortlist.truncate(SHORTLIST_LENGTH);
        }
    }

    /// The longest, and then the hardest. Those that keep a symmetry come first.
    fn offers(&self) -> Vec<&Candidate> {
        let mut hardest: Vec<&Candidate> = self.shortlist.iter().collect();
        hardest.sort_by_key(|other| Reverse((other.keeps_symmetry, other.difficulty())));
        hardest
            .retain(|other| self.longest.as_ref().is_none_or(|longest| !longest.is_idea_of(other)));
        let mut offers: Vec<_> = self.longest.iter().chain(hardest).take(MOST_OFFERS).collect();
        offers.sort_by_key(|offer| !offer.keeps_symmetry);
        offers
    }

    /// A count that is not proved yet is worth proving only if it may be higher than this.
    fn count_to_beat(&self, keeps_symmetry: bool) -> usize {
        let offers = self.offers();
        let is_wanted = keeps_symmetry && !offers.iter().any(|offer| offer.keeps_symmetry);
        let least = offers.iter().map(|offer| offer.pushes()).min();
        least.filter(|_| offers.len() == MOST_OFFERS && !is_wanted).unwrap_or(self.pushes)
    }
}

impl Experiment for Hardening {
    fn board_after(&self, variation: Variation, _: bool) -> Option<Board> {
        Some(variation.applied_to(&self.board))
    }

    fn learn(&mut self, variation: Variation, changed: &Board, known: &Known) -> bool {
        let Some(found) = known.verdict.solution() else { return known.verdict.is_final() };
        let keeps_symmetry = self.symmetries.iter().any(|by| by.board(changed) == *changed);
        match variation.proved_by(known) {
            Some(proposal) if found.len() > self.pushes => {
                self.consider(proposal, changed, keeps_symmetry);
                true
            }
            _ => found.len() <= self.count_to_beat(keeps_symmetry),
        }
    }

    /// Estimates one candidate in full.
    fn refine(&mut self, interrupt: &Interrupt) -> bool {
        let candidates = self.longest.iter_mut().chain(&mut self.shortlist);
        let mut proposals = candidates.map(|candidate| &mut candidate.proposal);
        let Some(proposal) = proposals.find(|proposal| proposal.difficulty.is_none()) else {
            return true;
        };
        let facts = BoardFacts::new(proposal.variation.applied_to(&self.board));
        proposal.difficulty = Difficulty::unless_interrupted(&facts, &proposal.solution, interrupt);
        false
    }

    fn proposals(&self) -> Vec<Proposal> {
        let proposal = |offer: &Candidate| Proposal {
            difficulty: Some(offer.difficulty()),
            ..offer.proposal.clone()
        };
        self.offers().into_iter().map(proposal).collect()
    }
}

/// The changes to try, the least first. A wall matters only where the solution goes, and taking one
/// away never raises the count, unless it is put down again.
fn candidates(facts: &BoardFacts, solution: &[Push]) -> Vec<Change> {
    let board = facts.board();
    let trodden = board.trodden_in(solution);
    let inner_walls = board.inner_walls();
    let on_the_way = || trodden.iter().filter(|&square| board.tile(square) == Tile::Floor);
    let wall_moves = on_the_way().flat_map(|to| {
        let walls = to.neighbours().into_iter().filter(|&next| inner_walls.contains(next));
        walls.map(move |from| Change::MoveWall { from, to })
    });
    let in_play = |square: &&_| facts.playable_area().contains(**square);
    let boxes = board.boxes().iter().filter(in_play).flat_map(|&at| Change::box_moves(facts, at));
    let targets =
        board.targets().iter().filter(in_play).flat_map(|&at| Change::target_moves(board, at));
    // About 2 r² squares lie within r steps, of each box and each target.
    let radius = (MOST_MOVES / (4 * board.boxes().len())).isqrt();
    let mut changes: Vec<Change> = (on_the_way().map(Change::AddWall))
        .chain(Change::player_moves(board))
        .chain(wall_moves)
        .chain(boxes.chain(targets).filter(|change| change.distance() <= radius))
        .collect();
    changes.sort_by_key(|change| change.distance());
    changes
}

/// All ways to move one piece are one idea, and so are all ways to wall one square.
fn are_one_idea(one: Change, other: Change) -> bool {
    use Change::{AddWall, MoveBox, MovePlayer, MoveTarget, MoveWall};
    match (one, other) {
        (MoveBox { from: one, .. }, MoveBox { from: other, .. })
        | (MoveTarget { from: one, .. }, MoveTarget { from: other, .. })
        | (AddWall(one) | MoveWall { to: one, .. }, AddWall(other) | MoveWall { to: other, .. }) => {
            one == other
        }
        _ => matches!((one, other), (MovePlayer(_), MovePlayer(_))),
    }
}
