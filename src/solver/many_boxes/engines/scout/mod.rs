//! A quick search for some solution: it makes a plan for filling the goals, and then follows it.

mod moves;
mod plan;
mod style;
mod survey;

use std::sync::Arc;

use self::plan::{Plan, Planner};
pub use self::style::Style;
use self::survey::Survey;
use super::{Engine, Ticks};
use crate::solver::many_boxes::Effort;
use crate::solver::many_boxes::bounds::Bounds;
use crate::solver::many_boxes::insight::{Distances, Knowledge};
use crate::solver::many_boxes::puzzle::Course;

pub struct Scout<const N: usize> {
    knowledge: Arc<Knowledge<N>>,
    style: Style,
    planner: Planner<N>,
    plan: Option<Plan<N>>,
    survey: Survey<N>,
}

/// What a survey consults.
#[derive(Clone, Copy)]
struct Guide<'a, const N: usize> {
    knowledge: &'a Knowledge<N>,
    course: &'a Course<N>,
    distances: &'a Distances<N>,
    plan: &'a Plan<N>,
}

impl<const N: usize> Scout<N> {
    pub fn new(knowledge: Arc<Knowledge<N>>, style: Style) -> Self {
        let [course, undoing] =
            [style.way(), style.way().opposite()].map(|way| knowledge.puzzle.course(way));
        let (planner, survey) =
            (Planner::new(undoing, style != Style::Gentle), Survey::new(course, style));
        Self { knowledge, style, planner, plan: None, survey }
    }
}

impl<const N: usize> Engine for Scout<N> {
    fn step(&mut self, bounds: &mut Bounds) -> Ticks {
        let Self { knowledge, style, planner, plan, survey } = self;
        let (course, distances) =
            (knowledge.puzzle.course(style.way()), knowledge.distances(style.way()));
        match plan {
            Some(plan) => survey.take_turn(Guide { knowledge, course, distances, plan }, bounds),
            None => *plan = planner.step(knowledge, &mut survey.moves.journeys),
        }
        survey.ticks()
    }

    fn share(&self, bounds: &Bounds) -> u64 {
        let is_far_off = bounds.upper() - bounds.lower() > bounds.lower() / 10;
        match (self.style, bounds.solution()) {
            _ if self.survey.is_exhausted() => 0,
            (Style::Thrifty, None) => 2,
            (Style::Thrifty, _) => 6,
            (_, None) => 4,
            (_, Some(_)) if is_far_off => 2,
            (_, Some(_)) => 0,
        }
    }

    fn effort(&self) -> Effort {
        let planning = Effort { bytes: self.planner.bytes(), ..Effort::default() };
        [planning, self.survey.effort()].into_iter().sum()
    }
}
