//! A board's own symmetries. Positions that are images of each other are searched as one.
//!
//! ```text
//! TB.S.BT    Pushing the left box first gives the mirror image of pushing the right one first.
//! ```

use super::{Bitboard, Cell, CellGrid, Key, Position, Step};
use crate::board::Symmetry;

/// The symmetries, other than the identity, that keep the floor and some other sets in place.
pub struct Symmetries<const N: usize>(Vec<CellMap>);

/// One symmetry, as a map of cells.
struct CellMap {
    image: Vec<u16>,
    /// The floor, in the order of its images.
    by_image: Vec<u16>,
}

/// The boxes of one position under each symmetry.
pub type Images<const N: usize> = Vec<Bitboard<N>>;

impl CellMap {
    #[inline]
    fn cell(&self, cell: Cell) -> Cell {
        self.image[cell].into()
    }

    fn cells<const N: usize>(&self, cells: Bitboard<N>) -> Bitboard<N> {
        cells.into_iter().map(|cell| self.cell(cell)).collect()
    }

    fn player<const N: usize>(&self, region: &Bitboard<N>) -> Cell {
        let first = self.by_image.iter().find(|&&cell| region.contains(cell.into()));
        self.cell(usize::from(*first.expect("the player stands somewhere")))
    }
}

impl<const N: usize> Symmetries<N> {
    pub fn keeping(grid: &CellGrid<N>, kept: &[Bitboard<N>]) -> Self {
        let layout = grid.layout;
        let size = (grid.layout.width, grid.layout.height);
        let map = |symmetry: Symmetry| {
            let image_of = |cell| {
                layout.cell_within(symmetry.square(layout.square_within(cell), size.0, size.1))
            };
            let keeps =
                |set: &Bitboard<N>| set.into_iter().all(|cell| set.contains(image_of(cell)));
            let fits = symmetry.size(size.0, size.1) == size;
            (fits && kept.iter().all(keeps) && keeps(&grid.floor)).then(|| {
                let mut image = vec![0; layout.cells()];
                grid.floor.into_iter().for_each(|cell| image[cell] = image_of(cell) as u16);
                let mut by_image: Vec<_> = grid.floor.into_iter().map(|cell| cell as u16).collect();
                by_image.sort_unstable_by_key(|&cell| image[usize::from(cell)]);
                CellMap { image, by_image }
            })
        };
        Self(Symmetry::all().skip(1).filter_map(map).collect())
    }

    /// The cells together with all their images.
    pub fn spread(&self, cells: Bitboard<N>) -> Bitboard<N> {
        self.0.iter().fold(cells, |all, map| all | map.cells(cells))
    }

    #[inline]
    pub fn list_images(&self, boxes: Bitboard<N>, images: &mut Images<N>) {
        images.clear();
        images.extend(self.0.iter().map(|map| map.cells(boxes)));
    }

    /// The key that a position shares with all its mirror images.
    pub fn key(&self, position: &Position<N>) -> Key<N> {
        self.least_key(position, self.0.iter().map(|map| map.cells(position.boxes)))
    }

    /// [`Self::key`] for the position after a step, from the images of the one before.
    #[inline]
    pub fn key_after(&self, before: &Images<N>, step: Step, after: &Position<N>) -> Key<N> {
        self.least_key(after, self.images_after(before, step))
    }

    /// The key that a position shares with all its mirror images, where the player's very cell counts.
    pub fn exact_key(&self, key: &Key<N>) -> Key<N> {
        self.least_exact_key(key, self.0.iter().map(|map| map.cells(key.boxes)))
    }

    /// [`Self::exact_key`], from the images of its boxes.
    #[inline]
    pub fn exact_key_from(&self, images: &Images<N>, key: &Key<N>) -> Key<N> {
        self.least_exact_key(key, images.iter().copied())
    }

    /// [`Self::exact_key`] for the position after a step, from the images of the one before.
    #[inline]
    pub fn exact_key_after(&self, before: &Images<N>, step: Step, after: &Key<N>) -> Key<N> {
        self.least_exact_key(after, self.images_after(before, step))
    }

    #[inline]
    fn images_after(&self, before: &Images<N>, step: Step) -> impl Iterator<Item = Bitboard<N>> {
        let moved = move |(map, boxes): (&CellMap, &Bitboard<N>)| {
            boxes.without(map.cell(step.from)).with(map.cell(step.to))
        };
        self.0.iter().zip(before).map(moved)
    }

    #[inline]
    fn least_exact_key(&self, key: &Key<N>, images: impl Iterator<Item = Bitboard<N>>) -> Key<N> {
        let image = |(map, boxes): (&CellMap, _)| Key { boxes, player: map.cell(key.player) };
        self.0.iter().zip(images).map(image).fold(*key, Key::min)
    }

    #[inline]
    fn least_key(
        &self,
        position: &Position<N>,
        images: impl Iterator<Item = Bitboard<N>>,
    ) -> Key<N> {
        let mut least = Key::of(position);
        for (map, boxes) in self.0.iter().zip(images) {
            if boxes <= least.boxes {
                least = least.min(Key { boxes, player: map.player(&position.region) });
            }
        }
        least
    }
}
