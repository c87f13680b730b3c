//! Choosing what a picture shows, and at what scale.

use super::error::ExportError;
use super::outline::{Outline, within_a_lap};
use super::plan::{Export, MAX_FRAMES, PictureKind};
use crate::analysis::{Identity, Kind};
use crate::progress::Progress;
use crate::render::flashes;
use crate::rule::Neighbourhood;
use crate::world::{Cell, Pattern, Rect, World, WorldError};

/// Dead cells shown round a pattern that no edges frame.
const MARGIN: u64 = 1;
/// Past any cap on the shading.
const AGELESS: u64 = 1 << 40;

/// An area that is too large for a pixel a cell is drawn in no more pixels than this each way.
const SHRUNKEN_SIDE: u64 = 2048;

const ONE_CELL: Rect = Rect::new(0, 0, 1, 1);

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
        if (Self { scale: 1, grid: false, ..self }).check(PictureKind::Png).is_ok() {
            return self;
        }
        let longer = self.area.width.max(self.area.height);
        Self { shrink: longer.div_ceil(SHRUNKEN_SIDE).next_power_of_two().ilog2(), ..self }
    }

    /// Drawn as the world's rule and edges ask, and not yet framed.
    fn for_world(world: &World, kind: PictureKind, frames: u64) -> Self {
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
    fn showing_as(self, area: Rect, outline: Outline) -> Self {
        self.showing(if area == outline.rect { outline } else { area.into() })
    }

    /// What holds the cells of every frame as it drifts. `find` is told the drift so far.
    fn sweep(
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

/// A seamless loop of one period, and the world to draw it from; `None` unless `identity` says
/// that the world is an oscillator or a spaceship.
pub fn one_period(
    world: &World,
    identity: &Identity,
    progress: &Progress,
) -> Result<Option<(World, Export)>, ExportError> {
    let (Kind::Oscillator | Kind::Spaceship, Some(period)) = (identity.kind, identity.period)
    else {
        return Ok(None);
    };
    let drift = (identity.dx.unwrap_or(0), identity.dy.unwrap_or(0));
    let mut export = Export { drift, ..Export::for_world(world, PictureKind::Gif, period) };
    export.check(PictureKind::Gif)?;

    let world = with_looping_ages(world, period, drift != (0, 0), progress)?;
    let place = place_of(&world);
    if drift != (0, 0) && world.edges().wraps() {
        export.drift = heading(&world, place, period, drift, progress)?;
    }
    let find =
        |world: &World, (dx, dy)| Outline::seen_from(world, place.moved(dx, dy), export.hexagonal);
    let live = export.sweep(&world, progress, find, |_| Ok(()))?;
    // An oscillator's marks are part of the picture, but a ship leaves them behind.
    let marks = if drift == (0, 0) { Outline::of_marks(&world) } else { None };
    let live = marks.into_iter().fold(live, Outline::union);
    let area = within_a_lap(live.rect, MARGIN, world.edges());
    Ok(Some((world, export.showing_as(area, live.grown(MARGIN)))))
}

/// The smaller of the live cells' bounds, and their bounds as seen across the seams.
fn place_of(world: &World) -> Rect {
    let first = world.cells().next().map(|cell| ONE_CELL.moved(cell.x, cell.y));
    let unrolled = first.and_then(|first| Outline::seen_from(world, first, false));
    let places = world.bounds().into_iter().chain(unrolled.map(|outline| outline.rect));
    places.min_by_key(|place| place.cell_count()).unwrap_or(ONE_CELL)
}

/// How the ship at `place` moves in a period. A twisted seam may have mirrored or turned it since
/// it was seen to move by `(dx, dy)`.
fn heading(
    world: &World,
    place: Rect,
    period: u64,
    (dx, dy): (i64, i64),
    progress: &Progress,
) -> Result<(i64, i64), ExportError> {
    let mut later = world.clone();
    later.step_with(period, |_| progress.check().is_ok())?;
    progress.check()?;
    let ship = Pattern::from_region(world, place)?;
    let mirrored = |(x, y): (i64, i64)| [(x, y), (-x, y), (x, -y), (-x, -y)];
    for (x, y) in [(dx, dy), (dy, dx)].into_iter().flat_map(mirrored) {
        if Pattern::from_region(&later, place.moved(x, y))?.world().same_cells(ship.world()) {
            return Ok((x, y));
        }
    }
    Ok((dx, dy))
}

/// The same phase with shades that repeat as the cells do. The ages that a world starts with are
/// arbitrary, so it is run until each cell has been reborn, and those that never die are made old.
fn with_looping_ages(
    world: &World,
    period: u64,
    moves: bool,
    progress: &Progress,
) -> Result<World, ExportError> {
    // A cell can live for as long as a ship takes to pass over it.
    let length = world.bounds().map_or(1, |bounds| bounds.width.max(bounds.height));
    // A trail repeats only once it runs right out of the picture.
    let rule = world.rule();
    let leaves_trail = moves && (1..rule.states()).any(|state| !rule.is_live(state as u8));
    let periods = match (moves, leaves_trail) {
        (false, _) => 1,
        (true, false) => length + 1,
        (true, true) => 2 * (length + MARGIN),
    };
    let (mut world, mut elapsed) = (world.clone(), 0);
    for _ in 0..periods {
        elapsed += world.step_with(period, |_| progress.check().is_ok())?;
        progress.check()?;
        if world.oldest() <= elapsed && !leaves_trail {
            break;
        }
    }
    let lasting: Vec<Cell> = world.cells().filter(|cell| cell.age > elapsed).collect();
    for Cell { x, y, .. } in lasting {
        world.set_age(x, y, AGELESS)?;
    }
    Ok(world)
}
