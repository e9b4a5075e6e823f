//! What a new level is to be like, and how near a start or a level comes to that.

use std::cmp::Reverse;

use super::Level;
use super::pulls::Traits;
use crate::design::Difficulty;

/// People's levels have a little under this many bits. Far more would be a few pushes among many traps.
const INSIGHT_OF_A_PUSH: f32 = 1.0;
/// A level that is to be long gains nothing past this share of that, which would cost it many pushes.
const DENSITY_OF_A_LONG_LEVEL: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// As long and as hard as the time allows.
    Hardest,
    Pushes(usize),
    Difficulty(Difficulty),
}

impl Aim {
    /// The level's own figure of the kind that is aimed at.
    pub fn measure(self, level: &Level) -> usize {
        match self {
            Self::Hardest | Self::Pushes(_) => level.solution.len(),
            Self::Difficulty(_) => level.difficulty.map_or(0, |difficulty| difficulty.0.into()),
        }
    }

    pub fn is_met_by(self, level: &Level) -> bool {
        self.gap(self.measure(level)) == 0
    }

    pub(super) fn gap(self, measure: usize) -> usize {
        match self {
            Self::Hardest => 0,
            Self::Pushes(pushes) => pushes.abs_diff(measure),
            Self::Difficulty(difficulty) => measure.abs_diff(difficulty.0.into()),
        }
    }

    /// The better of two levels has the greater rank.
    pub(super) fn rank(self, level: &Level) -> impl PartialOrd + use<> {
        (Reverse(self.gap(self.measure(level))), Reverse(level.blank_lines), level.merit)
    }

    pub(super) fn most_pushes(self) -> usize {
        if let Self::Pushes(pushes) = self { pushes } else { usize::MAX }
    }

    /// The fourth power of a start's merit, which spares a root for each position.
    ///
    /// Merit is how far a start gets towards the aim, weighted by the insight that its average push
    /// takes. So a box that takes a long lap without a choice counts for little.
    #[inline]
    pub(super) fn strength(self, traits: Traits, wanted_insight: f32) -> f32 {
        let Traits { pushes, insight, share_off_target } = traits;
        let pushes = pushes as f32;
        let density = (insight + 1.0) / (pushes + 1.0) / INSIGHT_OF_A_PUSH;
        let nearness = |ratio: f32| ratio.min(ratio.recip()).powi(2);
        let (reach, weight) = match self {
            Self::Hardest => (pushes, density.min(DENSITY_OF_A_LONG_LEVEL)),
            Self::Pushes(wanted) => (pushes * pushes / wanted as f32, density.min(1.0).powi(2)),
            Self::Difficulty(_) => {
                let wanted = wanted_insight + 1.0;
                (wanted * nearness((insight + 1.0) / wanted), nearness(density))
            }
        };
        (reach * share_off_target).powi(4) * weight
    }
}
