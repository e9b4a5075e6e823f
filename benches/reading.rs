//! How fast packs are read, and that ten times the levels take ten times as long.
//!
//! Run with `cargo bench --features bench --bench reading`. Items are levels of 20×20.

use divan::Bencher;
use divan::counter::{BytesCount, ItemsCount};
use fastrand::Rng;
use soko::Document;

fn main() {
    divan::main();
}

const SIDE: usize = 20;
const LEVELS: [usize; 2] = [1_000, 10_000];

/// A way to write a pack.
trait Form {
    const START: &str = "";
    const END: &str = "";

    fn level(number: usize, rows: &[String]) -> String;
}

struct Sbt;
struct TitledXsb;
struct TileLists;
struct Slc;

impl Form for Sbt {
    fn level(_: usize, rows: &[String]) -> String {
        rows.join("\n") + "\n\n"
    }
}

impl Form for TitledXsb {
    fn level(number: usize, rows: &[String]) -> String {
        format!("{}\nTitle: Level {number}\nPushes: 1\n\n", xsb(&rows.join("\n")))
    }
}

impl Form for TileLists {
    fn level(_: usize, rows: &[String]) -> String {
        let tiles: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
        format!("grid = {tiles:?}\n")
    }
}

impl Form for Slc {
    const START: &str = "<SokobanLevels><LevelCollection>\n";
    const END: &str = "</LevelCollection></SokobanLevels>\n";

    fn level(number: usize, rows: &[String]) -> String {
        format!("<Level Id=\"{number}\">\n<L>{}</L>\n</Level>\n", xsb(&rows.join("</L>\n<L>")))
    }
}

fn xsb(sbt: &str) -> String {
    sbt.replace('.', " ").replace('T', ".").replace('B', "$").replace('S', "@")
}

/// A walled room with scattered walls and one box.
fn random_rows(rng: &mut Rng) -> Vec<String> {
    let is_edge = |index| index == 0 || index == SIDE - 1;
    let mut tile =
        |row, column| if is_edge(row) || is_edge(column) || rng.f64() < 0.2 { '#' } else { '.' };
    let mut rows: Vec<String> =
        (0..SIDE).map(|row| (0..SIDE).map(|column| tile(row, column)).collect()).collect();
    for (row, piece) in rng.choose_multiple(1..SIDE - 1, 3).into_iter().zip(["S", "B", "T"]) {
        let column = rng.usize(1..SIDE - 1);
        rows[row].replace_range(column..=column, piece);
    }
    rows
}

fn pack<F: Form>(levels: usize) -> String {
    let rng = &mut Rng::with_seed(1);
    let body: String = (1..=levels).map(|number| F::level(number, &random_rows(rng))).collect();
    let text = [F::START, &body, F::END].concat();
    let valid =
        Document::from_text(text.as_str()).levels().filter(|level| level.xsb().is_some()).count();
    assert_eq!(valid, levels);
    text
}

/// Finding the levels, which the editor does on each keystroke.
#[divan::bench(types = [Sbt, TitledXsb, TileLists, Slc], args = LEVELS, max_time = 1)]
fn scan<F: Form>(bencher: Bencher<'_, '_>, levels: usize) {
    let text = pack::<F>(levels);
    let bencher = bencher.counter(ItemsCount::new(levels)).counter(BytesCount::of_str(&text));
    bencher.with_inputs(|| text.clone()).bench_values(Document::from_text);
}

/// Reading each level that the scan found.
#[divan::bench(types = [Sbt, TitledXsb, TileLists, Slc], args = LEVELS, max_time = 1)]
fn read<F: Form>(bencher: Bencher<'_, '_>, levels: usize) {
    let document = Document::from_text(pack::<F>(levels));
    bencher
        .counter(ItemsCount::new(levels))
        .bench(|| document.levels().for_each(divan::black_box_drop));
}
