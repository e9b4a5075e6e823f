//! The containers, against those of the standard library.

use std::collections::{BTreeMap, BinaryHeap};

use super::super::store::{Agenda, Key, Rota, Tree};
use super::*;

#[test]
fn a_tree_finds_exactly_its_keys_across_many_page_splits() {
    let rng = &mut Rng::with_seed(6);
    let (mut tree, mut model) = (Tree::<2, ()>::new(), BTreeMap::new());
    for _ in 0..200_000 {
        let key = Key { boxes: (0..3).map(|_| rng.usize(..128)).collect(), player: rng.usize(..2) };
        assert_eq!(tree.find(&key), model.get(&key).copied());
        model.entry(key).or_insert_with(|| tree.add(&key, None, ()));
    }
    assert!(tree.bytes() <= 44 * tree.len(), "{} bytes for {}", tree.bytes(), tree.len());
}

#[test]
fn an_agenda_gives_the_lowest_priority_and_then_the_newest() {
    let rng = &mut Rng::with_seed(7);
    let (mut agenda, mut model) = (Agenda::new(), BinaryHeap::new());
    for item in 0..50_000 {
        if rng.f64() < 0.6 {
            let priority = rng.i32(0..50);
            agenda.push(priority, item);
            model.push((-priority, item));
        } else {
            assert_eq!(agenda.pop(), model.pop().map(|(priority, item)| (-priority, item)));
        }
    }
}

#[test]
fn a_rota_serves_its_classes_in_turn_until_all_run_out() {
    let mut rota = Rota::new();
    for (class, priority, item) in [(2, 5, 'd'), (1, 9, 'c'), (2, 0, 'b'), (1, 1, 'a'), (2, 7, 'e')]
    {
        rota.push(class, priority, item);
    }
    let turns = std::iter::from_fn(|| {
        rota.rotate();
        rota.pop().map(|(_, item)| item)
    });
    assert_eq!(turns.collect::<String>(), "abcde");
    assert!(rota.is_empty());
}
