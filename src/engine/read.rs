//! Reading cells and their ages.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Engine;
use super::bits::{HALO, Plane, SIDE};
use super::extent::Extent;
use super::kernel::dispatch;
use super::shape::Position;
use super::tiles::ABSENT;

/// The live cells of one row of one tile.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub x: i64,
    pub y: i64,
    /// Bit `i` is the cell at `x + i`.
    pub bits: u64,
    slot: usize,
    word: usize,
}

impl Engine {
    pub fn age(&self, x: i64, y: i64) -> u64 {
        let (tile, column, row) = Position::of_cell(x, y);
        let slot = self.tiles.atlas.find(tile) as usize;
        if self.tiles.cells[slot].row(row) >> column & 1 == 0 {
            return 0;
        }
        self.tiles.stamps[slot].age(Plane::word_of(row), column + HALO, self.clock)
    }

    /// The age of the live cell at bit `bit` of a stretch.
    #[inline]
    pub fn age_in(&self, stretch: &Stretch, bit: usize) -> u64 {
        self.tiles.stamps[stretch.slot].age(stretch.word, bit + HALO, self.clock)
    }

    /// The age of all of a stretch's cells, if they are known to share one.
    pub fn shared_age_in(&self, stretch: &Stretch) -> Option<u64> {
        let shared = self.tiles.stamps[stretch.slot].shared_age();
        shared.map(|_| self.age_in(stretch, 0))
    }

    pub fn population(&self) -> u64 {
        *self.totals.population.get_or_init(|| self.count_cells())
    }

    fn count_cells(&self) -> u64 {
        dispatch!(self.tuning.vector.level, _simd => {
            let mut population = 0;
            for tile in &self.tiles.cells {
                for &[even, odd] in tile.0.as_flattened().as_chunks().0 {
                    population += u64::from((u64::from(even) | u64::from(odd) << 32).count_ones());
                }
            }
            population
        })
    }

    fn occupied(&self) -> impl Iterator<Item = usize> {
        (0..self.tiles.span()).filter(|&slot| !self.tiles.cells[slot].is_empty())
    }

    pub fn oldest(&self) -> u64 {
        dispatch!(self.tuning.vector.level, simd => {
            let mut oldest = 0;
            for slot in self.occupied() {
                let cells = &self.tiles.cells[slot];
                oldest = oldest.max(self.tiles.stamps[slot].oldest(simd, cells, self.clock, u64::MAX));
            }
            oldest
        })
    }

    pub fn bounds(&self) -> Option<Extent> {
        *self.totals.bounds.get_or_init(|| self.find_bounds())
    }

    fn find_bounds(&self) -> Option<Extent> {
        let mut bounds: Option<Extent> = None;
        for (cells, tile) in self.tiles.cells.iter().zip(&self.tiles.atlas.positions) {
            let (x, y, last) = (tile.left(), tile.top(), SIDE as i64 - 1);
            let cannot_widen = bounds.is_some_and(|b| {
                b.left <= x && b.top <= y && b.right >= x + last && b.bottom >= y + last
            });
            if cannot_widen || cells.is_empty() {
                continue;
            }
            let columns = (0..SIDE).fold(0, |all, row| all | cells.row(row));
            let rows = (0..SIDE).fold(0, |all, row| all | u32::from(cells.row(row) != 0) << row);
            let own = Extent {
                left: x + i64::from(columns.trailing_zeros()),
                top: y + i64::from(rows.trailing_zeros()),
                right: x + i64::from(columns.ilog2()),
                bottom: y + i64::from(rows.ilog2()),
            };
            let so_far = bounds.unwrap_or(own);
            bounds = Some(Extent {
                left: so_far.left.min(own.left),
                top: so_far.top.min(own.top),
                right: so_far.right.max(own.right),
                bottom: so_far.bottom.max(own.bottom),
            });
        }
        bounds
    }

    pub fn fingerprint(&self) -> u64 {
        let hashes = self.occupied().map(|slot| {
            let content = (self.tiles.atlas.positions[slot], &self.tiles.cells[slot].0);
            let hash = FxBuildHasher.hash_one(content);
            // Fx is nearly linear, so a plain sum would miss objects that trade places.
            (hash ^ hash >> 29).wrapping_mul(hash | 1)
        });
        hashes.fold(0, u64::wrapping_add)
    }

    pub fn same_cells(&self, other: &Self) -> bool {
        let same = |slot: usize| {
            let twin = other.tiles.atlas.find(self.tiles.atlas.positions[slot]);
            self.tiles.cells[slot] == other.tiles.cells[twin as usize]
        };
        self.occupied().all(same) && self.occupied().count() == other.occupied().count()
    }

    /// The tiles that touch `extent`, by looking up its places or scanning the tiles, whichever
    /// is less work. Some may be empty.
    pub(super) fn slots_in(&self, extent: Extent) -> Vec<usize> {
        const SCANS_PER_LOOKUP: u128 = 12;
        let (first, last) = extent.corners();
        let atlas = &self.tiles.atlas;
        if extent.right < extent.left || extent.bottom < extent.top {
            Vec::new()
        } else if extent.tile_count() < self.tiles.span() as u128 / SCANS_PER_LOOKUP {
            let row = |y| (first.x..=last.x).map(move |x| atlas.find(Position { y, x }));
            let found = (first.y..=last.y).flat_map(row).filter(|&slot| slot != ABSENT);
            found.map(|slot| slot as usize).collect()
        } else {
            let touches = |&slot: &usize| {
                let Position { y, x } = atlas.positions[slot];
                (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y)
            };
            self.tiles.slots().filter(touches).collect()
        }
    }

    /// The live cells in `extent`, in reading order.
    pub fn stretches(&self, extent: Extent) -> impl Iterator<Item = Stretch> {
        let positions = &self.tiles.atlas.positions;
        let mut slots = self.slots_in(extent);
        slots.retain(|&slot| !self.tiles.cells[slot].is_empty());
        slots.sort_unstable_by_key(|&slot| positions[slot]);
        let bands = slots.chunk_by(|&a, &b| positions[a].y == positions[b].y);
        let bands: Vec<Vec<usize>> = bands.map(<[usize]>::to_vec).collect();
        bands.into_iter().flat_map(move |band| {
            // One at a time: listed, a wide band's stretches would outweigh its tiles.
            let (mut rows, mut next) = (extent.within(positions[band[0]]).1, 0);
            std::iter::from_fn(move || {
                while !rows.is_empty() {
                    while let Some(&slot) = band.get(next) {
                        next += 1;
                        let (tile, row) = (positions[slot], rows.start);
                        let bits = self.tiles.cells[slot].row(row) & extent.within(tile).0;
                        if bits != 0 {
                            let (x, y) = (tile.left(), tile.top() + row as i64);
                            let word = Plane::word_of(row);
                            return Some(Stretch { x, y, bits: bits.into(), slot, word });
                        }
                    }
                    (rows.start, next) = (rows.start + 1, 0);
                }
                None
            })
        })
    }
}
