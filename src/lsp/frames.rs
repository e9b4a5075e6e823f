//! Messages on the wire, read so that a bad one costs only itself.

use std::io::{self, BufRead, Read, Write};

use serde::Serialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Id, Request, Response};

use super::verbatim_uris;

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Message {
    /// A request or a notification.
    Request(Request),
    Response(Response),
}

/// The body of the next frame, or `None` at the end of input.
pub fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    let mut line = Vec::new();
    let length = loop {
        line.clear();
        if input.read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // Looking past the start of the line recovers from the rest of an overlong body.
        if let Some((_, value)) = header.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        } else if let Some(length) = length.filter(|_| header.trim().is_empty()) {
            break length;
        }
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    (body.len() as u64 == length).then_some(body)
}

/// A message, or the reply to a body that holds none.
pub fn parse(body: &[u8]) -> Result<Message, Response> {
    let mut value: Value = serde_json::from_slice(body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(body))))
        .map_err(|_| Response::from_error(Id::Null, Error::parse_error()))?;
    let id = value.get("id").and_then(|id| serde_json::from_value(id.clone()).ok());
    // tower-lsp refuses `"params": null` where it expects none.
    if let Some(fields) = value.as_object_mut()
        && fields.get("params") == Some(&Value::Null)
    {
        fields.remove("params");
    }
    if value["method"] == "initialize" && value["params"].is_object() {
        value["params"] = lenient_initialize(&value["params"]);
    }
    verbatim_uris::protect(&mut value);
    let message = match value.get("method") {
        Some(_) => serde_json::from_value(value).map(Message::Request),
        None => serde_json::from_value(value).map(Message::Response),
    };
    message.map_err(|_| Response::from_error(id.unwrap_or(Id::Null), Error::invalid_request()))
}

/// tower-lsp refuses `initialize` over any value that a later protocol has added. So it gets only what
/// the server reads, with the capabilities in the one field that takes any JSON.
fn lenient_initialize(params: &Value) -> Value {
    json!({
        "processId": params["processId"],
        "initializationOptions": params["initializationOptions"],
        "capabilities": { "experimental": params["capabilities"] },
    })
}

pub fn write(output: &mut impl Write, message: &Message) -> io::Result<()> {
    let body = verbatim_uris::restore(serde_json::to_string(message)?)?;
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}

/// Replaces each escaped half of a surrogate pair that lacks its other half by U+FFFD, which is
/// also one UTF-16 unit, so that the editor's columns stay right.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(backslash) = rest.find('\\') {
        mended += &rest[..backslash];
        rest = &rest[backslash..];
        let (replacement, length) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => (None, 12),
            (Some(0xD800..0xE000), _) => (Some("\\ufffd"), 6),
            _ => (None, if rest.starts_with("\\\\") { 2 } else { 1 }),
        };
        mended += replacement.unwrap_or(&rest[..length]);
        rest = &rest[length..];
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lone_surrogates_are_replaced() {
        assert_eq!(
            without_lone_surrogates(r#""\ud83d \ud83d\udce6 \udce6\ud83d \\ud83d \u00e9\n é\"#),
            r#""\ufffd \ud83d\udce6 \ufffd\ufffd \\ud83d \u00e9\n é\"#,
        );
    }

    #[test]
    fn reading_recovers_after_a_wrong_length() {
        let mut input = &b"content-length: 2\r\nContent-Type: x\r\n\r\n{}}}Content-Length: 1\r\n\r\n7Content-Length: 9\r\n\r\n"[..];
        let bodies: Vec<_> = std::iter::from_fn(|| read_body(&mut input)).collect();
        assert_eq!(bodies, [&b"{}"[..], b"7"]);
    }
}
