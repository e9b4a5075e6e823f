//! The containers, against those of the standard library.

use std::collections::{BTreeMap, BinaryHeap};

use super::super::state_space::Key;
use super::super::store::{BucketQueue, FairQueue, TranspositionTable};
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
fn a_fair_queue_favours_better_and_newer_classes_and_starves_none() {
    let mut queue = FairQueue::new();
    let serve = |queue: &mut FairQueue<char, u8, char>, turns| -> String {
        let turn = |_| {
            queue.next_turn();
            queue.pop().map(|(_, item)| item)
        };
        (0..turns).filter_map(turn).collect()
    };
    "aaaaaaabbbbb".chars().for_each(|class| queue.push(class, 0, class));
    assert_eq!(serve(&mut queue, 10), "ababaababa");
    "ccc".chars().for_each(|class| queue.push(class, 0, class));
    assert_eq!(serve(&mut queue, 10), "cccab");
    assert!(queue.is_empty());
}
