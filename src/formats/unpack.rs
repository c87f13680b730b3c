//! From a stream to bytes and then to text, within the memory budget.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::error::FormatError;
use super::limits::{Allowance, MAX_SPELLED_CELLS, check_text};
use super::{ReadOptions, native};

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
/// How much is read between looks at whether the work should stop.
const CHUNK: u64 = 1 << 20;

/// All of the stream, unzipped if it is gzip.
pub fn bytes(source: &mut dyn Read, options: &ReadOptions) -> Result<Vec<u8>, FormatError> {
    let mut start = Vec::new();
    source.take(2).read_to_end(&mut start)?;
    let whole = start.as_slice().chain(source);
    if start == GZIP_MAGIC {
        read_whole(Gunzip(Some(GzDecoder::new(BufReader::new(whole)))), options)
    } else {
        read_whole(whole, options)
    }
}

/// Reads one gzip stream after another, and says in its errors that they come from unzipping.
struct Gunzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Gunzip<R> {
    fn unzip(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(stream) = &mut self.0 {
            let length = stream.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            // Tapes and transfers pad a file with zeros to a whole block, which gzip passes over.
            let rest = stream.get_mut();
            for _ in 0..CHUNK {
                if !rest.fill_buf()?.starts_with(&[0]) {
                    break;
                }
                rest.consume(1);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self
                .0
                .take()
                .filter(|_| has_more)
                .map(|stream| GzDecoder::new(stream.into_inner()));
        }
        Ok(0)
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unzip(buffer).map_err(|error| {
            let message = format!("the gzip data is damaged or truncated ({error})");
            io::Error::new(error.kind(), message)
        })
    }
}

pub fn read_whole(mut source: impl Read, options: &ReadOptions) -> Result<Vec<u8>, FormatError> {
    let (mut bytes, mut checked) = (Vec::new(), 0);
    while source.by_ref().take(CHUNK).read_to_end(&mut bytes)? > 0 {
        options.progress.check()?;
        check_size(&bytes, checked, options.memory_budget)?;
        checked = bytes.len();
    }
    Ok(bytes)
}

/// Fails if a file that starts with `bytes` is too long. The first `checked` have passed already.
pub fn check_size(bytes: &[u8], checked: usize, memory_budget: u64) -> Result<(), FormatError> {
    if !native::is_native(bytes) {
        check_text(bytes.len())?;
    }
    let allowance = Allowance::new("the file", memory_budget);
    if bytes.len() as u64 <= allowance.left()
        || ends_in_cells(bytes, checked, allowance.left() as usize)
    {
        Ok(())
    } else {
        Err(allowance.refusal())
    }
}

/// Whether all from the line that holds byte `from` is cells, in a format that spells each one out.
/// Such a file can be far larger than its world, and must open all the same.
fn ends_in_cells(bytes: &[u8], checked: usize, from: usize) -> bool {
    /// The padding of a 0 in a column of the highest ages, after a line end.
    const WIDEST_GAP: usize = 21;
    let (marks, longest): (&[u8], _) = match bytes {
        [b'!' | b'.' | b'O', ..] => (b".O", from + 2 * MAX_SPELLED_CELLS as usize),
        _ if bytes.starts_with(b"Survival") => (b"0123456789", usize::MAX),
        _ if bytes.starts_with(b"#Life 1.06") => (b"0123456789-", usize::MAX),
        _ => return false,
    };
    let line_start = || bytes[..from].iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
    let unchecked = &bytes[if checked > from { checked } else { line_start() }..];
    let is_gap = |gap: &[u8]| gap.len() <= WIDEST_GAP && gap.iter().all(u8::is_ascii_whitespace);
    bytes.len() <= longest && unchecked.split(|byte| marks.contains(byte)).all(is_gap)
}

pub fn text(bytes: &[u8], memory_budget: u64) -> Result<Cow<'_, str>, FormatError> {
    if str::from_utf8(bytes).is_err() {
        // It will be copied, and each byte that is not UTF-8 may become three.
        let invalid: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
        Allowance::new("the file", memory_budget).take((bytes.len() + 2 * invalid) as u64)?;
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    check_text(text.len())?;
    Ok(text)
}
