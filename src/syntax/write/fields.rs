//! Where and how a field is added to a level, in each container.

use super::read_back::Refusal;
use super::writer::Writer;
use crate::syntax::lines::{line_end, trim};
use crate::syntax::literal::object::is_nothing;
use crate::syntax::literal::tokens::{Kind, Tokens, is_quote};
use crate::syntax::note::{Note, Role};
use crate::syntax::plain::rows::indentation;
use crate::syntax::section::{Container, NotePlace};
use crate::syntax::span::{Edit, Span, shifted};

impl<'a> Writer<'a> {
    pub(super) fn field(&self, name: &str) -> Option<&'a Note> {
        self.level.notes(Role::Field).find(|note| note.is_named(self.text, name))
    }

    /// Writes a value where a field has one, or has none yet.
    pub(super) fn fill(&self, span: Span, value: &str) -> Edit {
        let lacks_space = span.is_empty() && self.text[..span.start].ends_with([':', '：']);
        Edit::replace(span, [if lacks_space { " " } else { "" }, value].concat())
    }

    /// The likeliest first. The edits are the section's.
    pub(super) fn ways_to_add(&self, key: &str, value: &str) -> Result<Vec<Vec<Edit>>, Refusal> {
        let empty = self.field(key).map(|note| note.value.clone()).filter(Span::is_empty);
        let ways = match self.plan.note_place {
            NotePlace::Element | NotePlace::Code => return Err(Refusal::NoPlace),
            _ if let Some(span) = empty => vec![self.fill(span, value)],
            NotePlace::OwnObject => {
                vec![self.add_member(&key.to_lowercase(), value).ok_or(Refusal::NoPlace)?]
            }
            NotePlace::Lines if self.pack.dialect().may_be_program() => {
                return Err(Refusal::MayBeProgram);
            }
            NotePlace::Lines => self.ways_to_add_line(key, value).ok_or(Refusal::NoPlace)?,
        };
        Ok(ways.into_iter().map(|edit| vec![edit]).collect())
    }

    /// Under the board or its other records, else at the end of the level. A blank line may be
    /// needed after it, since a title such as `Lull` right under moves would be more of them.
    fn ways_to_add_line(&self, key: &str, value: &str) -> Option<Vec<Edit>> {
        let (text, body) = (self.text, self.plan.body.clone());
        let indent = match self.plan.container {
            Container::Plain | Container::Spaced | Container::Coded => {
                indentation(text, body.clone())
            }
            Container::List(_) if self.is_outermost_list() => "",
            _ => return None,
        };
        let title = self.level.title.as_ref().map(|title| &title.span);
        let comes_first = |note: &&Note| match note.role {
            Role::Label => Some(&note.value) == title,
            role => key == "Solution" && matches!(role, Role::Pushes | Role::Solution),
        };
        let under = self
            .level
            .notes
            .iter()
            .filter(comes_first)
            .map(|note| note.span.end)
            .fold(body.end, usize::max);
        let line = format!("{}{indent}{key}: {value}", self.line_break());
        let ways =
            |at| [Edit::insert(at, &line), Edit::insert(at, line.clone() + self.line_break())];
        Some([line_end(text, under), text.len()].into_iter().flat_map(ways).collect())
    }

    /// A line of notes inside a longer list would break it.
    fn is_outermost_list(&self) -> bool {
        let body = shifted(&self.plan.body, self.pack.start_of(self.index));
        let (before, after) = (&self.pack.text()[..body.start], &self.pack.text()[body.end..]);
        !trim(before).ends_with(['[', '{', '(', ','])
            && !trim(after).starts_with([',', ']', '}', ')'])
    }

    /// A member after the last, in the style of the object's first. It may take the place of `null`.
    fn add_member(&self, name: &str, value: &str) -> Option<Edit> {
        let text = self.text;
        let first = Tokens::new(text, 0).find(|token| token.kind == Kind::Key)?;
        let is_string = |c: &char| is_quote(*c) && c.is_ascii();
        let quote = text[first.span.start..].chars().find(is_string).unwrap_or('"');
        let value = if value.parse::<usize>().is_ok() {
            value.to_owned()
        } else {
            format!("{quote}{value}{quote}")
        };
        if let Some(null) = self.field(name).filter(|note| is_nothing(note.value(text))) {
            return Some(Edit::replace(null.value.clone(), value));
        }
        let names =
            [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}")));
        let name = names
            .into_iter()
            .find(|name| !self.level.notes.iter().any(|note| note.is_named(text, name)))?;
        let key = if first.span.start == first.content.start {
            name
        } else {
            format!("{quote}{name}{quote}")
        };
        let space = if text[first.span.end..].starts_with(' ') { " " } else { "" };
        let indent = text[..first.span.start].rsplit(['\n', '\r']).next().unwrap_or_default();
        let gap =
            if first.starts_line { [self.line_break(), indent].concat() } else { space.to_owned() };
        let rest = Tokens::new(&text[..text.len() - 1], self.plan.body.end);
        let last = rest.filter(|token| !matches!(token.kind, Kind::Comma | Kind::Comment)).last();
        let end = last.map_or(self.plan.body.end, |token| token.span.end);
        Some(Edit::insert(end, format!(",{gap}{key}:{space}{value}")))
    }
}
