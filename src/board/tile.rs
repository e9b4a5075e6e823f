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

    /// The tile's name in `soko.toml`.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Player => "player",
            Self::Box => "box",
            Self::Target => "target",
            Self::BoxOnTarget => "box-on-target",
            Self::PlayerOnTarget => "player-on-target",
        }
    }

    /// What results from drawing this tile on another. A target shares its square with a box or the
    /// player, and anything else replaces what is there.
    pub const fn over(self, under: Self) -> Self {
        match self {
            Self::Box if under.has_target() => Self::BoxOnTarget,
            Self::Player if under.has_target() => Self::PlayerOnTarget,
            Self::Target if under.has_box() => Self::BoxOnTarget,
            Self::Target if under.has_player() => Self::PlayerOnTarget,
            _ => self,
        }
    }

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
