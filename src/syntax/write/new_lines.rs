//! Where and how records are added to a level in plain text.

use super::change::Change;
use super::site::Site;
use crate::syntax::dialect::FileKind;
use crate::syntax::lines::{has_blank_line, line_after, line_end, line_spans, trim};
use crate::syntax::note::{Note, Role};
use crate::syntax::plain::line::field;
use crate::syntax::plain::rows::indentation;
use crate::syntax::section::Container;
use crate::syntax::sok;

#[derive(Default)]
pub struct Added {
    pub changes: Vec<Change>,
    /// The line that the next level is given above its board, which titles it if nothing else does.
    pub next_title: Option<String>,
}

/// A line of notes would break UVa input, or a list that holds the board's.
pub fn has_place(site: &Site) -> bool {
    let body = site.locate(&site.plan.body);
    let is_outermost = || {
        !trim(&site.pack.text()[..body.start]).ends_with(['[', '{', '(', ','])
            && !trim(&site.pack.text()[body.end..]).starts_with([',', ']', '}', ')'])
    };
    site.plan.is_plain() || matches!(site.plan.container, Container::List(_)) && is_outermost()
}

/// Adds a count, and a solution as its heading and its moves. Neither comes between a game and the
/// notes under it, which may be about that game.
pub fn add(site: &Site, pushes: Option<usize>, solution: Option<(&str, &str)>) -> Added {
    let below = NotesBelow::new(site);
    let is_sok = site.pack.dialect().kind == FileKind::Sok;
    let mut paragraphs: Vec<(usize, Vec<String>)> = Vec::new();
    paragraphs
        .extend(pushes.map(|count| (below.place_for_count(), vec![format!("Pushes: {count}")])));
    if let Some((heading, moves)) = solution {
        let (at, lines) = if is_sok {
            (below.end_of_level(), vec![String::new(), heading.to_owned(), moves.to_owned()])
        } else {
            (below.end_of_games(), vec![format!("{heading}: {moves}")])
        };
        match paragraphs.last_mut() {
            Some((count_at, count)) if *count_at == at => count.extend(lines),
            _ => paragraphs.push((at, lines)),
        }
    }
    let mut added = Added::default();
    if is_sok && solution.is_none() && below.would_end_in_lone_count() {
        added.next_title = title_line_for_next(site);
    }
    for (at, mut lines) in paragraphs {
        lines.extend(added.next_title.iter().flat_map(|title| [String::new(), title.clone()]));
        if is_sok && below.is_title_line_after(at) {
            lines.push(String::new());
        }
        added.changes.push(Change::Insert(site.start() + at, as_text(site, &lines)));
    }
    added
}

fn as_text(site: &Site, lines: &[String]) -> String {
    let indent =
        if site.plan.is_plain() { indentation(site.text, site.plan.body.clone()) } else { "" };
    let line = |line: &String| {
        [site.line_break(), if line.is_empty() { "" } else { indent }, line].concat()
    };
    lines.iter().map(line).collect()
}

/// `None` if there is no next level, or it has a line above its board already.
fn title_line_for_next(site: &Site) -> Option<String> {
    let next = site.index + 1;
    site.pack.sections().get(next).filter(|section| section.plan.body.start == 0)?;
    let title = site.pack.level(next).0.title;
    Some(sok::title_line(title.as_ref().map(|title| title.text.as_str()), next + 1))
}

/// Each place that it gives is the end of a line of the section.
struct NotesBelow<'a> {
    site: &'a Site<'a>,
    notes: &'a [Note],
}

impl<'a> NotesBelow<'a> {
    fn new(site: &'a Site<'a>) -> Self {
        let all = &site.level.notes;
        let notes = &all[all.partition_point(|note| note.span.start < site.plan.body.end)..];
        // From a second title on, the lines are those of a level that is commented out.
        let is_another_title = |note: &Note| {
            let key = field(&site.text[note.span.clone()]).map(|(key, _)| key);
            note.role == Role::Prose && key.is_some_and(|key| key.eq_ignore_ascii_case("title"))
        };
        Self {
            site,
            notes: &notes[..notes.iter().position(is_another_title).unwrap_or(notes.len())],
        }
    }

    /// Where the board and so many notes end.
    fn end_after(&self, count: usize) -> usize {
        let end = self.notes[..count].last().map_or(self.site.plan.body.end, |note| note.span.end);
        line_end(self.site.text, end)
    }

    /// So many notes, and the rest of their paragraph.
    fn with_paragraph(&self, count: usize) -> usize {
        let starts_another = |&index: &usize| {
            has_blank_line(self.site.text, self.end_after(index)..self.notes[index].span.start)
        };
        (count..self.notes.len()).find(starts_another).unwrap_or(self.notes.len())
    }

    /// The end of the board's paragraph. Where that holds a game, it is under the board and its title.
    fn place_for_count(&self) -> usize {
        let paragraph = &self.notes[..self.with_paragraph(0)];
        let Some(game) = paragraph.iter().position(|note| note.role.is_game()) else {
            return self.end_after(paragraph.len());
        };
        let title = self.site.level.title.as_ref().map(|title| &title.span);
        let title = paragraph[..game].iter().position(|note| Some(&note.value) == title);
        self.end_after(title.map_or(0, |index| index + 1))
    }

    fn would_end_in_lone_count(&self) -> bool {
        let Site { text, plan, .. } = self.site;
        let notes = line_spans(text, plan.body.end..text.len()).skip(1).map(|line| &text[line]);
        let lines: Vec<&str> = notes.chain(["Pushes:"]).collect();
        self.place_for_count() == text.len() && sok::ends_in_lone_note(&lines.join("\n"))
    }

    /// The end of the paragraph of the last record, or else of the board.
    fn end_of_games(&self) -> usize {
        let last = self.notes.iter().rposition(|note| note.role.is_record());
        self.end_after(self.with_paragraph(last.map_or(0, |index| index + 1)))
    }

    /// In SOK, whatever follows a game is about that game. A last lone line such as `???` is the
    /// next board's title there, and stays above it.
    fn end_of_level(&self) -> usize {
        let count = self.notes.len();
        let is_last_level = self.site.index + 1 == self.site.pack.sections().len();
        let is_next_title = self.notes.last().is_some_and(|last| {
            let line = &self.site.text[last.span.clone()];
            last.role == Role::Prose
                && line_end(line, 0) == line.len()
                && self.with_paragraph(count - 1) == count - 1
        });
        self.end_after(count - usize::from(is_next_title && !is_last_level))
    }

    /// Whether the next line may be a title in SOK, and so needs a blank line before it: it is another
    /// level's, or heads a game.
    fn is_title_line_after(&self, end: usize) -> bool {
        let text = self.site.pack.text();
        let Some(line) = line_after(text, self.site.start() + end) else { return false };
        let next = self.notes.iter().find(|note| note.span.start > end);
        let heads_game = |note: &Note| {
            note.role.is_game() && line_end(self.site.text, note.span.start) < note.value.start
        };
        !trim(&text[line]).is_empty() && next.is_none_or(heads_game)
    }
}
