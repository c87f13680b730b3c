//! One period of an oscillator, a ship or a gun, as a GIF that loops with no seam.

use super::error::ExportError;
use super::framing::{MARGIN, ONE_CELL};
use super::outline::{Outline, within_a_lap};
use super::plan::{Export, PictureKind};
use crate::analysis::{
    DEFAULT_MAX_GENERATIONS, Identity, Kind, can_lift, gun_bounds, identify, on_the_plane,
};
use crate::progress::Progress;
use crate::world::{Cell, Pattern, Rect, World};

/// Past any cap on the shading.
const AGELESS: u64 = 1 << 40;
/// The fewest cells for which a gun's ships are seen to fly.
const LEAST_FLIGHT: u64 = 20;
/// The generations that the slowest ship is given to cross a cell.
const SLOWEST_SHIP: u64 = 64;

/// The world to draw a loop from, and its picture.
type Loop = (World, Export);

/// Whether it is an oscillator, a ship or a gun as it stands.
fn goes_round(identity: &Identity) -> bool {
    matches!(identity.kind, Kind::Oscillator | Kind::Spaceship) || identity.fires_from.is_some()
}

/// What settles has one too, as a gun does once its stream has reached an eater.
pub fn has_loop(identity: &Identity) -> bool {
    let period = identity.period.unwrap_or(0);
    (goes_round(identity) && period > 0) || (identity.kind == Kind::Settles && period > 1)
}

/// Identifies the world, and gives [`one_period`] of it.
pub fn find_loop(world: &World, progress: &Progress) -> Result<Loop, ExportError> {
    let identity = identify(world, DEFAULT_MAX_GENERATIONS, progress)?;
    // Within edges, a gun is sooner or later hit by what it has fired.
    if !goes_round(&identity) && can_lift(world.rule(), world.edges()) {
        let plane = on_the_plane(world)?;
        let unbounded = identify(&plane, DEFAULT_MAX_GENERATIONS, progress)?;
        if goes_round(&unbounded) {
            return one_period(&plane, &unbounded, progress);
        }
    }
    one_period(world, &identity, progress)
}

pub fn one_period(
    world: &World,
    identity: &Identity,
    progress: &Progress,
) -> Result<Loop, ExportError> {
    let refusal = || ExportError::NoLoop(identity.to_string());
    let period = identity.period.filter(|_| has_loop(identity)).ok_or_else(refusal)?;
    let drift = (identity.dx.unwrap_or(0), identity.dy.unwrap_or(0));
    let export = Export { drift, ..Export::for_world(world, PictureKind::Gif, period) };
    export.check(PictureKind::Gif)?;
    let (mut world, begins) = (world.clone(), identity.fires_from.or(identity.settles_at));
    let wait = begins.unwrap_or(0).saturating_sub(world.generation());
    run(&mut world, wait, progress)?;
    match identity.fires_from {
        Some(_) => loop_of_gun(world, export, progress)?.ok_or_else(refusal),
        None => loop_of_all(world, export, progress),
    }
}

fn run(world: &mut World, generations: u64, progress: &Progress) -> Result<u64, ExportError> {
    let done = world.step_with(generations, |_| progress.check().is_ok())?;
    progress.check()?;
    Ok(done)
}

/// Makes old those of some cells that have lasted more than `span`, which are taken never to die.
fn make_ageless(world: &mut World, area: Rect, span: u64) -> Result<(), ExportError> {
    let lasting: Vec<Cell> = world.occupied_cells_in(area).filter(|cell| cell.age > span).collect();
    for Cell { x, y, state, .. } in lasting {
        world.set_state(x, y, state, AGELESS)?;
    }
    Ok(())
}

/// The gun and the first stretch of its streams, which repeat once they run out of the picture.
fn loop_of_gun(
    mut world: World,
    export: Export,
    progress: &Progress,
) -> Result<Option<Loop>, ExportError> {
    let Some(gun) = gun_bounds(&world, progress)? else {
        return Ok(None);
    };
    let (period, edges) = (export.frames, world.edges());
    let flight = LEAST_FLIGHT.max(gun.width.max(gun.height) / 3);
    let shown = edges.region_within(gun.grown(flight));
    // Why looks a little further than the picture does.
    let seen = shown.grown(MARGIN + u64::from(world.rule().range()));
    let cells = |world: &World| -> Vec<_> {
        world.occupied_cells_in(seen).map(|cell| (cell.x, cell.y, cell.state)).collect()
    };
    let mut before = cells(&world);
    for _ in 0..SLOWEST_SHIP.saturating_mul(seen.width.max(seen.height)) / period + 2 {
        run(&mut world, period, progress)?;
        let now = cells(&world);
        if now == before {
            make_ageless(&mut world, seen, period)?;
            let find = |world: &World, _| Outline::inside(world, shown);
            let live = export.sweep(&world, progress, find, |_| Ok(()))?.grown(MARGIN);
            return Ok(Some((world, export.showing_as(edges.region_within(live.rect), live))));
        }
        before = now;
    }
    Ok(None)
}

/// All the cells, in a picture that keeps up with them if they move.
fn loop_of_all(
    mut world: World,
    mut export: Export,
    progress: &Progress,
) -> Result<Loop, ExportError> {
    let (period, drift) = (export.frames, export.drift);
    give_looping_ages(&mut world, period, drift != (0, 0), progress)?;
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
    Ok((world, export.showing_as(area, live.grown(MARGIN))))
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
    run(&mut later, period, progress)?;
    let ship = Pattern::from_region(world, place)?;
    let mirrored = |(x, y): (i64, i64)| [(x, y), (-x, y), (x, -y), (-x, -y)];
    for (x, y) in [(dx, dy), (dy, dx)].into_iter().flat_map(mirrored) {
        if Pattern::from_region(&later, place.moved(x, y))?.world().same_cells(ship.world()) {
            return Ok((x, y));
        }
    }
    Ok((dx, dy))
}

/// Goes to the same phase with shades that repeat as the cells do.
/// The ages that a world starts with are arbitrary, so it is run until each cell has been reborn.
fn give_looping_ages(
    world: &mut World,
    period: u64,
    moves: bool,
    progress: &Progress,
) -> Result<(), ExportError> {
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
    let mut elapsed = 0;
    for _ in 0..periods {
        elapsed += run(world, period, progress)?;
        if world.oldest() <= elapsed && !leaves_trail {
            break;
        }
    }
    make_ageless(world, Rect::EVERYWHERE, elapsed)
}
