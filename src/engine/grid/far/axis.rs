//! Where a line of cells that crosses the world's edges really lies.

use std::ops::Range;

use crate::engine::grid::sheet::SIDE;
use crate::topology::{Join, Topology};

/// One direction of the plane, a plain torus or walls: the only surfaces that these rules run on.
#[derive(Clone, Copy)]
pub struct Extension {
    length: Option<u32>,
    wraps: bool,
}

/// Cells in a line that lie in one chunk, or beyond a wall.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// How far along the line it starts.
    pub start: usize,
    pub len: usize,
    pub chunk: Option<i64>,
    /// Its first column or row in that chunk.
    pub first: usize,
}

impl Extension {
    /// Across, and down.
    pub fn both(topology: Topology) -> [Self; 2] {
        let wraps = topology.join != Join::Walls;
        [topology.cols, topology.rows].map(|length| Self { length, wraps })
    }

    /// Cuts `cells` into stretches, none longer than a chunk's side.
    pub fn stretches(self, cells: Range<i64>) -> impl Iterator<Item = Stretch> {
        let mut at = cells.start;
        std::iter::from_fn(move || {
            let (real, room) = match self.length.map(i64::from) {
                _ if at >= cells.end => return None,
                Some(length) if (0..length).contains(&at) => (Some(at), length - at),
                Some(length) if self.wraps => {
                    (Some(at.rem_euclid(length)), length - at.rem_euclid(length))
                }
                Some(_) => (None, if at < 0 { -at } else { i64::MAX }),
                None => (Some(at), i64::MAX),
            };
            let first = real.map_or(0, |real| real.rem_euclid(SIDE as i64) as usize);
            let len = (SIDE - first).min(room.min(cells.end - at).min(SIDE as i64) as usize);
            let start = (at - cells.start) as usize;
            at += len as i64;
            Some(Stretch {
                start,
                len,
                chunk: real.map(|real| real.div_euclid(SIDE as i64)),
                first,
            })
        })
    }

    /// The chunks that hold some of `cells`.
    pub fn chunks(self, cells: Range<i64>) -> impl Iterator<Item = i64> {
        self.stretches(cells).filter_map(|stretch| stretch.chunk)
    }
}
