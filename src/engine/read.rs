//! Reading cells and their ages, from any store.

use either::Either;

use super::compiled_once::compiled_once;
use super::extent::Extent;
use super::grid::States;
use super::kind::{Kind, whichever};
use super::store::Store;
use super::summary::{BlockSummary, KnownAge};

/// Some cells of one row of one square.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub x: i64,
    pub y: i64,
    /// Bit `i` is the cell at `x + i`.
    pub bits: u64,
    /// The square that they are in; or from a tree, the state that they share.
    slot: usize,
    row: usize,
}

impl Store {
    pub fn age(&self, x: i64, y: i64) -> u64 {
        whichever!(&self.kind, store => store.age(x, y))
    }

    /// Looks for an age while `keep_going`. Asked again, it goes on from where it stopped.
    pub fn age_while(&self, x: i64, y: i64, keep_going: &mut dyn FnMut() -> bool) -> KnownAge {
        whichever!(
            &self.kind,
            store => KnownAge::Exactly(store.age(x, y)),
            tree => tree.age_while(x, y, keep_going)
        )
    }

    /// Readies the ages that [`Self::blocks`] will give, and says whether it has.
    pub fn find_ages_while(
        &self,
        extent: Extent,
        cap: u64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> bool {
        whichever!(&self.kind, _ => true, tree => tree.find_ages_while(extent, cap, keep_going))
    }

    pub fn state(&self, x: i64, y: i64) -> u8 {
        match &self.kind {
            Kind::Tiles(tiles) => (tiles.age(x, y) > 0).into(),
            Kind::Grid(grid) => grid.state(x, y),
            Kind::Tree(tree) => tree.lock().state(x, y),
        }
    }

    #[inline]
    pub fn state_in(&self, stretch: &Stretch, bit: usize) -> u8 {
        match &self.kind {
            Kind::Tiles(_) => 1,
            Kind::Grid(grid) => grid.state_in(stretch.slot, bit, stretch.row),
            Kind::Tree(_) => stretch.slot as u8,
        }
    }

    /// The state of a stretch's first cell, and the bits of all its cells that are in that state.
    #[inline]
    pub fn first_state_in(&self, stretch: &Stretch) -> (u8, u64) {
        let state = self.state_in(stretch, stretch.bits.trailing_zeros() as usize);
        match &self.kind {
            Kind::Tiles(_) | Kind::Tree(_) => (state, stretch.bits),
            Kind::Grid(grid) => {
                (state, stretch.bits & u64::from(grid.in_state(stretch.slot, stretch.row, state)))
            }
        }
    }

    /// Takes those cells out of the stretch.
    #[inline]
    pub fn take_first_state(&self, stretch: &mut Stretch) -> (u8, Stretch) {
        let (state, bits) = self.first_state_in(stretch);
        stretch.bits &= !bits;
        (state, Stretch { bits, ..*stretch })
    }

    /// From state 1 up.
    pub fn state_counts(&self) -> Vec<u128> {
        match &self.kind {
            Kind::Grid(grid) if self.rule().states() > 2 => {
                grid.state_counts().into_iter().map(u128::from).collect()
            }
            Kind::Tree(tree) if self.rule().states() > 2 => tree.lock().state_counts(),
            _ => vec![self.population()],
        }
    }

    /// The age of the cell at bit `bit` of a stretch, unless `keep_going` stops the search for it.
    #[inline]
    pub fn age_in_while(
        &self,
        stretch: &Stretch,
        bit: usize,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Option<u64> {
        whichever!(
            &self.kind,
            store => Some(store.age_in(stretch.slot, bit, stretch.row)),
            tree => if tree.rule().is_live(stretch.slot as u8) {
                tree.age_among_many(stretch.x + bit as i64, stretch.y, keep_going)
            } else {
                Some(0)
            }
        )
    }

    /// The age of all of a stretch's live cells, if they are known to share one.
    pub fn shared_age_in(&self, stretch: &Stretch) -> Option<u64> {
        match &self.kind {
            Kind::Tiles(tiles) => tiles.shared_age_in(stretch.slot, stretch.row),
            Kind::Grid(grid) => grid.shared_age_in(stretch.slot, stretch.row, stretch.bits as u32),
            Kind::Tree(tree) => (!tree.lock().has_past()).then_some(1),
        }
    }

    pub fn population(&self) -> u128 {
        let count = || whichever!(&self.kind, store => store.population().into(), tree => tree.lock().census().cells);
        *self.totals.population.get_or_init(count)
    }

    /// The live cells in `extent`.
    pub fn population_in(&self, extent: Extent) -> u128 {
        self.count_in(States::live_under(self.rule()), extent)
    }

    /// With the marks.
    pub fn occupied_in(&self, extent: Extent) -> u128 {
        self.count_in(States::OCCUPIED, extent)
    }

    fn count_in(&self, states: States, extent: Extent) -> u128 {
        if let Kind::Tree(tree) = &self.kind {
            return tree.lock().census_in(extent, states).cells;
        }
        self.stretches_of(states, extent).map(|stretch| u128::from(stretch.bits.count_ones())).sum()
    }

    pub fn bounds(&self) -> Option<Extent> {
        let live = States::live_under(self.rule());
        let measure =
            || whichever!(&self.kind, store => store.bounds(), tree => tree.lock().bounds(live));
        *self.totals.bounds.get_or_init(measure)
    }

    /// The extent of the live cells and the marks.
    pub fn occupied_bounds(&self) -> Option<Extent> {
        let has_marks = States::live_under(self.rule()) != States::OCCUPIED;
        match &self.kind {
            Kind::Grid(grid) if has_marks => grid.bounds_of(States::OCCUPIED),
            Kind::Tree(tree) if has_marks => tree.lock().bounds(States::OCCUPIED),
            _ => self.bounds(),
        }
    }

    pub fn oldest(&self) -> u64 {
        whichever!(&self.kind, store => store.oldest())
    }

    /// Whether any cell is older than 1.
    pub fn has_ages(&self) -> bool {
        whichever!(&self.kind, store => store.oldest() > 1, tree => tree.has_ages())
    }

    /// A hash of the cells, for comparing with those of the same kind of store.
    pub fn fingerprint(&self) -> u64 {
        whichever!(&self.kind, store => store.fingerprint())
    }

    /// Whether the cells are the same, whatever their ages and their stores.
    pub fn same_cells(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Tiles(own), Kind::Tiles(other)) => own.same_cells(other),
            (Kind::Grid(own), Kind::Grid(other)) => own.same_cells(other),
            (Kind::Tree(own), Kind::Tree(other)) => {
                let other = other.lock().quadtree(Extent::ALL);
                own.lock().same_cells(&other)
            }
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

    /// Gives the cells not in state 0 in and near `extent`, in no order, in squares that divide `side`.
    pub fn blocks(&self, extent: Extent, side: u64, cap: u64, block: impl FnMut(BlockSummary)) {
        whichever!(
            &self.kind,
            store => if side < 8 {
                store.fine_blocks(extent, block);
            } else {
                store.coarse_blocks(extent, side, cap, block);
            },
            tree => tree.lock().blocks(extent, side, cap, block)
        );
    }

    /// The live cells in `extent`, in reading order.
    pub fn stretches(&self, extent: Extent) -> impl Iterator<Item = Stretch> {
        compiled_once(self.stretches_of(States::live_under(self.rule()), extent))
    }

    /// The live cells and the marks.
    pub fn occupied_stretches(&self, extent: Extent) -> impl Iterator<Item = Stretch> {
        compiled_once(self.stretches_of(States::OCCUPIED, extent))
    }

    fn stretches_of(&self, states: States, extent: Extent) -> impl Iterator<Item = Stretch> {
        let slots = whichever!(&self.kind, store => store.occupied_in(extent), tree => {
            let stretches = tree.lock().stretches(extent, states);
            let stretch = |(x, y, bits, state): (_, _, _, u8)| Stretch { x, y, bits, slot: state.into(), row: 0 };
            return Either::Left(stretches.map(stretch));
        });
        Either::Right(self.stretches_in_squares(slots, states, extent))
    }

    /// The top-left cell of a direct store's square.
    #[inline]
    fn corner(&self, slot: usize) -> (i64, i64) {
        whichever!(&self.kind, store => store.corner(slot), _ => unreachable!("a tree has no slots"))
    }

    fn stretches_in_squares(
        &self,
        slots: Vec<usize>,
        states: States,
        extent: Extent,
    ) -> impl Iterator<Item = Stretch> {
        // A band is a row of squares. Its stretches are found one at a time: listed, a wide band's
        // would outweigh its squares.
        let (side, mut band, mut rows, mut next) = (self.side(), 0..0, 0..0, 0);
        std::iter::from_fn(move || {
            loop {
                if next == band.end {
                    rows.start += 1;
                    while rows.is_empty() {
                        let corner = self.corner(*slots.get(band.end)?);
                        let is_level = |&&slot: &&usize| self.corner(slot).1 == corner.1;
                        let width = slots[band.end..].iter().take_while(is_level).count();
                        (band, rows) = (band.end..band.end + width, extent.within(corner, side).1);
                        next = band.end;
                    }
                    next = band.start;
                }
                let (slot, row) = (slots[next], rows.start);
                next += 1;
                let cells = match &self.kind {
                    Kind::Tiles(tiles) => tiles.live_in(slot, row),
                    Kind::Grid(grid) => grid.among_in(states, slot, row),
                    Kind::Tree(_) => 0,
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
        })
    }
}
