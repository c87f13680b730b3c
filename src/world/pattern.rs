//! A block of cells apart from any world: a stamp, a selection, the clipboard.

use std::sync::Arc;

use super::copy::Ages;
use super::{Cell, Edges, Rect, World, WorldError};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::topology::Chart;

/// A selection of more cells than this, marks included, is copied or moved as newborn cells.
pub const MOST_CELLS_WITH_AGES: u64 = 10_000_000;

/// A rectangular block of cells with their states and ages. Its top-left cell is (0, 0).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    cells: Arc<World>,
    width: u64,
    height: u64,
}

/// What a pattern's dead cells do to the cells beneath them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// They kill them: the pattern replaces its block.
    #[default]
    Replace,
    /// Nothing: the pattern adds to its block.
    Add,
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

impl World {
    /// Whether a copy of `rect` has few enough cells to keep their ages.
    pub(crate) fn keeps_ages_of(&self, rect: Rect) -> bool {
        let counts =
            self.edges.pieces(rect).into_iter().map(|piece| self.occupied_count_in(piece.rect));
        let most = MOST_CELLS_WITH_AGES.into();
        rect.cell_count() <= most || counts.sum::<u128>() <= most
    }
}

impl Pattern {
    /// The live cells and the marks of a world, trimmed to the smallest block round them.
    ///
    /// # Errors
    /// If the copy would not fit the world's memory budget.
    pub fn from_world(world: &World) -> Result<Self, WorldError> {
        Self::copied(
            world,
            world.occupied_bounds().unwrap_or(Rect::new(0, 0, 0, 0)),
            Ages::Kept(&Progress::default()),
        )
    }

    /// The cells of `rect`, which may lie across a seam. They are newborn if they are over
    /// [`MOST_CELLS_WITH_AGES`], in any store, so that an edit made again gives the same world.
    pub(crate) fn from_region(world: &World, rect: Rect) -> Result<Self, WorldError> {
        Self::from_region_with(world, rect, &Progress::default())
    }

    pub(crate) fn from_region_with(
        world: &World,
        rect: Rect,
        progress: &Progress,
    ) -> Result<Self, WorldError> {
        let ages = if world.keeps_ages_of(rect) { Ages::Kept(progress) } else { Ages::Newborn };
        Self::copied(world, rect, ages)
    }

    /// The same without ages, which may be far quicker.
    pub(crate) fn newborn_from_region(world: &World, rect: Rect) -> Result<Self, WorldError> {
        Self::copied(world, rect, Ages::Newborn)
    }

    fn copied(world: &World, rect: Rect, ages: Ages) -> Result<Self, WorldError> {
        let mut cells = world.blank_holder();
        for piece in world.edges.pieces(rect) {
            cells.copy_from(world, piece.rect, piece.chart().inverse(), Rect::PLACEABLE, ages)?;
        }
        Ok(Self { cells: Arc::new(cells), width: rect.width, height: rect.height })
    }

    /// The block of this size at the origin of a plane; `None` if a cell lies outside it.
    pub(crate) fn from_plane(cells: Arc<World>, width: u64, height: u64) -> Option<Self> {
        let block = Rect::new(0, 0, width, height);
        let fits = cells.edges == Edges::Plane
            && cells.occupied_bounds().is_none_or(|b| block.encloses(b));
        fits.then_some(Self { cells, width, height })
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

    /// The rule that gives its states their meaning: Life, if there are only two.
    pub(crate) fn rule(&self) -> Rule {
        self.cells.rule()
    }

    pub(crate) fn states(&self) -> u16 {
        self.rule().states()
    }

    pub(crate) fn population(&self) -> u64 {
        self.cells.population()
    }

    /// The number of cells that are not 0: marks and trails too.
    pub(crate) fn occupied(&self) -> u128 {
        self.cells.occupied_count_in(Rect::EVERYWHERE)
    }

    /// How many of those would find no room, if it were placed with its top-left at (x, y).
    pub(crate) fn cut_off_by(&self, edges: Edges, x: i64, y: i64) -> u128 {
        let pieces = edges.pieces(Rect::new(x, y, self.width, self.height)).into_iter();
        let kept = pieces.map(|piece| self.cells.occupied_count_in(piece.block_rect()));
        self.occupied() - kept.sum::<u128>()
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

    /// Turned by a sixth of a circle, or mirrored, as it looks on hexagons; and trimmed.
    pub(crate) fn turned_on_hexagons(&self, turn: Turn) -> Result<Self, WorldError> {
        let mut cells = self.cells.blank_holder();
        cells
            .within_budget(cells.store.check_copy(&self.cells.store, Rect::EVERYWHERE.extent()))?;
        for Cell { x, y, age, state } in self.cells.occupied_cells() {
            let (x, y) = match turn {
                Turn::Clockwise => (x - y, x),
                Turn::Anticlockwise => (y, y - x),
                Turn::FlipX => (y - x, y),
                Turn::FlipY => (x - y, -y),
            };
            cells.set_state(x, y, state, age)?;
        }
        Self::from_world(&cells)
    }

    pub(crate) fn turned(&self, turn: Turn) -> Result<Self, WorldError> {
        let (right, bottom) = {
            let block = Rect::new(0, 0, self.width, self.height);
            (block.right() - 1, block.bottom() - 1)
        };
        let chart = match turn {
            Turn::Clockwise => Chart::new([[0, -1], [1, 0]], bottom, 0),
            Turn::Anticlockwise => Chart::new([[0, 1], [-1, 0]], 0, right),
            Turn::FlipX => Chart::new([[-1, 0], [0, 1]], right, 0),
            Turn::FlipY => Chart::new([[1, 0], [0, -1]], 0, bottom),
        };
        let mut cells = self.cells.blank_holder();
        cells.copy_from(
            &self.cells,
            Rect::EVERYWHERE,
            chart,
            Rect::PLACEABLE,
            Ages::Kept(&Progress::default()),
        )?;
        let (width, height) = match turn {
            Turn::Clockwise | Turn::Anticlockwise => (self.height, self.width),
            Turn::FlipX | Turn::FlipY => (self.width, self.height),
        };
        Ok(Self { cells: Arc::new(cells), width, height })
    }
}

impl World {
    /// Copies a pattern's block, dead cells too, with its top-left at (x, y). It crosses any
    /// seam, and is clipped at a wall. Its states are changed as [`World::set_rule`] changes them.
    ///
    /// # Errors
    /// As [`World::set_age`]; part of the pattern may then have been placed.
    pub fn place(&mut self, pattern: &Pattern, x: i64, y: i64) -> Result<(), WorldError> {
        self.blit(pattern, x, y, Blend::Replace)
    }

    pub(crate) fn blit(
        &mut self,
        pattern: &Pattern,
        x: i64,
        y: i64,
        blend: Blend,
    ) -> Result<(), WorldError> {
        let block = Rect::new(x, y, pattern.width(), pattern.height());
        let (topology, placeable) = (self.edges.topology(), Rect::PLACEABLE);
        if !placeable.contains(topology.cols.map_or(x, |_| 0), topology.rows.map_or(y, |_| 0)) {
            return Err(WorldError::OutOfRange);
        }
        if blend == Blend::Replace {
            self.clear(block);
        }
        for piece in self.edges.pieces(block) {
            self.copy_from(
                pattern.world(),
                piece.block_rect(),
                piece.chart(),
                Rect::PLACEABLE,
                Ages::Kept(&Progress::default()),
            )?;
        }
        Ok(())
    }

    /// Kills all but the cells of `rect`.
    pub(crate) fn clear_outside(&mut self, rect: Rect) -> Result<(), WorldError> {
        if self.edges == Edges::Plane {
            self.store.clear(rect.extent(), false);
            return Ok(());
        }
        let kept = Pattern::copied(self, rect, Ages::Kept(&Progress::default()))?;
        self.store.clear(Rect::EVERYWHERE.extent(), true);
        self.blit(&kept, rect.x, rect.y, Blend::Add)
    }
}
