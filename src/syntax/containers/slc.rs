//! SLC: XML with a `<Level>` for each board and an `<L>` for each row.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::Container;
use crate::syntax::fault::{BadContainer, TooLarge};
use crate::syntax::line::{is_blank, trim};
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
    // Where each open element starts, and the depth of the open level.
    let (mut open, mut level) = (Vec::new(), None);
    for event in events(text) {
        let (span, event) = event?;
        let is_among_rows = level.is_some_and(|depth| open.len() == depth + 1);
        match event {
            Event::Start(tag) => {
                if is_named(&tag, "Level") && level.is_none() {
                    level = Some(open.len());
                    if let Some(Err(error)) = tag.attributes().find(Result::is_err) {
                        return Err(broken(text, span.start, error));
                    }
                } else if is_named(&tag, "L") && level.is_none() {
                    return Err(broken(text, span.start, "this row is in no `<Level>`"));
                }
                open.push(span.start);
            }
            Event::Empty(tag) if is_named(&tag, "Level") && level.is_none() => add(span),
            Event::End(_) => {
                let start = open.pop().unwrap_or(span.start);
                if level.take_if(|depth| *depth == open.len()).is_some() {
                    add(start..span.end);
                }
            }
            Event::Text(_) if is_among_rows && text[span.clone()].contains('#') => {
                let at = span_in(text, trim(&text[span])).start;
                return Err(broken(text, at, "a row goes between `<L>` and `</L>`"));
            }
            _ => {}
        }
    }
    match open.pop() {
        Some(start) => Err(broken(text, start, "this element is never closed")),
        None => Ok(sections),
    }
}

/// The places in a `<Level>` element.
pub(super) fn places(text: &str) -> Result<Places, TooLarge> {
    let mut places = Places::of_cells(Notation::Xsb, 0..text.len());
    let (mut row_start, mut rows, mut first_row) = (None, None::<Span>, None);
    for (span, event) in events(text).map_while(Result::ok) {
        match (event, row_start) {
            (Event::Start(tag), None) if is_named(&tag, "L") => {
                row_start = Some(span.clone()).map(|tag| (tag.start, tag.end))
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
    places.first_row = first_row.unwrap_or(0..crate::syntax::line_index::line_end(text, 0));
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
