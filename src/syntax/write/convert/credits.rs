//! What a pack is called and whose its levels are, for the forms that show no other notes.

use super::draft::Draft;
use super::entry::{Entry, position_of_credit};
use super::header::Headers;
use super::spoilers::Spoilers;
use crate::syntax::pack::Pack;
use crate::syntax::write::site::Site;

pub struct Credits<'a> {
    pack: &'a Pack,
    headers: Headers,
}

impl<'a> Credits<'a> {
    pub fn of(pack: &'a Pack) -> Self {
        Self { pack, headers: Headers::of(pack) }
    }

    pub fn title(&self) -> Option<&str> {
        self.field("collection")
    }

    /// The author of the whole pack.
    pub fn author(&self) -> Option<&str> {
        self.field("author")
    }

    /// The pack's description and its terms, as far as it has fields for them.
    pub fn about(&self, spoilers: Spoilers) -> Vec<String> {
        let is_shown = |entry: &&Entry| {
            ["description", "copyright", "license", "licence"].iter().any(|key| entry.is_named(key))
        };
        let mut entries = self.of_whole_pack().iter().filter(is_shown).cloned().collect();
        spoilers.apply(&mut entries, None);
        let text =
            |entry: Entry| if entry.is_named("description") { entry.value } else { entry.line() };
        entries.into_iter().map(text).collect()
    }

    /// Who the level with this index says that it is by, or else its pack does.
    pub fn author_of(&self, index: usize) -> Option<String> {
        let level = self.pack.level(index).0;
        let draft = Draft::new(&Site::new(self.pack, index, &level), level.grid.size());
        let credit = position_of_credit(draft.entries()).and_then(|at| draft.entries().nth(at));
        Some(credit.or(self.headers.credit_of(index))?.value.clone())
    }

    fn field(&self, key: &str) -> Option<&str> {
        Some(&self.of_whole_pack().iter().find(|entry| entry.is_named(key))?.value)
    }

    fn of_whole_pack(&self) -> &[Entry] {
        let count = self.pack.sections().len();
        let whole = self.headers.all.first().filter(|header| header.levels.len() == count);
        whole.map_or(&[], |header| &header.entries)
    }
}
