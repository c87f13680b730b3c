//! A block of cells apart from any world: a stamp, a selection, the clipboard.

use std::sync::Arc;

use super::{Blend, Cell, Edges, Rect, World, WorldError};
use crate::rule::Rule;

/// A rectangular block of cells with their ages. Its top-left cell is (0, 0).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    cells: Arc<World>,
    width: u64,
    height: u64,
}

/// A way to turn a block over or round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
}

impl Pattern {
    /// The live cells of a world, trimmed to the smallest block round them.
    ///
    /// # Errors
    /// If the copy would not fit the world's memory budget.
    pub fn from_world(world: &World) -> Result<Self, WorldError> {
        Self::from_region(world, world.bounds().unwrap_or(Rect::new(0, 0, 0, 0)))
    }

    /// The cells of `rect`, which may lie across a torus's seam.
    pub(crate) fn from_region(world: &World, rect: Rect) -> Result<Self, WorldError> {
        let mut cells = world.blank(Rule::LIFE, Edges::Plane)?;
        for (piece, (x, y)) in world.edges.pieces(rect) {
            cells.copy_from(world, piece, x, y)?;
        }
        Ok(Self { cells: Arc::new(cells), width: rect.width, height: rect.height })
    }

    /// Newborn cells at these places, trimmed.
    pub(crate) fn from_cells(
        cells: impl IntoIterator<Item = (i64, i64)>,
    ) -> Result<Self, WorldError> {
        let mut world = World::plane();
        for (x, y) in cells {
            world.set_age(x, y, 1)?;
        }
        Self::from_world(&world)
    }

    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.height
    }

    pub(crate) fn population(&self) -> u64 {
        self.cells.population()
    }

    /// The live cells, row by row from the top, and from left to right.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.cells()
    }

    /// The cells on a plane, for reading.
    pub(crate) fn world(&self) -> &World {
        &self.cells
    }

    /// A plane with the pattern at (0, 0).
    pub(crate) fn to_world(&self, rule: Rule) -> Result<World, WorldError> {
        let mut world = self.cells.blank(rule, Edges::Plane)?;
        world.blit(self, 0, 0, Blend::Add)?;
        Ok(world)
    }

    pub(crate) fn turned(&self, turn: Turn) -> Result<Self, WorldError> {
        let (right, bottom) = (self.width as i64 - 1, self.height as i64 - 1);
        let mut cells = self.cells.blank(Rule::LIFE, Edges::Plane)?;
        for Cell { x, y, age } in self.cells() {
            let (x, y) = match turn {
                Turn::Clockwise => (bottom - y, x),
                Turn::Anticlockwise => (y, right - x),
                Turn::FlipX => (right - x, y),
                Turn::FlipY => (x, bottom - y),
            };
            cells.set_age(x, y, age)?;
        }
        let (width, height) = match turn {
            Turn::Clockwise | Turn::Anticlockwise => (self.height, self.width),
            Turn::FlipX | Turn::FlipY => (self.width, self.height),
        };
        Ok(Self { cells: Arc::new(cells), width, height })
    }
}
