//! Tells a text's format from its content.
//!
//! Rows of `.` and `o` are valid RLE, and so is anything after a `!`. RLE with no header is
//! therefore the last resort, and a broken file of another format gets that format's error.

use super::comments::tagged;
use super::error::FormatError;
use super::lines::{Line, Lines, after, point};
use super::{Format, apgcode, datafile, dblife, plaintext, rle, xlife};

pub fn format_of(text: &str) -> Result<Format, FormatError> {
    // What a file would be if nothing further down says otherwise. Any of it may be in a title.
    let mut hint = None;
    let (mut keywords, mut has_block) = (0u8, false);
    for line in Lines::new(text).filled() {
        if let Some(format) = magic(line.text) {
            check_line_ends(text, line)?;
            let is_xlife = format != Format::Macrocell && xlife::has_blocks(text);
            return Ok(if is_xlife { Format::Xlife } else { format });
        } else if rle::is_header(line.text) {
            // Xlife has blocks of RLE too, which its reader refuses.
            let is_block = has_block && xlife::has_blocks(text);
            return Ok(if is_block { Format::Xlife } else { Format::Rle });
        } else if let Some(keyword) = datafile::keyword_line(line.text) {
            keywords |= 1 << keyword as u8;
            hint = Some(Format::Datafile);
        } else if after(line.text, "#mcell").is_some() {
            check_line_ends(text, line)?;
            return Ok(Format::MCell);
        } else if matches!(tagged(line.text), Some(('P', at)) if point(at.trim()).is_some()) {
            hint = hint.or(Some(Format::Life105));
        }
        has_block |= matches!(tagged(line.text), Some(('B', _)));
        if keywords.count_ones() >= 3 || rle::is_rows(line.text) {
            break;
        }
    }
    let first = Lines::new(text).filled().find(|line| !line.text.starts_with('#'));
    match (hint, first) {
        (Some(Format::Datafile), _) => Ok(Format::Datafile),
        (_, Some(_)) if rle::is_headerless(text) => Ok(Format::Rle),
        _ if xlife::has_blocks(text) || xlife::has_list(text) => Ok(Format::Xlife),
        (_, None) => Err(FormatError::new(if Lines::new(text).filled().next().is_none() {
            "the file is empty; expected a CA datafile, RLE or another pattern format"
        } else {
            "expected a pattern, but found only comments"
        })),
        (Some(format), _) => Ok(format),
        _ if dblife::is_likely(text) => Ok(Format::DbLife),
        _ if apgcode::is_alone(text) => Ok(Format::Apgcode),
        _ if plaintext::is_likely(text) => Ok(Format::Plaintext),
        (_, Some(first)) if rle::is_rows(first.text) => Ok(Format::Rle),
        _ if apgcode::is_mentioned(text) => Ok(Format::Apgcode),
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

/// All that follows a magic word on its line is passed over, so such a file would open empty.
fn check_line_ends(text: &str, magic: Line) -> Result<(), FormatError> {
    let is_last = Lines::new(&text[text.len() - magic.remaining..]).filled().next().is_none();
    if is_last && magic.text.split_whitespace().nth(3).is_some() {
        let message = "the file seems to have lost its line ends, which only RLE can do without";
        return Err(FormatError::new(message).at(magic.number));
    }
    Ok(())
}

fn unrecognised(text: &str, first: Line) -> FormatError {
    if text.contains('\0') {
        FormatError::new(
            "this is not a pattern file: it is binary, or UTF-16 with no byte-order mark",
        )
    } else if point(first.text).is_some() {
        first.expected("\"#Life 1.06\" above a list of coordinates")
    } else {
        first.expected(
            "a pattern: a CA datafile (Survival, Birth, Size, Generation), RLE (x = ...), \
             plaintext (rows of . and O), #Life, [M2] or an apgcode",
        )
    }
}
