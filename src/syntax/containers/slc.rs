//! SLC: XML with a `<Level>` for each board and an `<L>` for each row.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::Container;
use crate::syntax::fault::{BadContainer, TooLarge};
use crate::syntax::line::{is_blank, trim};
use crate::syntax::line_index::line_end;
use crate::syntax::{Fault, Notation, Places, Section, Span, Title, span_in};

/// Each event with its span. After an error there is no more.
fn events(text: &str) -> impl Iterator<Item = Result<(Span, Event<'_>), Fault>> {
    // The reader would skip a byte order mark without counting it.
    let start = text.len() - text.trim_start_matches(is_blank).len();
    let mut reader = Reader::from_str(&text[start..]);
    std::iter::from_fn(move || {
        let from = start + reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Eof) => None,
            Ok(event) => Some(Ok((from..start + reader.buffer_position() as usize, event))),
            Err(error) => Some(Err(broken(text, start + reader.error_position() as usize, error))),
        }
    })
}

fn broken(text: &str, at: usize, cause: impl ToString) -> Fault {
    let start = text.floor_char_boundary(at.min(text.len() - 1));
    let cause: String = cause.to_string().chars().take(200).collect();
    Fault::bad_container(start..text.ceil_char_boundary(start + 1), BadContainer::Xml(cause.into()))
}

fn is_named(tag: &BytesStart, name: &str) -> bool {
    tag.local_name().as_ref().eq_ignore_ascii_case(name.as_ref())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Element {
    Level,
    Row,
    /// Any other element inside a level.
    InLevel,
    Other,
}

impl Element {
    fn of(tag: &BytesStart) -> Self {
        let known = [("Level", Self::Level), ("L", Self::Row)];
        known
            .into_iter()
            .find(|(name, _)| is_named(tag, name))
            .map_or(Self::Other, |(_, element)| element)
    }

    fn within(self, parent: Self) -> Self {
        if self == Self::Other && parent != Self::Other { Self::InLevel } else { self }
    }
}

/// The levels, if the document is SLC. Broken XML gives one section, with the fault.
pub(in crate::syntax) fn find(text: &str) -> Option<Vec<Section>> {
    let xml = text.trim_start_matches(is_blank);
    let tags = ["<SokobanLevels", "<LevelCollection", "<L>"];
    if !xml.starts_with('<') || !tags.iter().any(|tag| xml.contains(tag)) {
        return None;
    }
    let refused = |fault: Fault| vec![Section::refused(fault.span.clone(), Notation::Xsb, fault)];
    Some(levels(text).unwrap_or_else(refused))
}

fn levels(text: &str) -> Result<Vec<Section>, Fault> {
    let mut sections = Vec::new();
    let mut add = |span| sections.push(Section::new(span, Container::Slc, Notation::Xsb));
    // Where each open element starts, and what it is.
    let mut open: Vec<(usize, Element)> = Vec::new();
    for event in events(text) {
        let (span, event) = event?;
        let parent = open.last().map_or(Element::Other, |&(_, element)| element);
        if let Some(cause) = misplaced(&event, &text[span.clone()], parent) {
            return Err(broken(text, span_in(text, trim(&text[span])).start, cause));
        }
        match event {
            Event::Start(tag) => open.push((span.start, Element::of(&tag).within(parent))),
            Event::Empty(tag) if Element::of(&tag) == Element::Level => add(span),
            Event::End(_) => {
                if let Some((start, Element::Level)) = open.pop() {
                    add(start..span.end);
                }
            }
            _ => {}
        }
    }
    match open.pop() {
        Some((start, _)) => Err(broken(text, start, "this element is never closed")),
        None => Ok(sections),
    }
}

/// What is wrong with a piece of well-formed XML in a level file, if anything.
fn misplaced(event: &Event, written: &str, parent: Element) -> Option<String> {
    let cause = match (event, parent) {
        (Event::Start(tag) | Event::Empty(tag), _) => match (Element::of(tag), parent) {
            (_, Element::Row) => "a row holds nothing but tiles",
            (Element::Row, Element::Other) => "this row is in no `<Level>`",
            (Element::Level, Element::Level | Element::InLevel) => {
                "one `<Level>` cannot be inside another"
            }
            (Element::Level, _) => {
                return tag.attributes().find_map(Result::err).map(|error| error.to_string());
            }
            _ => return None,
        },
        (Event::Text(_), Element::Level) if written.contains('#') => {
            "a row goes between `<L>` and `</L>`"
        }
        (Event::Text(_) | Event::CData(_), Element::Row) if written.contains(['\n', '\r']) => {
            "a row goes on one line"
        }
        _ => return None,
    };
    Some(cause.to_owned())
}

/// The places in a `<Level>` element.
pub(super) fn places(text: &str) -> Result<Places, TooLarge> {
    let mut places = Places::of_cells(Notation::Xsb, 0..text.len());
    let (mut row_start, mut rows, mut first_row) = (None, None::<Span>, None);
    for (span, event) in events(text).map_while(Result::ok) {
        match (event, row_start) {
            (Event::Start(tag), None) if is_named(&tag, "L") => {
                row_start = Some((span.start, span.end))
            }
            (Event::Empty(tag), None) if is_named(&tag, "L") => places.end_row(span.start)?,
            (Event::Text(_), Some(_)) => push_letters(&mut places, text, span)?,
            (Event::CData(_), Some(_)) => {
                push_letters(
                    &mut places,
                    text,
                    span.start + "<![CDATA[".len()..span.end - "]]>".len(),
                )?;
            }
            (Event::GeneralRef(_), Some(_)) => places.push_cell(span)?,
            (Event::End(_), Some((tag_start, content_start))) => {
                places.end_row(span.start)?;
                let content = trim(&text[content_start..span.start]);
                if !content.is_empty() {
                    first_row.get_or_insert(span_in(text, content).start..span.end);
                }
                rows.get_or_insert(tag_start..span.end).end = span.end;
                row_start = None;
            }
            _ => {}
        }
    }
    places.board = rows.unwrap_or(0..text.len());
    places.first_row = first_row.unwrap_or(0..line_end(text, 0));
    Ok(places)
}

fn push_letters(places: &mut Places, text: &str, span: Span) -> Result<(), TooLarge> {
    text[span.clone()].char_indices().try_for_each(|(offset, letter)| {
        places.push_cell(span.start + offset..span.start + offset + letter.len_utf8())
    })
}

/// The value of an attribute of the `<Level>` element, as it is written.
pub(in crate::syntax) fn attribute(text: &str, name: &str) -> Option<Span> {
    let (_, Event::Start(tag) | Event::Empty(tag)) = events(text).next()?.ok()? else {
        return None;
    };
    let mut attributes = tag.attributes().map_while(Result::ok);
    let found = attributes.find(|found| found.key.as_ref().eq_ignore_ascii_case(name.as_ref()))?;
    let start = found.value.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + found.value.len())
}

pub(in crate::syntax) fn title(text: &str) -> Option<Title> {
    let span = attribute(text, "Id").filter(|span| !span.is_empty())?;
    Some(Title { text: unescaped_text(&text[span.clone()]), span })
}

/// The character that a reference such as `&#35;` stands for.
pub(super) fn unescaped(reference: &str) -> Option<char> {
    unescape(reference).ok()?.chars().next()
}

/// The level's own `Copyright` attribute.
pub(in crate::syntax) fn author(text: &str) -> Option<String> {
    Some(unescaped_text(&text[attribute(text, "Copyright").filter(|span| !span.is_empty())?]))
}

/// What the text before the first level says of the collection, as keys and values.
pub(in crate::syntax) fn collection_fields(text: &str) -> Vec<(&'static str, String)> {
    const KEYS: [(&str, &str); 4] = [
        ("Title", "Collection"),
        ("Description", "Description"),
        ("Email", "Email"),
        ("Url", "Url"),
    ];
    let (mut fields, mut open) = (Vec::new(), None);
    for (span, event) in events(text).map_while(Result::ok) {
        match (event, open.take()) {
            (Event::Start(tag), _) if is_named(&tag, "LevelCollection") => {
                fields.extend(author(&text[span]).map(|author| ("Author", author)));
            }
            (Event::Start(tag), _) => {
                open = KEYS
                    .iter()
                    .find(|(name, _)| is_named(&tag, name))
                    .map(|&(_, key)| (key, span.end));
            }
            (Event::End(_), Some((key, start))) => {
                fields.push((key, unescaped_text(trim(&text[start..span.start]))))
            }
            (_, still_open) => open = still_open,
        }
    }
    fields
}

fn unescaped_text(written: &str) -> String {
    unescape(written).unwrap_or(written.into()).into_owned()
}
