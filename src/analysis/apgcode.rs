//! apgcodes: the standard names of still lifes, oscillators and spaceships, which spell out the
//! cells in strips five rows high.

use std::collections::BTreeMap;

use super::error::{AnalysisError, Result};
use super::orbit::Orbit;
use super::shape::{Point, Shape};
use crate::world::Pattern;

/// An object wider or higher than this gets a code that only says what kind it is.
pub const MAX_SIDE: u64 = 512;
/// So does one with more cells than this in all its phases together.
const MAX_CELLS: usize = 300_000;
/// Longer than the code of any object within `MAX_SIDE`.
const MAX_LENGTH: usize = 100_000;
const STRIP_HEIGHT: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The canonical code: the shortest, then the first in ASCII order, of all phases and orientations.
pub fn encode(orbit: &Orbit) -> String {
    let kind = match orbit.period() {
        period if !orbit.velocity().is_zero() => format!("q{period}"),
        1 => format!("s{}", orbit.phases[0].cells.len()),
        period => format!("p{period}"),
    };
    let cells: usize = orbit.phases.iter().map(|phase| phase.cells.len()).sum();
    if cells > MAX_CELLS {
        return format!("ov_{kind}");
    }
    let shortest = (orbit.phases.iter())
        .filter(|phase| phase.bounds().width.max(phase.bounds().height) <= MAX_SIDE)
        .flat_map(orientations)
        .map(|shape| strips(&shape))
        .min_by(|a, b| a.len().cmp(&b.len()).then_with(|| a.cmp(b)));
    match shortest {
        Some(strips) => format!("x{kind}_{strips}"),
        None => format!("ov_{kind}"),
    }
}

fn orientations(shape: &Shape) -> impl Iterator<Item = Shape> {
    (0..8).map(|bits| {
        let turn = |&Point { x, y }: &Point| {
            let x = if bits & 1 == 0 { x } else { -x };
            let y = if bits & 2 == 0 { y } else { -y };
            if bits & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
        };
        Shape::new(shape.cells.iter().map(turn).collect())
    })
}

fn strips(shape: &Shape) -> String {
    let mut columns = BTreeMap::<Point, usize>::new();
    for cell in &shape.cells {
        let column = Point::new(cell.x, cell.y / STRIP_HEIGHT);
        *columns.entry(column).or_default() |= 1 << (cell.y % STRIP_HEIGHT);
    }
    let mut code = String::new();
    let mut next = Point::default();
    for (column, bits) in columns {
        while next.y < column.y {
            code.push('z');
            next = Point::new(0, next.y + 1);
        }
        push_gap(&mut code, (column.x - next.x) as usize);
        code.push(DIGITS[bits].into());
        next.x = column.x + 1;
    }
    code
}

fn push_gap(code: &mut String, mut columns: usize) {
    while columns >= 4 {
        let taken = columns.min(39);
        code.extend(['y', DIGITS[taken - 4].into()]);
        columns -= taken;
    }
    code.push_str(["", "0", "w", "x"][columns]);
}

/// The pattern that an apgcode spells out, in any letter case, or `None` if the text does not
/// begin like one. The period is not checked, since it depends on the rule.
pub fn decode_apgcode(text: &str) -> Option<Result<Pattern>> {
    let text = text.trim();
    let (prefix, body) = text.split_once('_')?;
    let prefix = prefix.to_ascii_lowercase();
    let (kind, number) = prefix.split_at_checked(2)?;
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    if !matches!(kind, "xs" | "xp" | "xq") || !is_number {
        return None;
    }
    let cells = read_strips(body).and_then(|cells| {
        if kind == "xs" && number.parse() != Ok(cells.len()) {
            return Err(format!("it promises {number} cells but holds {}", cells.len()));
        }
        Ok(cells)
    });
    Some(match cells {
        Ok(cells) => Pattern::from_cells(cells).map_err(Into::into),
        Err(reason) => {
            Err(AnalysisError::Apgcode { code: text.chars().take(60).collect(), reason })
        }
    })
}

fn read_strips(body: &str) -> std::result::Result<Vec<(i64, i64)>, String> {
    if body.len() > MAX_LENGTH {
        return Err(format!("it is longer than {MAX_LENGTH} characters"));
    }
    let mut digits = body.chars().map(|letter| {
        let digit = letter.to_digit(36).map(|digit| (letter.to_ascii_lowercase(), digit));
        digit.ok_or_else(|| format!("found {letter:?}, expected a digit or a letter"))
    });
    let (mut cells, mut x, mut top) = (Vec::new(), 0, 0);
    while let Some(digit) = digits.next() {
        match digit? {
            ('w', _) => x += 2,
            ('x', _) => x += 3,
            ('y', _) => {
                let (_, count) = digits.next().ok_or("it ends at a 'y', which needs a count")??;
                x += 4 + i64::from(count);
            }
            ('z', _) => (x, top) = (0, top + STRIP_HEIGHT),
            (_, bits) => {
                let rows = (0..STRIP_HEIGHT).filter(|row| bits >> row & 1 == 1);
                cells.extend(rows.map(|row| (x, top + row)));
                x += 1;
            }
        }
    }
    if cells.is_empty() {
        return Err("it holds no live cells".to_owned());
    }
    Ok(cells)
}
