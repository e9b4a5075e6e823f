//! A user and a host that do things in a random order, held against brute force.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Weak};

use fastrand::Rng;

use super::*;
use crate::board::Board;
use crate::board::naive::{edited, fewest_pushes, pulled};
use crate::check::Code;
use crate::design::Findings;
use crate::ide::{Aid, Puzzle};
use crate::solver::Known;
use crate::syntax::Legend;

const URIS: [&str; 2] = ["one", "two"];
const HEIGHT: usize = 4;

/// A document as its editor has it.
#[derive(Default)]
struct Window {
    /// The boards of each version.
    history: Vec<Vec<Board>>,
    /// The hints on the screen.
    shown: Vec<String>,
    hints_asked: Option<RequestId>,
}

struct Asked {
    version: i32,
    makes_edits: bool,
    uri: &'static str,
}

struct Simulation {
    rng: Rng,
    host: Host,
    windows: BTreeMap<&'static str, Window>,
    asked: HashMap<RequestId, Asked>,
    refreshes_seen: usize,
    puzzles_seen: Vec<Weak<Puzzle>>,
    truth: HashMap<Board, Option<usize>>,
}

fn text_of(boards: &[Board]) -> String {
    let text = |board: &Board| Legend::SBT.rows(board).join("\n");
    boards.iter().map(|board| text(board) + "\n\n").collect()
}

fn first_line_of(level: usize) -> u32 {
    (level * (HEIGHT + 1)) as u32
}

/// What the user does.
impl Simulation {
    fn act(&mut self) {
        let uri = URIS[self.rng.usize(..URIS.len())];
        match self.rng.u8(..20) {
            _ if !self.windows.contains_key(uri) => self.open(uri),
            0 => {
                self.host.close(uri);
                self.check_replies();
                self.windows.remove(uri);
            }
            1..3 => {
                let time = self.rng.choice([0, 5, 20, 60]).unwrap() * MILLISECOND;
                self.host.configure(Limits { time, ..limits(self.rng.usize(1..4)) });
            }
            3..5 => {
                let is_hints =
                    |id| self.windows.values().any(|window| window.hints_asked == Some(id));
                let others = self.host.unanswered.iter().copied().filter(|&id| !is_hints(id));
                if let Some(id) = self.rng.choice(others.collect::<Vec<_>>()) {
                    self.host.cancel(id);
                }
            }
            5..11 => self.edit(uri),
            _ => {
                let request = self.random_request();
                self.ask(uri, request);
            }
        }
    }

    /// A new board, or one that some document has had.
    fn random_board(&mut self) -> Board {
        let seen = self.windows.values().flat_map(|window| window.history.iter().flatten());
        match self.rng.choice(seen.collect::<Vec<_>>()) {
            Some(board) if self.rng.u8(..3) == 0 => board.clone(),
            _ => {
                let boxes = self.rng.usize(1..4);
                pulled(&mut self.rng, 5, HEIGHT, 0.1, boxes)
            }
        }
    }

    fn open(&mut self, uri: &'static str) {
        let boards: Vec<Board> = (0..self.rng.usize(1..6)).map(|_| self.random_board()).collect();
        self.host.open(uri, &text_of(&boards));
        self.windows.insert(uri, Window { history: vec![boards], ..Window::default() });
        self.ask_for_hints(uri);
    }

    fn edit(&mut self, uri: &'static str) {
        let mut boards = self.windows[uri].history.last().unwrap().clone();
        let level = self.rng.usize(..boards.len());
        boards[level] = match self.rng.u8(..4) {
            0 => self.random_board(),
            _ => edited(&mut self.rng, &boards[level]),
        };
        let [start, end] = [level, level + 1].map(|level| Position::new(first_line_of(level), 0));
        self.host.edit(uri, Some(Range { start, end }), &text_of(&boards[level..=level]));
        self.windows.get_mut(uri).unwrap().history.push(boards);
        self.ask_for_hints(uri);
    }

    fn random_request(&mut self) -> Request {
        let rng = &mut self.rng;
        let line = first_line_of(rng.usize(..4)) + rng.u32(..HEIGHT as u32);
        let position = Position::new(line, rng.u32(..5));
        let level = NamedLevel { line, ..NamedLevel::default() };
        let range = Range { start: position, end: position };
        match rng.u8(..12) {
            0 => Request::Edit,
            1 => hints(true),
            2 => Request::Outline,
            3 => Request::Hover(position),
            4 => Request::Actions { range, is_invoked: rng.bool() },
            5 => Request::Aid(Aid::ALL[rng.usize(..2)], range),
            6 => Request::RecordAll,
            7 => Request::Drawing { level, wait: rng.bool() },
            8 => Request::WhatIf { level, wait: rng.bool() },
            9 => Request::Difficulty(level),
            10 => Request::Solutions(level),
            _ => {
                let moves = (0..6).map(|_| rng.choice(['l', 'u', 'r', 'd']).unwrap()).collect();
                Request::Play { level, moves, wait: rng.bool() }
            }
        }
    }

    fn ask(&mut self, uri: &'static str, request: Request) -> RequestId {
        let asked =
            Asked { version: self.host.versions[uri], makes_edits: request.makes_edits(), uri };
        let id = self.host.ask(uri, request);
        self.asked.insert(id, asked);
        id
    }

    /// An editor does this after each edit and each refresh, and at no other time.
    fn ask_for_hints(&mut self, uri: &'static str) {
        let id = self.ask(uri, hints(false));
        self.windows.get_mut(uri).unwrap().hints_asked = Some(id);
    }
}

/// What the host does, and what must hold.
impl Simulation {
    fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            host: Host::new(Limits { time: 20 * MILLISECOND, ..limits(2) }),
            windows: BTreeMap::new(),
            asked: HashMap::new(),
            refreshes_seen: 0,
            puzzles_seen: Vec::new(),
            truth: HashMap::new(),
        }
    }

    /// Ends any task or any slice, or lets some time pass. A slice searches so many nodes at most.
    fn work(&mut self, nodes: Option<u64>) {
        let Self { rng, host, .. } = self;
        match rng.u8(..8) {
            0..4 if !host.tasks.is_empty() => host.run_task(rng.usize(..host.tasks.len())),
            4..7 if !host.slices.is_empty() => {
                let index = rng.usize(..host.slices.len());
                self.puzzles_seen.push(Arc::downgrade(&host.slices[index].puzzle));
                match rng.u8(..20) {
                    0 if nodes.is_some() => host.make_up_slice(index, Some(Stop::OutOfMemory)),
                    _ => host.run_slice(index, nodes.map(|most| rng.u64(1..=most))),
                }
            }
            _ => host.pass(rng.u32(..15) * MILLISECOND),
        }
    }

    fn come_to_rest(&mut self, nodes: Option<u64>) {
        for _ in 0..100_000 {
            if self.host.is_at_rest() {
                assert_eq!((self.host.levels_to_go, self.host.unanswered.len()), (0, 0));
                return self.check_screen();
            }
            self.work(nodes);
            self.react();
        }
        panic!("it does not come to rest");
    }

    fn react(&mut self) {
        self.check_replies();
        if std::mem::replace(&mut self.refreshes_seen, self.host.refreshes) != self.host.refreshes {
            Vec::from_iter(self.windows.keys().copied())
                .into_iter()
                .for_each(|uri| self.ask_for_hints(uri));
            self.check_replies();
        }
    }

    fn check_replies(&mut self) {
        for (id, reply) in std::mem::take(&mut self.host.replies) {
            let Asked { version, makes_edits, uri } = self.asked[&id];
            let Reply { snapshot, subject, findings, .. } = match reply {
                Ok(reply) => reply,
                Err(error) => {
                    assert!(error == RequestError::NotOpen || makes_edits, "{error:?}");
                    continue;
                }
            };
            assert!(snapshot.version >= version && !(makes_edits && snapshot.is_outdated()));
            self.puzzles_seen.extend(snapshot.puzzles().map(Arc::downgrade));
            for puzzle in snapshot.puzzles().chain(&subject.puzzle).chain(&subject.what_if) {
                self.check_verdict(puzzle.board(), &puzzle.progress().known.unwrap_or_default());
            }
            if let Some((puzzle, findings)) = subject.puzzle.zip(findings.ok()) {
                self.check_findings(puzzle.board(), findings);
            }
            let Some(window) = self.windows.get_mut(uri) else { continue };
            if window.hints_asked == Some(id) {
                let boards = snapshot.puzzles().map(|puzzle| puzzle.board());
                assert!(boards.eq(&window.history[snapshot.version as usize]));
                window.shown = labels(&snapshot);
            }
        }
    }

    fn fewest_pushes(&mut self, board: &Board) -> Option<usize> {
        *self.truth.entry(board.clone()).or_insert_with(|| fewest_pushes(board))
    }

    fn check_verdict(&mut self, board: &Board, Known { verdict, .. }: &Known) {
        let fewest = self.fewest_pushes(board).unwrap_or(usize::MAX);
        let least = verdict.lower_bound().unwrap_or(usize::MAX);
        let most = verdict.solution().map_or(usize::MAX, <[_]>::len);
        assert!((least..=most).contains(&fewest), "{verdict} for {board:?}");
    }

    fn check_findings(&mut self, board: &Board, Findings { proposals, trimmed, .. }: Findings) {
        for proposal in proposals {
            let changed = proposal.variation.applied_to(board);
            assert_eq!(self.fewest_pushes(&changed), Some(proposal.solution.len()));
        }
        if let Some(trimmed) = trimmed {
            assert_eq!(self.fewest_pushes(&trimmed), self.fewest_pushes(board));
        }
    }

    /// At rest, the editor shows all that is known.
    fn check_screen(&self) {
        for (&uri, window) in &self.windows {
            let (snapshot, published) = &self.host.published[uri];
            assert!(!snapshot.is_outdated());
            assert_eq!(*published, snapshot.analysis.diagnostics(None));
            assert_eq!(window.shown, labels(snapshot));
            assert!(snapshot.puzzles().all(|puzzle| puzzle.progress().is_at_rest()));
        }
    }

    fn check_all_is_proved(&mut self, uri: &str) {
        let boards = self.windows[uri].history.last().unwrap().clone();
        let counts: Vec<_> = boards.iter().map(|board| self.fewest_pushes(board)).collect();
        let label = |count: &Option<usize>| match *count {
            Some(pushes) => crate::solver::PushCount(pushes).to_string(),
            None => "unsolvable".to_owned(),
        };
        assert_eq!(self.windows[uri].shown, counts.iter().map(label).collect::<Vec<_>>());
        let marks =
            self.host.published[uri].1.iter().filter(|found| found.code == Code::Unsolvable);
        assert_eq!(marks.count(), counts.iter().filter(|count| count.is_none()).count());
    }
}

fn simulate(seed: u64) {
    let mut simulation = Simulation::new(seed);
    for _ in 0..400 {
        if simulation.rng.u8(..6) == 0 {
            simulation.act()
        } else {
            simulation.work(Some(4))
        }
        simulation.react();
    }
    simulation.come_to_rest(Some(4));

    simulation.host.configure(Limits { time: Duration::from_secs(3600), ..limits(2) });
    simulation.come_to_rest(None);
    for uri in Vec::from_iter(simulation.windows.keys().copied()) {
        simulation.check_all_is_proved(uri);
        simulation.host.close(uri);
    }
    simulation.host.run_tasks();
    // The goal of an aid in that log holds its snapshot.
    simulation.host.searched.clear();
    assert!(simulation.host.is_at_rest());
    assert!(simulation.puzzles_seen.iter().all(|puzzle| puzzle.strong_count() == 0), "a leak");
}

#[test]
fn in_any_order_of_events_no_hint_is_stale_no_reply_is_lost_and_it_comes_to_rest() {
    for seed in 0..40 {
        assert!(std::panic::catch_unwind(|| simulate(seed)).is_ok(), "seed {seed}");
    }
}
