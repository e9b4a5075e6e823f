//! SLC: XML with a `<Level>` for each board and an `<L>` for each row.

pub mod notes;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::form_error::{BadContainer, FormError, TooLarge, parser_error};
use super::grid::Grid;
use super::legend::Legend;
use super::lines::{is_blank, line_end, trim};
use super::section::{Container, NotePlace, Section};
use super::span::{Span, span_in};

pub fn is_slc(text: &str) -> bool {
    let xml = text.trim_start_matches(is_blank);
    let tags = ["<SokobanLevels", "<LevelCollection", "<L>"];
    xml.starts_with('<') && tags.iter().any(|tag| xml.contains(tag))
}

/// Each event from an offset on, with its span. After an error there is no more.
fn events(text: &str, from: usize) -> impl Iterator<Item = Result<(Span, Event<'_>), FormError>> {
    // The reader would skip a byte order mark without counting it.
    let start = text.len() - text[from..].trim_start_matches(is_blank).len();
    let mut reader = Reader::from_str(&text[start..]);
    // Reading may go on after a broken level, inside elements that this reader has not seen open.
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    std::iter::from_fn(move || {
        let from = start + reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Eof) => None,
            Ok(event) => Some(Ok((from..start + reader.buffer_position() as usize, event))),
            Err(error) => Some(Err(broken(text, start + reader.error_position() as usize, error))),
        }
    })
}

fn broken(text: &str, at: usize, cause: impl ToString) -> FormError {
    let (span, cause) = parser_error(text, at, cause);
    FormError::bad_container(span, BadContainer::Xml(cause))
}

fn is_named(tag: &BytesStart, name: &str) -> bool {
    tag.local_name().as_ref().eq_ignore_ascii_case(name)
}

/// An open element.
struct Element<'a> {
    start: usize,
    tag: BytesStart<'a>,
}

/// The levels. An error costs the one that it is in, and reading goes on at the next `<Level>`.
pub fn sections(text: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut open = Vec::new();
    let mut from = 0;
    // A comment or a quote that is never closed is followed to the end of the text only once.
    let mut is_damaged = false;
    while from < text.len() {
        let end = if is_damaged { next_level(text, from + 1) } else { text.len() };
        let Err(error) = add_levels(&text[..end], from, &mut open, &mut sections) else {
            from = end;
            continue;
        };
        let level = open.iter().position(|element| is_named(&element.tag, "Level"));
        let start = level.map_or(error.span.start, |level| open[level].start);
        open.truncate(level.unwrap_or(open.len()));
        from = next_level(text, start + 1);
        is_damaged = true;
        let span = span_in(text, text[start..from].trim_end()).start..from;
        let error = if error.span.end <= from { error } else { never_closed(text, start) };
        sections.push(Section::refused(span, Legend::XSB, error));
    }
    if !is_damaged && let Some(element) = open.pop() {
        let error = FormError { span: text.len()..text.len(), ..never_closed(text, element.start) };
        sections.push(Section::refused(error.span.clone(), Legend::XSB, error));
    }
    sections.iter_mut().for_each(|section| section.plan.note_place = NotePlace::Element);
    sections
}

fn never_closed(text: &str, start: usize) -> FormError {
    let name = text[start..].split(|c: char| c.is_whitespace() || c == '>').next();
    broken(text, start, format!("'{}>' is never closed", name.unwrap_or_default()))
}

fn next_level(text: &str, from: usize) -> usize {
    let bytes = text.as_bytes();
    let mut tags = memchr::memmem::find_iter(&bytes[from..], "<Level").map(|at| from + at);
    let is_whole =
        |&at: &usize| !bytes.get(at + "<Level".len()).is_some_and(u8::is_ascii_alphabetic);
    tags.find(is_whole).unwrap_or(text.len())
}

/// Adds the levels from an offset up to the end or the first error.
fn add_levels<'a>(
    text: &'a str,
    from: usize,
    open: &mut Vec<Element<'a>>,
    sections: &mut Vec<Section>,
) -> Result<(), FormError> {
    let mut add = |span| sections.push(Section::new(span, Container::Slc, Legend::XSB));
    let mut in_level = false;
    for event in events(text, from) {
        let (span, event) = event?;
        if let Some(cause) = misplaced(&event, &text[span.clone()], open.last(), in_level) {
            return Err(broken(text, span_in(text, trim(&text[span])).start, cause));
        }
        match event {
            Event::Start(tag) => {
                in_level |= is_named(&tag, "Level");
                open.push(Element { start: span.start, tag });
            }
            Event::Empty(tag) if is_named(&tag, "Level") => add(span),
            Event::End(_) => {
                if let Some(level) = open.pop().filter(|element| is_named(&element.tag, "Level")) {
                    add(level.start..span.end);
                    in_level = false;
                }
            }
            _ => {}
        }
    }
    match open.last() {
        Some(last) if in_level => Err(never_closed(text, last.start)),
        _ => Ok(()),
    }
}

/// What is wrong with a piece of XML in its place, if anything.
fn misplaced(
    event: &Event,
    written: &str,
    parent: Option<&Element>,
    in_level: bool,
) -> Option<String> {
    let parent_is = |name| parent.is_some_and(|parent| is_named(&parent.tag, name));
    let cause = match event {
        Event::Start(tag) | Event::Empty(tag) => match () {
            () if parent_is("L") => "a row holds nothing but tiles",
            () if is_named(tag, "L") && !in_level => "this row is in no '<Level>'",
            () if is_named(tag, "Level") && in_level => "one '<Level>' cannot be inside another",
            () if !is_named(tag, "Level") => return None,
            () => return tag.attributes().find_map(Result::err).map(|error| error.to_string()),
        },
        Event::End(tag) if parent.is_none_or(|parent| parent.tag.name() != tag.name()) => {
            "this tag does not match the element that is open"
        }
        Event::Text(_) if parent_is("Level") && written.contains('#') => {
            "a row goes between '<L>' and '</L>'"
        }
        Event::Text(_) | Event::CData(_) if parent_is("L") && written.contains(['\n', '\r']) => {
            "a row goes on one line"
        }
        _ => return None,
    };
    Some(cause.to_owned())
}

/// The grid of a `<Level>` element.
pub fn grid(text: &str) -> Result<Grid, TooLarge> {
    let mut grid = Grid::of_cells(Legend::XSB, 0..text.len());
    let mut row_start = None;
    let mut rows = None::<Span>;
    let mut first_row = None;
    for (span, event) in events(text, 0).map_while(Result::ok) {
        match (event, row_start) {
            (Event::Start(tag), None) if is_named(&tag, "L") => {
                row_start = Some((span.start, span.end))
            }
            (Event::Empty(tag), None) if is_named(&tag, "L") => grid.end_row(span.start)?,
            (Event::Text(_), Some(_)) => grid.push_letters(text, span)?,
            (Event::CData(letters), Some(_)) => grid.push_letters(text, span_in(text, &letters))?,
            (Event::GeneralRef(_), Some(_)) => grid.push_cell(span)?,
            (Event::End(_), Some((tag_start, content_start))) => {
                grid.end_row(span.start)?;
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
    grid.board = rows.unwrap_or(0..text.len());
    grid.first_row = first_row.unwrap_or(0..line_end(text, 0));
    Ok(grid)
}
