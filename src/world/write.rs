//! Changing a world's cells. Every writer crosses any seam and stops at a wall.

use super::{Piece, Rect, World, WorldError};
use crate::engine::{low_bits, ones};
use crate::topology::Chart;

impl World {
    /// Sets the age of the cell at column `x` and row `y`; 0 kills it. Coordinates wrap on a
    /// torus, and a cell beyond a wall is ignored.
    ///
    /// # Errors
    /// If the memory budget is spent, or the cell is over 10^18 cells from the plane's origin.
    pub fn set_age(&mut self, x: i64, y: i64, age: u64) -> Result<(), WorldError> {
        self.set_bits(x, y, 1, age)
    }

    /// Gives the cell `(x + i, y)` the age `age`, for each bit `i` that is set.
    pub(crate) fn set_bits(
        &mut self,
        x: i64,
        y: i64,
        bits: u64,
        age: u64,
    ) -> Result<(), WorldError> {
        self.set_bits_within(Rect::PLACEABLE, x, y, bits, age)
    }

    /// The same, on a plane that ends at `reach`. Ships fly farther than cells may be put, and a
    /// file that keeps a whole world puts them back.
    pub(crate) fn set_bits_within(
        &mut self,
        reach: Rect,
        x: i64,
        y: i64,
        bits: u64,
        age: u64,
    ) -> Result<(), WorldError> {
        let Some(last) = bits.checked_ilog2() else {
            return Ok(());
        };
        let area = self.edges.region_within(reach);
        if area.contains(x, y) && area.contains(x + i64::from(last), y) {
            let result = self.store.write(x, y, bits, age);
            return self.within_budget(result);
        }
        for bit in ones(bits) {
            match self.edges.locate(x.saturating_add(bit as i64), y) {
                Some((x, y)) if area.contains(x, y) => self.set_bits_within(reach, x, y, 1, age)?,
                Some(_) => return Err(WorldError::OutOfRange),
                None => {}
            }
        }
        Ok(())
    }

    /// Gives `len` cells from (x, y) rightwards the age `age`.
    pub(crate) fn set_run(&mut self, x: i64, y: i64, len: u64, age: u64) -> Result<(), WorldError> {
        if len <= 64 {
            return self.set_bits(x, y, low_bits(len as u32), age);
        }
        self.fill(Rect::new(x, y, len, 1), age, || Ok(u64::MAX))
    }

    /// Gives the age `age` to those cells of `rect` that `words` picks, up to 64 at a time.
    pub(super) fn fill(
        &mut self,
        rect: Rect,
        age: u64,
        mut words: impl FnMut() -> Result<u64, WorldError>,
    ) -> Result<(), WorldError> {
        for Piece { rect: piece, .. } in self.edges.pieces(rect) {
            let result = self.store.reserve(piece.extent());
            self.within_budget(result)?;
            for y in piece.y..piece.bottom() {
                for x in (piece.x..piece.right()).step_by(64) {
                    let inside = low_bits((piece.right() - x).min(64) as u32);
                    self.set_bits(x, y, words()? & inside, age)?;
                }
            }
        }
        Ok(())
    }

    /// Kills the cells of `rect`.
    pub(crate) fn clear(&mut self, rect: Rect) {
        for Piece { rect: piece, .. } in self.edges.pieces(rect) {
            self.store.clear(piece.extent(), true);
        }
    }

    /// Kills the live cells of `rect`, and brings its dead ones to life.
    pub(crate) fn invert(&mut self, rect: Rect) -> Result<(), WorldError> {
        for Piece { rect: piece, .. } in self.edges.pieces(rect) {
            let alive: Vec<_> = self.store.stretches(piece.extent()).collect();
            self.fill(piece, 1, || Ok(u64::MAX))?;
            for stretch in alive {
                self.set_bits(stretch.x, stretch.y, stretch.bits, 0)?;
            }
        }
        Ok(())
    }

    /// Adds the live cells of a rectangle of `source`, each where `chart` takes it.
    pub(super) fn copy_from(
        &mut self,
        source: &Self,
        rect: Rect,
        chart: Chart,
    ) -> Result<(), WorldError> {
        for stretch in source.store.stretches(rect.extent()) {
            if let (true, Some(age)) = (chart.is_upright(), source.store.shared_age_in(&stretch)) {
                let (x, y) = chart.apply(stretch.x, stretch.y);
                self.set_bits(x, y, stretch.bits, age)?;
            } else {
                for bit in ones(stretch.bits) {
                    let (x, y) = chart.apply(stretch.x + bit as i64, stretch.y);
                    self.set_age(x, y, source.store.age_in(&stretch, bit))?;
                }
            }
        }
        Ok(())
    }
}
