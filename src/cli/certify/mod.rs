//! Writes the certificates of `soko solve --certificate`, each only once the checker has accepted it.

#[cfg(test)]
mod tests;

use std::fs;
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustc_hash::FxBuildHasher;

use super::input::Input;
use crate::board::{Board, Push, Square};
use crate::certificate::{self, MOST_SQUARES, format};
use crate::solver::Known;
use crate::solver::proof::{NoProof, Proof, Share};
use crate::syntax::Legend;

/// The checker gets the time limit again, but at least this, since one box needs no time to solve.
const LEAST_TIME_TO_CHECK: Duration = Duration::from_secs(10);
/// At most so many characters of a level file's name go into a certificate's.
const LONGEST_STEM: usize = 40;

/// Why a level has no certificate.
#[derive(Debug, thiserror::Error)]
pub enum Uncertified {
    #[error(transparent)]
    NoProof(#[from] NoProof),
    #[error("it is past a limit of the checker: {0}")]
    PastLimit(certificate::Error),
    #[error(
        "the checker refutes the proof, which is a fault in soko; please report the level: {0}"
    )]
    Refuted(certificate::Error),
    #[error("{path}: {error}")]
    Unwritable { path: String, error: io::Error },
}

impl From<certificate::Error> for Uncertified {
    fn from(error: certificate::Error) -> Self {
        use certificate::Error::{BoardTooLarge, FileTooLarge, OutOfTime, TooManyConflicts};
        match error {
            FileTooLarge | BoardTooLarge | TooManyConflicts | OutOfTime => Self::PastLimit(error),
            _ => Self::Refuted(error),
        }
    }
}

pub struct Certificates {
    folder: PathBuf,
    time_to_check: Duration,
}

impl Certificates {
    pub fn in_folder(folder: &Path, time_limit: Duration) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Ok(Self { folder: folder.to_owned(), time_to_check: time_limit.max(LEAST_TIME_TO_CHECK) })
    }

    /// Writes the certificate of the level with this input, number and title, and gives its path.
    pub fn write(
        &self,
        (input, number, title): (&Input, usize, Option<&str>),
        board: &Board,
        known: &Known,
        proof: Result<Proof, NoProof>,
    ) -> Result<String, Uncertified> {
        let proof = proof?;
        if board.area() > MOST_SQUARES {
            return Err(certificate::Error::BoardTooLarge.into());
        }
        let solution = known.verdict.solution().expect("a proof is of a solution");
        let certificate = certificate_of(title, board, solution, proof);
        let mut bytes = serde_json::to_vec(&certificate).expect("it is plain data");
        bytes.push(b'\n');
        certificate::verify(&bytes, Instant::now().checked_add(self.time_to_check))?;
        let path = self.folder.join(file_name(input, number, &certificate.board));
        let shown = path.display().to_string();
        match write_whole(&path, &bytes) {
            Ok(()) => Ok(shown),
            Err(error) => Err(Uncertified::Unwritable { path: shown, error }),
        }
    }
}

/// The name has a hash of the board, so that no other board's certificate is ever overwritten.
fn file_name(input: &Input, number: usize, rows: &[String]) -> String {
    let stem = input.path.as_deref().and_then(Path::file_stem);
    let stem = stem.map_or("stdin".into(), |stem| stem.to_string_lossy());
    let stem: String = stem.trim_start_matches('.').chars().take(LONGEST_STEM).collect();
    format!("{stem}-{number}-{:08x}.json", FxBuildHasher.hash_one(rows) as u32)
}

fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().expect("it is in the folder");
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

fn certificate_of(
    title: Option<&str>,
    board: &Board,
    solution: &[Push],
    proof: Proof,
) -> format::Certificate {
    let index = |square| board.index(square);
    let potential =
        proof.potential.iter().map(|entry| (index(entry.square), index(entry.player), entry.value));
    format::Certificate {
        format: certificate::FORMAT,
        title: title.map(str::to_owned),
        board: Legend::SBT.rows(board),
        pushes: solution.len() as u32,
        solution: board.moves(solution),
        proof: format::Proof {
            scale: proof.scale,
            potential: potential.collect(),
            forward: share_of(board, proof.forward),
            backward: share_of(board, proof.backward),
        },
    }
}

fn share_of(board: &Board, share: Share) -> format::Share {
    let index = |square| board.index(square);
    let indexes = |squares: Vec<Square>| {
        let mut indexes: Vec<_> = squares.into_iter().map(index).collect();
        indexes.sort_unstable();
        indexes
    };
    let penalties = share
        .penalties
        .iter()
        .map(|&(push, penalty)| (index(push.from), index(push.to()), penalty));
    let conflicts = share.conflicts.into_iter().map(|conflict| format::Conflict {
        boxes: indexes(conflict.boxes),
        player: index(conflict.player),
        penalty: conflict.penalty,
        barrier: conflict.barrier.map(indexes),
        reasons: conflict.reasons,
    });
    format::Share {
        penalties: penalties.collect(),
        conflicts: conflicts.collect(),
        reasons: share.reasons,
    }
}
