//! Levels in SLC. Fields become attributes, since programs take a level's elements for its rows.

use std::collections::HashSet;

use super::draft::Draft;
use super::entry::{Entry, HEADER, NO_DESCRIPTION, NO_TITLE, NOTES, position_of_credit};
use crate::syntax::escapes::{fit_for_xml, xml_text};
use crate::syntax::note::Role;
use crate::syntax::size::Size;
use crate::syntax::spelling::VISIBLE_FLOOR;
use crate::syntax::write::read_back::Meaning;

/// The elements before the levels, in the order of the schema, with the key that each is from.
const ELEMENTS: [(&str, &str); 4] =
    [("Title", "collection"), ("Description", "description"), ("Email", "email"), ("Url", "url")];

/// The header of the document.
#[derive(Default)]
pub struct Head {
    author: Option<String>,
    /// The lines of each of [`ELEMENTS`].
    elements: [Vec<String>; 4],
}

impl Head {
    pub fn new(entries: &[Entry]) -> Self {
        let mut head = Self::default();
        let credit = position_of_credit(entries.iter());
        for (place, entry) in entries.iter().enumerate() {
            match ELEMENTS.iter().position(|(_, key)| entry.is_named(key)) {
                Some(own) if head.elements[own].is_empty() => {
                    head.elements[own].push(entry.value.clone())
                }
                _ if Some(place) == credit => head.author = Some(entry.value.clone()),
                _ => head.elements[1].push(entry.line()),
            }
        }
        head
    }
}

pub fn document(head: &Head, pieces: &[String], levels: &[Meaning]) -> String {
    let mut text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n".to_owned();
    for (index, ((name, _), lines)) in ELEMENTS.iter().zip(&head.elements).enumerate() {
        let lines: Vec<String> = lines.iter().map(|line| xml_text(line)).collect();
        let said = lines.join("\n");
        let stand_in = [NO_TITLE, NO_DESCRIPTION].get(index).copied();
        if let Some(content) = if said.trim().is_empty() { stand_in } else { Some(&*said) } {
            text += &format!("  <{name}>{content}</{name}>\n");
        }
    }
    let mut collection = Attributes::default();
    collection.add("Copyright", head.author.as_deref().unwrap_or_default());
    collection.add(
        "MaxWidth",
        &levels.iter().map(|level| Size::of_rows(&level.rows).width).max().unwrap_or(0).to_string(),
    );
    collection.add(
        "MaxHeight",
        &levels.iter().map(|level| level.rows.len()).max().unwrap_or(0).to_string(),
    );
    let attributes = collection.text;
    let levels = pieces.concat();
    text + &format!(
        "  <LevelCollection{attributes}>\n{levels}  </LevelCollection>\n</SokobanLevels>\n"
    )
}

/// Whether XML can hold every character of a level's text.
pub fn can_hold(draft: &Draft, title: Option<&str>) -> bool {
    let entries = draft.header.iter().chain(draft.entries());
    let mut texts = entries
        .flat_map(|entry| [&entry.key, &entry.value, &entry.aside])
        .map(String::as_str)
        .chain(title);
    texts.all(|text| fit_for_xml(text) == text)
}

/// With `are_fields_hidden`, the fields join the lines of the attribute `Notes`.
pub fn piece(draft: &Draft, level: &Meaning, are_fields_hidden: bool) -> String {
    let mut entries: Vec<&Entry> = draft.entries().collect();
    let author =
        position_of_credit(draft.entries()).map(|place| entries.remove(place).value.as_str());
    let mut attributes = Attributes::default();
    attributes.add("Id", level.title.as_deref().unwrap_or_default());
    attributes.add("Width", &Size::of_rows(&level.rows).width.to_string());
    attributes.add("Height", &level.rows.len().to_string());
    author.inspect(|author| attributes.add("Copyright", author));
    let mut notes = Vec::new();
    for entry in entries {
        let name = entry.heading().replace(' ', "_");
        if entry.has_moves() {
            let moves = entry.value.replace('\n', "");
            let name = attributes.unused(match entry.role {
                Role::Solution => "Solution",
                role if is_fit_name(&name) && Role::of_field(&name, &moves) == role => &name,
                _ => "Saved_game",
            });
            attributes.add(&name, &moves);
            attributes.games += 1;
            let said = entry.heading() + &entry.aside;
            if !said.replace(' ', "_").eq_ignore_ascii_case(&name) {
                let name = attributes.unused(&format!("{name}_note"));
                attributes.add(&name, &said);
            }
        } else if attributes.can_take(&name) && (!are_fields_hidden || entry.is_record()) {
            attributes.add(&name, &entry.value);
        } else {
            notes.push(entry.line());
        }
    }
    if !notes.is_empty() {
        attributes.add("Notes", &notes.join("\n"));
    }
    // Tags show where a row ends, and not every program knows the other spellings of floor.
    let row = |row: &Vec<char>| {
        format!("      <L>{}</L>\n", String::from_iter(row).replace(VISIBLE_FLOOR, " "))
    };
    let rows: String = level.rows.iter().map(row).collect();
    format!("    <Level{}>\n{rows}    </Level>\n", attributes.text)
}

#[derive(Default)]
struct Attributes {
    text: String,
    /// In lower case.
    names: HashSet<String>,
    /// How many solutions and saved games there are so far.
    games: usize,
}

impl Attributes {
    fn add(&mut self, name: &str, value: &str) {
        self.names.insert(name.to_ascii_lowercase());
        self.text += &format!(" {name}=\"{}\"", xml_text(value));
    }

    /// XML forbids a name that comes again, so it then gets a number that none has.
    fn unused(&self, name: &str) -> String {
        let is_taken = |name: &String| self.names.contains(&name.to_ascii_lowercase());
        let numbered = (self.games + 1..).map(|number| format!("{name}{number}"));
        [name.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(|name| !is_taken(name))
            .expect("the numbers never end")
    }

    fn can_take(&self, name: &str) -> bool {
        is_fit_name(name) && !self.names.contains(&name.to_ascii_lowercase())
    }
}

/// Whether the name of an attribute is good XML, and has no other meaning.
fn is_fit_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
        && !name.starts_with("xml")
        && ![NOTES, HEADER, "copyright"].contains(&name.as_str())
}
