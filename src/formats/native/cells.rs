//! Cells with their states and ages, as strips of up to 64 in a row.

use super::fields::{FieldReader, FieldWriter, Fields, damaged};
use crate::formats::error::FormatError;
use crate::formats::sink::CellSink;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Cell, World};

/// What a strip says of each of its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellFields {
    /// For state 1.
    Age,
    /// A cell that is not live has no age.
    StateAndAge,
}

pub fn write(
    world: &World,
    fields: CellFields,
    writer: &mut FieldWriter,
    progress: &Progress,
) -> Result<(), FormatError> {
    let Some(area) = world.occupied_bounds() else {
        return Ok(());
    };
    let (mut x, mut y) = (0, 0);
    let (mut strip, mut members) = (Fields::default(), Vec::new());
    let mut cells = world.occupied_cells_unless(progress).peekable();
    while let Some(&first) = cells.peek() {
        progress.report(first.y.abs_diff(area.y), area.height)?;
        strip.number(first.y - y).number(first.x - x);
        (x, y) = (first.x, first.y);
        let mut bits = 0;
        while let Some(cell) = cells.next_if(|cell| cell.y == y && cell.x - x < 64) {
            bits |= 1u64 << (cell.x - x);
            members.push(cell);
        }
        strip.bytes(&bits.to_le_bytes());
        for Cell { state, age, .. } in members.drain(..) {
            if fields == CellFields::StateAndAge {
                strip.bytes(&[state]);
            }
            if age > 0 {
                strip.number(age);
            }
        }
        strip.send(writer)?;
    }
    Ok(progress.check()?)
}

/// `count` is of the cells that are not 0. The strips must be the last thing in `reader`.
pub fn paint(
    mut reader: FieldReader,
    count: u64,
    fields: CellFields,
    rule: Rule,
    sink: &mut CellSink,
) -> Result<(), FormatError> {
    sink.check_room(count.into())?;
    let states = rule.states();
    let is_live: Vec<_> = (0..states).map(|state| rule.is_live(state as u8)).collect();
    let (mut x, mut y) = (0i64, 0i64);
    let mut remaining = count;
    while remaining > 0 {
        sink.report(remaining as usize, count as usize)?;
        y = y.saturating_add(reader.signed()?);
        x = x.saturating_add(reader.signed()?);
        let mut bits = u64::from_le_bytes(reader.bytes()?);
        let left = remaining.checked_sub(bits.count_ones().into());
        remaining = left
            .filter(|_| bits != 0)
            .ok_or_else(|| damaged("its cells do not add up to its population"))?;
        while bits != 0 {
            let lowest = bits & bits.wrapping_neg();
            let [state] = if fields == CellFields::Age { [1] } else { reader.bytes()? };
            if !(1..states).contains(&state.into()) {
                return Err(damaged("a cell has a state that its rule lacks"));
            }
            match if is_live[usize::from(state)] { reader.number()? } else { 1 } {
                0 => return Err(damaged("a live cell has no age")),
                age => sink.state_bits(x, y, lowest, state, age)?,
            }
            bits ^= lowest;
        }
    }
    reader.finish("the last cell")
}
