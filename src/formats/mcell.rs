//! MCell's files: settings such as `#RULE` and `#BOARD`, and `#L` lines with an RLE of their own.

use super::comments::tagged;
use super::error::FormatError;
use super::golly::{Preamble, origin};
use super::lines::{Line, Lines, after};
use super::{Format, Opened, ReadOptions};
use crate::text::counted;
use crate::world::{Edges, MAX_SIDE, Rect, SurfaceKind};

// The only ones of MCell's tables of numbers that stand for rules that are known here.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// Cells of one state side by side, counted from the first cell of the first `#L` line.
struct Item {
    x: i64,
    y: i64,
    len: i64,
    state: u16,
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Opened, FormatError> {
    let mut preamble = Preamble { has_states: true, ..Preamble::default() };
    let (mut board, mut kind, mut has_marks) = (None, SurfaceKind::Bounded, false);
    // Anything above the first mark is a title.
    for line in Lines::new(text).filled().skip_while(|line| !line.text.starts_with('#')) {
        if let Some(rule) = after(line.text, "#golly").or_else(|| after(line.text, "#rule")) {
            if preamble.rule.is_none() {
                has_marks = rule.strip_prefix(HISTORY_TABLE).is_some_and(|rest| !rest.is_empty());
                preamble.rule = Some((rule_named_by(rule, line, options)?, line));
            }
        } else if let Some(size) = after(line.text, "#board") {
            board = Some(read_board(size, line)?);
        } else if let Some(wraps) = after(line.text, "#wrap") {
            kind = match wraps {
                "0" => SurfaceKind::Bounded,
                "1" => SurfaceKind::Torus,
                _ => return Err(line.expected("\"#WRAP 0\" or \"#WRAP 1\"")),
            };
        } else if matches!(tagged(line.text), Some(('D' | 'N', _))) {
            preamble.remarks.line(line.text);
        } else if !line.text.starts_with('#') {
            return Err(line.expected("a line that starts with #, such as #L for cells"));
        }
    }
    preamble.edges = board.map(|(rows, cols)| kind.sized(rows, cols));

    let spec = preamble.spec(options)?;
    let (left, top) = match spec.edges.filter(|_| board.is_some()) {
        Some(edges) => centred_corner(text, edges, options)?,
        None => (0, 0),
    };
    let mut too_high = 0;
    let mut opened = preamble.build(Format::MCell, options, |sink| {
        too_high = 0;
        each_item(text, |line, Item { x, y, len, state }| {
            sink.report(line.remaining, text.len())?;
            // A longer table of History numbers its marks in another way.
            let state = match state {
                3 if has_marks => 5,
                5 if has_marks => 3,
                8 if has_marks => 4,
                _ => state,
            };
            let is_known = state < spec.rule.states();
            too_high += if is_known { 0 } else { len as u128 };
            let state = if is_known { state as u8 } else { 1 };
            sink.state_run(x.saturating_add(left), y.saturating_add(top), len, state)
        })
    })?;
    if too_high > 0 {
        let cells = counted(too_high, "cell");
        opened
            .notices
            .push(format!("As in MCell, {cells} in states that the rule lacks got state 1."));
    }
    Ok(opened)
}

fn rule_named_by<'a>(
    text: &'a str,
    line: Line,
    options: &ReadOptions,
) -> Result<&'a str, FormatError> {
    let is_table = !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit() || c == b',');
    if text == LIFE_TABLE {
        Ok("Life")
    } else if text.starts_with(HISTORY_TABLE) {
        Ok("LifeHistory")
    } else if is_table && after(line.text, "#rule").is_some() && !options.rule_will_change {
        let message = "MCell's tables of numbers are not supported; \
                       name the rule in a line above, such as \"#GOLLY WireWorld\"";
        Err(FormatError::new(message).at(line.number))
    } else {
        Ok(text)
    }
}

/// Returns the rows and the columns.
fn read_board(size: &str, line: Line) -> Result<(u32, u32), FormatError> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = size.split_once(['x', 'X']).and_then(|(cols, rows)| side(rows).zip(side(cols)));
    sides
        .ok_or_else(|| line.expected("a size such as \"#BOARD 60x40\", with sides up to 1,000,000"))
}

/// Where the first item goes on a board, in Golly's coordinates.
fn centred_corner(
    text: &str,
    edges: Edges,
    options: &ReadOptions,
) -> Result<(i64, i64), FormatError> {
    let (mut first, mut last) = ((i64::MAX, i64::MAX), (0, 0));
    each_item(text, |_, Item { x, y, len, .. }| {
        first = (first.0.min(x), first.1.min(y));
        last = (last.0.max(x.saturating_add(len - 1)), last.1.max(y));
        Ok(options.progress.check()?)
    })?;
    let (cells, board, middle) = (Rect::spanning(first, last), edges.region(), origin(edges));
    let margin = |room: u64, taken: u64| ((room + 1).saturating_sub(taken) / 2) as i64;
    Ok((margin(board.width, cells.width) - middle.0, margin(board.height, cells.height) - middle.1))
}

/// Visits the cells that are not 0.
fn each_item(
    text: &str,
    mut visit: impl FnMut(Line, Item) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let (mut x, mut y) = (0i64, 0i64);
    // Both may run on into the next line.
    let (mut count, mut prefix) = (None::<i64>, 0);
    let mut last_line = 1;
    for line in Lines::new(text).filled() {
        if !matches!(line.text.as_bytes(), [b'#', b'L' | b'l', ..]) {
            continue;
        }
        last_line = line.number;
        for (offset, tag) in line.text.char_indices().skip(2).filter(|(_, c)| !c.is_whitespace()) {
            let len = count.unwrap_or(1);
            match (tag, prefix) {
                ('0'..='9', 0) => {
                    let tens = count.unwrap_or(0).saturating_mul(10);
                    count = Some(tens.saturating_add((tag as u8 - b'0').into()));
                    continue;
                }
                _ if len == 0 => {
                    return Err(line.expected_at(offset, "a count above 0 before the tag"));
                }
                ('a'..='j', 0) => {
                    prefix = 24 * u16::from(tag as u8 - b'a' + 1);
                    continue;
                }
                ('$', 0) => (x, y) = (0, y.saturating_add(len)),
                ('.', 0) => x = x.saturating_add(len),
                ('A'..='X', _) => {
                    let state = prefix + u16::from(tag as u8 - b'A' + 1);
                    visit(line, Item { x, y, len, state }).map_err(|f| f.at(line.number))?;
                    x = x.saturating_add(len);
                }
                (_, 0) => return Err(line.expected_at(offset, "a count, ., $ or a state")),
                _ => return Err(line.expected_at(offset, "a capital from A to X")),
            }
            (count, prefix) = (None, 0);
        }
    }
    if count.is_some() || prefix > 0 {
        return Err(FormatError::new("the cells end in the middle of an item").at(last_line));
    }
    Ok(())
}
