//! A board's own symmetry, which makes several positions one.

use super::{Bits, Cell, Grid, Position, Step};
use crate::board::Symmetry;
use crate::solver::many_boxes::store::Key;

/// The symmetries, other than the identity, that keep the floor and some other sets in place.
pub struct Mirrors<const N: usize>(Vec<Mirror>);

struct Mirror {
    image: Vec<u16>,
    /// The floor, in the order of its images.
    by_image: Vec<u16>,
}

/// The boxes of one position as each mirror shows them.
pub type Reflections<const N: usize> = Vec<Bits<N>>;

impl Mirror {
    #[inline]
    fn cell(&self, cell: Cell) -> Cell {
        self.image[cell].into()
    }

    fn cells<const N: usize>(&self, cells: Bits<N>) -> Bits<N> {
        cells.into_iter().map(|cell| self.cell(cell)).collect()
    }

    fn player<const N: usize>(&self, region: &Bits<N>) -> Cell {
        let first = self.by_image.iter().find(|&&cell| region.contains(cell.into()));
        self.cell(usize::from(*first.expect("the player stands somewhere")))
    }
}

impl<const N: usize> Mirrors<N> {
    pub fn keeping(grid: &Grid<N>, kept: &[Bits<N>]) -> Self {
        let (frame, size) = (grid.frame, (grid.frame.width, grid.frame.height));
        let mirror = |symmetry: Symmetry| {
            let image_of = |cell| {
                frame.cell_within(symmetry.square(frame.square_within(cell), size.0, size.1))
            };
            let keeps = |set: &Bits<N>| set.into_iter().all(|cell| set.contains(image_of(cell)));
            let fits = symmetry.size(size.0, size.1) == size;
            (fits && kept.iter().all(keeps) && keeps(&grid.floor)).then(|| {
                let mut image = vec![0; frame.cells()];
                grid.floor.into_iter().for_each(|cell| image[cell] = image_of(cell) as u16);
                let mut by_image: Vec<_> = grid.floor.into_iter().map(|cell| cell as u16).collect();
                by_image.sort_unstable_by_key(|&cell| image[usize::from(cell)]);
                Mirror { image, by_image }
            })
        };
        Self(Symmetry::all().skip(1).filter_map(mirror).collect())
    }

    /// The cells together with all their images.
    pub fn spread(&self, cells: Bits<N>) -> Bits<N> {
        self.0.iter().fold(cells, |all, mirror| all | mirror.cells(cells))
    }

    #[inline]
    pub fn reflect(&self, boxes: Bits<N>, reflections: &mut Reflections<N>) {
        reflections.clear();
        reflections.extend(self.0.iter().map(|mirror| mirror.cells(boxes)));
    }

    /// The key that a position shares with all its mirror images.
    pub fn key(&self, position: &Position<N>) -> Key<N> {
        self.least_key(position, self.0.iter().map(|mirror| mirror.cells(position.boxes)))
    }

    /// [`Self::key`] for the position after a step, from the reflections of the one before.
    #[inline]
    pub fn key_after(&self, before: &Reflections<N>, step: Step, after: &Position<N>) -> Key<N> {
        let moved = |(mirror, boxes): (&Mirror, &Bits<N>)| {
            boxes.without(mirror.cell(step.from)).with(mirror.cell(step.to))
        };
        self.least_key(after, self.0.iter().zip(before).map(moved))
    }

    #[inline]
    fn least_key(&self, position: &Position<N>, images: impl Iterator<Item = Bits<N>>) -> Key<N> {
        let mut least = Key::of(position);
        for (mirror, boxes) in self.0.iter().zip(images) {
            if boxes <= least.boxes {
                least = least.min(Key { boxes, player: mirror.player(&position.region) });
            }
        }
        least
    }
}
