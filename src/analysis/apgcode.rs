//! apgcodes: the standard names of still lifes, oscillators and spaceships, which spell out the
//! cells in strips five rows high.

use super::budgeted::BudgetedVec;
use super::error::{AnalysisError, Result};
use super::lattice::Orientation;
use super::orbit::Orbit;
use super::point::Point;
use super::shape::Shape;
use super::workspace::Workspace;
use crate::formats::apgcode_cells;
use crate::world::Pattern;

/// An object wider or higher than this gets a code that only says what kind it is.
pub const MAX_SIDE: u64 = 512;
/// So does one with more cells than this in all its phases together.
pub const MAX_CELLS: u64 = 300_000;
const STRIP_HEIGHT: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The canonical code: the shortest, then the first in ASCII order, of these orientations of the
/// phases that would run on from generation 0. `None` if no code is standard for its states.
pub fn encode(
    orbit: &Orbit,
    orientations: &[Orientation],
    workspace: &Workspace,
) -> Result<Option<String>> {
    if !orbit.space.has_apgcodes() || orbit.cells().any(|cell| cell.state != 1) {
        return Ok(None);
    }
    let kind = match orbit.period() {
        period if !orbit.velocity().is_zero() => format!("q{period}"),
        1 => format!("s{}", orbit.phases[0].cells.len()),
        period => format!("p{period}"),
    };
    let cells: usize = orbit.phases.iter().map(|phase| phase.cells.len()).sum();
    let mut shortest: Option<BudgetedVec<u8>> = None;
    for phase in orbit.phases_on_the_beat().filter(|_| cells as u64 <= MAX_CELLS) {
        for &orientation in orientations {
            let Some(code) = strips(phase, orientation, workspace)? else {
                continue;
            };
            if shortest.as_deref().is_none_or(|best| (code.len(), &*code) < (best.len(), best)) {
                shortest = Some(code);
            }
        }
    }
    let Some(strips) = shortest else {
        return Ok(Some(format!("ov_{kind}")));
    };
    let mut claim = workspace.claim();
    claim.resize(strips.len() as u64)?;
    Ok(Some(["x", &kind, "_", &String::from_utf8_lossy(&strips)].concat()))
}

/// A live cell's place in a code, in the order of writing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    strip: u8,
    x: u16,
    bit: u8,
}

/// `None` if the shape, lying that way, is too large.
fn strips(
    shape: &Shape,
    orientation: Orientation,
    workspace: &Workspace,
) -> Result<Option<BudgetedVec<u8>>> {
    // No orientation so much as halves a side.
    if shape.bounds().width.max(shape.bounds().height) > 2 * MAX_SIDE {
        return Ok(None);
    }
    workspace.spend(shape.cells.len() as u64)?;
    let turned = shape.cells.iter().map(|cell| orientation.apply(cell.point));
    let corner = Point::top_left(turned.clone());
    let turned = turned.map(|cell| cell - corner);
    if turned.clone().any(|cell| cell.x.max(cell.y) as u64 >= MAX_SIDE) {
        return Ok(None);
    }
    let marks = turned.map(|Point { x, y }| Mark {
        strip: (y / STRIP_HEIGHT) as u8,
        x: x as u16,
        bit: 1 << (y % STRIP_HEIGHT),
    });
    let mut marks = BudgetedVec::collect(marks, workspace)?;
    marks.sort_unstable();

    let mut code = BudgetedVec::new(workspace);
    let (mut strip, mut next_x) = (0, 0);
    for column in marks.chunk_by(|a, b| (a.strip, a.x) == (b.strip, b.x)) {
        while strip < column[0].strip {
            code.push(b'z')?;
            (strip, next_x) = (strip + 1, 0);
        }
        push_gap(&mut code, (column[0].x - next_x).into())?;
        code.push(DIGITS[column.iter().map(|mark| usize::from(mark.bit)).sum::<usize>()])?;
        next_x = column[0].x + 1;
    }
    Ok(Some(code))
}

fn push_gap(code: &mut BudgetedVec<u8>, mut columns: usize) -> Result<()> {
    while columns >= 4 {
        let taken = columns.min(39);
        code.extend([b'y', DIGITS[taken - 4]])?;
        columns -= taken;
    }
    code.extend(["", "0", "w", "x"][columns].bytes())
}

/// The pattern that an apgcode spells out, in any letter case, or `None` if the text does not
/// begin like one. The period is not checked, since it depends on the rule.
pub fn decode_apgcode(text: &str) -> Option<Result<Pattern>> {
    let text = text.trim();
    Some(match apgcode_cells(text)? {
        Ok(cells) => Pattern::from_cells(cells).map_err(Into::into),
        Err(reason) => {
            Err(AnalysisError::Apgcode { code: text.chars().take(60).collect(), reason })
        }
    })
}
