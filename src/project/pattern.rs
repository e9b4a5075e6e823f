//! A pattern of `soko.toml`, and the files on disk that it matches.

use std::fs;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use ignore::WalkBuilder;

pub struct Pattern {
    pub written: String,
    /// Of the files that it names. A plain name may be a folder's, and then has a second for its files.
    globs: Vec<GlobMatcher>,
    /// Of each of its leading parts that has no wildcard.
    spelt_out: Vec<GlobMatcher>,
}

impl Pattern {
    /// The error is the cause, in words.
    pub fn new(written: &str) -> Result<Self, String> {
        let glob = written.trim_start_matches("./");
        let error = match () {
            () if glob.starts_with('/') || glob.split('/').any(|part| part == "..") => {
                Some("a pattern names files below this folder, as 'maps/*.txt' does")
            }
            () if glob.starts_with('!') => Some("a pattern cannot leave files out"),
            () if glob.contains('\\') => {
                Some("folders are parted by '/' on every system, and '[*]' is a plain '*'")
            }
            () => None,
        };
        if let Some(error) = error {
            return Err(error.to_owned());
        }
        let glob = glob.trim_end_matches('/');
        let has_wildcard = |text: &str| text.contains(['*', '?']);
        let within = (!has_wildcard(glob)).then(|| format!("{glob}/**"));
        let globs = [glob].into_iter().chain(within.as_deref()).map(compiled);
        let parts = glob.split('/').take_while(|part| !has_wildcard(part));
        Ok(Self {
            written: written.to_owned(),
            globs: globs.collect::<Result<_, _>>()?,
            spelt_out: parts.map_while(|part| compiled(part).ok()).collect(),
        })
    }

    /// `path` counts from the project's folder.
    pub fn is_match(&self, path: &Path) -> bool {
        self.globs.iter().any(|glob| glob.is_match(path))
    }

    pub fn spells_out_a_path(&self) -> bool {
        !self.spelt_out.is_empty()
    }

    /// The files that it matches below a project's folder. Within what it spells out, no ignore file
    /// hides any.
    pub fn files(&self, root: &Path) -> impl Iterator<Item = PathBuf> {
        let mut starts = vec![root.to_owned()];
        for part in &self.spelt_out {
            let entries = starts.iter().flat_map(fs::read_dir).flatten().flatten();
            starts = entries
                .filter(|entry| part.is_match(entry.file_name()))
                .map(|entry| entry.path())
                .collect();
        }
        let heeds_ignore_files = !self.spells_out_a_path();
        let walk = move |start| {
            WalkBuilder::new(start).standard_filters(heeds_ignore_files).hidden(true).build()
        };
        let paths = starts.into_iter().flat_map(walk).flatten().map(ignore::DirEntry::into_path);
        paths.filter(move |path| {
            path.strip_prefix(root).is_ok_and(|within| self.is_match(within)) && path.is_file()
        })
    }
}

fn compiled(glob: &str) -> Result<GlobMatcher, String> {
    let glob = GlobBuilder::new(glob).literal_separator(true).build();
    glob.map(|glob| glob.compile_matcher()).map_err(|error| error.kind().to_string())
}
