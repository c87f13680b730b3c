//! Reading cells and their ages, from either store.

use super::extent::Extent;
use super::grid::States;
use super::store::{Kind, Store, either};
use super::summary::BlockSummary;

/// Some cells of one row of one square.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub x: i64,
    pub y: i64,
    /// Bit `i` is the cell at `x + i`.
    pub bits: u64,
    slot: usize,
    row: usize,
}

impl Store {
    pub fn age(&self, x: i64, y: i64) -> u64 {
        either!(&self.kind, store => store.age(x, y))
    }

    pub fn state(&self, x: i64, y: i64) -> u8 {
        match &self.kind {
            Kind::Tiles(tiles) => (tiles.age(x, y) > 0).into(),
            Kind::Grid(grid) => grid.state(x, y),
        }
    }

    #[inline]
    pub fn state_in(&self, stretch: &Stretch, bit: usize) -> u8 {
        match &self.kind {
            Kind::Tiles(_) => 1,
            Kind::Grid(grid) => grid.state_in(stretch.slot, bit, stretch.row),
        }
    }

    /// The state of a stretch's first cell, and the bits of all its cells that are in that state.
    #[inline]
    pub fn first_state_in(&self, stretch: &Stretch) -> (u8, u64) {
        let state = self.state_in(stretch, stretch.bits.trailing_zeros() as usize);
        match &self.kind {
            Kind::Tiles(_) => (state, stretch.bits),
            Kind::Grid(grid) => {
                (state, stretch.bits & u64::from(grid.in_state(stretch.slot, stretch.row, state)))
            }
        }
    }

    /// From state 1 up.
    pub fn state_counts(&self) -> Vec<u64> {
        match &self.kind {
            Kind::Grid(grid) if self.rule().states() > 2 => grid.state_counts(),
            _ => vec![self.population()],
        }
    }

    /// The age of the cell at bit `bit` of a stretch.
    #[inline]
    pub fn age_in(&self, stretch: &Stretch, bit: usize) -> u64 {
        either!(&self.kind, store => store.age_in(stretch.slot, bit, stretch.row))
    }

    /// The age of all of a stretch's live cells, if they are known to share one.
    pub fn shared_age_in(&self, stretch: &Stretch) -> Option<u64> {
        match &self.kind {
            Kind::Tiles(tiles) => tiles.shared_age_in(stretch.slot, stretch.row),
            Kind::Grid(grid) => grid.shared_age_in(stretch.slot, stretch.row, stretch.bits as u32),
        }
    }

    pub fn population(&self) -> u64 {
        *self.totals.population.get_or_init(|| either!(&self.kind, store => store.population()))
    }

    pub fn bounds(&self) -> Option<Extent> {
        *self.totals.bounds.get_or_init(|| either!(&self.kind, store => store.bounds()))
    }

    /// The extent of the live cells and the marks.
    pub fn occupied_bounds(&self) -> Option<Extent> {
        match &self.kind {
            Kind::Grid(grid) if grid.live != States::OCCUPIED => grid.bounds_of(States::OCCUPIED),
            _ => self.bounds(),
        }
    }

    pub fn oldest(&self) -> u64 {
        either!(&self.kind, store => store.oldest())
    }

    /// A hash of the cells, for comparing with those of the same kind of store.
    pub fn fingerprint(&self) -> u64 {
        either!(&self.kind, store => store.fingerprint())
    }

    /// Whether the cells are the same, whatever their ages and their stores.
    pub fn same_cells(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Tiles(own), Kind::Tiles(other)) => own.same_cells(other),
            (Kind::Grid(own), Kind::Grid(other)) => own.same_cells(other),
            _ => self.compared_cells().eq(other.compared_cells()),
        }
    }

    fn compared_cells(&self) -> impl Iterator<Item = (i64, i64, u8)> {
        let compared = States::compared_under(self.rule());
        self.stretches_of(compared, Extent::ALL).flat_map(move |stretch| {
            super::bits::ones(stretch.bits).map(move |bit| {
                (stretch.x + bit as i64, stretch.y, self.state_in(&stretch, bit) & compared.bits)
            })
        })
    }

    /// Gives every cell not in state 0 of the squares that touch `extent`, in no order, as a block of one.
    pub fn fine_blocks(&self, extent: Extent, block: impl FnMut(BlockSummary)) {
        either!(&self.kind, store => store.fine_blocks(extent, block));
    }

    /// Gives the 8 x 8 blocks of the squares that touch `extent`, empty ones too, each with the
    /// highest age in its whole square, or any age past `cap` if that is.
    pub fn coarse_blocks(&self, extent: Extent, cap: u64, block: impl FnMut(BlockSummary)) {
        either!(&self.kind, store => store.coarse_blocks(extent, cap, block));
    }

    #[inline]
    fn corner(&self, slot: usize) -> (i64, i64) {
        either!(&self.kind, store => store.corner(slot))
    }

    /// The live cells in `extent`, in reading order.
    pub fn stretches(&self, extent: Extent) -> impl Iterator<Item = Stretch> {
        self.stretches_of(States::live_under(self.rule()), extent)
    }

    /// The live cells and the marks.
    pub fn occupied_stretches(&self, extent: Extent) -> impl Iterator<Item = Stretch> {
        self.stretches_of(States::OCCUPIED, extent)
    }

    fn stretches_of(&self, states: States, extent: Extent) -> impl Iterator<Item = Stretch> {
        let (slots, side) = (either!(&self.kind, store => store.occupied_in(extent)), self.side());
        let bands = slots.chunk_by(|&a, &b| self.corner(a).1 == self.corner(b).1);
        let bands: Vec<Vec<usize>> = bands.map(<[usize]>::to_vec).collect();
        bands.into_iter().flat_map(move |band| {
            // One at a time: listed, a wide band's stretches would outweigh its squares.
            let (mut rows, mut next) = (extent.within(self.corner(band[0]), side).1, 0);
            std::iter::from_fn(move || {
                while !rows.is_empty() {
                    while let Some(&slot) = band.get(next) {
                        next += 1;
                        let row = rows.start;
                        let cells = match &self.kind {
                            Kind::Tiles(tiles) => tiles.live_in(slot, row),
                            Kind::Grid(grid) => grid.among_in(states, slot, row),
                        };
                        if cells == 0 {
                            continue;
                        }
                        let (x, top) = self.corner(slot);
                        let bits = (cells & extent.within((x, top), side).0).into();
                        if bits != 0 {
                            return Some(Stretch { x, y: top + row as i64, bits, slot, row });
                        }
                    }
                    (rows.start, next) = (rows.start + 1, 0);
                }
                None
            })
        })
    }
}
