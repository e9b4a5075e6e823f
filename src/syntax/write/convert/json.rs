//! A level as a JSON object, with a member for each field.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use serde_json::Value;

use super::draft::Draft;
use super::entry::{Entry, HEADER, NOTES};
use crate::syntax::literal::members::is_null;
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
    let mut is_first_count = true;
    for entry in draft.entries() {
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
            Role::Pushes => {
                let is_count = level.pushes.is_some_and(|count| count.to_string() == *value);
                if !(take(&mut is_first_count) && is_count) {
                    members.add("pushes note", quoted(value));
                }
            }
            _ if are_fields_hidden && !entry.is_credit() || is_reserved => notes.push(entry.line()),
            _ if entry.is_raw && is_null(value) => members.add(&member_name(key), "null".into()),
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
    /// In lower case.
    keys: HashSet<String>,
    /// The last number that each key was given.
    numbers: HashMap<String, usize>,
}

impl Members {
    /// A key that comes again is numbered, since a program would keep only one of two.
    fn add(&mut self, key: &str, value: String) {
        let mut unused = key.to_owned();
        while !self.keys.insert(unused.to_lowercase()) {
            let number = self.numbers.entry(key.to_owned()).or_insert(1);
            *number += 1;
            unused = format!("{key} {number}");
        }
        self.written.push(format!("{}: {value}", quoted(&unused)));
    }
}

/// `Author` becomes `author`, and `ID` stays.
fn member_name(key: &str) -> String {
    if key.chars().skip(1).any(char::is_uppercase) { key.to_owned() } else { key.to_lowercase() }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}
