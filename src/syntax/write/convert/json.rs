//! A level as a JSON object, with a member for each field.

use std::collections::HashMap;

use serde_json::Value;

use super::draft::Draft;
use super::entry::{Entry, HEADER, NOTES};
use crate::syntax::note::Role;
use crate::syntax::write::read_back::Meaning;

/// With `are_fields_hidden`, the fields join the lines of the member `notes`.
pub fn piece(draft: &Draft, level: &Meaning, are_fields_hidden: bool) -> String {
    let row = |row: &Vec<char>| {
        let tiles: Vec<String> = row.iter().map(|tile| format!("\"{tile}\"")).collect();
        format!("      [{}]", tiles.join(","))
    };
    let rows: Vec<String> = level.rows.iter().map(row).collect();
    let mut members = Members::default();
    members.add("title", quoted(level.title.as_deref().unwrap_or_default()));
    members.add("grid", format!("[\n{}\n    ]", rows.join(",\n")));
    level.pushes.iter().for_each(|pushes| members.add("pushes", pushes.to_string()));
    let mut notes = Vec::new();
    for entry in draft.above.iter().chain(&draft.below) {
        let Entry { role, key, value, .. } = entry;
        let is_reserved = [NOTES, HEADER, ""].iter().any(|name| key.eq_ignore_ascii_case(name));
        match role {
            Role::Solution | Role::SavedGame => {
                let name = if *role == Role::Solution { "solution" } else { "saved game" };
                members.add(name, quoted(&value.replace('\n', "")));
                let said = key.clone() + &entry.aside;
                if !said.eq_ignore_ascii_case(name) {
                    members.add(&format!("{name} note"), quoted(&said));
                }
            }
            Role::Pushes if level.pushes.is_some_and(|count| count.to_string() == *value) => {}
            Role::Pushes => members.add("pushes note", quoted(value)),
            _ if are_fields_hidden || is_reserved => notes.push(entry.line()),
            _ if entry.is_raw && serde_json::from_str::<Value>(value).is_ok() => {
                members.add(&member_name(key), value.clone())
            }
            _ => members.add(&member_name(key), quoted(value)),
        }
    }
    for (key, lines) in [(NOTES, notes), (HEADER, draft.header.iter().map(Entry::line).collect())] {
        if !lines.is_empty() {
            members.add(key, quoted(&lines.join("\n")));
        }
    }
    format!("  {{\n    {}\n  }}", members.written.join(",\n    "))
}

#[derive(Default)]
struct Members {
    written: Vec<String>,
    uses: HashMap<String, usize>,
}

impl Members {
    /// A key that comes again is numbered, since a program would keep only one of two.
    fn add(&mut self, key: &str, value: String) {
        let uses = self.uses.entry(key.to_owned()).or_default();
        *uses += 1;
        let key = if *uses == 1 { key.to_owned() } else { format!("{key} {uses}") };
        self.written.push(format!("{}: {value}", quoted(&key)));
    }
}

/// `Author` becomes `author`, and `ID` stays.
fn member_name(key: &str) -> String {
    if key.chars().skip(1).any(char::is_uppercase) { key.to_owned() } else { key.to_lowercase() }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}
