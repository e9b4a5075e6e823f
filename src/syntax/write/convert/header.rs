//! What a pack says outside its levels, and which levels that is about.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::successors;
use std::ops::Range;

use super::code::is_code;
use super::draft::is_packs_header;
use super::entry::{Entry, position_of_credit};
use crate::syntax::lines::{line_end, trim};
use crate::syntax::literal::members::{Member, MemberKind, members};
use crate::syntax::note::{Note, Role};
use crate::syntax::pack::Pack;
use crate::syntax::plain::notes::notes;
use crate::syntax::section::{Container, List, NotePlace, Section, gap_before};
use crate::syntax::span::{Span, shifted};
use crate::syntax::write::site::Site;
use crate::syntax::{puzzlescript, slc};

/// The notes on a run of levels: a whole pack, a collection in it, or an object round some.
pub struct Header {
    pub entries: Vec<Entry>,
    pub levels: Range<usize>,
    /// The index of the header of the next wider run.
    parent: Option<usize>,
}

impl Header {
    pub fn credit(&self) -> Option<&Entry> {
        Some(&self.entries[position_of_credit(self.entries.iter())?])
    }
}

pub struct Headers {
    pub all: Vec<Header>,
    /// For each level, the index of the header of its narrowest run.
    narrowest: Vec<Option<usize>>,
    /// The comments between the levels, by the index of the level that they stand at.
    pub asides: BTreeMap<usize, Vec<Entry>>,
}

impl Headers {
    pub fn of(pack: &Pack) -> Self {
        let mut found = Found { pack, runs: BTreeMap::new(), asides: BTreeMap::new() };
        match pack.sections().first() {
            Some(first) if first.plan.container == Container::PuzzleScript => found.read_prelude(),
            Some(first) if first.plan.note_place == NotePlace::Element => found.read_slc(),
            Some(_) => found.read_text(),
            None => {}
        }
        let mut all = Vec::new();
        let mut narrowest = vec![None; pack.sections().len()];
        // The wider runs come first.
        for ((start, Reverse(end)), entries) in found.runs {
            all.push(Header { entries, levels: start..end, parent: narrowest[start] });
            narrowest[start..end].fill(Some(all.len() - 1));
        }
        Self { all, narrowest, asides: found.asides }
    }

    /// The indexes of the headers over a level, the narrowest first.
    pub fn over(&self, level: usize) -> impl Iterator<Item = usize> {
        successors(self.narrowest[level], |&header| self.all[header].parent)
    }

    /// Who the pack says that a level is by.
    pub fn credit_of(&self, level: usize) -> Option<&Entry> {
        self.over(level).find_map(|header| self.all[header].credit())
    }
}

struct Found<'a> {
    pack: &'a Pack,
    runs: BTreeMap<(usize, Reverse<usize>), Vec<Entry>>,
    asides: BTreeMap<usize, Vec<Entry>>,
}

impl Found<'_> {
    fn read_slc(&mut self) {
        for (note, levels) in slc::notes::round_levels(self.pack.text(), self.pack.sections()) {
            if note.key.is_empty() {
                self.add_aside(&note, NotePlace::Element, levels, true);
            } else {
                self.add(&note, NotePlace::Element, levels);
            }
        }
    }

    /// Of a PuzzleScript game's source, only its title and its author are about the levels.
    fn read_prelude(&mut self) {
        let field = |(keyword, key)| {
            Some(Entry::field(Role::Field, key, puzzlescript::option(self.pack.text(), keyword)?))
        };
        let fields = [("title", "Collection"), ("author", "Author")].into_iter().filter_map(field);
        self.runs.insert((0, Reverse(self.pack.sections().len())), fields.collect());
    }

    fn read_text(&mut self) {
        let pack = self.pack;
        let count = self.pack.sections().len();
        let members = members_round_levels(pack);
        // The rest of a program is its own business.
        let last_gap = if pack.dialect().is_program() { 0 } else { count };
        let mut end = count;
        // From the last gap up, since a header is over the levels down to the next one.
        for index in (0..=last_gap).rev() {
            let lines = lines_of_gap(pack, index, &members);
            let is_header = index < count
                && lines.first().is_some_and(|line| line.is_named(pack.text(), "collection"));
            for note in &lines {
                match index {
                    0 => self.add_aside(note, NotePlace::Lines, 0..end, true),
                    _ if is_header => self.add(note, NotePlace::Lines, index..end),
                    _ => self.add_aside(note, NotePlace::Lines, 0..count, true),
                }
            }
            end = if is_header { index } else { end };
        }
        for Member { note, kind, boards, .. } in members {
            match kind {
                MemberKind::Field => self.add(&note, NotePlace::Code, boards),
                MemberKind::KeyOf(held) if held != boards && !self.is_title(&note, held.start) => {
                    self.add(&note, NotePlace::Code, held)
                }
                MemberKind::KeyOf(_) => {}
                MemberKind::Aside { starts_line } => {
                    self.add_aside(&note, NotePlace::Code, boards, starts_line)
                }
            }
        }
        let (first, text) = pack.level(0);
        let site = Site::new(pack, 0, &first);
        for note in first.notes.iter().filter(|note| is_packs_header(&site, note)) {
            let entries = Entry::all_of(note, text, site.plan.note_place, "Collection");
            self.runs.entry((0, Reverse(count))).or_default().extend(entries);
        }
    }

    /// Whether a note only repeats the title of the level with this index.
    fn is_title(&self, note: &Note, index: usize) -> bool {
        let is_title = || {
            self.pack
                .level(index)
                .0
                .title
                .is_some_and(|title| title.text == note.value(self.pack.text()))
        };
        note.role == Role::Label && note.key.is_empty() && is_title()
    }

    fn add(&mut self, note: &Note, place: NotePlace, levels: Range<usize>) {
        let entries = Entry::all_of(note, self.pack.text(), place, "Collection");
        let said = entries.into_iter().filter(|entry| !entry.is_placeholder());
        self.runs.entry((levels.start, Reverse(levels.end))).or_default().extend(said);
    }

    /// Before the first level it is about all of these. Further on it is about the next of them, or
    /// about the one on whose line it stands.
    fn add_aside(
        &mut self,
        note: &Note,
        place: NotePlace,
        levels: Range<usize>,
        starts_line: bool,
    ) {
        let sections = self.pack.sections();
        let next = sections.partition_point(|section| section.span.start < note.span.start);
        let is_just_above = |next: &Section| {
            trim(&self.pack.text()[note.span.end.min(next.span.start)..next.span.start]).is_empty()
        };
        match next {
            0 if is_just_above(&sections[0]) && self.is_title(note, 0) => {}
            0 => self.add(note, place, levels),
            _ => {
                let level = (next - usize::from(!starts_line)).clamp(levels.start, levels.end - 1);
                let entries = Entry::all_of(note, self.pack.text(), place, "Other title");
                self.asides
                    .entry(level)
                    .or_default()
                    .extend(entries.iter().map(Entry::as_the_packs));
            }
        }
    }
}

/// What stands within the brackets round the levels, and in none of the levels.
fn members_round_levels(pack: &Pack) -> Vec<Member> {
    let sections = pack.sections();
    if !sections.iter().any(|section| section.plan.has_members()) {
        return Vec::new();
    }
    // The key of a bare list is in its section, and yet no note of it.
    let extent = |Section { span, plan }: &Section| match plan.note_place {
        NotePlace::Code => shifted(&plan.body, span.start),
        _ => span.clone(),
    };
    let is_in_a_level = |span: &Span| {
        let next = sections.partition_point(|section| section.span.start <= span.start);
        sections[..next].last().is_some_and(|section| section.span.contains(&span.start))
    };
    let end = line_end(pack.text(), sections[sections.len() - 1].span.end);
    let mut members = members(pack.text(), &sections.iter().map(extent).collect::<Vec<_>>());
    members.retain(|member| {
        // Outside the brackets, a program's comments count down to the line where its last level ends.
        let is_near = member.depth > 0
            || pack.dialect().is_program()
                && matches!(member.kind, MemberKind::Aside { .. })
                && member.note.span.start <= end;
        is_near
            && (matches!(member.kind, MemberKind::KeyOf(_)) || !is_in_a_level(&member.note.span))
    });
    members
}

/// The lines before the level with this index, or after the last, that are neither code nor members.
fn lines_of_gap(pack: &Pack, index: usize, members: &[Member]) -> Vec<Note> {
    let text = pack.text();
    let sections = pack.sections();
    let plan = &sections[index.min(sections.len() - 1)].plan;
    let container = if plan.has_members() { Container::List(List::OfRows) } else { plan.container };
    let holds_member = |note: &Note| {
        let next = members.partition_point(|member| member.note.span.end <= note.span.start);
        members.get(next).is_some_and(|member| member.note.span.start < note.span.end)
    };
    let is_statement = |note: &Note| {
        plan.has_members()
            && pack.dialect().is_program()
            && note.key.start == note.span.start
            && !note.key.is_empty()
    };
    let mut lines = notes(text, gap_before(text, sections, index), None);
    lines.retain(|note| {
        !holds_member(note)
            && !is_statement(note)
            && !is_code(note, text, container, pack.dialect())
    });
    lines
}
