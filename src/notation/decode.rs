//! Text as people's editors and shells save it.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The input without its byte-order mark, and turned into UTF-8 if it was UTF-16.
pub(crate) fn to_utf8(input: impl Read) -> impl Read {
    let marked = Marked { start: None, rest: input };
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked)
}

/// Gives a byte-order mark to UTF-16 that lacks one, if it starts with two ASCII characters.
struct Marked<R> {
    start: Option<Cursor<Vec<u8>>>,
    rest: R,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = match &mut self.start {
            Some(start) => start,
            unread => {
                let mut start = Vec::new();
                self.rest.by_ref().take(4).read_to_end(&mut start)?;
                let mark: &[u8] = match start[..] {
                    [b'\t'..=b'~', 0, b'\t'..=b'~', 0] => b"\xFF\xFE",
                    [0, b'\t'..=b'~', 0, b'\t'..=b'~'] => b"\xFE\xFF",
                    _ => b"",
                };
                unread.insert(Cursor::new([mark, &start].concat()))
            }
        };
        start.chain(&mut self.rest).read(buffer)
    }
}
