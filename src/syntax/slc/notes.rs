//! What SLC says besides its rows: attributes, comments and text.

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::{events, is_named};
use crate::syntax::lines::trim;
use crate::syntax::note::{Note, Role};
use crate::syntax::section::{Section, gap_before};
use crate::syntax::span::{Span, span_in};

/// The notes in a `<Level>` element.
pub fn of_level(text: &str) -> Vec<Note> {
    let mut walk = Walk::new(text);
    walk.read(0..text.len(), 0);
    walk.notes.into_iter().map(|(note, _)| note).collect()
}

/// The notes outside the levels. Each has the levels of the nearest element round it that holds any.
pub fn round_levels(text: &str, sections: &[Section]) -> Vec<(Note, Range<usize>)> {
    let mut walk = Walk::new(text);
    for index in 0..=sections.len() {
        walk.read(gap_before(text, sections, index), index);
    }
    let Walk { mut elements, notes, .. } = walk;
    // A parent comes before its children, so its levels are final by then.
    for index in 0..elements.len() {
        let Element { levels, parent, .. } = &elements[index];
        let levels = levels.start..levels.end.min(sections.len());
        elements[index].levels =
            if levels.is_empty() { elements[*parent].levels.clone() } else { levels };
    }
    notes.into_iter().map(|(note, element)| (note, elements[element].levels.clone())).collect()
}

struct Walk<'a> {
    text: &'a str,
    /// Every element so far. The first stands for the document.
    elements: Vec<Element>,
    open: usize,
    /// Each note comes with the index of the element that it is in.
    notes: Vec<(Note, usize)>,
    /// The text so far, which entities may cut into several events.
    pending_text: Option<Span>,
}

struct Element {
    parent: usize,
    /// The key is empty if the element's text is no field's value.
    key: Span,
    is_row: bool,
    levels: Range<usize>,
}

impl<'a> Walk<'a> {
    fn new(text: &'a str) -> Self {
        let document = Element { parent: 0, key: 0..0, is_row: false, levels: 0..usize::MAX };
        Self { text, elements: vec![document], open: 0, notes: Vec::new(), pending_text: None }
    }

    /// Reads a span that has so many levels before it.
    fn read(&mut self, span: Span, levels_before: usize) {
        let text = self.text;
        for (span, event) in events(&text[..span.end], span.start).map_while(Result::ok) {
            if matches!(event, Event::Text(_) | Event::GeneralRef(_)) {
                self.pending_text.get_or_insert(span.clone()).end = span.end;
                continue;
            }
            self.end_text();
            match event {
                Event::Start(tag) => self.start(&tag, levels_before),
                Event::Empty(tag) => {
                    self.start(&tag, levels_before);
                    self.end(levels_before);
                }
                Event::End(_) => self.end(levels_before),
                Event::CData(content) => self.add_text(span_in(text, &content)),
                Event::Comment(content) => {
                    self.add(Note::new(Role::Prose, span, span_in(text, trim(&content))))
                }
                _ => {}
            }
        }
        self.end_text();
    }

    fn start(&mut self, tag: &BytesStart, levels_before: usize) {
        let holds_levels =
            ["SokobanLevels", "LevelCollection", "Level"].iter().any(|name| is_named(tag, name));
        let key = if holds_levels { 0..0 } else { span_in(self.text, tag.local_name().as_ref()) };
        let levels = levels_before..usize::MAX;
        self.elements.push(Element { parent: self.open, key, is_row: is_named(tag, "L"), levels });
        self.open = self.elements.len() - 1;
        for attribute in tag.attributes().map_while(Result::ok) {
            let key = attribute.key.as_ref();
            let value = span_in(self.text, &attribute.value);
            let role = match key {
                _ if key.starts_with("xmlns") || key.starts_with("xsi:") => continue,
                _ if !holds_levels => Role::Field,
                _ if key.eq_ignore_ascii_case("Id") => Role::Title,
                _ => Role::of_field(key, &attribute.value),
            };
            let key = span_in(self.text, key);
            self.add(Note { role, span: key.start..value.end, key, value });
        }
    }

    fn end(&mut self, levels_before: usize) {
        if self.open > 0 {
            self.elements[self.open].levels.end = levels_before;
            self.open = self.elements[self.open].parent;
        }
    }

    fn end_text(&mut self) {
        if let Some(span) = self.pending_text.take() {
            self.add_text(span);
        }
    }

    fn add_text(&mut self, span: Span) {
        let Element { key, is_row, .. } = &self.elements[self.open];
        let content = trim(&self.text[span]);
        if *is_row || content.is_empty() {
            return;
        }
        let key = key.clone();
        let value = span_in(self.text, content);
        self.add(match &self.text[key.clone()] {
            "" => Note::new(Role::Prose, value.clone(), value),
            name => {
                let role = if name.eq_ignore_ascii_case("Id") {
                    Role::Title
                } else {
                    Role::of_field(name, content)
                };
                Note { role, span: key.start..value.end, key, value }
            }
        });
    }

    fn add(&mut self, note: Note) {
        self.notes.push((note, self.open));
    }
}
