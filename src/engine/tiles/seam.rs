//! Gathering the window of a tile that an edge cuts.

use super::bits::{HALO, Window};
use super::kernel::{Rows, load_window, rows_of, tile_mask, vectors_of};
use super::shape::{Atlas, Span};
use crate::engine::atlas::Slot;
use crate::engine::bits::low_bits;
use crate::engine::vector::{Gates, Simd, Vector, each};

pub struct Seam<S: Simd> {
    pub window: Rows<S>,
    /// The cells of the window that can live.
    pub walls: Rows<S>,
    /// The cells of the tile that lie inside the world.
    pub own: Rows<S>,
}

impl<S: Simd> Seam<S> {
    #[inline(never)]
    pub fn gather(simd: S, atlas: &Atlas, cells: &[Window], slot: Slot) -> Self {
        let enclosure = atlas.shape.as_ref().expect("only a finite world has an edge");
        let (slot, tile) = (slot as usize, atlas.positions[slot as usize]);
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut window, all_columns) =
                    ([simd.splat(0); 4], enclosure.columns.spans(tile.x));
                for rows in enclosure.rows.spans(tile.y) {
                    let mut band = [simd.doubled().splat(0); 2];
                    for columns in all_columns {
                        let source = atlas.find_from(slot, tile.moved(columns.away, rows.away));
                        let source = load_window(simd, &cells[source as usize]);
                        let wanted = simd.doubled().splat(low_bits(columns.len.into()) as u32);
                        let from = u32::from(columns.in_tile) + HALO as u32;
                        let to = columns.in_window.into();
                        band = each!(2, |r| band[r] | (source[r] >> from & wanted) << to);
                    }
                    let band = moved(&vectors_of(simd, band), rows);
                    window = each!(4, |v| window[v] | band[v]);
                }
                let (columns, rows) =
                    (enclosure.columns.inside(tile.x), enclosure.rows.inside(tile.y));
                let inside = rows_of(simd, each!(4, |v| only_rows(simd.splat(columns), v, rows)));
                Self {
                    window: rows_of(simd, window),
                    walls: each!(2, |r| inside[r] | simd.doubled().all(enclosure.wraps)),
                    own: each!(2, |r| inside[r] & tile_mask(simd)),
                }
            },
        )
    }
}

/// The rows of `span`, taken from their place in a tile to their place in the window.
#[inline(always)]
fn moved<S: Simd>(band: &[Vector<S>; 4], span: &Span) -> [Vector<S>; 4] {
    let rows = (low_bits(span.len.into()) as u32) << span.in_window;
    each!(4, |v| {
        // Where the vector's first row comes from, going round the window.
        let from = Window::vector_of(v) + 32 + HALO + usize::from(span.in_tile)
            - usize::from(span.in_window);
        only_rows(band[Window::vector_of(from)].rotated_by(from / 4), v, rows)
    })
}

/// A window's vector `v`, without the rows that have no bit in `rows`.
#[inline(always)]
fn only_rows<S: Simd>(vector: Vector<S>, v: usize, rows: u32) -> Vector<S> {
    let first_rows = vector.simd.load(each!(8, |lane| 1 << (4 * lane)));
    vector & !(vector.simd.splat(rows >> Window::vector_of(v)) & first_rows).where_zero()
}
