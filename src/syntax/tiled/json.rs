//! A map in Tiled's JSON.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Element, MOST_DEPTH, MapError, broken};
use crate::syntax::form_error::BadMap;

pub fn parse(text: &str) -> Result<Element<'_>, MapError<'_>> {
    element("map", text, 0)
}

/// A layer is named by its type. A list of objects gives a child for each.
fn element<'a>(name: &'a str, object: &'a str, depth: usize) -> Result<Element<'a>, MapError<'a>> {
    let members: BTreeMap<&str, &RawValue> = read(object)?;
    let mut element = Element::new(name, &object[..1]);
    if depth > MOST_DEPTH {
        return Err((element.start, BadMap::TooDeep));
    }
    for (key, value) in members {
        let value = value.get();
        let items = |name| -> Result<Vec<_>, _> {
            let items: Vec<&RawValue> = read(value)?;
            items.iter().map(|item| self::element(name, item.get(), depth + 1)).collect()
        };
        match (key, value.starts_with('[')) {
            ("layers", true) => element.children.extend(items("layer")?),
            ("objects", true) => element.children.extend(items("object")?),
            ("tilesets", true) => element.children.extend(items("tileset")?),
            ("properties", true) => {
                let list = Element::new("properties", element.start);
                element.children.push(Element { children: items("property")?, ..list });
            }
            // Tiled before 1.2 has the properties as the members of one object.
            ("properties", false) if name == "map" && value.starts_with('{') => {
                let members = self::element("properties", value, depth + 1)?;
                let property = |&(key, value): &(_, _)| Element {
                    attributes: vec![("name", key), ("value", value)],
                    ..Element::new("property", key)
                };
                let children = members.attributes.iter().map(property).collect();
                element.children.push(Element { children, ..members });
            }
            _ => element.attributes.push((key, unquoted(value))),
        }
    }
    if name == "layer" {
        element.name =
            element.attribute("type").filter(|&kind| kind != "tilelayer").unwrap_or(name);
        element.children.extend(data(&element));
    }
    Ok(element)
}

/// JSON has in the layer what TMX has in its `<data>`.
fn data<'a>(layer: &Element<'a>) -> Option<Element<'a>> {
    let written = layer.attribute("data")?;
    let mut data = Element::new("data", layer.start);
    data.content = written.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    data.attributes.push(("encoding", layer.attribute("encoding").unwrap_or("csv")));
    Some(data)
}

fn unquoted(value: &str) -> &str {
    value.strip_prefix('"').and_then(|string| string.strip_suffix('"')).unwrap_or(value)
}

fn read<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, MapError<'a>> {
    serde_json::from_str(json).map_err(|error| {
        let lines_above = json.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines_above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string().replace('`', "'");
        broken(json, offset, message.split(" at line ").next().unwrap_or_default())
    })
}
