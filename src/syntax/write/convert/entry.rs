//! A level's notes, free of the container that they were in.

use crate::syntax::level::Level;
use crate::syntax::lines::{line_spans, trim};
use crate::syntax::literal::object::{self, is_nothing};
use crate::syntax::literal::tokens::{Kind, Tokens, is_quote};
use crate::syntax::moves::in_lurd;
use crate::syntax::note::{Note, Role};
use crate::syntax::pack::Pack;
use crate::syntax::plain::{self, line::comment, notes::is_code, uva};
use crate::syntax::section::{Container, Setting};
use crate::syntax::slc;
use crate::syntax::write::sizes::Resize;

/// The members of a JSON object that hold lines of text: the level's own, and the pack's.
pub const NOTES: &str = "notes";
pub const HEADER: &str = "header";

#[derive(Clone)]
pub enum Entry {
    /// `is_text` is false for a number, a list or the like in JSON.
    Field {
        role: Role,
        key: String,
        value: String,
        is_text: bool,
    },
    /// In LURD. `is_inline` is true if they were on the line of their heading.
    Moves {
        role: Role,
        heading: String,
        lines: Vec<String>,
        aside: String,
        is_inline: bool,
    },
    Prose(String),
}

/// The notes that go before a level, those above its board and those below it. Its title is none.
#[derive(Default)]
pub struct Draft {
    pub header: Vec<Entry>,
    pub above: Vec<Entry>,
    pub below: Vec<Entry>,
}

impl Draft {
    pub fn new(pack: &Pack, index: usize, level: &Level, resize: Resize) -> Self {
        let (text, plan) = pack.source(index);
        let source = Source { text, setting: plan.setting, has_code: has_code(pack, index) };
        let remarks: Vec<&str> = match plan.container {
            Container::List(_) => {
                let comments = Tokens::new(&text[..plan.body.end], plan.body.start)
                    .filter(|it| it.kind == Kind::Comment);
                comments.map(|comment| trim(&text[comment.content])).collect()
            }
            Container::Slc => Vec::new(),
            _ => plain::rows::remarks(text, plan.body.clone())
                .filter_map(|it| comment(trim(it)))
                .collect(),
        };
        let remarks = remarks.into_iter().filter(|remark| !remark.is_empty());
        let mut draft = Self {
            below: remarks.map(|remark| Entry::Prose(format!("; {remark}"))).collect(),
            ..Self::default()
        };
        let title = level.title.as_ref().map(|title| &title.span);
        for note in level.notes.iter().filter(|note| Some(&note.value) != title) {
            let place = match plan.setting {
                Setting::OwnObject if note.is_named(text, HEADER) => &mut draft.header,
                Setting::Lines if note.span.start < plan.body.start => &mut draft.above,
                _ => &mut draft.below,
            };
            place.extend(
                source.entries(note, "Other title").into_iter().map(|entry| entry.resized(resize)),
            );
        }
        draft
    }
}

/// What a document says before its first level.
pub fn header(pack: &Pack) -> Vec<Entry> {
    let Some(first) = pack.sections().first() else { return Vec::new() };
    let (text, end) = (pack.text(), first.span.start);
    let (setting, notes) = match first.plan.setting {
        Setting::Element => (Setting::Element, slc::notes(&text[..end])),
        Setting::Lines => (Setting::Lines, plain::notes::notes(text, 0..end)),
        _ => {
            let levels = end..pack.sections()[pack.sections().len() - 1].span.end;
            let members = object::notes(text, &levels).into_iter();
            (Setting::OwnObject, members.filter(|_| end > 0).collect())
        }
    };
    let source = Source { text, setting, has_code: has_code(pack, 0) };
    notes.iter().flat_map(|note| source.entries(note, "Collection")).collect()
}

fn has_code(pack: &Pack, index: usize) -> Code {
    match pack.source(index).1.container {
        _ if pack.dialect().is_program => Code::Anywhere,
        Container::List(_) => Code::RoundLists,
        _ => Code::Nowhere,
    }
}

/// Where the lines round a board may be code, which is no note.
#[derive(Clone, Copy, PartialEq)]
enum Code {
    Nowhere,
    RoundLists,
    Anywhere,
}

struct Source<'a> {
    text: &'a str,
    setting: Setting,
    has_code: Code,
}

impl Source<'_> {
    /// A `Title:` that is not the level's takes the key `other_title`.
    fn entries(&self, note: &Note, other_title: &str) -> Vec<Entry> {
        let (text, escapes) = (self.text, self.setting.escapes());
        let (key, value) =
            (escapes.undo(&text[note.key.clone()]), escapes.undo(&text[note.value.clone()]));
        let lines = |text: &str| {
            line_spans(text, 0..text.len())
                .map(|line| text[line].trim_end().to_owned())
                .collect::<Vec<_>>()
        };
        let has_lines = self.setting == Setting::Lines;
        let is_member = matches!(self.setting, Setting::OwnObject | Setting::SharedObject);
        let is_text = !is_member || text[..note.value.start].ends_with(is_quote);
        let aside = if has_lines { &text[note.value.end..note.span.end] } else { "" };
        let is = |name| note.is_named(text, name);
        let field = |role, key: &str| {
            vec![Entry::Field {
                role,
                key: key.to_owned(),
                value: format!("{value}{aside}"),
                is_text,
            }]
        };
        match note.role {
            Role::Solution | Role::SavedGame => vec![Entry::Moves {
                role: note.role,
                heading: key.into_owned(),
                lines: lines(&value).iter().map(|line| in_lurd(line)).collect(),
                aside: aside.to_owned(),
                is_inline: !has_lines
                    || lines(&text[note.span.start..note.value.start + 1]).len() == 1,
            }],
            _ if key.is_empty() && !has_lines => lines(&value)
                .iter()
                .map(|line| Entry::Prose(format!("; {}", line.trim())))
                .collect(),
            _ if key.is_empty() && self.is_code(note) => Vec::new(),
            _ if key.is_empty() => {
                lines(&text[note.span.clone()]).into_iter().map(Entry::Prose).collect()
            }
            _ if !has_lines && (value.is_empty() || !is_text && is_nothing(&value)) => Vec::new(),
            Role::Title => field(Role::Field, other_title),
            _ if is("title") => field(Role::Field, other_title),
            _ if is_member && is_text && (is(NOTES) || is(HEADER)) => {
                lines(&value).into_iter().map(Entry::Prose).collect()
            }
            role if self.setting != Setting::Element => field(role, &key),
            // SLC states sizes because it must, and calls the author so.
            _ if ["width", "height", "maxwidth", "maxheight"].into_iter().any(is) => Vec::new(),
            role => field(role, if is("copyright") { "Author" } else { &key }),
        }
    }

    fn is_code(&self, note: &Note) -> bool {
        let line = &self.text[note.span.clone()];
        let is_comment = comment(line).is_some() || line.starts_with("# ");
        match self.has_code {
            Code::Nowhere => uva::size(line) == Some(uva::END),
            Code::RoundLists => {
                !is_comment && (is_code(line) || !line.contains(char::is_alphanumeric))
            }
            Code::Anywhere => !is_comment,
        }
    }
}

impl Entry {
    fn resized(self, resize: Resize) -> Self {
        match self {
            Self::Field { role, key, value, is_text } => Self::Field {
                value: resize.value(&key, &value).unwrap_or(value),
                role,
                key,
                is_text,
            },
            Self::Prose(line) => Self::Prose(resize.value("", &line).unwrap_or(line)),
            moves => moves,
        }
    }

    /// Whether the level is checked against it.
    pub fn is_record(&self) -> bool {
        matches!(self, Self::Moves { .. } | Self::Field { role: Role::Pushes, .. })
    }

    /// As it is written in plain text.
    pub fn line(&self) -> String {
        let field = |key: &str, value: &str| {
            let (first, rest) = key.split_at(key.ceil_char_boundary(1));
            let value: Vec<&str> =
                value.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
            format!("{}{rest}: {}", first.to_uppercase(), value.join(" ")).trim_end().to_owned()
        };
        match self {
            Self::Field { key, value, .. } => field(key, value),
            Self::Moves { heading, lines, aside, .. } => field(heading, &(lines.concat() + aside)),
            // Two numbers could be taken for the size of the next board.
            Self::Prose(line) if uva::size(line).is_some() => format!("; {line}"),
            Self::Prose(line) => line.clone(),
        }
    }
}
