//! From a file's bytes to text, and edits back into the same bytes.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::span::Edit;

/// The text of a file, without its byte order mark.
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub doubts: DecodingDoubts,
    encoding: &'static Encoding,
    mark: &'a [u8],
    bytes: &'a [u8],
}

/// How the text may differ from what was written.
#[derive(Clone, Copy, Default)]
pub struct DecodingDoubts {
    /// The name of the encoding, if nothing but a guess gave it.
    pub guess: Option<&'static str>,
    /// Whether U+FFFD stands for bytes that the encoding has no character for.
    pub has_invalid_bytes: bool,
}

/// Decodes by the byte order mark, else as XML declares, else as UTF-8, else by a guess.
pub fn decode(file: &[u8]) -> Decoded<'_> {
    let (marked, mark_length) = Encoding::for_bom(file).unzip();
    let (mark, bytes) = file.split_at(mark_length.unwrap_or(0));
    let is_utf8 = || Encoding::utf8_valid_up_to(bytes) == bytes.len();
    let known = marked.or_else(|| declared(bytes)).or_else(|| is_utf8().then_some(UTF_8));
    let encoding = known.unwrap_or_else(|| guessed(bytes));
    let (text, has_invalid_bytes) = encoding.decode_without_bom_handling(bytes);
    let doubts =
        DecodingDoubts { guess: known.is_none().then(|| encoding.name()), has_invalid_bytes };
    Decoded { text, doubts, encoding, mark, bytes }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    if !bytes.starts_with(b"<?xml") {
        return None;
    }
    let Event::Decl(declaration) = Reader::from_reader(bytes).read_event().ok()? else {
        return None;
    };
    // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

fn guessed(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

impl Decoded<'_> {
    /// The file's bytes after some edits. Every other byte stays, even an invalid one.
    /// `None` if the bytes would not decode to the edited text.
    pub fn apply(&self, edits: &[Edit]) -> Option<Vec<u8>> {
        let mut file = Vec::new();
        let mut from = 0;
        let mut locate = self.locator();
        for edit in edits {
            file.extend(self.bytes.get(from..locate(edit.span.start))?);
            file.extend(self.encode(&edit.text));
            from = locate(edit.span.end);
        }
        file.extend(&self.bytes[from..]);
        let is_intended =
            self.encoding.decode_without_bom_handling(&file).0 == Edit::apply(&self.text, edits)?;
        is_intended.then(|| [self.mark, &file].concat())
    }

    /// Finds rising offsets of the text in the bytes, by decoding them again one at a time.
    fn locator(&self) -> impl FnMut(usize) -> usize {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let mut read = 0;
        let mut decoded = 0;
        move |offset| {
            while decoded < offset && read < self.bytes.len() {
                let written =
                    decoder.decode_to_utf8(&self.bytes[read..=read], &mut [0; 32], false).2;
                read += 1;
                decoded += written;
            }
            // An unfinished character shows as invalid only with the character after it.
            if decoded > offset { read - self.encode(" ").len() } else { read }
        }
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding => encoding.encode(text).0.into_owned(),
        }
    }
}
