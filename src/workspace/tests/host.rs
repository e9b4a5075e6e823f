//! The made-up host. It holds every effect to the rules that apply whatever the test.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::*;
use crate::check::Diagnostic;
use crate::workspace::solving::{JobId, SliceReport};

pub struct Host {
    workspace: Workspace,
    pub now: Moment,
    pub wake_at: Option<Moment>,
    pub limits: Limits,
    pub tasks: Vec<Task>,
    pub slices: Vec<Slice>,
    /// The goal, the board's width and the time of each slice that has ended.
    pub searched: Vec<(Goal, usize, Duration)>,
    pub versions: BTreeMap<Uri, i32>,
    pub unanswered: BTreeSet<RequestId>,
    pub replies: BTreeMap<RequestId, Result<Reply, RequestError>>,
    pub published: BTreeMap<Uri, (Arc<Snapshot>, Vec<Diagnostic>)>,
    pub refreshes: usize,
    pub levels_to_go: usize,
    requests_made: u64,
    time_of_jobs: BTreeMap<JobId, Duration>,
}

impl Host {
    pub fn new(limits: Limits) -> Self {
        Self {
            workspace: Workspace::new(Settings { limits, cache: None }),
            now: Moment::ZERO,
            wake_at: None,
            limits,
            tasks: Vec::new(),
            slices: Vec::new(),
            searched: Vec::new(),
            versions: BTreeMap::new(),
            unanswered: BTreeSet::new(),
            replies: BTreeMap::new(),
            published: BTreeMap::new(),
            refreshes: 0,
            levels_to_go: 0,
            requests_made: 0,
            time_of_jobs: BTreeMap::new(),
        }
    }

    /// A host whose one document has been read and looked at, and whose first slices are out.
    pub fn with_pack(limits: Limits, text: &str) -> Self {
        let mut host = Self::new(limits);
        host.open(PACK, text);
        host.run_tasks();
        host
    }

    pub fn send(&mut self, event: Event) {
        let Effects { effects, wake_at } = self.workspace.handle(event, self.now);
        assert!(wake_at.is_none_or(|moment| moment > self.now));
        self.wake_at = wake_at;
        effects.into_iter().for_each(|effect| self.take(effect));
    }

    fn take(&mut self, effect: Effect) {
        match effect {
            Effect::Run(task) => self.tasks.push(task),
            Effect::RunSlice(slice) => {
                assert!(!slice.time.is_zero() && slice.budget.threads > 0);
                let spent = self.time_of_jobs.get(&slice.job).copied().unwrap_or_default();
                assert!(slice.goal.has_findings() || spent + slice.time <= self.limits.time);
                self.slices.push(slice);
                let budgets = || self.slices.iter().map(|slice| &slice.budget);
                assert!(
                    budgets().map(|budget| budget.threads).sum::<usize>() <= self.limits.threads
                );
                assert!(budgets().map(|budget| budget.memory).sum::<usize>() <= self.limits.memory);
            }
            Effect::Reply(id, reply) => {
                assert!(self.unanswered.remove(&id), "a reply that nothing waits for");
                self.replies.insert(id, reply);
            }
            Effect::Publish(snapshot, found) => {
                assert_eq!(Some(&snapshot.version), self.versions.get(&snapshot.uri));
                self.published.insert(snapshot.uri.clone(), (snapshot, found));
            }
            Effect::ClearDiagnostics(uri) => _ = self.published.remove(&uri),
            Effect::RefreshHints | Effect::RefreshAll => self.refreshes += 1,
            Effect::LevelsToGo(count) => self.levels_to_go = count,
            Effect::TrialsLeft(id, ..) => assert!(self.unanswered.contains(&id)),
        }
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.versions.insert(uri.into(), 0);
        self.send(Event::Opened { uri: uri.into(), version: 0, text: text.to_owned() });
        self.send(Event::ProjectRead(uri.into(), ProjectSettings::default()));
    }

    pub fn edit(&mut self, uri: &str, range: Option<Range>, text: &str) {
        let version = self.versions[uri] + 1;
        self.versions.insert(uri.into(), version);
        let changes = vec![TextChange { range, text: text.to_owned() }];
        self.send(Event::Edited { uri: uri.into(), version, changes });
    }

    pub fn close(&mut self, uri: &str) {
        self.versions.remove(uri);
        self.send(Event::Closed(uri.into()));
    }

    pub fn configure(&mut self, limits: Limits) {
        self.limits = limits;
        self.send(Event::Configured(Settings { limits, cache: None }));
    }

    pub fn ask(&mut self, uri: &str, request: Request) -> RequestId {
        self.requests_made += 1;
        let id = self.requests_made;
        self.unanswered.insert(id);
        self.send(Event::Asked { id, uri: uri.into(), request });
        id
    }

    /// Asks about the one document, and lets the tasks run that this takes.
    pub fn ask_pack(&mut self, request: Request) -> RequestId {
        let id = self.ask(PACK, request);
        self.run_tasks();
        id
    }

    pub fn cancel(&mut self, id: RequestId) {
        self.unanswered.remove(&id);
        self.send(Event::Cancelled(id));
    }

    pub fn reply(&mut self, id: RequestId) -> Reply {
        self.replies.remove(&id).expect("a reply").expect("no error")
    }

    /// The newest snapshot of the one document.
    pub fn pack(&mut self) -> Arc<Snapshot> {
        let id = self.ask_pack(Request::Text);
        self.reply(id).snapshot
    }

    /// Moves the clock, and wakes the workspace on the way whenever it has asked for that.
    pub fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        while let Some(moment) = self.wake_at.filter(|&moment| moment <= end) {
            self.now = moment;
            self.send(Event::Woken);
        }
        self.now = end;
    }

    pub fn run_task(&mut self, index: usize) {
        let report = self.tasks.remove(index).run();
        self.send(Event::TaskEnded(report));
    }

    pub fn run_tasks(&mut self) {
        while !self.tasks.is_empty() {
            self.run_task(0);
        }
    }

    /// Has a slice search so many nodes. It is charged its whole time if that does not answer it.
    pub fn run_slice(&mut self, index: usize, nodes: Option<u64>) {
        self.end_slice(index, |mut slice| {
            slice.budget.nodes = nodes;
            slice.budget.threads = 1;
            slice.run()
        });
    }

    /// Hands a slice back as if it had found nothing. With no `stop`, it is as if it had panicked.
    pub fn make_up_slice(&mut self, index: usize, stop: Option<Stop>) {
        self.end_slice(index, |slice| slice.made_up(stop));
    }

    fn end_slice(&mut self, index: usize, run: impl FnOnce(Slice) -> SliceReport) {
        let slice = self.slices.remove(index);
        let goal = slice.goal.clone();
        let width = slice.puzzle.board().width();
        let time = slice.time;
        let report = run(slice);
        let took = if report.stop == Some(Stop::Paused) { time } else { time.min(MILLISECOND) };
        *self.time_of_jobs.entry(report.job).or_default() += took;
        self.searched.push((goal, width, took));
        self.send(Event::SliceEnded(report, took));
    }

    pub fn is_at_rest(&self) -> bool {
        self.tasks.is_empty() && self.slices.is_empty() && self.wake_at.is_none()
    }

    /// Goes on until there is nothing left to do, with a solver that ends each slice in this way.
    pub fn until_rest(&mut self, mut solver: impl FnMut(&mut Self)) {
        while !self.is_at_rest() {
            assert!(self.searched.len() < 100_000, "it does not come to rest");
            self.run_tasks();
            if !self.slices.is_empty() {
                solver(self);
            } else if let Some(moment) = self.wake_at {
                self.pass(moment - self.now);
            }
        }
        assert_eq!((self.levels_to_go, self.unanswered.len()), (0, 0));
    }

    pub fn solve_all(&mut self) {
        self.until_rest(|host| host.run_slice(0, None));
    }

    pub fn solve_nothing(&mut self) {
        self.until_rest(|host| host.make_up_slice(0, Some(Stop::Paused)));
    }

    /// The time of the slices that have ended, for the goals and widths that pass a test.
    pub fn time_spent(&self, counts: impl Fn(&Goal, usize) -> bool) -> Duration {
        let counted = self.searched.iter().filter(|(goal, width, _)| counts(goal, *width));
        counted.map(|&(.., time)| time).sum()
    }
}
