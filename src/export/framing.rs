//! Choosing what a picture shows, and at what scale.

use super::error::ExportError;
use super::outline::Outline;
use super::plan::{Export, MAX_FRAMES, PictureKind};
use crate::progress::Progress;
use crate::render::flashes;
use crate::rule::Neighbourhood;
use crate::world::{Rect, World, WorldError};

/// Dead cells shown round a pattern that no edges frame.
pub(super) const MARGIN: u64 = 1;

/// An area that is too large for a pixel a cell is drawn in no more pixels than this each way.
const SHRUNKEN_SIDE: u64 = 2048;

pub(super) const ONE_CELL: Rect = Rect::new(0, 0, 1, 1);

impl Export {
    /// `frames` generations of all of a world, with the defaults: a side that has an end whole,
    /// and along an endless one every cell, mark and trail of any frame, with a margin. A picture
    /// that no scale could make is refused as soon as that is seen.
    pub fn whole(
        world: &World,
        kind: PictureKind,
        frames: u64,
        progress: &Progress,
    ) -> Result<Self, ExportError> {
        let (edges, export) = (world.edges(), Self::for_world(world, kind, frames));
        if let Some(area) = edges.area() {
            return Ok(export.showing(area.into()));
        }
        let framed = |live: Outline| {
            let outline = live.grown(MARGIN);
            export.showing_as(edges.region_within(outline.rect), outline)
        };
        let fits = |live| Self { scale: 1, ..framed(live) }.check(kind).map(drop);
        let find = |world: &World, _| Outline::of(world, export.hexagonal);
        export.sweep(world, progress, find, fits).map(framed)
    }

    /// As [`Self::whole`], but a world that is too large for a pixel a cell gets many to a pixel.
    pub fn whole_or_shrunk(
        world: &World,
        kind: PictureKind,
        frames: u64,
        progress: &Progress,
    ) -> Result<Self, ExportError> {
        let still = Self::whole(world, kind, 1, progress)?;
        if still.shrunk_if_vast().shrink == 0 {
            return Self::whole(world, kind, frames, progress);
        }
        // Nothing outruns light, and on this scale that is quicker to allow for than to watch.
        let reach = frames.saturating_sub(1).min(MAX_FRAMES) * u64::from(world.rule().range());
        let area = world.edges().region_within(still.area.grown(reach));
        Ok(Self { area, frames, ..still }.shrunk_if_vast())
    }

    /// Framed to show all that either does.
    pub fn covering(self, other: Self) -> Self {
        let shrink = self.shrink.max(other.shrink);
        let export = Self { shrink, ..self }.showing(self.area.union(other.area).into());
        let export = export.shrunk_if_vast();
        Self { scale: export.comfortable_scale(), ..export }
    }

    /// With many cells to a pixel, if its area is too large for one.
    pub fn shrunk_if_vast(self) -> Self {
        if (Self { scale: 1, grid: false, why: None, ..self }).check(PictureKind::Png).is_ok() {
            return self;
        }
        let longer = self.area.width.max(self.area.height);
        Self { shrink: longer.div_ceil(SHRUNKEN_SIDE).next_power_of_two().ilog2(), ..self }
    }

    /// Drawn as the world's rule and edges ask, and not yet framed.
    pub(super) fn for_world(world: &World, kind: PictureKind, frames: u64) -> Self {
        Self {
            hexagonal: world.rule().neighbourhood() == Neighbourhood::Hexagonal,
            calm: kind == PictureKind::Gif && flashes(world.rule(), world.edges()),
            frames,
            ..Self::of(ONE_CELL)
        }
    }

    fn showing(self, outline: Outline) -> Self {
        let export = Self { area: outline.rect, trim: outline.trim(), ..self };
        Self { scale: export.comfortable_scale(), ..export }
    }

    /// Shows `area`, trimmed to `outline` unless the world's sides have made the two differ.
    pub(super) fn showing_as(self, area: Rect, outline: Outline) -> Self {
        self.showing(if area == outline.rect { outline } else { area.into() })
    }

    /// What holds the cells of every frame as it drifts. `find` is told the drift so far.
    pub(super) fn sweep(
        &self,
        world: &World,
        progress: &Progress,
        find: impl Fn(&World, (i64, i64)) -> Option<Outline>,
        fits: impl Fn(Outline) -> Result<(), ExportError>,
    ) -> Result<Outline, ExportError> {
        let (mut swept, mut copy) = (find(world, (0, 0)), None);
        for frame in 1..self.frames {
            fits(swept.unwrap_or(ONE_CELL.into()))?;
            progress.report(frame, self.frames)?;
            let world = copy.get_or_insert_with(|| world.clone());
            match world.step(1) {
                // The frames will stop here too, and whoever draws them will be told why.
                Err(WorldError::Memory { .. } | WorldError::OutOfSpace) => break,
                result => result?,
            }
            let (dx, dy) = self.offset(frame);
            let live = find(world, (dx, dy)).map(|live| live.moved(-dx, -dy));
            swept = swept.into_iter().chain(live).reduce(Outline::union);
        }
        Ok(swept.unwrap_or(ONE_CELL.into()))
    }
}
