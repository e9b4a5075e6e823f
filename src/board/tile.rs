//! What can stand on a square.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Wall,
    Floor,
    Player,
    Box,
    Target,
    BoxOnTarget,
    PlayerOnTarget,
}

impl Tile {
    pub const ALL: [Self; 7] = [
        Self::Wall,
        Self::Floor,
        Self::Player,
        Self::Box,
        Self::Target,
        Self::BoxOnTarget,
        Self::PlayerOnTarget,
    ];

    pub const fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnTarget)
    }

    pub const fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnTarget)
    }

    pub const fn has_target(self) -> bool {
        matches!(self, Self::Target | Self::BoxOnTarget | Self::PlayerOnTarget)
    }
}
