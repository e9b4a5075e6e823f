//! The containers, against those of the standard library.

use std::collections::{BTreeMap, BinaryHeap};

use super::super::state_space::Key;
use super::super::store::{BucketQueue, RoundRobin, TranspositionTable};
use super::*;

#[test]
fn a_table_finds_exactly_its_keys_across_many_page_splits() {
    let rng = &mut Rng::with_seed(6);
    let (mut table, mut model) = (TranspositionTable::<2, ()>::new(), BTreeMap::new());
    for _ in 0..200_000 {
        let key = Key { boxes: (0..3).map(|_| rng.usize(..128)).collect(), player: rng.usize(..2) };
        assert_eq!(table.find(&key), model.get(&key).copied());
        model.entry(key).or_insert_with(|| table.add(&key, None, ()));
    }
    assert!(table.bytes() <= 44 * table.len(), "{} bytes for {}", table.bytes(), table.len());
}

#[test]
fn a_bucket_queue_gives_the_lowest_priority_and_then_the_newest() {
    let rng = &mut Rng::with_seed(7);
    let (mut queue, mut model) = (BucketQueue::new(), BinaryHeap::new());
    for item in 0..50_000 {
        if rng.f64() < 0.6 {
            let priority = rng.i32(0..50);
            queue.push(priority, item);
            model.push((-priority, item));
        } else {
            assert_eq!(queue.pop(), model.pop().map(|(priority, item)| (-priority, item)));
        }
    }
}

#[test]
fn a_round_robin_serves_its_classes_in_turn_until_all_run_out() {
    let mut round_robin = RoundRobin::new();
    for (class, priority, item) in [(2, 5, 'd'), (1, 9, 'c'), (2, 0, 'b'), (1, 1, 'a'), (2, 7, 'e')]
    {
        round_robin.push(class, priority, item);
    }
    let turns = std::iter::from_fn(|| {
        round_robin.rotate();
        round_robin.pop().map(|(_, item)| item)
    });
    assert_eq!(turns.collect::<String>(), "abcde");
    assert!(round_robin.is_empty());
}
