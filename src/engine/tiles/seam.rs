//! Gathering the window of a tile that an edge cuts.

use super::bits::{HALO, Window};
use super::kernel::load_window;
use super::set::Atlas;
use super::shape::{Enclosure, Position};
use crate::engine::bits::low_bits;
use crate::engine::vector::{Simd, each};

/// The window round the tile in `slot`, and its cells that lie inside the world without wrapping.
#[inline(never)]
pub fn gather<S: Simd>(
    simd: S,
    atlas: &Atlas,
    cells: &[Window],
    enclosure: Enclosure,
    slot: usize,
) -> (Window, Window) {
    let (tile, mut window) = (atlas.positions[slot], Window::default());
    simd.vectorize(
        #[inline(always)]
        || {
            for rows in enclosure.rows(tile) {
                let mut band = [simd.splat(0); 4];
                for columns in enclosure.columns(tile) {
                    let source = atlas.find_from(slot, Position { y: rows.tile, x: columns.tile });
                    let source = load_window(simd, &cells[source as usize]);
                    let wanted = simd.splat(low_bits(columns.len as u32) as u32);
                    let (from, to) = ((columns.in_tile + HALO) as u32, columns.in_window as u32);
                    band = each!(4, |r| band[r] | (source[r] >> from & wanted) << to);
                }
                let band = Window(each!(4, |r| band[r].lanes()));
                for row in 0..rows.len {
                    *window.line_mut(rows.in_window + row) = band.line(rows.in_tile + HALO + row);
                }
            }
            let (columns, rows) = enclosure.inside(tile);
            let first_rows = simd.load(each!(8, |lane| 1 << (4 * lane)));
            let inside = each!(4, |r| {
                let outside = (simd.splat(rows >> r) & first_rows).where_zero();
                (simd.splat(columns) & !outside).lanes()
            });
            (window, Window(inside))
        },
    )
}
