//! What the text round a board says of it: the title, the push count and the solutions.

use super::line::{Line, Lines, trim};
use super::line_index::line_start;
use super::rule::{self, Kind};
use super::solution::{is_line_of_moves, is_mostly_moves, without_aside};
use super::{Span, StoredSolution, span_in};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title {
    pub text: String,
    pub span: Span,
}

/// A `Pushes:` field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedPushes {
    /// `None` when the value is no number.
    pub count: Option<usize>,
    /// The value.
    pub span: Span,
}

/// What a line outside a board is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Note<'a> {
    Blank,
    Title(&'a str),
    Pushes(&'a str),
    /// `Solution: …` with its moves, or a heading over lines of moves.
    Solution(Option<&'a str>),
    Moves,
    /// Prose that serves as the title where there is no `Title:`.
    Label(&'a str),
    Other,
}

impl<'a> Note<'a> {
    pub fn of(line: &Line<'a>) -> Self {
        let content = line.content;
        match line.kind {
            Kind::Blank => Self::Blank,
            Kind::Row | Kind::Ruler | Kind::CommentBlock => Self::Other,
            Kind::Comment if content.starts_with("::") => Self::Other,
            Kind::Comment => Self::of_prose(rule::comment(content).unwrap_or(content)),
            _ if rule::starts_with_word(content, "solution") => Self::of_solution(content),
            Kind::Field => Self::of_field(content),
            _ if is_line_of_moves(content) => Self::Moves,
            // A code fence, or a piece of the JSON or the program that holds a list.
            _ if content.starts_with("```")
                || content.ends_with(['{', '[', '(', ',', '=', ';']) =>
            {
                Self::Other
            }
            _ => Self::of_prose(content),
        }
    }

    fn of_prose(prose: &'a str) -> Self {
        let label = match rule::field(prose) {
            Some((key, title)) if key.eq_ignore_ascii_case("title") => title,
            _ => prose,
        };
        if label.contains(char::is_alphanumeric) { Self::Label(label) } else { Self::Other }
    }

    fn of_field(line: &'a str) -> Self {
        let Some((key, mut value)) = rule::field(line) else { return Self::Other };
        if line.starts_with('"') {
            value = value.strip_suffix(',').unwrap_or(value);
        }
        if line.starts_with('"') && value == "null" {
            Self::Other
        } else if key.eq_ignore_ascii_case("title") {
            Self::Title(value)
        } else if key.eq_ignore_ascii_case("pushes") {
            Self::Pushes(rule::without_remark(value))
        } else if key.eq_ignore_ascii_case("solution") {
            Self::Solution(Some(value.trim_matches('"')).filter(|moves| is_mostly_moves(moves)))
        } else {
            Self::Other
        }
    }

    fn of_solution(line: &'a str) -> Self {
        let Some((key, value)) = line.split_once([':', '：']) else { return Self::Solution(None) };
        let moves = without_aside(rule::without_remark(trim(value)));
        // `Solution name:` and the like say something about a solution.
        let holds_moves = !key["solution".len()..].trim_start().starts_with(char::is_alphabetic);
        Self::Solution((holds_moves && is_mostly_moves(moves)).then_some(moves))
    }
}

/// The lines of a span, each with what it is for. A solution's heading and its moves count as such
/// only together, since either could be a title.
pub(super) fn notes(text: &str, span: Span) -> impl Iterator<Item = (Line<'_>, Note<'_>)> {
    let mut above = Note::Blank;
    let mut lines = Lines::new(text, span);
    std::iter::from_fn(move || {
        let line = lines.next()?;
        let moves_follow =
            || lines.clone().next().is_some_and(|next| Note::of(&next) == Note::Moves);
        let note = match (Note::of(&line), above) {
            (Note::Moves, Note::Blank) => Note::Label(line.content),
            (Note::Solution(None), _) if line.kind != Kind::Field && !moves_follow() => {
                Note::Label(line.content)
            }
            (note, _) => note,
        };
        above = note;
        Some((line, note))
    })
}

#[derive(Default)]
pub(super) struct Notes {
    pub title: Option<Title>,
    pub pushes: Option<RecordedPushes>,
    pub solutions: Vec<StoredSolution>,
}

impl Notes {
    /// Reads the lines of a section above and below its body.
    pub fn read(text: &str, body: Span) -> Self {
        let mut found = Self::default();
        let first_line = line_start(text, body.start);
        let above = found.read_side(text, 0..first_line);
        let below = found.read_side(text, body.end..text.len());
        let label = json_key(&text[first_line..body.start]).or(above.label);
        let title = below.touching.or(above.field).or(below.field).or(label);
        found.title =
            title.map(|title| Title::new(text, title)).filter(|title| !title.text.is_empty());
        found
    }

    fn read_side<'a>(&mut self, text: &'a str, span: Span) -> Titles<'a> {
        let mut titles = Titles::default();
        let (mut paragraph, mut in_solution, mut has_moves) = (0, false, false);
        for (index, (line, note)) in notes(text, span).enumerate() {
            match note {
                // The first line below the board is the rest of its last row's line.
                Note::Blank if index > 0 => paragraph += 1,
                Note::Title(title) if !title.is_empty() && titles.field.is_none() => {
                    titles.field = Some(title);
                    titles.touching = (paragraph == 0).then_some(title);
                }
                Note::Label(label) => titles.label = Some(label),
                Note::Pushes(value) if self.pushes.is_none() => {
                    self.pushes = Some(RecordedPushes::new(text, value));
                }
                Note::Solution(Some(moves)) => self.add_moves(span_in(text, moves), false),
                Note::Moves if in_solution => self.add_moves(line.content_span(text), has_moves),
                _ => {}
            }
            has_moves = matches!(note, Note::Solution(Some(_)) | Note::Moves);
            in_solution = matches!(note, Note::Solution(_)) || in_solution && has_moves;
        }
        titles
    }

    fn add_moves(&mut self, span: Span, goes_on: bool) {
        match self.solutions.last_mut() {
            Some(solution) if goes_on => solution.span.end = span.end,
            _ => self.solutions.push(StoredSolution { span }),
        }
    }
}

/// `"12":` names the list after it; `"rows":` does not.
fn json_key(before: &str) -> Option<&str> {
    let key = trim(before).strip_suffix("\":")?.rsplit('"').next()?;
    key.contains(char::is_numeric).then_some(key)
}

/// The candidates for the title on one side of a board.
#[derive(Default)]
struct Titles<'a> {
    /// The first `Title:`.
    field: Option<&'a str>,
    /// The same, if no blank line comes before it.
    touching: Option<&'a str>,
    label: Option<&'a str>,
}

impl Title {
    fn new(text: &str, title: &str) -> Self {
        let span = span_in(text, title);
        let is_json = text[..span.start].trim_end().ends_with("\":");
        let unquoted = is_json.then(|| serde_json::from_str(title).ok()).flatten();
        Self { text: unquoted.unwrap_or_else(|| title.to_owned()), span }
    }
}

impl RecordedPushes {
    fn new(text: &str, value: &str) -> Self {
        let number = value.split_whitespace().next().unwrap_or(value);
        let number = number.trim_end_matches([',', '.', '，', '。']);
        match number.parse() {
            Ok(count) => Self { count: Some(count), span: span_in(text, number) },
            Err(_) => Self { count: None, span: span_in(text, value) },
        }
    }
}
