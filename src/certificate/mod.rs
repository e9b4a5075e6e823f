//! Checks a certificate: a board, a solution, and a proof that no solution has fewer pushes.
//!
//! This module imports nothing from the rest of soko, trusts nothing in the file, and does no search.
//! `docs/certificates.md` gives the format and the argument, whose numbered steps are cited here.

mod conflicts;
mod error;
pub mod format;
mod level;
mod lone_box;
mod potential;
mod square_set;
#[cfg(test)]
mod tests;

use std::time::Instant;

use self::conflicts::{Game, NEVER};
pub use self::error::Error;
use self::format::{Certificate, Proof};
use self::level::Level;
use self::lone_box::LoneBox;
use self::potential::Potential;

pub const FORMAT: u32 = 1;

/// A square's place in reading order, from 0.
pub type Square = usize;

/// The limits that bound the checker's memory.
pub const MOST_BYTES: usize = 64 << 20;
pub const MOST_SQUARES: usize = 512 * 512;
const MOST_CONFLICTS_TIMES_SQUARES: usize = 1 << 30;

/// The certificate that these bytes hold, if its claim is true.
pub fn verify(bytes: &[u8], deadline: Option<Instant>) -> Result<Certificate, Error> {
    let certificate = Certificate::parse(bytes)?;
    let level = Level::parse(&certificate.board, deadline)?;
    let pushes = level.replay(&certificate.solution)?;
    if pushes != certificate.pushes {
        return Err(Error::WrongCount { claimed: certificate.pushes, made: pushes });
    }
    // Step 1: all solutions have the same parity, so a shorter one would be shorter by 2.
    if let Some(shorter) = pushes.checked_sub(2) {
        rule_out(shorter, &level.without_fixed_boxes()?, &certificate.proof)?;
    }
    Ok(certificate)
}

/// Shows that every solution has more pushes than this.
///
/// Nothing overflows: each number of the file has 32 bits, and no sum has 2³⁰ of them.
fn rule_out(pushes: u32, level: &Level, proof: &Proof) -> Result<(), Error> {
    let conflicts = proof.forward.conflicts.len() + proof.backward.conflicts.len();
    if conflicts.saturating_mul(level.area()) > MOST_CONFLICTS_TIMES_SQUARES {
        return Err(Error::TooManyConflicts);
    }
    let lone_box = LoneBox::new(level)?;
    let potential = Potential::new(level, &lone_box, &proof.potential);
    let forward = Game::forward(level, &lone_box, &proof.forward)?;
    let backward = Game::backward(level, &lone_box, &proof.backward)?;

    // Step 4: what a push takes off the potential, plus its two penalties, is at most the scale.
    for push in &lone_box.pushes {
        let penalties = forward.penalty(push) + backward.penalty(push);
        if potential.fall(push)? + penalties > i64::from(proof.scale) {
            return Err(Error::Overcharged(push.from));
        }
    }

    // Steps 5 to 7: every conflict is true.
    forward.check_conflicts()?;
    backward.check_conflicts()?;

    // Step 8: wherever the player ends, the sum is more than so few pushes could pay for.
    let affordable = i128::from(proof.scale) * i128::from(pushes);
    let at_start = potential.of_position(&level.boxes, level.player)?;
    let forward_penalty = forward.worth_at_start(&level.boxes, level.player)?;
    // The start has a solution, so only a fault of this checker could make it seem dead.
    let at_start = at_start.filter(|_| forward_penalty != NEVER).ok_or(Error::BoundTooLow)?;
    for player in level.final_regions()? {
        let Some(at_end) = potential.of_position(&level.targets, player)? else { continue };
        let backward_penalty = backward.worth_at_start(&level.targets, player)?;
        if backward_penalty != NEVER
            && i128::from(at_start - at_end + forward_penalty + backward_penalty) <= affordable
        {
            return Err(Error::BoundTooLow);
        }
    }
    Ok(())
}
