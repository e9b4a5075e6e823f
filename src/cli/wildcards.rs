//! Expands the wildcards that the shells of Windows leave to the program.
//!
//! No name there can hold `*` or `?`, so they are wildcards also between quotes, as in
//! `"My Levels\*.sok"`. A name can hold brackets, so those are not.

use std::ffi::OsString;

use glob::{MatchOptions, glob_with};

/// An argument that matches nothing stays as it is, to be reported.
pub fn expand(argument: OsString) -> Vec<OsString> {
    let Some(pattern) = argument.to_str().filter(|text| text.contains(['*', '?'])) else {
        return vec![argument];
    };
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let Ok(matches) = glob_with(&pattern.replace('[', "[[]"), options) else {
        return vec![argument];
    };
    let paths: Vec<OsString> = matches.flatten().map(OsString::from).collect();
    if paths.is_empty() { vec![argument] } else { paths }
}
