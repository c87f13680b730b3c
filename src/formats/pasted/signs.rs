//! Tells a line of a pattern from the talk around it.

use crate::formats::comments::tagged;
use crate::formats::lines::{after, point};
use crate::formats::{datafile, dblife, detect, rle};

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// Whether a line opens a pattern and names its format.
pub fn is_heading(line: &str) -> bool {
    detect::magic(line).is_some()
        || after(line, "#mcell").is_some()
        || rle::is_header(line)
        || datafile::keyword_line(line).is_some()
}

/// Whether a line is surely part of a pattern. Dots alone or stars alone may be punctuation.
pub fn is_pattern(line: &str) -> bool {
    let is_row = line.chars().all(|c| ".Oo*X".contains(c))
        && (line.contains(['O', 'o']) || line.contains('.') && line.contains(['*', 'X']));
    let starts_block = matches!(tagged(line), Some(('P', at)) if point(at.trim()).is_some());
    is_row || starts_block || is_heading(line) || rle::is_rows(line) || dblife::is_telling(line)
}

/// Whether a line could be a further line of cells.
pub fn may_be_cells(line: &str) -> bool {
    let is_plain = line.chars().all(|c| "0123456789$!.*boO- \t".contains(c))
        && line.contains(|c| !"-! \t".contains(c));
    is_plain || is_runs(line) && line.contains(|c: char| c == '$' || c == '.' || c.is_ascii_digit())
}

/// Whether a word has only the characters of RLE, in any number of states, up to any `!`.
pub fn is_runs(word: &str) -> bool {
    let mut items = word.chars().take_while(|&c| c != '!').peekable();
    items.peek().is_some()
        && items.all(|c| matches!(c, '0'..='9' | '$' | '.' | 'b' | 'o'..='z' | 'A'..='Y'))
}
