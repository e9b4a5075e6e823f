//! What can be told about a position without solving it.

mod conflict_prover;
mod conflict_search;
mod conflicts;
mod corral_deadlocks;
mod deadlock_store;
mod distances;
mod freeze;
mod lead;
mod matching;
mod patterns;
mod pi_corral;
mod potential;
mod reduced_costs;
mod split;
mod tables;
mod vicinity;
mod walled_matching;

pub use self::conflict_prover::{Answer, ConflictProver, WayThrough};
pub use self::conflict_search::ConflictSearch;
pub use self::conflicts::{Conflict, ConflictId, Conflicts, DEADLOCK, Origin, Penalty};
pub use self::corral_deadlocks::CorralDeadlocks;
pub use self::deadlock_store::{DeadlockStore, LARGEST_PATTERN};
pub use self::distances::{BoxState, Distances, UNREACHABLE};
pub use self::lead::{GameFindings, Lead, Total, UNFINISHABLE, pushes_for};
pub use self::matching::Matching;
pub use self::patterns::Patterns;
pub use self::pi_corral::{boxes_to_move, pi_corral_barrier};
pub use self::potential::{PUSH, Potential, Pricing};
pub use self::reduced_costs::ReducedCosts;
pub use self::split::{Game, Split};
pub use self::tables::Tables;
pub use self::vicinity::{Nearest, Vicinity};
pub use self::walled_matching::WalledMatching;
