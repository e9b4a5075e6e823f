//! The containers, against those of the standard library.

use std::collections::{BTreeMap, BinaryHeap};

use super::super::state_space::{Bitboard, Key};
use super::super::store::{BucketQueue, FairQueue, SubsetIndex, TranspositionTable};
use super::*;

#[test]
fn a_table_finds_exactly_its_keys_across_many_page_splits() {
    let rng = &mut Rng::with_seed(6);
    let mut table = TranspositionTable::<2, ()>::new();
    let mut model = BTreeMap::new();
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
    let mut queue = BucketQueue::new();
    let mut model = BinaryHeap::new();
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

#[test]
fn the_subset_index_misses_no_set_and_passes_over_most() {
    let rng = &mut Rng::with_seed(6);
    let mut random_set = |size| -> Bitboard<2> { (0..size).map(|_| 3 * rng.usize(..40)).collect() };
    let sets: Vec<_> = (0..5000).map(|number| random_set(1 + number % 6)).collect();
    let mut index = SubsetIndex::new(random_set(10));
    (0..sets.len() as u32).for_each(|number| index.add(number, |set| sets[set as usize]));
    assert!(
        sets.iter().zip(0..).all(|(&set, number)| index.like(set).any(|found| found == number))
    );
    for _ in 0..200 {
        let cells = random_set(12);
        let mut found = Vec::new();
        index.for_each_within(cells, |number| found.push(number as usize));
        assert!(2 * found.len() < sets.len());
        found.retain(|&number| sets[number].is_within(cells));
        found.sort_unstable();
        assert_eq!(
            found,
            Vec::from_iter((0..sets.len()).filter(|&set| sets[set].is_within(cells)))
        );
    }
}
