use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::{Cache, FILE_BYTES, entry};
use crate::board::Direction::{Down, Right};
use crate::board::naive::board;
use crate::board::{Board, Push, Square, Symmetry};
use crate::solver::{
    Archive, BoardFacts, Known, Limits, Objective, Pool, Ranking, Reason, Record, Task, Verdict,
};

fn level() -> Board {
    board("....... SB.T... .B..... ......T .......")
}

fn record(known: Known) -> Record {
    Record::new(Arc::new(level()), Arc::new(known))
}

fn proof() -> Known {
    let facts = BoardFacts::new(level());
    let task = Task { objective: Objective::PUSHES_MOVES, ..Task::new(&facts) };
    Pool::new(Limits::default(), 1).solve(task).0
}

fn bound(lower_bound: usize) -> Known {
    Verdict::Undecided { lower_bound }.into()
}

/// A cache that holds this, and the file that it is in.
fn holding(known: Known) -> (TempDir, Cache, PathBuf) {
    let folder = TempDir::new().unwrap();
    let cache = Cache::new(folder.path().join("new/cache"));
    cache.put(record(known));
    let path = cache.path_of(&record(Known::default()));
    (folder, cache, path)
}

fn recalled(cache: &Cache) -> Known {
    cache.look_up(&record(Known::default()))
}

#[test]
fn proofs_and_bounds_come_back_for_any_image_of_the_board() {
    for known in [proof(), bound(7)] {
        let (_folder, cache, _) = holding(known.clone());
        for image in Symmetry::all().map(|symmetry| symmetry.board(&level())) {
            let back = cache.recall(&BoardFacts::new(image), Known::default());
            let shown =
                |known: &Known| (known.verdict.to_string(), known.meets(Objective::PUSHES_MOVES));
            assert_eq!(shown(&back), shown(&known));
        }
    }
}

#[test]
fn an_entry_is_ignored_with_any_bit_flipped_or_any_end_cut_off() {
    let (_folder, cache, path) = holding(proof());
    let intact = fs::read(&path).unwrap();
    for at in 0..intact.len() {
        let mut flipped = intact.clone();
        flipped[at] ^= 1 << (at % 8);
        for damaged in [&flipped[..], &intact[..at]] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(recalled(&cache), Known::default(), "at {at}");
        }
    }
    cache.put(record(proof()));
    assert!(recalled(&cache).meets(Objective::PUSHES_MOVES));
}

#[test]
fn an_entry_of_another_version_or_whose_solution_fails_is_ignored() {
    let (_folder, cache, path) = holding(proof());
    let line = fs::read_to_string(&path).unwrap();
    let family = record(proof()).family();
    let json = &line[line.find('{').unwrap()..];
    let is_used = |json: &str, version| {
        fs::write(&path, entry::sealed(family, json, version)).unwrap();
        recalled(&cache) != Known::default()
    };
    assert!(is_used(json, entry::SOLVER_VERSION) && !is_used(json, env!("CARGO_PKG_VERSION")));
    assert!(!is_used(&json.replacen('R', "", 1), entry::SOLVER_VERSION));
}

#[test]
fn a_file_stays_within_its_size_and_keeps_the_newest() {
    let (_folder, cache, path) = holding(bound(1));
    let line = fs::read(&path).unwrap();
    cache.put(record(bound(1)));
    assert_eq!(fs::read(&path).unwrap(), line, "nothing is written twice");

    fs::write(&path, line.repeat(FILE_BYTES / line.len())).unwrap();
    cache.put(record(bound(7)));
    assert!(fs::read(&path).unwrap().len() < FILE_BYTES * 3 / 4);
    assert_eq!(recalled(&cache), bound(7));
    assert_eq!(fs::read_dir(&cache.folder).unwrap().count(), 1);
}

/// What a search of this board makes of the cache in so much time.
fn solved_with(cache: &Cache, board: Board, time: Duration) -> String {
    let archive = Box::new(Cache::new(cache.folder.clone()));
    let pool = Pool::new(Limits { time, threads: 1, ..Limits::default() }, 1);
    let (known, _) = pool.keeping_in(Some(archive)).solve(Task::new(&BoardFacts::new(board)));
    known.verdict.to_string()
}

#[test]
fn a_bound_that_a_search_refutes_is_purged_so_that_the_next_proof_stays() {
    // The bound is carried to the mirror image, which has no line of its own.
    for board in [level(), Symmetry::MIRROR_LEFT_RIGHT.board(&level())] {
        let (_folder, cache, _) = holding(bound(100));
        let solved = |time| solved_with(&cache, board.clone(), time);
        assert_eq!(solved(Duration::ZERO), "≥ 100 pushes");
        let fallen_back = solved(Duration::MAX);
        assert!(fallen_back.starts_with("5–"), "{fallen_back}");
        assert_eq!(solved(Duration::ZERO), fallen_back);
        assert_eq!([Duration::MAX, Duration::ZERO].map(solved), ["8 pushes"; 2]);
    }
}

#[test]
fn a_bound_that_a_known_solution_refutes_is_purged_and_not_used() {
    let proof = proof();
    let best = proof.moves(Ranking::PushesFirst).unwrap();
    let solved = Known::by_solution(&best.solution, best.score);
    // A solution with as many pushes, wrongly proved to have the fewest moves.
    let push = |(row, column, direction)| Push { from: Square::new(row, column), direction };
    let roundabout = [
        (1, 1, Right),
        (2, 1, Right),
        (1, 2, Right),
        (2, 2, Right),
        (2, 3, Right),
        (2, 4, Down),
        (3, 4, Right),
        (3, 5, Right),
    ];
    let mut too_many_moves = Known::by_replay(&level(), &roundabout.map(push)).unwrap();
    too_many_moves.raise_moves(
        Ranking::PushesFirst,
        too_many_moves.moves(Ranking::PushesFirst).unwrap().score,
    );
    for wrong in [bound(10), Verdict::Unsolvable(Reason::Exhausted).into(), too_many_moves] {
        let (_folder, cache, _) = holding(wrong);
        assert_eq!(cache.look_up(&record(solved.clone())), solved);
        assert_eq!(recalled(&cache), Known::default());
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_empty() {
    let (_folder, _, file) = holding(bound(1));
    let cache = Cache::new(file);
    cache.put(record(proof()));
    assert!(cache.has_warned.is_completed());
    assert_eq!(recalled(&cache), Known::default());
}
