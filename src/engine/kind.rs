//! The three stores, as one type.

use super::atlas::Shape;
use super::grid::Grid;
use super::hashlife::HashLife;
use super::memory::OverBudget;
use super::tiles::{Enclosure, TileStore};
use super::tuning::Tuning;
use crate::rule::Rule;
use crate::topology::{Join, Topology};

#[derive(Clone)]
pub enum Kind {
    Tiles(TileStore),
    Grid(Grid),
    Tree(HashLife),
}

/// Evaluates `$work` with `$store` bound to whichever store `$kind` holds.
macro_rules! whichever {
    ($kind:expr, $store:ident => $work:expr) => {
        whichever!($kind, $store => $work, $store => $work)
    };
    ($kind:expr, $direct:pat => $work:expr, $tree:pat => $tree_work:expr) => {
        match $kind {
            Kind::Tiles($direct) => $work,
            Kind::Grid($direct) => $work,
            Kind::Tree($tree) => $tree_work,
        }
    };
}
pub(super) use whichever;

/// Whether the tiles can run this. They run four generations at once, which a twisted seam or an
/// alternating background would not allow.
pub fn suits_tiles(rule: Rule, topology: Topology) -> bool {
    let is_plain = matches!(topology.join, Join::Walls | Join::Torus { shift: None });
    rule.is_totalistic()
        && (topology.is_finite() && is_plain || topology == Topology::PLANE && !rule.is_born(0))
}

pub fn enclosure(topology: Topology) -> Option<Enclosure> {
    let (width, height) = topology.size()?;
    Some(Enclosure::new(width, height, topology.join != Join::Walls))
}

impl Kind {
    /// The faster of the direct stores that can run this.
    pub fn direct(rule: Rule, topology: Topology, budget: u64, tuning: Tuning) -> Self {
        if suits_tiles(rule, topology) {
            Self::Tiles(TileStore::new(rule, enclosure(topology), budget, tuning))
        } else {
            Self::Grid(Grid::new(rule, topology, budget, tuning))
        }
    }

    #[inline]
    pub fn write(
        &mut self,
        x: i64,
        y: i64,
        bits: u64,
        state: u8,
        age: u64,
    ) -> Result<(), OverBudget> {
        match self {
            Self::Tiles(tiles) => tiles.write(x, y, bits, if state == 0 { 0 } else { age.max(1) }),
            Self::Grid(grid) => grid.write(x, y, bits, state, age),
            Self::Tree(tree) => tree.write(x, y, bits, state, age),
        }
    }

    pub fn check_squares(&self, squares: u128) -> Result<(), OverBudget> {
        match self {
            Self::Tiles(tiles) => tiles.check_tiles(squares),
            Self::Grid(grid) => grid.check_chunks(squares),
            Self::Tree(tree) => tree.check_leaves(squares),
        }
    }
}
