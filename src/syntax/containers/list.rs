use crate::syntax::fault::TooLarge;
use crate::syntax::{Notation, Places, Section, Span};
pub(super) struct Finder;
impl Finder {
    pub fn new(_: &str, _: Notation) -> Self {
        Self
    }
    pub fn starting_in(&mut self, _: Span) -> Vec<Section> {
        Vec::new()
    }
}
pub(super) fn places(_: &str, _: Span, _: Notation) -> Result<Places, TooLarge> {
    Err(TooLarge::Side)
}
pub(super) fn unescaped(_: &str) -> Option<char> {
    None
}
