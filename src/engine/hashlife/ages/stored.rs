//! The ages that an edit gave.

use std::collections::BTreeMap;

use super::unit::{Place, UNIT_LEVEL, UnitAges, locate};
use crate::engine::extent::Extent;

/// The ages of cells that were not newborn when they were set.
#[derive(Clone, Default)]
pub struct StoredAges {
    /// By row, and then column.
    units: BTreeMap<(i64, i64), UnitAges>,
    bytes: u64,
    /// No age is higher.
    bound: u64,
}

impl StoredAges {
    /// An age of 1 or less takes the cell out.
    pub fn set(&mut self, x: i64, y: i64, age: u64) {
        let ((column, row), cell) = locate(x, y);
        let unit = if age > 1 {
            self.units.entry((row, column)).or_insert_with(|| {
                self.bytes += UnitAges::default().bytes();
                UnitAges::default()
            })
        } else if let Some(unit) = self.units.get_mut(&(row, column)) {
            unit
        } else {
            return;
        };
        self.bytes -= unit.bytes();
        unit.set(cell, age);
        self.bytes += unit.bytes();
        self.bound = self.bound.max(age);
    }

    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// No age is higher. It is at least 1.
    pub fn bound(&self) -> u64 {
        self.bound.max(1)
    }

    /// The column, row and age of each cell, a unit at a time.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u64)> {
        self.units_in(Extent::ALL).flat_map(|((x, y), unit)| {
            let (left, top) = (x << UNIT_LEVEL, y << UNIT_LEVEL);
            unit.iter()
                .map(move |(cell, age)| (left + cell as i64 % 16, top + cell as i64 / 16, age))
        })
    }

    pub(super) fn unit(&self, (column, row): Place) -> Option<&UnitAges> {
        self.units.get(&(row, column))
    }

    pub(super) fn units_in(&self, extent: Extent) -> impl Iterator<Item = (Place, &UnitAges)> {
        let [left, top, right, bottom] =
            [extent.left, extent.top, extent.right, extent.bottom].map(|cell| cell >> UNIT_LEVEL);
        let rows = self.units.range((top, left)..).take_while(move |((row, _), _)| *row <= bottom);
        let placed = rows.map(|(&(row, column), unit)| ((column, row), unit));
        placed.filter(move |((column, _), _)| (left..=right).contains(column))
    }
}
