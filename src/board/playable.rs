//! The part of a board where anything can ever happen.

use super::{Board, Direction, Square, SquareSet, Squares};

impl Board {
    /// Every square that the player or a moved box might ever stand on.
    ///
    /// A box's square counts once the player could stand on one side of it and the far side
    /// could be free. Whatever lies outside the area stays as it is in every game, so a box on a
    /// target out there is decoration.
    ///
    /// ```text
    /// SB.T#*.    The area is the four squares on the left.
    /// ```
    pub fn playable_area(&self) -> SquareSet {
        let mut fixed_boxes = self.box_set();
        let mut area = self.walkable();
        let beside_boxes = self.boxes.iter().flat_map(|square| square.neighbours());
        let mut pending: Vec<_> = beside_boxes.filter(|&square| area.contains(square)).collect();
        while let Some(square) = pending.pop() {
            for direction in Direction::ALL {
                let next = square.step(direction);
                if !self.floor.contains(next) || area.contains(next) {
                    continue;
                }
                if fixed_boxes.contains(next) {
                    // If a box in the way is freed later, this one is then seen from that side.
                    let beyond = next.step(direction);
                    if !self.floor.contains(beyond) || fixed_boxes.contains(beyond) {
                        continue;
                    }
                    fixed_boxes.remove(next);
                }
                area.insert(next);
                pending.push(next);
            }
        }
        area
    }

    /// The same puzzle with everything outside its playable area walled up.
    ///
    /// `None` when a loose box or an empty target lies out there, so that there is no solution.
    pub fn walled_up_outside(&self, area: &SquareSet) -> Option<Self> {
        let split = |squares: &Squares| -> (Squares, Squares) {
            squares.iter().copied().partition(|&square| area.contains(square))
        };
        let (boxes, fixed_boxes) = split(&self.boxes);
        let (targets, remote_targets) = split(&self.targets);
        (fixed_boxes == remote_targets)
            .then(|| Self::new(area.clone(), self.player, boxes, targets))
    }

    /// The walls that could go without opening a closed level to the outside.
    pub fn inner_walls(&self) -> SquareSet {
        let is_open = self.room().touches_edge();
        let outside = self.outside();
        let is_outer = |wall: Square| {
            outside.is_at_edge(wall) || wall.neighbours().iter().any(|&next| outside.contains(next))
        };
        let is_inner = |at| !self.floor.contains(at) && (is_open || !is_outer(at));
        SquareSet::of(self.width(), self.height(), is_inner)
    }

    /// The same puzzle, walled up outside its playable area. See [`Self::walled_up_outside`].
    pub fn without_decoration(&self) -> Option<Self> {
        self.walled_up_outside(&self.playable_area())
    }
}

#[cfg(test)]
mod tests {
    use crate::board::naive::{board, fewest_pushes, scattered};

    #[test]
    fn decoration_is_walled_up() {
        assert_eq!(board("SBT#*.").without_decoration(), Some(board("SBT###")));
        assert_eq!(board("SBT ##* ##* ##.").without_decoration(), Some(board("SBT ### ### ###")));
        assert_eq!(board("SBT#BT").without_decoration(), None);
    }

    #[test]
    fn walling_up_changes_no_verdict() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let whole = scattered(rng, 4, 4, 0.15, 2);
            let bare = whole.without_decoration();
            assert_eq!(bare.as_ref().and_then(fewest_pushes), fewest_pushes(&whole), "{whole:?}");
        }
    }
}
