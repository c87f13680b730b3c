//! Run-length encoding, with Golly's extensions for position, generation and edges.

mod body;
mod header;
mod write;

use super::comments::{Remarks, rule_in};
use super::error::FormatError;
use super::golly::{self, Preamble};
use super::lines::{Line, Lines, after, point};
use super::rule_search::EmbeddedRule;
use super::{Format, Opened, ReadOptions};
use crate::text::counted;
use crate::world::{Edges, Rect};
use body::Body;
pub use body::{is_headerless, is_rows};
use header::RleHeader;
pub use header::is_header;
pub use write::write;

pub fn read(text: &str, options: &ReadOptions) -> Result<Opened, FormatError> {
    let mut preamble = Preamble::default();
    let mut position = None;
    let header_line =
        Lines::new(text).take_while(|line| !is_rows(line.text)).find(|line| is_header(line.text));
    let mut lines = Lines::new(text).filled().peekable();
    // Above a header any line is a title; with no header, only `#` sets a line apart from cells.
    while let Some(line) = lines.next_if(|line| match header_line {
        Some(header) => line.is_before(header),
        None => line.text.starts_with('#'),
    }) {
        if let Some(fields) = after(line.text, "#cxrle") {
            header::read_extension(fields, &mut position, &mut preamble.generation)
                .map_err(|fault| fault.at(line.number))?;
        } else {
            read_remark(line, &mut preamble);
        }
    }
    let mut size = (0, 0);
    if let Some(line) = lines.next_if(|_| header_line.is_some()) {
        let header = RleHeader::parse(line.text).map_err(|fault| fault.at(line.number))?;
        size = header.size;
        preamble.rule = header.rule.map(|rule| (rule, line)).or(preamble.rule);
        if lines.peek().is_none() && size != (0, 0) {
            let message = "expected rows of cells after the header, but the file ends there";
            return Err(FormatError::new(message).at(line.number));
        }
    }

    if preamble.rule.is_none() {
        let above = Lines::new(text)
            .take_while(|line| lines.peek().is_none_or(|&cells| line.is_before(cells)));
        preamble.rule = preamble.remarks.rule_among(above);
    }

    let mut end = None;
    let mut rest = lines.clone();
    for line in rest.by_ref() {
        if line.text.starts_with('#') {
            read_remark(line, &mut preamble);
            continue;
        }
        let cut = line.text.split_once('!');
        preamble.has_states |= body::has_states(cut.map_or(line.text, |(cells, _)| cells));
        if let Some((_, prose)) = cut {
            end = Some(prose.trim());
            break;
        }
    }
    preamble.embedded_rule = rest.clone().find_map(|line| EmbeddedRule::starting_at(line, text));
    let spec = preamble.spec(options)?;
    // A rule file that the pattern does not use stays among the comments.
    let rule_start = preamble.embedded_rule.and_then(|embedded| embedded.start_of(spec.rule));
    let prose = rest.take_while(|line| Some(line.number) != rule_start);
    read_trailer(end.unwrap_or(""), prose, &mut preamble.remarks);

    let corner = position.unwrap_or_else(|| default_corner(size, spec.edges));
    let uses_states = preamble.has_states || spec.rule.states() > 2;
    let body = Body { rule: spec.rule, corner, uses_states };
    let mut rows = 0;
    let mut opened = preamble.build(Format::Rle, options, |sink| {
        rows = body.paint(lines.clone(), text.len(), sink)?;
        Ok(())
    })?;
    let (world, (x, y)) = (&opened.document.world, golly::origin(opened.document.world.edges()));
    let block = Rect::new(corner.0, corner.1, size.0, size.1).moved(x, y);
    let holds_cells = world.occupied_bounds().is_some_and(|cells| block.encloses(cells));
    opened.block = (holds_cells && world.edges().region_within(Rect::PLACEABLE).encloses(block))
        .then_some(block);
    if end.is_none() && rows < size.1 {
        opened.notices.push(format!(
            "The file may be truncated: it ends with no \"!\" after {} of the header's {}.",
            counted(rows, "row"),
            size.1
        ));
    }
    Ok(opened)
}

fn read_remark<'a>(line: Line<'a>, preamble: &mut Preamble<'a>) {
    match rule_in(line.text) {
        // Old programs give a position as `#R x y`.
        Some(rule) if point(rule).is_none() && preamble.rule.is_none() => {
            preamble.rule = Some((rule, line));
        }
        _ => preamble.remarks.line(line.text),
    }
}

/// Keeps the prose after the `!` as comments.
fn read_trailer<'a>(first: &str, lines: impl Iterator<Item = Line<'a>>, remarks: &mut Remarks) {
    if !first.is_empty() {
        remarks.comment(first);
    }
    for line in lines {
        if is_header(line.text) {
            remarks.another_pattern(line.number);
            return;
        }
        remarks.line(line.text);
    }
}

/// Golly centres a pattern on any surface but the plane, if the size in its header fits there.
fn default_corner((width, height): (u64, u64), edges: Option<Edges>) -> (i64, i64) {
    let edges = edges.unwrap_or(Edges::Plane);
    let room = edges.region();
    let fits = edges != Edges::Plane
        && (1..=room.width).contains(&width)
        && (1..=room.height).contains(&height);
    let (x, y) = if fits { (width as i64 / 2, height as i64 / 2) } else { golly::origin(edges) };
    (-x, -y)
}
