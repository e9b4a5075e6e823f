//! Levels in SLC. Fields become attributes, since programs take a level's elements for its rows.

use std::collections::HashSet;

use super::draft::Draft;
use super::entry::{Entry, HEADER, NOTES};
use crate::syntax::escapes::xml_text;
use crate::syntax::note::Role;
use crate::syntax::write::drawing::VISIBLE_FLOOR;
use crate::syntax::write::read_back::Meaning;

/// The elements before the levels, in the order of the schema, with the key that each is from.
const ELEMENTS: [(&str, &str); 4] =
    [("Title", "collection"), ("Description", "description"), ("Email", "email"), ("Url", "url")];

/// The header of the document.
#[derive(Default)]
pub struct Head {
    pub author: Option<String>,
    /// The lines of each of [`ELEMENTS`].
    elements: [Vec<String>; 4],
}

impl Head {
    pub fn new(entries: &[Entry]) -> Self {
        let mut head = Self::default();
        for entry in entries {
            match ELEMENTS.iter().position(|(_, key)| entry.is_named(key)) {
                Some(own) if head.elements[own].is_empty() => {
                    head.elements[own].push(entry.value.clone())
                }
                _ if entry.is_named("author") && head.author.is_none() => {
                    head.author = Some(entry.value.clone())
                }
                _ => head.elements[1].push(entry.line()),
            }
        }
        head
    }
}

pub fn document(head: &Head, pieces: &[String], levels: &[Meaning]) -> String {
    let mut text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n".to_owned();
    for (index, ((name, _), lines)) in ELEMENTS.iter().zip(&head.elements).enumerate() {
        // Programs expect a title and a description, even empty ones.
        if index < 2 || !lines.is_empty() {
            let lines: Vec<String> = lines.iter().map(|line| xml_text(line)).collect();
            text += &format!("  <{name}>{}</{name}>\n", lines.join("\n"));
        }
    }
    let mut collection = Attributes::default();
    collection.add("Copyright", head.author.as_deref().unwrap_or_default());
    collection.add("MaxWidth", &levels.iter().map(width).max().unwrap_or(0).to_string());
    collection
        .add("MaxHeight", &levels.iter().map(|it| it.rows.len()).max().unwrap_or(0).to_string());
    let (attributes, levels) = (collection.text, pieces.concat());
    text + &format!(
        "  <LevelCollection{attributes}>\n{levels}  </LevelCollection>\n</SokobanLevels>\n"
    )
}

/// `pack_author` is that of a pack which the head is not about. With `are_fields_hidden`, the fields
/// join the lines of the attribute `Notes`.
pub fn piece(
    draft: &Draft,
    level: &Meaning,
    pack_author: Option<&str>,
    are_fields_hidden: bool,
) -> String {
    let mut entries: Vec<&Entry> = draft.above.iter().chain(&draft.below).collect();
    let author = ["author", "copyright"]
        .iter()
        .find_map(|key| entries.iter().position(|entry| entry.is_named(key)))
        .map(|place| entries.remove(place).value.as_str());
    let mut attributes = Attributes::default();
    attributes.add("Id", level.title.as_deref().unwrap_or_default());
    attributes.add("Width", &width(level).to_string());
    attributes.add("Height", &level.rows.len().to_string());
    author.or(pack_author).inspect(|author| attributes.add("Copyright", author));
    let mut notes = Vec::new();
    for entry in entries {
        let name = entry.heading().replace(' ', "_");
        if entry.has_moves() {
            let name = if entry.role == Role::Solution { "Solution" } else { "SavedGame" };
            attributes.add_numbered(name, &entry.value.replace('\n', ""));
            let said = entry.heading() + &entry.aside;
            notes.extend((!said.eq_ignore_ascii_case(name)).then_some(said));
        } else if attributes.can_take(&name) && (!are_fields_hidden || entry.is_record()) {
            attributes.add(&name, &entry.value);
        } else {
            notes.push(entry.line());
        }
    }
    for (name, lines) in
        [("Notes", notes), ("Header", draft.header.iter().map(Entry::line).collect())]
    {
        if !lines.is_empty() {
            attributes.add(name, &lines.join("\n"));
        }
    }
    // Tags show where a row ends, and not every program knows the other spellings of floor.
    let row = |row: &Vec<char>| {
        format!("      <L>{}</L>\n", String::from_iter(row).replace(VISIBLE_FLOOR, " "))
    };
    let rows: String = level.rows.iter().map(row).collect();
    format!("    <Level{}>\n{rows}    </Level>\n", attributes.text)
}

fn width(level: &Meaning) -> usize {
    level.rows.iter().map(Vec::len).max().unwrap_or(0)
}

#[derive(Default)]
struct Attributes {
    text: String,
    /// In lower case.
    names: HashSet<String>,
    numbered: usize,
}

impl Attributes {
    fn add(&mut self, name: &str, value: &str) {
        self.names.insert(name.to_ascii_lowercase());
        self.text += &format!(" {name}=\"{}\"", xml_text(value));
    }

    /// XML forbids a name that comes again, so it gets a number. No field's name has one.
    fn add_numbered(&mut self, name: &str, value: &str) {
        self.numbered += 1;
        let is_taken = self.names.contains(&name.to_ascii_lowercase());
        self.add(
            &if is_taken { format!("{name}{}", self.numbered) } else { name.to_owned() },
            value,
        );
    }

    /// Whether a field's name is good XML, is not taken, and has no other meaning.
    fn can_take(&self, name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        name.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphabetic() || "-_".contains(letter))
            && !name.starts_with("xml")
            && ![NOTES, HEADER, "copyright"].contains(&name.as_str())
            && !self.names.contains(&name)
    }
}
