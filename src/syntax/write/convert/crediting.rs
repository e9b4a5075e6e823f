//! Puts the headers of several packs into one document, so that each level stays its author's.

use std::collections::{HashMap, HashSet};
use std::ptr;

use super::draft::Draft;
use super::entry::Entry;
use super::header::Headers;
use crate::syntax::pack::Pack;

/// A level: its pack, and its index there.
pub type Chosen<'a> = (&'a Pack, usize);

/// A header: its pack, and its index among those of that pack.
type HeaderId = (*const Pack, usize);

pub struct Crediting {
    packs: HashMap<*const Pack, Headers>,
    /// The notes that head the document.
    pub top: Vec<Entry>,
    /// The author that they name.
    top_author: Option<String>,
    written: HashSet<HeaderId>,
}

impl Crediting {
    /// The document is headed as its first level's pack is. But a header may name an author in any
    /// words, so if some level names none, the document is headed only by what holds for all.
    /// `has_credit` tells whether a level names its author itself.
    pub fn new(levels: &[Chosen], has_credit: impl Fn(Chosen) -> bool) -> Self {
        let mut crediting = Self {
            packs: HashMap::new(),
            top: Vec::new(),
            top_author: None,
            written: HashSet::new(),
        };
        for &(pack, _) in levels {
            crediting.packs.entry(pack).or_insert_with(|| Headers::of(pack));
        }
        let Some(&(first_pack, first)) = levels.first() else { return crediting };
        let headers = &crediting.packs[&ptr::from_ref(first_pack)];
        let is_anonymous = |&(pack, index): &Chosen| {
            crediting.packs[&ptr::from_ref(pack)].credit_of(index).is_none()
                && !has_credit((pack, index))
        };
        let may_miscredit = levels.iter().any(is_anonymous);
        let holds_for_all = |header: usize| {
            levels.iter().all(|&(pack, index)| {
                ptr::eq(pack, first_pack) && headers.all[header].levels.contains(&index)
            })
        };
        for id in headers.over(first).filter(|&id| !may_miscredit || holds_for_all(id)) {
            let header = &headers.all[id];
            // Only the narrowest header's author is the level's.
            let entries = header.entries.iter().map(|entry| {
                if entry.is_credit() && crediting.top_author.is_some() {
                    entry.as_the_packs()
                } else {
                    entry.clone()
                }
            });
            crediting.top.splice(0..0, entries.collect::<Vec<_>>());
            crediting.top_author =
                crediting.top_author.or(header.credit().map(|credit| credit.value.clone()));
            crediting.written.insert((first_pack, id));
        }
        crediting
    }

    /// Gives a level its author if the top names another, and its pack's notes that are not yet written.
    pub fn complete(&self, (pack, index): Chosen, draft: &mut Draft) {
        let headers = &self.packs[&ptr::from_ref(pack)];
        let credit = headers.credit_of(index).filter(|credit| {
            !draft.has_credit() && self.top_author.as_ref() != Some(&credit.value)
        });
        let mut added = Vec::new();
        for id in headers.over(index).filter(|&id| !self.written.contains(&(pack, id))) {
            let others = headers.all[id]
                .entries
                .iter()
                .filter(|&entry| credit.is_none_or(|credit| !ptr::eq(credit, entry)));
            added.splice(0..0, others.map(Entry::as_the_packs));
        }
        added.extend(headers.asides.get(&index).into_iter().flatten().cloned());
        draft.add_before_games(credit.cloned().into_iter().chain(added));
    }

    pub fn note_written(&mut self, (pack, index): Chosen) {
        let ids = self.packs[&ptr::from_ref(pack)].over(index);
        self.written.extend(ids.map(|id| (ptr::from_ref(pack), id)));
    }
}
