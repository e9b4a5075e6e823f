//! From a file's bytes to text, and edits back into the same bytes.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The detector is slow, and has made up its mind long before it has seen this much.
const DETECTED_BYTES: usize = 64 << 10;

/// The text of a file, without its byte order mark.
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    encoding: &'static Encoding,
    mark: &'a [u8],
    bytes: &'a [u8],
}

/// Decodes by the byte order mark, else as UTF-8, else by the likeliest legacy encoding.
pub fn decode(file: &[u8]) -> Decoded<'_> {
    let (marked, mark_length) = Encoding::for_bom(file).unzip();
    let (mark, bytes) = file.split_at(mark_length.unwrap_or(0));
    let encoding = match (marked, UTF_8.decode_without_bom_handling_and_without_replacement(bytes))
    {
        (None, Some(text)) => return Decoded { text, encoding: UTF_8, mark, bytes },
        (None, None) => guess(bytes),
        (Some(encoding), _) => encoding,
    };
    Decoded { text: encoding.decode_without_bom_handling(bytes).0, encoding, mark, bytes }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let telling = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let sample: Vec<u8> = telling.flatten().copied().take(DETECTED_BYTES).collect();
    detector.feed(&sample, sample.len() < DETECTED_BYTES);
    detector.guess(None, Utf8Detection::Deny)
}
