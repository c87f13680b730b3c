//! Where the cells of a hexagonal rule lie in a picture.
//!
//! Each row is half a cell left of the one above, and √3/2 of a cell below it, so a cell touches
//! its six neighbours and a rectangle of cells is a parallelogram.

use std::ops::Range;

use crate::render::{BACKGROUND, GRID, Ink, Picture};

const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

/// Half cells cut from each end of the parallelogram, where nothing lives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trim {
    pub left: u64,
    pub right: u64,
}

/// Rows of hexagons, pointy side up. A row starts on a whole pixel, so that all have one outline.
#[derive(Clone, Copy, Debug)]
pub struct Hexagons {
    pub cols: u64,
    pub rows: u64,
    pub trim: Trim,
    /// Pixels from one flat side to the other.
    pub scale: u32,
    pub has_lines: bool,
}

/// The hexagons of one row, along a row of pixels.
struct Row {
    /// The pixel at which column 0 starts.
    start: i64,
    /// The columns that are shown.
    shown: Range<i64>,
    /// Where column 0 is among a picture's inks.
    first_ink: i64,
}

impl Row {
    fn ink_index(&self, x: i64, scale: i64) -> Option<usize> {
        let col = (x - self.start).div_euclid(scale);
        self.shown.contains(&col).then_some((self.first_ink + col) as usize)
    }
}

impl Hexagons {
    /// The width and height in pixels.
    pub fn size(self) -> (u128, u128) {
        let line = u128::from(self.has_lines);
        let width = self.half_cells() * u128::from(self.scale) / 2;
        (width + line, self.top(self.rows) + u128::from(self.point()) + line)
    }

    fn half_cells(self) -> u128 {
        let whole = 2 * u128::from(self.cols) + u128::from(self.rows.saturating_sub(1));
        whole.saturating_sub(u128::from(self.trim.left) + u128::from(self.trim.right)).max(2)
    }

    /// The row of pixels in which a row of hexagons begins.
    fn top(self, row: u64) -> u128 {
        let exact = row as f64 * f64::from(self.scale) * ROW_PITCH;
        (if row < self.rows { exact.floor() } else { exact.ceil() }) as u128
    }

    /// The height of a hexagon's point, which it shares with the row above. With none, at the
    /// smallest scales, the cells lie like bricks.
    fn point(self) -> u32 {
        (f64::from(self.scale) * ROW_PITCH / 3.0) as u32
    }

    fn row(self, row: i64) -> Row {
        let (cols, rows) = (self.cols as i64, self.rows as i64);
        let indent = rows - 1 - row - self.trim.left as i64;
        let first = (1 - indent).div_euclid(2).max(0);
        let end = (self.half_cells() as i64 - indent).div_euclid(2).min(cols);
        Row {
            start: (indent * i64::from(self.scale)).div_euclid(2),
            shown: if (0..rows).contains(&row) { first..end } else { 0..0 },
            first_ink: row * cols,
        }
    }

    /// The pixel in the middle of a hexagon, if it is shown.
    pub fn middle_of(self, col: i64, row: i64) -> Option<[i64; 2]> {
        let (Row { start, shown, .. }, scale) = (self.row(row), i64::from(self.scale));
        let (top, next) = (self.top(row as u64) as i64, self.top(row as u64 + 1) as i64);
        let line = i64::from(self.has_lines);
        let down = i64::midpoint(top + line, next + i64::from(self.point()));
        shown.contains(&col).then_some([start + col * scale + i64::midpoint(scale, line), down])
    }

    /// Gives `emit` each row of pixels, from the top. The size must be within a picture's limits.
    pub fn enlarge<E>(
        self,
        picture: &Picture,
        mut emit: impl FnMut(&[Ink]) -> Result<(), E>,
    ) -> Result<(), E> {
        let ((width, height), scale) = (self.size(), i64::from(self.scale));
        let (point, line) = (i64::from(self.point()), i64::from(self.has_lines));
        let ink = |index: Option<usize>| index.map_or(BACKGROUND, |index| picture.inks[index]);
        let mut pixels = vec![BACKGROUND; width as usize];
        // The cell that the last row of pixels had in each column.
        let mut owners = vec![None; width as usize];
        let mut upper_is_hidden = false;
        // One more row holds the bottom points.
        for row in 0..=self.rows {
            let (own, upper) = (self.row(row as i64), self.row(row as i64 - 1));
            let end = if row < self.rows { self.top(row + 1) } else { height };
            let depths = (end - self.top(row)) as i64;
            for depth in 0..depths {
                let (mut left, mut above_left) = (None, None);
                for (x, (pixel, above)) in (0..).zip(pixels.iter_mut().zip(&mut owners)) {
                    let is_beside_point = depth < point && {
                        let from_middle = 2 * (x - own.start).rem_euclid(scale) + 1 - line - scale;
                        2 * point * from_middle.abs() >= (2 * depth + 1) * scale
                    };
                    let owner = if is_beside_point { &upper } else { &own }.ink_index(x, scale);
                    let is_border = owner != *above
                        || (depth >= point && owner != left)
                        || (depth == 0 && *above != above_left);
                    *pixel = match ink(owner) {
                        _ if self.has_lines && is_border => GRID,
                        BACKGROUND if upper_is_hidden => ink(upper.ink_index(x, scale)),
                        ink => ink,
                    };
                    (above_left, *above, left) = (*above, owner, owner);
                }
                emit(&pixels)?;
            }
            // At a pixel a cell there are more rows than pixels, and no live cell may vanish.
            upper_is_hidden = depths == 0;
        }
        Ok(())
    }
}
