//! What a Tiled map needs to know of its tilesets' files: where their objects are anchored.

use parking_lot::Mutex;

/// The point of a tile object's picture that its `x` and `y` give, in halves of the picture's width
/// and height from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Anchor {
    pub across: u8,
    pub down: u8,
}

/// For each of a map's tilesets, the anchor that its file states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileAnchors(&'static [Option<Anchor>]);

impl FileAnchors {
    /// Each different list is kept for good, so that a dialect stays cheap to copy.
    pub(super) fn new(anchors: Vec<Option<Anchor>>) -> Self {
        static KNOWN: Mutex<Vec<&[Option<Anchor>]>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock();
        let same = known.iter().copied().find(|other| **other == anchors);
        Self(same.unwrap_or_else(|| *known.push_mut(anchors.leak())))
    }

    pub(super) fn of_tileset(self, index: usize) -> Option<Anchor> {
        self.0.get(index).copied().flatten()
    }
}
