//! Finds the part of a post that holds the pattern, and takes it out of its wrapping.

use std::iter::repeat_n;

use super::segments::{Segment, Segments};
use super::signs::{is_comment, is_pattern, may_be_cells};
use crate::formats::comments::{Remarks, rule_in};
use crate::formats::lines::SOFT_BREAK;

/// The number of the part in which the first pattern lies. `None` if that is not wrapped.
pub fn part_with_pattern(text: &str) -> Option<usize> {
    let mut filled = Segments::new(text).filter(|segment| !segment.text.is_empty());
    // An apgcode, for one, gives no sure sign. Prose has spaces.
    let is_likely = |segment: &Segment| {
        segment.part != 0
            && (is_comment(segment.text)
                || !segment.text.contains(' ')
                || segment.text.contains('$'))
    };
    let found = filled.clone().find(|segment| is_pattern(segment.text)).or_else(|| {
        // A link may stand outside of any wrapping.
        filled.find(is_likely).filter(|_| !text.contains("/object"))
    });
    found.map(|segment| segment.part).filter(|&part| part != 0)
}

/// The text of one part, on the lines where it was, with any comments and rule above it.
pub fn unwrap(text: &str, part: usize, remarks: &mut Remarks) -> String {
    let mut page =
        Page { text: String::with_capacity(text.len()), line: 1, row: 1, is_begun: false };
    let mut segments = Segments::new(text).peekable();
    while let Some(above) = segments.next_if(|segment| segment.part != part) {
        if above.text.starts_with('#') {
            page.write(above, "");
        } else if rule_in(above.text.trim_start_matches(['!', ' '])).is_some() {
            page.write(Segment { text: above.text.trim_start_matches(['!', ' ']), ..above }, "#");
        }
    }
    let mut part = part;
    for segment in segments.filter(|segment| !segment.text.is_empty()) {
        // A mailer that wraps a long line may not quote its second half.
        if may_be_cells(segment.text) && segment.row == page.row + 1 && page.is_begun {
            page.write(segment, "");
            part = part.max(segment.part);
        } else if segment.part == part {
            page.write(segment, "");
        } else if is_pattern(segment.text) {
            remarks.another_pattern(segment.line);
            break;
        }
    }
    page.text
}

struct Page {
    text: String,
    line: usize,
    row: usize,
    /// Whether the current line has any text.
    is_begun: bool,
}

impl Page {
    fn write(&mut self, segment: Segment, mark: &str) {
        let (lines, rows) = (segment.line - self.line, segment.row - self.row);
        self.text.extend(repeat_n(SOFT_BREAK, rows.max(self.is_begun.into()) - lines));
        self.text.extend(repeat_n('\n', lines).chain(repeat_n(' ', segment.indent)));
        self.text.extend([mark, segment.text]);
        (self.line, self.row, self.is_begun) = (segment.line, segment.row, true);
    }
}
