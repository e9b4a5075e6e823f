//! The table of diagnostic codes. `docs/diagnostics.md` is held to it by a test.

/// How grave a finding is. The gravest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The level is malformed or unsolvable, or says something false about itself.
    Error,
    /// The level works, but probably not as meant.
    Warning,
    /// Nothing is wrong, but the finding is worth knowing.
    Information,
}

impl Severity {
    /// The word for this severity in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Information => "information",
        }
    }
}

macro_rules! codes {
    ($($code:ident $name:literal $severity:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($code,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$code,)*];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$code => $name,)*
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|code| code.name() == name)
            }

            pub const fn severity(self) -> Severity {
                match self {
                    $(Self::$code => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    UnknownTile "unknown-tile" Error,
    RaggedRow "ragged-row" Error,
    StrayRow "stray-row" Error,
    BadContainer "bad-container" Error,
    MissingPlayer "missing-player" Error,
    MissingBox "missing-box" Error,
    MissingTarget "missing-target" Error,
    ExtraPlayer "extra-player" Error,
    CountMismatch "count-mismatch" Error,
    TooLarge "too-large" Error,
    Unsolvable "unsolvable" Error,
    PushesMismatch "pushes-mismatch" Error,
    BadSolution "bad-solution" Error,
    OpenWall "open-wall" Warning,
    UnclearTitle "unclear-title" Warning,
    UnreadSolution "unread-solution" Warning,
    DuplicateLevel "duplicate-level" Warning,
    AlreadySolved "already-solved" Information,
    Undecided "undecided" Warning,
    NoLevels "no-levels" Error,
    MoreProblems "more-problems" Information,
}
