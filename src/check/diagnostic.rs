//! A finding, as the editor and the command line both show it.

use super::{Code, Severity};
use crate::syntax::{Span, shifted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub span: Span,
    /// What is wrong and what to do.
    pub message: String,
    pub related: Vec<Related>,
}

/// Another place that has a part in a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    pub span: Span,
    pub message: &'static str,
}

impl Diagnostic {
    pub(super) fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { code, severity: code.severity(), span, message: message.into(), related: Vec::new() }
    }

    pub(super) fn related(mut self, span: Span, message: &'static str) -> Self {
        self.related.push(Related { span, message });
        self
    }

    /// Moves the diagnostic from its level's text into a document where that text starts at
    /// `start`.
    pub fn shifted(mut self, start: usize) -> Self {
        self.span = shifted(&self.span, start);
        for related in &mut self.related {
            related.span = shifted(&related.span, start);
        }
        self
    }
}
