//! Live cells with their ages, as strips of up to 64 in a row.

use super::fields::{FieldReader, FieldWriter, Fields, damaged};
use crate::formats::error::FormatError;
use crate::formats::sink::CellSink;
use crate::progress::Progress;
use crate::world::World;

pub fn write(
    world: &World,
    writer: &mut FieldWriter,
    progress: &Progress,
) -> Result<(), FormatError> {
    let Some(area) = world.bounds() else {
        return Ok(());
    };
    let (mut x, mut y) = (0, 0);
    let (mut strip, mut ages) = (Fields::default(), Vec::new());
    let mut cells = world.cells().peekable();
    while let Some(&first) = cells.peek() {
        progress.report(first.y.abs_diff(area.y), area.height)?;
        strip.number(first.y - y).number(first.x - x);
        (x, y) = (first.x, first.y);
        let mut bits = 0;
        while let Some(cell) = cells.next_if(|cell| cell.y == y && cell.x - x < 64) {
            bits |= 1u64 << (cell.x - x);
            ages.push(cell.age);
        }
        strip.bytes(&bits.to_le_bytes());
        ages.drain(..).fold(&mut strip, Fields::number).send(writer)?;
    }
    Ok(())
}

/// The strips must be the last thing in `reader`.
pub fn paint(
    mut reader: FieldReader,
    population: u64,
    sink: &mut CellSink,
) -> Result<(), FormatError> {
    sink.check_room(population.into())?;
    let (mut x, mut y) = (0i64, 0i64);
    let mut remaining = population;
    while remaining > 0 {
        sink.report(remaining as usize, population as usize)?;
        y = y.saturating_add(reader.signed()?);
        x = x.saturating_add(reader.signed()?);
        let mut bits = u64::from_le_bytes(reader.bytes()?);
        let left = remaining.checked_sub(bits.count_ones().into());
        remaining = left
            .filter(|_| bits != 0)
            .ok_or_else(|| damaged("its cells do not add up to its population"))?;
        while bits != 0 {
            let lowest = bits & bits.wrapping_neg();
            match reader.number()? {
                0 => return Err(damaged("a live cell has no age")),
                age => sink.bits(x, y, lowest, age)?,
            }
            bits ^= lowest;
        }
    }
    reader.finish("the last cell")
}
