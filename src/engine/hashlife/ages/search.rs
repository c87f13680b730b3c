//! The exact ages of a cell, or of a unit.

use rustc_hash::FxHashMap;

use super::column::Column;
use super::look_back::Next;
use super::unit::{Cells, Place, UnitAges, locate};
use crate::engine::grid::States;
use crate::engine::hashlife::era::Event;
use crate::engine::hashlife::meter::{Halt, Meter};
use crate::engine::hashlife::state::State;
use crate::engine::summary::KnownAge;

/// The ages of one row of units, for cells that are read in order.
#[derive(Default)]
pub struct UnitCache {
    row: i64,
    by_column: FxHashMap<i64, UnitAges>,
}

impl UnitCache {
    const MOST: usize = 1 << 18;
}

impl State {
    /// Whether anything has happened that can make a cell older than 1.
    pub fn has_past(&self) -> bool {
        self.age_bound > 1
    }

    /// One cell's, which is 0 unless it is live.
    pub fn age(&mut self, x: i64, y: i64, meter: &mut Meter) -> KnownAge {
        let (place, cell) = locate(x, y);
        let mut column = self.column(place, Cells::only(cell));
        match self.search(place, &mut column, meter) {
            Ok(()) => KnownAge::Exactly(column.ages[cell]),
            Err(_) => KnownAge::AtLeast(column.age),
        }
    }

    /// A live cell's, when those beside it will be asked for too.
    pub fn age_among_many(&mut self, x: i64, y: i64, meter: &mut Meter) -> Result<u64, Halt> {
        let (place, cell) = locate(x, y);
        if self.unit_cache.row != place.1 || self.unit_cache.by_column.len() >= UnitCache::MOST {
            self.unit_cache = UnitCache { row: place.1, ..UnitCache::default() };
        }
        if let Some(unit) = self.unit_cache.by_column.get(&place.0) {
            return Ok(unit.get(cell));
        }
        let (mut column, mut unit) = (self.column(place, Cells::ALL), UnitAges::default());
        let live = column.open;
        self.search(place, &mut column, meter)?;
        live.numbers().for_each(|cell| unit.set(cell, column.ages[cell]));
        self.unit_cache.by_column.insert(place.0, unit);
        Ok(column.ages[cell])
    }

    fn column(&self, place: Place, wanted: Cells) -> Column {
        let era = self.present();
        let live = Cells::of_tree(&era.stepper.forest, era.root, place, self.live());
        Column { open: live.within(wanted), age: 1, ages: [0; 256] }
    }

    fn search(&mut self, place: Place, column: &mut Column, meter: &mut Meter) -> Result<(), Halt> {
        if column.open.is_empty() {
            return Ok(());
        }
        self.look_back(meter, &mut |state, era, event, meter| {
            let stepper = &mut state.eras[era].stepper;
            if let Some(span) = event.span() {
                let before = (column.open, column.age);
                let outcome = stepper.follow(event.root(), span, place, column, meter);
                if outcome == Err(Halt::Full) {
                    (column.open, column.age) = before;
                }
                outcome?;
            } else if let Event::Edit { kept, ages } = event {
                let open = column.open;
                column.keep(Cells::of_tree(&stepper.forest, *kept, place, States::OCCUPIED));
                for (cell, age) in ages.unit(place).into_iter().flat_map(UnitAges::iter) {
                    if open.has(cell) {
                        column.ages[cell] = column.age - 1 + age;
                    }
                }
            }
            Ok(if column.open.is_empty() { Next::Nothing } else { Next::Earlier })
        })?;
        column.keep(Cells::default());
        Ok(())
    }
}
