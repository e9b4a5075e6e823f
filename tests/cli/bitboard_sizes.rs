//! The same rooms on boards of every size of bitboard.
//!
//! A debug build has only two of the sizes, so `.ci/run` runs these tests again on the release build.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use serde_json::{Value, json};

use super::on;

/// Widths and heights that need 1, 2, 3, 4, 6, 10 and 40 words.
const SIZES: [(usize, usize); 7] =
    [(7, 8), (10, 11), (13, 13), (15, 15), (19, 19), (24, 24), (45, 45)];

type Rows = Vec<Vec<u8>>;

/// A square room in S/B/T, whose upper corners are floor. No box starts at its edge.
fn room(rng: &mut Rng, side: usize, boxes: usize, walls: usize) -> Rows {
    let mut rows = vec![vec![b'.'; side]; side];
    let pieces = [(b'B', boxes, 1), (b'T', boxes, 0), (b'S', 1, 0), (b'#', walls, 0)];
    for (tile, count, margin) in pieces {
        let squares = (1..side - margin)
            .flat_map(|row| (margin..side - margin).map(move |column| (row, column)));
        let free: Vec<_> = squares.filter(|&(row, column)| rows[row][column] == b'.').collect();
        for (row, column) in rng.choose_multiple(free, count) {
            rows[row][column] = tile;
        }
    }
    rows
}

/// The room in the last corner of a board, with a corridor round the rest that joins its upper corners.
/// The corridor is no dead end, so it is not cropped, and its length changes no count of pushes.
fn with_corridor(room: &Rows, (width, height): (usize, usize)) -> Rows {
    let top = height - room.len();
    let left = width - room.len();
    let tile = |row: usize, column: usize| match row.checked_sub(top) {
        Some(row) if column >= left => room[row][column - left],
        None if row == 0 || column == 0 || column == width - 1 => b'.',
        None if row == top - 1 && column <= left => b'.',
        _ => b'#',
    };
    (0..height).map(|row| (0..width).map(|column| tile(row, column)).collect()).collect()
}

/// The fewest pushes, from a search of every position. The board has at most 64 squares.
fn brute_force(rows: &Rows) -> Option<usize> {
    let width = rows[0].len();
    let tiles = rows.concat();
    let all = |tile| (0..tiles.len()).filter(|&at| tiles[at] == tile).map(|at| 1u64 << at).sum();
    let step = |from: usize, (down, right): (isize, isize)| {
        let row = (from / width).checked_add_signed(down)?;
        let column = (from % width).checked_add_signed(right)?;
        (*rows.get(row)?.get(column)? != b'#').then_some(row * width + column)
    };
    let targets: u64 = all(b'T');
    let mut queue = VecDeque::from([(0, all(b'S').trailing_zeros() as usize, all(b'B'))]);
    let mut seen = HashSet::new();
    while let Some((pushes, player, boxes)) = queue.pop_front() {
        if boxes == targets {
            return Some(pushes);
        }
        if !seen.insert((player, boxes)) {
            continue;
        }
        let is_free = |at: &usize| boxes >> at & 1 == 0;
        for direction in [(0, -1), (-1, 0), (0, 1), (1, 0)] {
            let Some(next) = step(player, direction) else { continue };
            if is_free(&next) {
                queue.push_front((pushes, next, boxes));
            } else if let Some(beyond) = step(next, direction).filter(is_free) {
                queue.push_back((pushes + 1, next, boxes ^ 1 << next ^ 1 << beyond));
            }
        }
    }
    None
}

/// What soko proves of each room on a board of this size: a count, or null for an unsolvable one.
fn proved_counts(rooms: &[Rows], size: (usize, usize), flags: &str) -> Value {
    let text = |room| String::from_utf8(with_corridor(room, size).join(&b'\n')).unwrap();
    let pack = rooms.iter().map(text).collect::<Vec<_>>().join("\n\n");
    let run = on(&pack, &format!("solve --format json --time-limit inf {flags}"));
    let is_proved = |status: &Value| status == "optimal" || status == "unsolvable";
    assert!(run.column("status").as_array().unwrap().iter().all(is_proved), "{}", run.stdout);
    run.column("pushes")
}

fn solvable(counts: &Value) -> usize {
    counts.as_array().unwrap().iter().filter(|count| !count.is_null()).count()
}

#[test]
fn every_size_agrees_with_brute_force() {
    let rng = &mut Rng::with_seed(1);
    let rooms: Vec<_> = (0..60).map(|round| room(rng, 5, 2 + round % 2, round % 7)).collect();
    let truth = rooms.iter().map(|room| json!(brute_force(&with_corridor(room, SIZES[0]))));
    let truth: Value = truth.collect();
    assert!((20..55).contains(&solvable(&truth)), "{truth}");
    for size in SIZES {
        for objective in ["pushes", "pushes-moves"] {
            let flags = format!("--objective {objective}");
            assert_eq!(proved_counts(&rooms, size, &flags), truth, "{size:?} {objective}");
        }
    }
}

/// These take long enough for the other engines to join in. The first size that holds them is the one
/// on which the solver's own tests hold each engine to brute force.
#[test]
fn larger_rooms_get_the_same_counts_at_every_size() {
    let rng = &mut Rng::with_seed(2);
    let rooms: Vec<_> = (0..24).map(|_| room(rng, 8, 7, 5)).collect();
    let counts = proved_counts(&rooms, SIZES[1], "--threads 1");
    assert!(solvable(&counts) >= 6, "{counts}");
    for &size in &SIZES[2..] {
        assert_eq!(proved_counts(&rooms, size, "--threads 1"), counts, "{size:?}");
    }
}
