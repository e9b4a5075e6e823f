//! A map in TMX, which is XML.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::element::{Element, MOST_DEPTH, MapError, broken};
use crate::syntax::form_error::BadMap;
use crate::syntax::span::span_in;

pub fn parse(text: &str) -> Result<Element<'_>, MapError<'_>> {
    let mut reader = Reader::from_str(text);
    let mut open: Vec<Element> = Vec::new();
    loop {
        let event = reader.read_event();
        let event = event.map_err(|error| broken(text, reader.error_position() as usize, error))?;
        let closed = match event {
            Event::Start(tag) if open.len() > MOST_DEPTH => {
                return Err((element(text, &tag)?.start, BadMap::TooDeep));
            }
            Event::Start(tag) => {
                open.push(element(text, &tag)?);
                None
            }
            Event::Empty(tag) => Some(element(text, &tag)?),
            Event::End(_) => open.pop(),
            Event::Text(content) => {
                if let Some(parent) = open.last_mut() {
                    parent.content.get_or_insert(&text[span_in(text, &content)]);
                }
                None
            }
            Event::Eof => return Err(broken(text, text.len(), "its '<map>' is never closed")),
            _ => None,
        };
        match (closed, open.last_mut()) {
            (Some(child), Some(parent)) => parent.children.push(child),
            (Some(root), None) => return Ok(root),
            (None, _) => {}
        }
    }
}

fn element<'a>(text: &'a str, tag: &BytesStart) -> Result<Element<'a>, MapError<'a>> {
    let in_text = |part: &str| &text[span_in(text, part)];
    let name = in_text(tag.name().as_ref());
    let mut element = Element::new(name, name);
    for attribute in tag.attributes() {
        let attribute =
            attribute.map_err(|error| broken(text, span_in(text, name).start, error))?;
        element.attributes.push((in_text(attribute.key.as_ref()), in_text(&attribute.value)));
    }
    Ok(element)
}
