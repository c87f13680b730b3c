//! Changing a world's cells. Every writer crosses any seam and stops at a wall.

use super::{Piece, Rect, World, WorldError};
use crate::engine::{low_bits, ones};

impl World {
    /// Sets the age of the cell at column `x` and row `y`; 0 kills it. Coordinates wrap on a
    /// torus, and a cell beyond a wall is ignored. A live cell keeps its state, and any other
    /// gets state 1.
    ///
    /// # Errors
    /// If the memory budget is spent, or the cell is over 10^18 cells from the plane's origin.
    pub fn set_age(&mut self, x: i64, y: i64, age: u64) -> Result<(), WorldError> {
        let is_kept = age > 0 && self.rule().states() > 2 && self.age(x, y) > 0;
        self.set_state(x, y, if is_kept { self.state(x, y) } else { u8::from(age > 0) }, age)
    }

    /// Sets the state and the age of a cell, which is found as for [`World::set_age`]. A live cell
    /// has an age of at least 1, and any other has none, whatever `age` is.
    ///
    /// # Errors
    /// As [`World::set_age`], or if the rule has no such state.
    pub fn set_state(&mut self, x: i64, y: i64, state: u8, age: u64) -> Result<(), WorldError> {
        self.set_state_bits(x, y, 1, state, age)
    }

    /// Gives the cell `(x + i, y)` state 1 and the age `age`, for each bit `i` that is set.
    /// Age 0 gives state 0.
    pub(crate) fn set_bits(
        &mut self,
        x: i64,
        y: i64,
        bits: u64,
        age: u64,
    ) -> Result<(), WorldError> {
        self.set_state_bits(x, y, bits, u8::from(age > 0), age)
    }

    /// As [`Self::set_state`] for the cell `(x + i, y)`, for each bit `i` that is set.
    pub(crate) fn set_state_bits(
        &mut self,
        x: i64,
        y: i64,
        bits: u64,
        state: u8,
        age: u64,
    ) -> Result<(), WorldError> {
        self.set_state_bits_within(Rect::PLACEABLE, x, y, bits, state, age)
    }

    /// The same, on a plane that ends at `reach`. Ships fly farther than cells may be put, and a
    /// file that keeps a whole world puts them back.
    pub(crate) fn set_state_bits_within(
        &mut self,
        reach: Rect,
        x: i64,
        y: i64,
        bits: u64,
        state: u8,
        age: u64,
    ) -> Result<(), WorldError> {
        if state > 1 && u16::from(state) >= self.rule().states() {
            return Err(WorldError::State { state, states: self.rule().states() });
        }
        let Some(last) = bits.checked_ilog2() else {
            return Ok(());
        };
        let area = self.edges.region_within(reach);
        if area.contains(x, y) && area.contains(x + i64::from(last), y) {
            let result = self.store.write(x, y, bits, state, age);
            return self.within_budget(result);
        }
        for bit in ones(bits) {
            match self.edges.locate(x.saturating_add(bit as i64), y) {
                Some((x, y)) if area.contains(x, y) => {
                    self.set_state_bits_within(reach, x, y, 1, state, age)?;
                }
                Some(_) => return Err(WorldError::OutOfRange),
                None => {}
            }
        }
        Ok(())
    }

    /// As [`Self::set_state`], for `len` cells from (x, y) rightwards.
    pub(crate) fn set_state_run(
        &mut self,
        x: i64,
        y: i64,
        len: u64,
        state: u8,
        age: u64,
    ) -> Result<(), WorldError> {
        if len <= 64 {
            return self.set_state_bits(x, y, low_bits(len as u32), state, age);
        }
        self.fill(Rect::new(x, y, len, 1), state, age)
    }

    pub(super) fn fill(&mut self, rect: Rect, state: u8, age: u64) -> Result<(), WorldError> {
        self.fill_with(rect, |world, x, y, bits| world.set_state_bits(x, y, bits, state, age))
    }

    /// Makes room for `rect`, and has `write` fill it. It is given up to 64 cells at a time, as
    /// [`Self::set_bits`] takes them.
    pub(super) fn fill_with(
        &mut self,
        rect: Rect,
        mut write: impl FnMut(&mut Self, i64, i64, u64) -> Result<(), WorldError>,
    ) -> Result<(), WorldError> {
        for Piece { rect: piece, .. } in self.edges.pieces(rect) {
            let result = self.store.reserve(piece.extent());
            self.within_budget(result)?;
            for y in piece.y..piece.bottom() {
                for x in (piece.x..piece.right()).step_by(64) {
                    write(self, x, y, low_bits((piece.right() - x).min(64) as u32))?;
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
            let result = self.store.reserve(piece.extent());
            self.within_budget(result)?;
            let alive: Vec<_> = self.store.stretches(piece.extent()).collect();
            self.fill(piece, 1, 1)?;
            for stretch in alive {
                self.set_bits(stretch.x, stretch.y, stretch.bits, 0)?;
            }
        }
        Ok(())
    }
}
