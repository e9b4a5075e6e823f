//! The forms of text that an editor can show in a hover.

const MOST_CHARACTERS_QUOTED: usize = 120;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Markup {
    #[default]
    Plain,
    Markdown,
    MarkdownWithImages,
}

impl Markup {
    pub(super) fn strong(self, text: &str) -> String {
        if self == Self::Plain { text.to_owned() } else { format!("**{text}**") }
    }

    /// Lines in a fixed-width font.
    pub(super) fn block(self, lines: &str) -> String {
        if self == Self::Plain { lines.to_owned() } else { format!("```text\n{lines}\n```") }
    }

    /// A user's text, in Markdown as a code span, in which no Markdown or HTML has any effect.
    pub(super) fn verbatim(self, text: &str) -> String {
        let printable = |character: char| {
            if character.is_control() { char::REPLACEMENT_CHARACTER } else { character }
        };
        let mut shown: String = text.chars().take(MOST_CHARACTERS_QUOTED).map(printable).collect();
        if text.chars().nth(MOST_CHARACTERS_QUOTED).is_some() {
            shown.push('…');
        }
        match shown.split(|character| character != '`').map(str::len).max() {
            _ if self == Self::Plain => shown,
            Some(0) | None => format!("`{shown}`"),
            Some(longest_run) => format!("{0} {shown} {0}", "`".repeat(longest_run + 1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_cannot_leave_its_code_span() {
        let verbatim = |text| Markup::Markdown.verbatim(text);
        assert_eq!(verbatim("<b>[x](y)</b>"), "`<b>[x](y)</b>`");
        assert_eq!(verbatim("`a`` *b*"), "``` `a`` *b* ```");
        assert_eq!(verbatim("a\n\n\u{1b}[31m"), "`a\u{fffd}\u{fffd}\u{fffd}[31m`");
    }
}
