//! Cutting the plane into squares.

/// The place of a square of `SIDE` cells, a tile or a chunk, counted in such squares.
/// The derived order is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position<const SIDE: usize> {
    pub y: i64,
    pub x: i64,
}

impl<const SIDE: usize> Position<SIDE> {
    /// The square that holds a cell, and the cell's column and row within it.
    pub fn of_cell(x: i64, y: i64) -> (Self, usize, usize) {
        let side = SIDE as i64;
        let place = Self { y: y.div_euclid(side), x: x.div_euclid(side) };
        (place, x.rem_euclid(side) as usize, y.rem_euclid(side) as usize)
    }

    pub fn left(self) -> i64 {
        self.x * SIDE as i64
    }

    pub fn top(self) -> i64 {
        self.y * SIDE as i64
    }

    /// The top-left cell.
    pub fn corner(self) -> (i64, i64) {
        (self.left(), self.top())
    }

    /// One of the eight neighbours, in reading order; `7 - direction` leads back.
    pub fn towards(self, direction: usize) -> Self {
        let square = (direction + direction / 4) as i64;
        self.moved(square % 3 - 1, square / 3 - 1)
    }

    pub fn moved(self, columns: i64, rows: i64) -> Self {
        Self { y: self.y + rows, x: self.x + columns }
    }
}
