//! What can be told about a position without solving it.

mod conflict_prover;
mod conflicts;
mod corral_deadlocks;
mod distances;
mod freeze;
mod matching;
mod pi_corral;
mod reduced_costs;
mod tables;
mod vicinity;

pub use self::conflict_prover::{Answer, ConflictProver};
pub use self::conflicts::{Conflict, Conflicts, DEADLOCK, Penalty};
pub use self::corral_deadlocks::CorralDeadlocks;
pub use self::distances::{BoxState, Distances, UNREACHABLE};
pub use self::matching::Matching;
pub use self::pi_corral::{boxes_to_move, pi_corral_barrier};
pub use self::reduced_costs::ReducedCosts;
pub use self::tables::Tables;
pub use self::vicinity::{Nearest, Vicinity};
