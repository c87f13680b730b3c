//! Choosing what a picture shows, and at what scale.

use super::error::ExportError;
use super::plan::{Export, PictureKind};
use crate::analysis::{Identity, Kind};
use crate::progress::Progress;
use crate::world::{Cell, Rect, World, WorldError};

/// Dead cells shown round a pattern that no edges frame.
const MARGIN: u64 = 1;
/// Past any cap on the shading.
const AGELESS: u64 = 1 << 40;

const ONE_CELL: Rect = Rect::new(0, 0, 1, 1);

impl Export {
    /// `frames` generations of all of a world, with the defaults: a finite world whole, and on the
    /// plane all that lives in any frame, with a margin. A picture that no scale could make is
    /// refused as soon as that is seen.
    pub fn whole(
        world: &World,
        kind: PictureKind,
        frames: u64,
        progress: &Progress,
    ) -> Result<Self, ExportError> {
        let calm = kind == PictureKind::Gif && world.rule().is_born(0);
        let of = |area| Self { calm, frames, ..Self::of(area) };
        let fits = |area| Self { scale: 1, ..of(area) }.check(kind).map(drop);
        match world.edges().area() {
            Some(area) => Ok(of(area)),
            None => of(ONE_CELL).sweep(world, progress, fits).map(of),
        }
    }

    /// The area that holds the live cells of every frame as it drifts, with a margin.
    fn sweep(
        &self,
        world: &World,
        progress: &Progress,
        fits: impl Fn(Rect) -> Result<(), ExportError>,
    ) -> Result<Rect, ExportError> {
        let framed = |swept: Option<Rect>| swept.unwrap_or(ONE_CELL).grown(MARGIN);
        let (mut swept, mut copy) = (world.bounds(), None);
        for frame in 1..self.frames {
            fits(framed(swept))?;
            progress.report(frame, self.frames)?;
            let world = copy.get_or_insert_with(|| world.clone());
            match world.step(1) {
                // The frames will stop here too, and whoever draws them will be told why.
                Err(WorldError::Memory { .. }) => break,
                result => result?,
            }
            let (dx, dy) = self.offset(frame);
            let bounds = world.bounds().map(|bounds| bounds.moved(-dx, -dy));
            swept = swept.into_iter().chain(bounds).reduce(union);
        }
        Ok(framed(swept))
    }
}

fn union(a: Rect, b: Rect) -> Rect {
    let last = (a.right().max(b.right()) - 1, a.bottom().max(b.bottom()) - 1);
    Rect::spanning((a.x.min(b.x), a.y.min(b.y)), last)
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
    let calm = world.rule().is_born(0);
    let of = |area| Export { frames: period, drift, calm, ..Export::of(area) };
    of(ONE_CELL).check(PictureKind::Gif)?;

    let world = with_looping_ages(world, period, drift != (0, 0), progress)?;
    let mut area = of(ONE_CELL).sweep(&world, progress, |_| Ok(()))?;
    if let Some(all) = world.edges().area() {
        if area.width >= all.width {
            (area.x, area.width) = (0, all.width);
        }
        if area.height >= all.height {
            (area.y, area.height) = (0, all.height);
        }
    }
    Ok(Some((world, of(area))))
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
    let periods = if moves { length + 1 } else { 1 };
    let (mut world, mut elapsed) = (world.clone(), 0);
    for _ in 0..periods {
        elapsed += world.step_with(period, |_| progress.check().is_ok())?;
        progress.check()?;
        if world.oldest() <= elapsed {
            break;
        }
    }
    let lasting: Vec<Cell> = world.cells().filter(|cell| cell.age > elapsed).collect();
    for Cell { x, y, .. } in lasting {
        world.set_age(x, y, AGELESS)?;
    }
    Ok(world)
}
