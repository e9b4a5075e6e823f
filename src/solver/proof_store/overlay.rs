//! Lays one board over another, however it was turned, mirrored or moved.
//!
//! A solution takes the loose boxes to the empty targets and leaves all else as it was. So two boards
//! that share a solution have those two sets in common, and can be lined up by them.

use std::hash::{DefaultHasher, Hash, Hasher};

use smallvec::SmallVec;

use crate::board::{Board, Direction, MAX_SIDE, Push, Square, Symmetry};

/// A board's loose boxes and empty targets, wherever and whichever way round they lie.
#[derive(Clone)]
pub struct Displacement {
    /// Equal for boards that can be lined up. It only picks the boards to compare.
    pub hash: u64,
    /// Each way to turn the two sets into their least form.
    frames: SmallVec<[Frame; 2]>,
}

#[derive(Clone, Copy)]
struct Frame {
    symmetry: Symmetry,
    /// The piece that comes first after the turn.
    anchor: Square,
}

/// A map from the squares of one board to those of another. It may lead off that board.
#[derive(Clone, Copy)]
pub struct Overlay {
    symmetry: Symmetry,
    shift: (u16, u16),
}

impl Displacement {
    pub fn of(board: &Board) -> Self {
        let boxes = board.loose_boxes().map(|square| (square, true));
        let pieces: Vec<_> =
            boxes.chain(board.empty_targets().map(|square| (square, false))).collect();
        let form = |symmetry: Symmetry| {
            let first = pieces
                .iter()
                .map(|&(square, _)| square)
                .min_by_key(|&square| turned(symmetry, square));
            let frame = Frame { symmetry, anchor: first.unwrap_or_default() };
            let overlay = Overlay::taking(symmetry, frame.anchor, Square::default());
            let mut form: Vec<_> =
                pieces.iter().map(|&(at, is_box)| (overlay.square(at), is_box)).collect();
            form.sort_unstable();
            (form, frame)
        };
        let forms: Vec<_> = Symmetry::all().map(form).collect();
        let least = forms.iter().map(|(form, _)| form).min().expect("the identity is a symmetry");
        let mut hasher = DefaultHasher::new();
        least.hash(&mut hasher);
        let frames = forms.iter().filter(|(form, _)| form == least).map(|&(_, frame)| frame);
        Self { hash: hasher.finish(), frames: frames.collect() }
    }

    /// Each way to lay this board on the other, with the way back.
    pub fn overlays_on(&self, other: &Self) -> impl Iterator<Item = (Overlay, Overlay)> {
        let there = other.frames[0];
        self.frames
            .iter()
            .map(move |&here| (Overlay::between(here, there), Overlay::between(there, here)))
    }
}

impl Overlay {
    fn between(from: Frame, to: Frame) -> Self {
        let agrees = |symmetry: &Symmetry| {
            let directions = Direction::ALL.into_iter();
            directions
                .clone()
                .map(|direction| to.symmetry.direction(symmetry.direction(direction)))
                .eq(directions.map(|direction| from.symmetry.direction(direction)))
        };
        let symmetry = Symmetry::all().find(agrees).expect("the symmetries are a group");
        Self::taking(symmetry, from.anchor, to.anchor)
    }

    fn taking(symmetry: Symmetry, from: Square, to: Square) -> Self {
        let from = turned(symmetry, from);
        Self {
            symmetry,
            shift: (to.row.wrapping_sub(from.row), to.column.wrapping_sub(from.column)),
        }
    }

    pub fn square(self, square: Square) -> Square {
        let Square { row, column } = turned(self.symmetry, square);
        Square { row: row.wrapping_add(self.shift.0), column: column.wrapping_add(self.shift.1) }
    }

    pub fn push(self, push: Push) -> Push {
        Push { from: self.square(push.from), direction: self.symmetry.direction(push.direction) }
    }
}

fn turned(symmetry: Symmetry, square: Square) -> Square {
    symmetry.square(square, MAX_SIDE, MAX_SIDE)
}
