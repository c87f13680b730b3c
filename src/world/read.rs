//! Questions about a world's cells.

use super::{BlockSummary, Cell, KnownAge, Rect, Run, World};
use crate::engine::{Stretch, compiled_once, low_bits};

impl World {
    /// The age of the cell at column `x` and row `y`; 0 if it is dead or beyond a wall.
    /// Coordinates wrap on a torus.
    pub fn age(&self, x: i64, y: i64) -> u64 {
        self.edges.locate(x, y).map_or(0, |(x, y)| self.store.age(x, y))
    }

    /// Looks for an age while `keep_going`. Asked again, it goes on from where it stopped.
    pub(crate) fn age_while(
        &self,
        x: i64,
        y: i64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> KnownAge {
        let place = self.edges.locate(x, y);
        place.map_or(KnownAge::Exactly(0), |(x, y)| self.store.age_while(x, y, keep_going))
    }

    /// Finds the ages in `rect`, as far as `cap`, while `keep_going`, and says whether it has. Until
    /// then a picture with a cap above 1 may take long. Asked again, it goes on.
    pub(crate) fn find_ages_while(
        &self,
        rect: Rect,
        cap: u64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> bool {
        self.store.find_ages_while(rect.extent(), cap, keep_going)
    }

    /// The state of the cell at column `x` and row `y`, which is found as for [`World::age`].
    pub fn state(&self, x: i64, y: i64) -> u8 {
        self.edges.locate(x, y).map_or(0, |(x, y)| self.store.state(x, y))
    }

    /// The state that the rule sees, where a living background makes the world hold its negative.
    pub(crate) fn true_state(&self, x: i64, y: i64) -> u8 {
        self.state(x, y) ^ u8::from(self.background())
    }

    /// How many cells are in each of the rule's states, from state 1 up.
    pub fn state_counts(&self) -> Vec<u128> {
        self.store.state_counts()
    }

    /// How many of a cell's neighbours are alive: of eight, or of the six or four that the rule
    /// counts. Across a seam, a cell counts once for each direction in which it is reached. A
    /// background that Birth 0 has brought to life counts too, and a cell that is decaying does not.
    pub fn neighbours(&self, x: i64, y: i64) -> u8 {
        (self.block(x, y) & self.rule().neighbourhood().mask()).count_ones() as u8
    }

    /// The true cells of the 3 x 3 block round a cell, in reading order from bit 8 down.
    pub(crate) fn block(&self, x: i64, y: i64) -> u16 {
        let (x, y) = self.edges.locate(x, y).unwrap_or((x, y));
        let square = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
        square.fold(0, |block, (dx, dy)| {
            let state = self.true_state(x.saturating_add(dx), y.saturating_add(dy));
            block << 1 | u16::from(self.rule().counts_state(state))
        })
    }

    /// The number of live cells, or `u64::MAX` if there are more: see [`World::wide_population`].
    pub fn population(&self) -> u64 {
        saturated(self.store.population())
    }

    /// The number of live cells, which on the plane can pass 2^64.
    pub fn wide_population(&self) -> u128 {
        self.store.population()
    }

    /// The highest age; 0 in an empty world.
    pub fn oldest(&self) -> u64 {
        self.store.oldest()
    }

    /// Whether any cell is older than 1, which is quicker to find than the oldest.
    pub(crate) fn has_ages(&self) -> bool {
        self.store.has_ages()
    }

    /// The smallest rectangle round the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.store.bounds().map(Rect::from_extent)
    }

    /// The smallest rectangle round the cells that are not in state 0, marks included.
    pub(crate) fn occupied_bounds(&self) -> Option<Rect> {
        self.store.occupied_bounds().map(Rect::from_extent)
    }

    /// The live cells, row by row from the top, and from left to right.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells_in(Rect::EVERYWHERE)
    }

    /// The live cells inside `rect`, in the order of [`World::cells`]. The rectangle does not wrap.
    pub fn cells_in(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        self.cells_of(self.store.stretches(rect.extent()))
    }

    /// The same, unless `keep_going` stops the search for their ages. Asked again, it goes on.
    pub(crate) fn cells_in_while(
        &self,
        rect: Rect,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Option<Vec<Cell>> {
        self.cells_of_while(self.store.stretches(rect.extent()), keep_going).collect()
    }

    /// The live cells and the marks, in reading order.
    pub(crate) fn occupied_cells(&self) -> impl Iterator<Item = Cell> {
        self.occupied_cells_in(Rect::EVERYWHERE)
    }

    pub(crate) fn occupied_cells_in(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        self.cells_of(self.store.occupied_stretches(rect.extent()))
    }

    fn cells_of(&self, stretches: impl Iterator<Item = Stretch>) -> impl Iterator<Item = Cell> {
        self.cells_of_while(stretches, || true).map(|cell| cell.expect("nothing stops the search"))
    }

    /// The same, with `None` for a cell if `keep_going` stops the search for its age.
    pub(super) fn cells_of_while(
        &self,
        mut stretches: impl Iterator<Item = Stretch>,
        mut keep_going: impl FnMut() -> bool,
    ) -> impl Iterator<Item = Option<Cell>> {
        let (mut present, mut rest) = (None, 0u64);
        std::iter::from_fn(move || {
            while rest == 0 {
                rest = present.insert(stretches.next()?).bits;
            }
            let (stretch, bit) = (present.as_ref()?, rest.trailing_zeros() as usize);
            rest &= rest - 1;
            let age = self.store.age_in_while(stretch, bit, &mut keep_going);
            let (x, state) = (stretch.x + bit as i64, self.store.state_in(stretch, bit));
            Some(age.map(|age| Cell { x, y: stretch.y, age, state }))
        })
    }

    /// It stops at `u64::MAX`.
    pub(crate) fn population_in(&self, rect: Rect) -> u64 {
        saturated(self.store.population_in(rect.extent()))
    }

    /// How many cells are not in state 0: marks and trails too.
    pub(crate) fn occupied_count(&self) -> u128 {
        self.state_counts().into_iter().sum()
    }

    /// How many of them lie in `rect`.
    pub(crate) fn occupied_count_in(&self, rect: Rect) -> u128 {
        self.store.occupied_in(rect.extent())
    }

    /// The longest runs of live cells, in reading order, all given as state 1.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        runs_of(self.store.stretches(Rect::EVERYWHERE.extent()), |stretch| (1, stretch.bits))
    }

    /// The longest runs of each state but 0, in reading order.
    pub(crate) fn occupied_runs(&self) -> impl Iterator<Item = Run> {
        let stretches = self.store.occupied_stretches(Rect::EVERYWHERE.extent());
        runs_of(stretches, |stretch| self.store.first_state_in(stretch))
    }

    /// Gives the live cells and the marks in and near `rect`, in no order, in squares that divide
    /// `side`, a power of two. From a side of 8, a square's age is the highest within 32 cells or so.
    /// Ages are for shading: those past `cap` may be given as any past it, and if that is over 254,
    /// those past 128 may be a little low.
    pub(crate) fn blocks(&self, rect: Rect, side: u64, cap: u64, block: impl FnMut(BlockSummary)) {
        self.store.blocks(rect.extent(), side, cap, block);
    }

    /// A hash of what [`Self::same_cells`] compares, for worlds that have the same rule, edges and
    /// [engine at work](Self::engine_at_work).
    pub(crate) fn fingerprint(&self) -> u64 {
        self.store.fingerprint() ^ u64::from(self.background())
    }

    /// Whether the true states are the same, whatever their ages. Under History only life counts,
    /// since a trail would hide every repeat.
    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        self.background() == other.background() && self.store.same_cells(&other.store)
    }
}

fn saturated(count: u128) -> u64 {
    count.try_into().unwrap_or(u64::MAX)
}

/// `first_state` gives the state of a stretch's first cell, and all its cells that share it.
fn runs_of(
    mut stretches: impl Iterator<Item = Stretch>,
    first_state: impl Fn(&Stretch) -> (u8, u64),
) -> impl Iterator<Item = Run> {
    let (mut rest, mut open) = (None::<Stretch>, None::<Run>);
    compiled_once(std::iter::from_fn(move || {
        loop {
            let Some(stretch) = rest.as_mut().filter(|stretch| stretch.bits != 0) else {
                rest = stretches.next();
                if rest.is_none() {
                    return open.take();
                }
                continue;
            };
            let (state, alike) = first_state(stretch);
            let start = alike.trailing_zeros();
            let len = (alike >> start).trailing_ones();
            stretch.bits &= !low_bits(start + len);
            let part =
                Run { x: stretch.x + i64::from(start), y: stretch.y, len: len.into(), state };
            match &mut open {
                Some(run)
                    if (run.x + run.len as i64, run.y, run.state) == (part.x, part.y, state) =>
                {
                    run.len += part.len;
                }
                Some(run) => return Some(std::mem::replace(run, part)),
                None => open = Some(part),
            }
        }
    }))
}
