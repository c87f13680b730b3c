//! The room that cells take up, on a surface laid out flat.

use super::hexagons::Trim;
use super::plan::MAX_PIXELS;
use crate::world::{Edges, Rect, Run, World};

/// A rectangle of cells, and how far they reach to each side when they are drawn as hexagons.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub rect: Rect,
    /// The least and the greatest [`across`].
    left: i128,
    right: i128,
}

/// How far right a hexagon is, in half cells.
fn across(x: i64, y: i64) -> i128 {
    2 * i128::from(x) - i128::from(y)
}

impl From<Rect> for Outline {
    fn from(rect: Rect) -> Self {
        let (left, right) = (across(rect.x, rect.bottom() - 1), across(rect.right() - 1, rect.y));
        Self { rect, left, right }
    }
}

impl Outline {
    fn of_cells(cells: impl Iterator<Item = (i64, i64)>) -> Option<Self> {
        cells.map(|(x, y)| Self::from(Rect::new(x, y, 1, 1))).reduce(Self::union)
    }

    /// The live cells, marks and trails, where they are.
    pub fn of(world: &World, hexagonal: bool) -> Option<Self> {
        Self::within(world.occupied_bounds()?, world.occupied_runs(), hexagonal)
    }

    /// Those of them that are in `area`.
    pub fn inside(world: &World, area: Rect) -> Option<Self> {
        Self::of_cells(world.occupied_cells_in(area).map(|cell| (cell.x, cell.y)))
    }

    /// The marks and trails alone.
    pub fn of_marks(world: &World) -> Option<Self> {
        let marks = world.occupied_cells().filter(|cell| !world.rule().is_live(cell.state));
        Self::of_cells(marks.map(|cell| (cell.x, cell.y)))
    }

    /// Only hexagons need each cell to be looked at, and not if there are too many to draw.
    fn within(bounds: Rect, runs: impl Iterator<Item = Run>, hexagonal: bool) -> Option<Self> {
        if hexagonal && bounds.cell_count() <= MAX_PIXELS {
            return runs.map(|run| Rect::new(run.x, run.y, run.len, 1).into()).reduce(Self::union);
        }
        Some(bounds.into())
    }

    /// The live cells as they are seen from `near`, looking across any seams, so that an object
    /// which lies on one is in one piece. `near` may be outside the world, and so may the answer.
    pub fn seen_from(world: &World, near: Rect, hexagonal: bool) -> Option<Self> {
        let edges = world.edges();
        let windows = (0..62).map(|doublings| within_a_lap(near, 1 << doublings, edges));
        let found = windows.take_while(|_| edges.wraps()).find_map(|window| {
            let pieces = edges.pieces(window);
            let seen: u64 = pieces.iter().map(|piece| world.population_in(piece.rect)).sum();
            (seen == world.population()).then_some((window, pieces))
        });
        let Some((window, pieces)) = found else {
            return Self::within(world.bounds()?, world.runs(), hexagonal);
        };
        let cells = pieces.iter().flat_map(|piece| {
            world.cells_in(piece.rect).map(|cell| piece.to_block(cell.x, cell.y))
        });
        Some(Self::of_cells(cells)?.moved(window.x, window.y))
    }

    pub fn union(self, other: Self) -> Self {
        let (a, b) = (self.rect, other.rect);
        let last = (a.right().max(b.right()) - 1, a.bottom().max(b.bottom()) - 1);
        Self {
            rect: Rect::spanning((a.x.min(b.x), a.y.min(b.y)), last),
            left: self.left.min(other.left),
            right: self.right.max(other.right),
        }
    }

    pub fn moved(self, dx: i64, dy: i64) -> Self {
        let by = across(dx, dy);
        Self { rect: self.rect.moved(dx, dy), left: self.left + by, right: self.right + by }
    }

    pub fn grown(self, margin: u64) -> Self {
        let by = 2 * i128::from(margin);
        Self { rect: self.rect.grown(margin), left: self.left - by, right: self.right + by }
    }

    /// What a picture of the rectangle can do without.
    pub fn trim(self) -> Trim {
        let whole = Self::from(self.rect);
        Trim { left: (self.left - whole.left) as u64, right: (whole.right - self.right) as u64 }
    }
}

/// `rect` with a margin, but no longer than a side of the world. Where that cuts it, it is the
/// world's own side if that holds `rect`, and is otherwise centred on it.
pub fn within_a_lap(rect: Rect, margin: u64, edges: Edges) -> Rect {
    let cut = |start: i64, length: u64, side: Option<u32>| {
        let grown = length.saturating_add(margin.saturating_mul(2));
        let before = start.saturating_sub_unsigned(margin);
        match side.map(u64::from).filter(|&side| side <= grown) {
            None => (before, grown),
            Some(side) if start >= 0 && length.saturating_add(start as u64) <= side => (0, side),
            Some(side) => (before.saturating_add_unsigned((grown - side) / 2), side),
        }
    };
    let (x, width) = cut(rect.x, rect.width, edges.topology().cols);
    let (y, height) = cut(rect.y, rect.height, edges.topology().rows);
    Rect::new(x, y, width, height)
}
