//! Writes RLE that Golly opens with the same cells in the same place.

use std::io::Write;

use crate::formats::error::FormatError;
use crate::formats::limits::check_scattered_cells;
use crate::formats::output::Encoded;
use crate::formats::{Document, Format, RuleSpec, comments, golly};
use crate::world::{Edges, Rect};

const LONGEST_LINE: usize = 70;

/// `block` is the rectangle to give, if not the smallest.
pub fn write(
    Document { world, info }: &Document,
    block: Option<Rect>,
    output: &mut Encoded,
) -> Result<(), FormatError> {
    let cells = golly::foreground(world)?;
    check_scattered_cells(Format::Rle, &cells)?;
    output.notices.extend(golly::walls_notice(world));
    let origin = golly::origin(world.edges());
    let area = block.or_else(|| cells.occupied_bounds());
    let area = area.unwrap_or(Rect::new(origin.0, origin.1, 0, 0));
    let (left, top) = (area.x - origin.0, area.y - origin.1);
    // Golly heeds this line only if it is the first.
    match world.generation() {
        0 if (left, top) == (0, 0) && world.edges() == Edges::Plane => {}
        0 => output.line(format_args!("#CXRLE Pos={left},{top}"))?,
        n => output.line(format_args!("#CXRLE Pos={left},{top} Gen={n}"))?,
    }
    comments::write(info, ["#N", "#O", "#C"], output)?;
    let spec = RuleSpec { rule: world.rule(), edges: Some(world.edges()) };
    let Rect { width, height, .. } = area;
    output.line(format_args!("x = {width}, y = {height}, rule = {spec}"))?;

    let mut line_start = output.bytes.len();
    let mut item = |count: u64, tag: &[u8], output: &mut Encoded| -> Result<(), FormatError> {
        let digits = if count > 1 { count.ilog10() + 1 } else { 0 };
        if output.bytes.len() - line_start + digits as usize + tag.len() > LONGEST_LINE {
            output.end_line()?;
            line_start = output.bytes.len();
        }
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => output.bytes.push(b'0' + count as u8),
            _ => write!(output.bytes, "{count}")?,
        }
        output.bytes.extend_from_slice(tag);
        Ok(())
    };
    let tags = tags(world.rule().states());
    let (mut x, mut y) = (area.x, area.y);
    for run in cells.occupied_runs() {
        if run.y > y {
            item(run.y.abs_diff(y), b"$", output)?;
            (x, y) = (area.x, run.y);
            output.reached(y, area)?;
        }
        item(run.x.abs_diff(x), &tags[0], output)?;
        item(run.len, &tags[usize::from(run.state)], output)?;
        x = run.x + run.len as i64;
    }
    item(1, b"!", output)?;
    output.end_line()?;
    let embedded = world.rule().file_text().filter(|_| world.rule().is_embedded());
    embedded.map_or(Ok(()), |text| output.line(format_args!("\n{}", text.trim_end())))
}

/// The tag of each state.
fn tags(states: u16) -> Vec<Vec<u8>> {
    if states == 2 {
        return vec![b"b".into(), b"o".into()];
    }
    let letters = (0..u8::MAX).map(|index| match (index / 24, b'A' + index % 24) {
        (0, capital) => vec![capital],
        (prefix, capital) => vec![b'o' + prefix, capital],
    });
    [b".".into()].into_iter().chain(letters).take(states.into()).collect()
}
