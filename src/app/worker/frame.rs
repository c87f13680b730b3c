//! Making what the window shows.

use std::sync::Arc;

use super::protocol::{Frame, Probe, Scene, View};
use crate::history::{History, Plot};
use crate::render::Picture;
use crate::world::{Rect, World};

/// Pixels drawn beyond each side of the view, to cover a pan until the next frame comes.
const SPARE_PIXELS: u64 = 48;

impl Scene {
    pub fn of(world: &World, view: &View, running: bool) -> Self {
        let (mut camera, bounds) = (view.camera, world.bounds());
        if let (true, Some(bounds)) = (view.follow, bounds) {
            camera.follow(bounds);
        }
        let spare = (SPARE_PIXELS << camera.shrink) / u64::from(camera.pixels);
        let area = world.edges().area().unwrap_or(Rect::EVERYWHERE);
        let shown =
            camera.visible().grown(spare).intersection(area).unwrap_or(Rect::new(0, 0, 0, 0));
        let mut picture = Picture::of(world, shown, camera.shrink, view.shading);
        let negative = running && view.calm.unwrap_or(world.rule().is_born(0)) && picture.calm();
        if camera.shrink >= 2 {
            picture.embolden();
        }
        let cells =
            (shown.y..shown.bottom()).flat_map(|y| (shown.x..shown.right()).map(move |x| (x, y)));
        let counts = if view.counts && camera.shrink == 0 && !negative {
            cells.map(|(x, y)| world.neighbours(x, y)).collect()
        } else {
            Vec::new()
        };
        Self { picture, negative, counts, camera, population: world.population(), bounds }
    }
}

impl Frame {
    /// The frame of a paused world.
    pub fn of(history: &History, scene: Arc<Scene>, hover: Option<(i64, i64)>) -> Self {
        let (world, span) = (history.world(), history.span());
        let inside = |&(x, y): &(i64, i64)| world.edges().locate(x, y) == Some((x, y));
        let probe =
            |(x, y)| Probe { x, y, age: world.age(x, y), neighbours: world.neighbours(x, y) };
        let mut edits: Vec<_> = history.edits().collect();
        edits.reverse();
        edits.dedup_by_key(|(generation, _)| *generation / Plot::stride(span.1 - span.0));
        Self {
            handled: 0,
            scene,
            probe: hover.filter(inside).map(probe),
            generation: world.generation(),
            rule: world.rule(),
            edges: world.edges(),
            info: Arc::clone(history.info()),
            running: None,
            generations_per_second: None,
            fate: None,
            span,
            plot: Arc::clone(history.plot()),
            marks: edits.into_iter().map(|(generation, edit)| (generation, edit.name())).collect(),
            undo: history.undo_name().map(str::to_owned),
            redo: history.redo_name().map(str::to_owned),
            revision: history.revision(),
        }
    }
}
