//! The window's work with no window, timed for `benches/peers`. It is not part of the library's API.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ui::image;
use crate::analysis::{DEFAULT_COLLISION_GENERATIONS, PlacementSearch, Within};
use crate::channel::channel;
use crate::formats::Document;
use crate::history::History;
use crate::progress::Progress;
use crate::simulation::{
    Camera, Direction, Frame, Playback, Request, Scene, SceneOptions, Simulation,
};
use crate::world::{Pattern, Rect, Tuning, VectorLevel, World};

/// As `--history-memory` has it by default.
const HISTORY_BUDGET: u64 = 256_000_000;

/// Runs `world` on the named vector level from now on, if the processor has it.
pub fn use_vector_level(world: &mut World, name: &str) {
    if let Some(vector) = VectorLevel::available().into_iter().find(|level| level.name == name) {
        world.set_tuning(Tuning { vector, ..world.tuning() });
    }
}

fn full_hd(world: &World, pixels: u32, shrink: u32) -> SceneOptions {
    let mut camera = Camera::default();
    camera.fit(world.bounds().unwrap_or(Rect::new(0, 0, 1, 1)), 1);
    (camera.size, camera.pixels, camera.shrink) = ([1920, 1080], pixels, shrink);
    SceneOptions { camera, ..SceneOptions::default() }
}

/// From the world to a texture's 1920 x 1080 pixels, at `pixels` / 2^`shrink` pixels a cell. The
/// view is of the middle of the pattern, and its time includes finding the ages that it shows.
pub fn frame(world: &World, pixels: u32, shrink: u32) -> Duration {
    let (view, started) = (full_hd(world, pixels, shrink), Instant::now());
    black_box(image(
        &Scene::of(world, &view, true, &mut || true).picture,
        &view.shading.colours_for(world.rule()),
    ));
    started.elapsed()
}

/// A flat-out run in the worker, watched at a pixel a cell by a window that refreshes at 60 Hz.
pub fn flat_out(world: World, generations: u64) -> Duration {
    let (options, (waker, woken)) = (full_hd(&world, 1, 0), channel());
    let playback =
        Playback { flat_out: true, stop_after: Some(generations), ..Playback::default() };
    let history = History::new(Document::new(world), HISTORY_BUDGET);
    let mut simulation = Simulation::start(history, playback, Arc::new(move || _ = waker.send(())));
    let started = Instant::now();
    simulation.show(options);
    simulation.request(Request::Play(Some(Direction::Forwards)));
    let draw = |_: &Frame, new: &Frame| {
        black_box(image(&new.scene.picture, &options.shading.colours_for(new.rule)));
    };
    // The only news is that the run has ended.
    while woken.recv().is_ok() && simulation.collect(draw).is_empty() {}
    let time = started.elapsed();
    // A worker that is still freeing its history would slow whatever is timed next.
    drop(simulation);
    while woken.recv().is_ok() {}
    time
}

/// Until the first outcome of a search for a stamp's placements, with its top-left in `area`.
///
/// # Panics
/// If there is none.
pub fn first_outcome(world: &World, stamp: &Pattern, area: Rect) -> Duration {
    let (progress, started, mut first) = (Progress::default(), Instant::now(), None);
    let search = PlacementSearch::new(world, stamp, Within::TopLeft(area), &progress);
    let mut found = |_| {
        first.get_or_insert(started.elapsed());
        progress.cancel();
    };
    search.and_then(|search| search.run(DEFAULT_COLLISION_GENERATIONS, &progress, &mut found)).ok();
    first.expect("the benchmark's stamp meets its pattern")
}

/// The time of each seek along the timeline of `world`, in turn.
///
/// # Panics
/// If the world outgrows its memory budget.
pub fn seeks(world: World, targets: impl IntoIterator<Item = u64>) -> Vec<Duration> {
    let mut history = History::new(Document::new(world), HISTORY_BUDGET);
    let seek = |target| {
        let started = Instant::now();
        history.seek(target).expect("the benchmark's worlds fit the budget");
        started.elapsed()
    };
    targets.into_iter().map(seek).collect()
}
