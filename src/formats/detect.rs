//! Tells a text's format from its content.
//!
//! Rows of `.` and `o` are valid RLE, and so is anything after a `!`. RLE with no header is
//! therefore the last resort, and a broken file of another format gets that format's error.

use super::comments::tagged;
use super::error::FormatError;
use super::lines::{Line, Lines, after, point};
use super::{Format, datafile, plaintext, rle};

pub fn format_of(text: &str) -> Result<Format, FormatError> {
    // What a file would be if nothing further down says otherwise. Any of it may be in a title.
    let mut hint = None;
    let mut keywords = 0u8;
    for line in Lines::new(text).filled() {
        if let Some(format) = magic(line.text) {
            return Ok(format);
        } else if rle::is_header(line.text) {
            return Ok(Format::Rle);
        } else if let Some(keyword) = datafile::keyword_line(line.text) {
            keywords |= 1 << keyword as u8;
            hint = Some(Format::Datafile);
        } else if after(line.text, "#mcell").is_some() {
            return Ok(Format::MCell);
        } else if matches!(tagged(line.text), Some(('P', at)) if point(at.trim()).is_some()) {
            hint = hint.or(Some(Format::Life105));
        }
        if keywords.count_ones() >= 3 || rle::is_rows(line.text) {
            break;
        }
    }
    let first = Lines::new(text).filled().find(|line| !line.text.starts_with('#'));
    match (hint, first) {
        (Some(Format::Datafile), _) => Ok(Format::Datafile),
        (_, None) => Err(FormatError::new(if Lines::new(text).filled().next().is_none() {
            "the file is empty; expected a CA datafile, RLE or another pattern format"
        } else {
            "expected a pattern, but found only comments"
        })),
        (_, Some(_)) if rle::is_headerless(text) => Ok(Format::Rle),
        (Some(format), _) => Ok(format),
        _ if plaintext::is_likely(text) => Ok(Format::Plaintext),
        (_, Some(first)) if rle::is_rows(first.text) => Ok(Format::Rle),
        (_, Some(first)) => Err(unrecognised(text, first)),
    }
}

/// The format that a line such as `#Life 1.06` announces.
pub fn magic(line: &str) -> Option<Format> {
    match after(line, "#life") {
        Some(version) if version.starts_with("1.05") => Some(Format::Life105),
        Some(version) if version.starts_with("1.06") => Some(Format::Life106),
        _ => after(line, "[m2]").map(|_| Format::Macrocell),
    }
}

fn unrecognised(text: &str, first: Line) -> FormatError {
    if text.starts_with("PK\x03\x04") {
        FormatError::new("zip archives are not supported; unpack it and open a pattern from inside")
    } else if text.contains('\0') {
        FormatError::new(
            "this is not a pattern file: it is binary, or UTF-16 with no byte-order mark",
        )
    } else if point(first.text).is_some() {
        first.expected("\"#Life 1.06\" above a list of coordinates")
    } else {
        first.expected(
            "a pattern: a CA datafile (Survival, Birth, Size, Generation), RLE (x = ...), \
             plaintext (rows of . and O), #Life or [M2]",
        )
    }
}
