//! Gives the editor its URIs back as it spelt them.
//!
//! tower-lsp normalises a URI, so that `file:////nas/a` becomes `file:///nas/a`, which is another
//! document to the editor. Such a URI carries its spelling through the server as its fragment.

use std::mem::take;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::Value;
use tower_lsp::lsp_types::Url;

const FRAGMENT_START: &str = "#soko-verbatim=";

/// Prepares a message from the editor.
pub fn protect(message: &mut Value) {
    replace_uris(message, with_spelling);
}

/// Prepares the JSON of a message to the editor.
pub fn restore(body: String) -> serde_json::Result<String> {
    if !body.contains(FRAGMENT_START) {
        return Ok(body);
    }
    let mut message = serde_json::from_str(&body)?;
    replace_uris(&mut message, spelling);
    Ok(message.to_string())
}

fn with_spelling(uri: &str) -> Option<String> {
    let mut url = parse(uri)?;
    if url.as_str() == uri && !uri.contains(FRAGMENT_START) {
        return None;
    }
    url.set_fragment(None);
    Some(format!("{url}{FRAGMENT_START}{}", BASE64_URL_SAFE_NO_PAD.encode(uri)))
}

fn parse(uri: &str) -> Option<Url> {
    let url = match uri.strip_prefix("file:////") {
        // Windows finds a network share only if its machine is the URL's host.
        Some(share) if cfg!(windows) => Url::parse(&format!("file://{share}")),
        _ => Url::parse(uri),
    };
    // A host that no browser would take must not keep a document from being served.
    url.ok().or_else(|| Url::parse(&format!("unparsed:path{}", uri.split_once(':')?.1)).ok())
}

fn spelling(uri: &str) -> Option<String> {
    let (_, encoded) = uri.split_once(FRAGMENT_START)?;
    String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(encoded).ok()?).ok()
}

/// A URI is the value of a field `uri`, or a key in an edit's `changes`.
fn replace_uris(value: &mut Value, replacement: fn(&str) -> Option<String>) {
    let replaced = |uri: String| replacement(&uri).unwrap_or(uri);
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| replace_uris(item, replacement)),
        Value::Object(fields) => {
            for (name, field) in fields {
                match (name.as_str(), field) {
                    ("uri", Value::String(uri)) => *uri = replaced(take(uri)),
                    ("changes", Value::Object(changes)) => {
                        let by_uri = take(changes).into_iter();
                        *changes = by_uri.map(|(uri, edits)| (replaced(uri), edits)).collect();
                    }
                    (_, field) => replace_uris(field, replacement),
                }
            }
        }
        _ => {}
    }
}

#[cfg(all(test, windows))]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn a_share_with_four_slashes_is_a_network_path() {
        let url = Url::parse(&with_spelling("file:////nas/levels/a.soko").unwrap()).unwrap();
        assert_eq!(url.to_file_path().unwrap(), Path::new(r"\\nas\levels\a.soko"));
    }
}
