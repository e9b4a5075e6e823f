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
    encoding: &'static Encoding,
    mark: &'a [u8],
    bytes: &'a [u8],
}

/// Decodes by the byte order mark, else as XML declares, else as UTF-8, else by a guess.
pub fn decode(file: &[u8]) -> Decoded<'_> {
    let (marked, mark_length) = Encoding::for_bom(file).unzip();
    let (mark, bytes) = file.split_at(mark_length.unwrap_or(0));
    let is_utf8 = || Encoding::utf8_valid_up_to(bytes) == bytes.len();
    let encoding = (marked.or_else(|| declared(bytes)))
        .unwrap_or_else(|| if is_utf8() { UTF_8 } else { guessed(bytes) });
    Decoded { text: encoding.decode_without_bom_handling(bytes).0, encoding, mark, bytes }
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let Event::Decl(declaration) =
        Reader::from_reader(bytes.starts_with(b"<?xml").then_some(bytes)?).read_event().ok()?
    else {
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
    /// The file's bytes after the formatter's edits. Every other byte stays, even an invalid one.
    ///
    /// Those edits hold only spaces, tabs and line ends, and lie next to one. No encoding uses
    /// their codes inside another character, so the nth of them in the text is the nth in the file.
    pub fn apply(&self, edits: &[Edit]) -> Vec<u8> {
        let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\n' | b'\r');
        let unit = self.encode(b' ').count();
        let in_file = self.bytes.chunks(unit).enumerate().filter(|&(_, code)| {
            code.iter()
                .find(|byte| is_blank(byte))
                .is_some_and(|&blank| self.encode(blank).eq(code.iter().copied()))
        });
        let in_text = self.text.bytes().enumerate().filter(|(_, byte)| is_blank(byte));
        let mut blanks =
            in_text.zip(in_file).map(|((text, _), (file, _))| (text, file * unit)).peekable();
        let mut locate = |offset: usize| {
            while blanks.next_if(|&(text, _)| text + 1 < offset).is_some() {}
            match blanks.peek() {
                _ if offset == 0 => 0,
                Some(&(text, file)) if text <= offset => file + (offset - text) * unit,
                _ => self.bytes.len(),
            }
        };
        let (mut file, mut from) = (self.mark.to_vec(), 0);
        for edit in edits {
            file.extend(&self.bytes[from..locate(edit.span.start)]);
            file.extend(edit.text.bytes().flat_map(|blank| self.encode(blank)));
            from = locate(edit.span.end);
        }
        file.extend(&self.bytes[from..]);
        file
    }

    fn encode(&self, ascii: u8) -> impl Iterator<Item = u8> + use<> {
        let zero_in = |encoding| (self.encoding == encoding).then_some(0);
        zero_in(UTF_16BE).into_iter().chain([ascii]).chain(zero_in(UTF_16LE))
    }
}
