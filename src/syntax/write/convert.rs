//! A whole document in another form.

use super::drawing;
use crate::board::{Board, Tile};
use crate::syntax::containers::{Container, is_quote, plain, slc};
use crate::syntax::line::Line;
use crate::syntax::line_index::line_spans;
use crate::syntax::notes::{Note, notes};
use crate::syntax::rule::{self, Kind};
use crate::syntax::{Level, Notation, Section, Span, scan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Soko,
    Xsb,
    /// A list of objects, each with its board as a list of lists of S/B/T tiles.
    Json,
}

impl Form {
    /// The one document that the pieces of any number of conversions make.
    pub fn join(self, pieces: &[String]) -> String {
        match self {
            Self::Soko | Self::Xsb => pieces.join("\n"),
            Self::Json => format!("[\n{}\n]\n", pieces.join(",\n")),
        }
    }
}

/// A piece for each valid level of a document, with its title and notes where the form has room.
pub fn convert(text: &str, tie_break: Notation, form: Form) -> Vec<String> {
    let sections = scan(text, tie_break);
    let levels = sections.iter().filter_map(|section| {
        let text = &text[section.span.clone()];
        let level = Level::read(text, &section.plan);
        Some(Valid { text, board: level.board.clone().ok()?, level })
    });
    let notation = match form {
        Form::Soko => Notation::Sbt,
        Form::Xsb => Notation::Xsb,
        Form::Json => return levels.map(|valid| valid.as_json()).collect(),
    };
    let header =
        sections.first().map(|first| header(text, first)).filter(|lines| !lines.is_empty());
    let paragraphs = header.into_iter().chain(levels.map(|valid| valid.as_lines(notation)));
    paragraphs.map(|lines| lines.join("\n") + "\n").collect()
}

/// What the document says before its first level.
fn header(text: &str, first: &Section) -> Vec<String> {
    match first.plan.container {
        Container::Plain(_) | Container::Coded => {
            let mut lines = kept_lines(text, 0..first.span.start, None, "Collection");
            // They are no level's, and must not pass to the first one that is written.
            comment_out(&mut lines, is_expectation);
            lines
        }
        Container::Slc => {
            let fields = slc::collection_fields(&text[..first.span.start]);
            fields.into_iter().map(|(key, value)| field(key, &value)).collect()
        }
        _ => Vec::new(),
    }
}

/// The notes of a span, less the line that holds `title`. Any other `Title:` takes a new key.
fn kept_lines(text: &str, span: Span, title: Option<&Span>, title_key: &str) -> Vec<String> {
    let holds_title = |line: Span| title.is_some_and(|title| line.contains(&title.start));
    let lines = notes(text, span).filter(|(line, _)| !holds_title(line.start..line.end));
    let mut kept = Vec::new();
    for (line, note) in lines {
        match (line.kind, note) {
            (Kind::Blank, _) => {}
            (_, Note::Title(other)) => kept.push(field(title_key, other)),
            (Kind::CommentBlock, _) => {
                kept.extend(
                    line_spans(text, line.start..line.end).map(|line| text[line].to_owned()),
                );
            }
            // Next to the board, and without the blank lines, these could be taken for its rows.
            (Kind::Row | Kind::Ruler | Kind::Scrawl, Note::Label(_) | Note::Other) => {
                kept.push(format!("; {}", text[line.start..line.end].trim()));
            }
            // And these for more of the solution above them.
            (_, Note::Label(_)) if Note::of(&line) == Note::Moves => {
                kept.push(format!("; {}", line.content));
            }
            _ if rule::could_be_row(&line) => kept.push(format!("; {}", line.content)),
            _ => kept.push(line.content.to_owned()),
        }
    }
    comment_out_lists(&mut kept);
    kept
}

/// Under a new key or next to new lines, the strings in a note could be read as a board.
fn comment_out_lists(lines: &mut [String]) {
    let has_strings = |line: &str| line.contains(is_quote);
    if !lines.iter().any(|line| has_strings(line))
        || scan(&lines.join("\n"), Notation::Sbt).is_empty()
    {
        return;
    }
    comment_out(lines, |line| has_strings(line) && !is_expectation(line));
}

fn comment_out(lines: &mut [String], is_chosen: impl Fn(&str) -> bool) {
    lines.iter_mut().filter(|line| is_chosen(line)).for_each(|line| line.insert_str(0, "; "));
}

/// Whether a level would be checked against the line.
fn is_expectation(line: &str) -> bool {
    matches!(Note::of(&Line::new(line, 0..line.len())), Note::Pushes(_) | Note::Solution(_))
}

fn field(key: &str, value: &str) -> String {
    format!("{key}: {}", value.replace(['\n', '\r'], " ")).trim_end().to_owned()
}

struct Valid<'a> {
    text: &'a str,
    level: Level,
    board: Board,
}

impl Valid<'_> {
    fn as_lines(&self, notation: Notation) -> Vec<String> {
        let Self { text, level, board } = self;
        let enclosed = (notation == Notation::Xsb).then(|| drawing::enclosed(board));
        let rows = drawing::lines(enclosed.as_ref().unwrap_or(board), notation, ' ');
        let title = level.title.as_ref();
        let kept = |span| kept_lines(text, span, title.map(|title| &title.span), "Other title");
        let (above, below) = match level.container {
            Container::Plain(_) | Container::Coded => {
                let below = self.remarks().chain(kept(level.body.end..text.len()));
                (kept(0..level.body.start), below.collect())
            }
            _ => (Vec::new(), self.fields()),
        };
        let title = title.map(|title| field("Title", &title.text));
        title.into_iter().chain(above).chain(rows).chain(below).collect()
    }

    /// The remarks after its rows, as comments.
    fn remarks(&self) -> impl Iterator<Item = String> {
        let remarks = plain::remarks(self.text, self.level.body.clone());
        let comments = remarks.filter_map(|remark| rule::comment(remark.trim_start()));
        comments.filter(|comment| !comment.is_empty()).map(|comment| format!("; {comment}"))
    }

    /// What is known of a level whose surroundings are not notes.
    fn fields(&self) -> Vec<String> {
        let author =
            (self.level.container == Container::Slc).then(|| slc::author(self.text)).flatten();
        let author = author.map(|author| field("Author", &author));
        let pushes = self.pushes().map(|pushes| format!("Pushes: {pushes}"));
        let solutions = self.solutions().map(|moves| field("Solution", &moves));
        author.into_iter().chain(pushes).chain(solutions).collect()
    }

    fn as_json(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let rows =
            drawing::full_rows(&self.board, Notation::Sbt, Notation::Sbt.letter(Tile::Floor));
        let row = |row: &String| {
            let tiles: Vec<String> = row.chars().map(|tile| format!("\"{tile}\"")).collect();
            format!("      [{}]", tiles.join(","))
        };
        let title = self.level.title.as_ref().map_or("", |title| &title.text);
        let mut members = vec![
            format!("\"title\": {}", quoted(title)),
            format!("\"grid\": [\n{}\n    ]", rows.iter().map(row).collect::<Vec<_>>().join(",\n")),
        ];
        members.extend(self.pushes().map(|pushes| format!("\"pushes\": {pushes}")));
        members.extend(
            self.solutions().next().map(|moves| format!("\"solution\": {}", quoted(&moves))),
        );
        format!("  {{\n    {}\n  }}", members.join(",\n    "))
    }

    fn pushes(&self) -> Option<usize> {
        self.level.pushes.as_ref()?.count
    }

    fn solutions(&self) -> impl Iterator<Item = String> {
        self.level
            .solutions
            .iter()
            .map(|stored| self.text[stored.span.clone()].split_whitespace().collect())
    }
}
