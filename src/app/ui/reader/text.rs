//! Comments as one text that is safe to show, cut into rows, with its links and matches.

use std::ops::Range;

use linkify::{LinkFinder, LinkKind};

use crate::formats::Info;
use crate::text::printable;

const TAB_STOP: usize = 8;

/// A stretch of a row that is all of one kind.
pub struct Piece<'a> {
    pub text: &'a str,
    /// The whole address, of which a row may have only a part.
    pub link: Option<&'a str>,
    /// The number of the match that it is in.
    pub found: Option<usize>,
}

/// Each list has ranges of `text`, in order.
#[derive(Default)]
pub struct ReadableText {
    text: String,
    links: Vec<Range<usize>>,
    matches: Vec<Range<usize>>,
    rows: Vec<Range<usize>>,
    columns: usize,
}

impl ReadableText {
    pub fn new(info: &Info) -> Self {
        let lines = info.comments.iter().flat_map(|comment| comment.split('\n'));
        let text = lines.map(shown).collect::<Vec<_>>().join("\n");
        let mut finder = LinkFinder::new();
        // An address in other letters could pass for one that it is not.
        finder.kinds(&[LinkKind::Url]).url_can_be_iri(false);
        let is_web = |address: &str| {
            let scheme = address.split_once("://").map(|(scheme, _)| scheme.to_lowercase());
            matches!(scheme.as_deref(), Some("http" | "https"))
        };
        let links = finder.links(&text).filter(|link| is_web(link.as_str()));
        Self {
            links: links.map(|link| link.start()..link.end()).collect(),
            text,
            ..Self::default()
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn matches(&self) -> usize {
        self.matches.len()
    }

    pub fn row_of_match(&self, number: usize) -> Option<usize> {
        let start = self.matches.get(number)?.start;
        Some(self.rows.partition_point(|row| row.end <= start))
    }

    /// Cuts the lines to this many characters, after a space where there is one.
    pub fn wrap(&mut self, columns: usize) {
        if std::mem::replace(&mut self.columns, columns) == columns {
            return;
        }
        self.rows.clear();
        let mut start = 0;
        for mut line in self.text.split('\n') {
            while let Some((most, _)) = line.char_indices().nth(columns.max(1)) {
                let length = line[..most].rfind(' ').map_or(most, |space| space + 1);
                self.rows.push(start..start + length);
                (start, line) = (start + length, &line[length..]);
            }
            self.rows.push(start..start + line.len());
            start += line.len() + 1;
        }
    }

    pub fn find(&mut self, sought: &str) {
        // Only this kind of lower case leaves each letter where it is.
        let (text, sought) = (self.text.to_ascii_lowercase(), sought.to_ascii_lowercase());
        let places = text.match_indices(&sought).take_while(|_| !sought.is_empty());
        self.matches = places.map(|(start, _)| start..start + sought.len()).collect();
    }

    pub fn pieces(&self, row: usize) -> impl Iterator<Item = Piece<'_>> {
        let Range { mut start, end } = self.rows[row];
        std::iter::from_fn(move || {
            let (link, link_edge) = locate(&self.links, start);
            let (found, match_edge) = locate(&self.matches, start);
            let text = &self.text[start..end.min(link_edge).min(match_edge)];
            start += text.len();
            let link = link.map(|link| &self.text[self.links[link].clone()]);
            (!text.is_empty()).then_some(Piece { text, link, found })
        })
    }
}

/// Which of the ranges has this place, and where that next changes.
fn locate(ranges: &[Range<usize>], place: usize) -> (Option<usize>, usize) {
    let next = ranges.partition_point(|range| range.end <= place);
    match ranges.get(next) {
        Some(range) if range.start <= place => (Some(next), range.end),
        Some(range) => (None, range.start),
        None => (None, usize::MAX),
    }
}

/// Tabs become spaces, since tables and drawings are lined up with them.
fn shown(line: &str) -> String {
    let mut cells: Vec<_> = line.trim_end().split('\t').map(printable).collect();
    for cell in cells.iter_mut().rev().skip(1) {
        *cell += &" ".repeat(TAB_STOP - cell.chars().count() % TAB_STOP);
    }
    cells.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(text: &str, columns: usize) -> ReadableText {
        let mut page =
            ReadableText::new(&Info { comments: vec![text.to_owned()], ..Info::default() });
        page.wrap(columns);
        page
    }

    #[test]
    fn rows_end_at_spaces_and_keep_tabs_and_empty_lines() {
        let page = page("a\tb\x1b\n\nlong wörds éééééééééééééééé", 15);
        let row = |row| page.pieces(row).map(|piece| piece.text).collect::<String>();
        let rows: Vec<_> = (0..page.rows()).map(row).collect();
        assert_eq!(rows, ["a       b\\u{1b}", "", "long wörds ", &"é".repeat(15), "é"]);
    }

    #[test]
    fn a_link_stays_whole_across_rows_and_matches() {
        let mut page = page("(https://example.org/a_(b)).", 20);
        page.find("EXAMPLE");
        let pieces = (0..2).flat_map(|row| page.pieces(row));
        let link = Some("https://example.org/a_(b)");
        assert_eq!(
            pieces.map(|piece| (piece.text, piece.link, piece.found)).collect::<Vec<_>>(),
            [
                ("(", None, None),
                ("https://", link, None),
                ("example", link, Some(0)),
                (".org", link, None),
                ("/a_(b)", link, None),
                (").", None, None),
            ]
        );
    }
}
