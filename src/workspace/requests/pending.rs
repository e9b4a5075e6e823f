//! One request on its way to a reply: what it sets the solver to, and how long it waits for that.

use std::sync::Arc;

use super::{Reply, Request, RequestError, RequestId, Subject};
use crate::design::Findings;
use crate::ide::{Aid, what_if};
use crate::solver::Objective;
use crate::syntax::Span;
use crate::workspace::durations::{COMMAND_PATIENCE, EDIT_PATIENCE, PATIENCE, PLAY_PATIENCE};
use crate::workspace::open_documents::OpenDocuments;
use crate::workspace::panics::contained;
use crate::workspace::solving::{AidOrder, JobId, Solving, Study};
use crate::workspace::wait::{Milestone, Wait};
use crate::workspace::{Moment, Snapshot};

/// A request that has its snapshot.
pub struct Pending {
    pub id: RequestId,
    pub request: Request,
    pub reply: Reply,
    pub stage: Stage,
}

/// A request goes through some of these, in this order.
pub enum Stage {
    /// Its subject is not known yet.
    Locating,
    Waiting(Wait),
    /// A played position has its pushes, and gets a moment for a shorter walk.
    WaitingForMoves(Wait),
    /// The study is answered as far as it has got, if there is a deadline and that comes first.
    Studying(Study, Option<Moment>),
    /// An aid's trials are running, of which so many were left at the last report.
    Aiding(JobId, Option<usize>),
    Over(Result<(), RequestError>),
}

/// Of the levels whose hints are asked for, so many get their difficulty estimated. A screen shows fewer.
const MOST_ESTIMATED_UNASKED: usize = 20;

const READY: Stage = Stage::Over(Ok(()));

impl Pending {
    pub fn new(
        id: RequestId,
        request: Request,
        snapshot: &Arc<Snapshot>,
        solving: &mut Solving,
        now: Moment,
    ) -> Self {
        let listed = || {
            let span = listed_span(&request, snapshot);
            span.into_iter().flat_map(|span| snapshot.analysis.puzzles_in(span))
        };
        let stage = match request {
            Request::Text | Request::Edit => READY,
            Request::Hints { is_last: true, .. } => {
                Stage::Waiting(Wait::new(listed(), Milestone::Counted, None))
            }
            Request::Hints { .. } | Request::Outline => Stage::Waiting(Wait::for_fresh(
                listed(),
                Milestone::Counted,
                PATIENCE,
                solving,
                now,
            )),
            Request::RecordAll => {
                solving.share(snapshot.puzzles(), Objective::PUSHES_MOVES);
                let deadline = Some(now + COMMAND_PATIENCE);
                Stage::Waiting(Wait::new(snapshot.puzzles(), Milestone::AtRest, deadline))
            }
            _ => Stage::Locating,
        };
        let reply = Reply {
            snapshot: Arc::clone(snapshot),
            subject: Subject::default(),
            findings: Ok(Findings::default()),
            is_partial: false,
        };
        Self { id, request, reply, stage }
    }

    /// Sets the solver to work on the subject, which the document must hold by now.
    pub fn start_on(&mut self, subject: Subject, solving: &mut Solving, now: Moment) {
        let Subject { puzzle, what_if, .. } = &subject;
        let objective = match self.request {
            Request::Actions { is_invoked: false, .. } => None,
            Request::Aid(..)
            | Request::Drawing { .. }
            | Request::Difficulty(_)
            | Request::WhatIf { .. } => Some(Objective::FewestPushes),
            _ => Some(Objective::PUSHES_MOVES),
        };
        // The later focus goes first, and that is the level's own.
        if let Some(what_if) = what_if {
            solving.focus(what_if, Objective::FewestPushes);
        }
        if let Some((puzzle, objective)) = puzzle.as_ref().zip(objective) {
            solving.focus(puzzle, objective);
        }
        let within = |patience, milestone| Wait::new(puzzle, milestone, Some(now + patience));
        let if_fresh =
            |patience| Wait::for_fresh(puzzle, Milestone::Settled, patience, solving, now);
        self.stage = Stage::Waiting(match self.request {
            Request::Drawing { wait: true, .. } | Request::Play { wait: true, .. } => {
                Wait::new(puzzle, Milestone::Settled, None)
            }
            Request::Difficulty(_) | Request::WhatIf { wait: true, .. } => {
                Wait::new(puzzle, Milestone::Counted, None)
            }
            Request::WhatIf { .. } => within(PATIENCE, Milestone::Counted),
            Request::Drawing { .. } => if_fresh(EDIT_PATIENCE),
            Request::Play { .. } => within(PLAY_PATIENCE, Milestone::AtRest),
            Request::Actions { is_invoked: false, .. } => if_fresh(PATIENCE),
            Request::Aid(..) => within(COMMAND_PATIENCE, Milestone::Counted),
            _ => within(PATIENCE, Milestone::AtRest).and_for(what_if, Milestone::Counted),
        });
        self.reply.subject = subject;
    }

    pub fn deadline(&self) -> Option<Moment> {
        match &self.stage {
            Stage::Waiting(wait) | Stage::WaitingForMoves(wait) => wait.deadline(),
            Stage::Studying(_, deadline) => *deadline,
            _ => None,
        }
    }

    /// Goes through every stage that is over.
    pub fn advance(&mut self, documents: &OpenDocuments, solving: &mut Solving, now: Moment) {
        if self.request.makes_edits() && self.reply.snapshot.is_outdated() {
            self.stop_trials(solving);
            self.stage = Stage::Over(Err(RequestError::TextChanged));
        }
        while let Some(next) = self.next_stage(documents, solving, now) {
            self.stage = next;
        }
    }

    pub fn stop_trials(&self, solving: &mut Solving) {
        if let Stage::Aiding(job, _) = self.stage {
            solving.cancel_aid(job);
        }
    }

    /// The aid and the number of its trials that are left, if that has changed since the last call.
    pub fn new_progress(&mut self, solving: &Solving) -> Option<(Aid, usize)> {
        let (Request::Aid(aid, _), Stage::Aiding(job, reported)) = (&self.request, &mut self.stage)
        else {
            return None;
        };
        let left = solving.trials_left(*job)?;
        (reported.replace(left) != Some(left)).then_some((*aid, left))
    }

    /// Gives the outcome, and has the editor told when a hint in it changes. No hint and no hover
    /// waits for an estimate of difficulty, so they only start it.
    pub fn finish(mut self, solving: &mut Solving, now: Moment) -> Result<Reply, RequestError> {
        if let Stage::Over(Err(error)) = self.stage {
            return Err(error);
        }
        let Reply { snapshot, subject, findings, .. } = &mut self.reply;
        let listed = || {
            let span = listed_span(&self.request, snapshot).into_iter();
            let levels = span.flat_map(|span| snapshot.analysis.levels_to_list(span));
            levels.filter_map(|level| level.analysed.puzzle.as_ref())
        };
        listed().for_each(|puzzle| solving.note_shown(puzzle.id));
        match (&self.request, &subject.puzzle) {
            (Request::Hints { .. }, _) => {
                let shown = listed().take(MOST_ESTIMATED_UNASKED);
                let ready = shown.filter(|puzzle| puzzle.progress().has_final_solution());
                ready.for_each(|puzzle| solving.estimate_later(puzzle.id, now));
            }
            (Request::Hover(_), Some(puzzle)) if puzzle.progress().has_final_solution() => {
                solving.study(puzzle.id, Study::Difficulty);
                let studied = solving.studied(puzzle.id, Study::Difficulty);
                *findings = Ok(studied.map(|studied| studied.findings.clone()).unwrap_or_default());
            }
            _ => {}
        }
        Ok(self.reply)
    }

    fn next_stage(
        &mut self,
        documents: &OpenDocuments,
        solving: &mut Solving,
        now: Moment,
    ) -> Option<Stage> {
        let is_overtaken = self.is_overtaken(documents);
        match &mut self.stage {
            Stage::Locating | Stage::Over(_) => None,
            Stage::Waiting(wait) if wait.deadline().is_none() && is_overtaken => {
                self.reply.is_partial = true;
                Some(READY)
            }
            Stage::Waiting(wait) => {
                let deadline = wait.deadline();
                wait.is_over(solving, now).then(|| self.after_wait(deadline, solving, now))
            }
            Stage::WaitingForMoves(wait) => wait.is_over(solving, now).then_some(READY),
            &mut Stage::Studying(study, deadline) => {
                let is_due = is_overtaken || deadline.is_some_and(|deadline| deadline <= now);
                self.take_study(study, is_due, solving).then_some(READY)
            }
            Stage::Aiding(job, _) => {
                self.reply.findings = solving.take_aid(*job)?;
                Some(READY)
            }
        }
    }

    /// Takes a study's findings if it has ended or they are due, and tells whether it has.
    fn take_study(&mut self, study: Study, is_due: bool, solving: &mut Solving) -> bool {
        let Some(puzzle) = &self.reply.subject.puzzle else { return true };
        // A new verdict has made it void.
        if solving.studied(puzzle.id, study).is_none() {
            solving.study(puzzle.id, study);
        }
        let studied = solving.studied(puzzle.id, study);
        self.reply.is_partial = studied.is_none_or(|studied| studied.job.is_some());
        let Some(studied) = studied else { return true };
        let is_taken = is_due || !self.reply.is_partial;
        if is_taken {
            self.reply.findings = Ok(studied.findings.clone());
        }
        is_taken
    }

    /// Whether the editor has moved on, which ends a wait that has no deadline.
    fn is_overtaken(&self, documents: &OpenDocuments) -> bool {
        let Reply { snapshot, subject, .. } = &self.reply;
        match self.request {
            Request::Play { .. } => {
                let playing = documents.get(&snapshot.uri).and_then(|document| document.playing);
                playing != subject.puzzle.as_ref().map(|puzzle| puzzle.id)
            }
            _ => snapshot.is_outdated(),
        }
    }

    fn after_wait(
        &mut self,
        deadline: Option<Moment>,
        solving: &mut Solving,
        now: Moment,
    ) -> Stage {
        let Reply { snapshot, subject, .. } = &self.reply;
        let level = subject.level.map(|number| snapshot.analysis.level(number));
        let mut start = |study, deadline| {
            subject.puzzle.iter().for_each(|puzzle| solving.study(puzzle.id, study));
            Stage::Studying(study, deadline)
        };
        match self.request {
            Request::Difficulty(_) => start(Study::Difficulty, None),
            Request::WhatIf { .. } => {
                let puzzle = subject.puzzle.as_deref().filter(|puzzle| what_if::can_map(puzzle));
                if puzzle.is_some_and(|puzzle| !puzzle.progress().is_solving()) {
                    return start(Study::WhatIf, deadline);
                }
                self.reply.is_partial = true;
                READY
            }
            Request::Play { wait: true, .. } => {
                let deadline = Some(now + PATIENCE);
                Stage::WaitingForMoves(Wait::new(&subject.puzzle, Milestone::AtRest, deadline))
            }
            Request::Actions { range, is_invoked } => {
                let scope = snapshot.scope_of_actions(range, is_invoked);
                let needs_repairs = || level.is_some_and(|level| scope.needs_repairs(level));
                if contained("checking a level", needs_repairs) == Some(true) {
                    start(Study::Repairs, None)
                } else {
                    READY
                }
            }
            Request::Aid(aid, range) => match AidOrder::new(aid, snapshot, level, range) {
                Ok(order) => Stage::Aiding(solving.start_aid(order), None),
                Err(message) => {
                    self.reply.findings = Err(message);
                    READY
                }
            },
            _ => READY,
        }
    }
}

/// The text whose levels' hints a request lists.
fn listed_span(request: &Request, snapshot: &Snapshot) -> Option<Span> {
    match request {
        Request::Hints { range, .. } => Some(snapshot.buffer.span(*range)),
        Request::Outline => Some(snapshot.analysis.whole()),
        _ => None,
    }
}
