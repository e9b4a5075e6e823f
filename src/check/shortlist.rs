//! A bounded choice among any number of diagnostics.

use super::{Code, Diagnostic};
use crate::board::counted;

/// Keeps the gravest diagnostics, the earliest among equals, and counts the rest.
pub struct Shortlist {
    limit: usize,
    kept: Vec<Diagnostic>,
    left_out: usize,
    first_left_out: Option<Diagnostic>,
}

impl Shortlist {
    pub fn new(limit: usize) -> Self {
        Self { limit, kept: Vec::new(), left_out: 0, first_left_out: None }
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.kept.push(diagnostic);
        if self.kept.len() > 2 * self.limit {
            self.cut();
        }
    }

    /// The chosen diagnostics in text order, then `more-problems` if any was left out.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.cut();
        self.kept.sort_by_key(|diagnostic| diagnostic.span.start);
        if let Some(first) = self.first_left_out {
            let message = format!(
                "{} not shown, the first of them here; 'soko check --format json' lists all",
                counted(self.left_out, "more problem is", "more problems are")
            );
            self.kept.push(Diagnostic::new(Code::MoreProblems, first.span, message));
        }
        self.kept
    }

    fn cut(&mut self) {
        if self.kept.len() <= self.limit {
            return;
        }
        self.kept.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.span.start));
        self.left_out += self.kept.len() - self.limit;
        let left_out = self.first_left_out.take().into_iter().chain(self.kept.drain(self.limit..));
        self.first_left_out = left_out.min_by_key(|diagnostic| diagnostic.span.start);
    }
}

impl Extend<Diagnostic> for Shortlist {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_kept_before_warnings_and_the_rest_are_counted() {
        let mut shortlist = Shortlist::new(3);
        let code = |place| if place < 8 { Code::OpenWall } else { Code::Unsolvable };
        shortlist.extend((0..10).map(|place| Diagnostic::new(code(place), place..place + 1, "")));
        let shown = shortlist.finish();
        let places: Vec<_> = shown.iter().map(|shown| (shown.code, shown.span.start)).collect();
        assert_eq!(
            places,
            [
                (Code::OpenWall, 0),
                (Code::Unsolvable, 8),
                (Code::Unsolvable, 9),
                (Code::MoreProblems, 1)
            ]
        );
        assert!(shown[3].message.starts_with("7 more problems are not shown"));
    }
}
