//! What is written in the cells that are in view.

use crate::analysis::prospects;
use crate::rule::{Legend, Prospect, Reasons};
use crate::world::{Cell, Rect, World};

/// The most cells that may be read for one frame. A wide rule reads a million for each.
const MOST_READS: u128 = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Why,
    Ages,
}

pub enum Notes {
    None,
    Why(Legend, Vec<((i64, i64), Prospect)>),
    /// Why was asked for, and would be too much work.
    TooWide,
    Ages(Vec<Cell>),
    /// The ages were asked for, and have yet to be found.
    AgesSought,
}

impl Notes {
    /// Ages are looked for while `keep_going`.
    pub(super) fn of(
        topic: Topic,
        world: &World,
        area: Rect,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Self {
        let reads = area.cell_count() * u128::from(2 * world.rule().range() + 1).pow(2);
        match topic {
            Topic::Ages => {
                world.cells_in_while(area, keep_going).map_or(Self::AgesSought, Self::Ages)
            }
            Topic::Why if reads > MOST_READS => Self::TooWide,
            Topic::Why => {
                let reasons = Reasons::of(world.rule());
                Self::Why(reasons.legend(), prospects(&reasons, world, area))
            }
        }
    }
}
