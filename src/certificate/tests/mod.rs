//! The checker is held against a solver and a prover that were written from `docs/certificates.md`.
//!
//! Like the checker, they use nothing else of soko, so that they cannot share a mistake with it.

mod brute_force;
mod checks;
mod files;
mod forgeries;
mod model;
mod prover;

use super::format::Certificate;
use super::{Error, verify};

fn check(certificate: &Certificate) -> Result<Certificate, Error> {
    verify(&serde_json::to_vec(certificate).unwrap(), None)
}
