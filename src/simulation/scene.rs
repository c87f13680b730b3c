//! The part of a world that is in view.

use super::camera::Camera;
use crate::render::{BACKGROUND, Picture, Shading};
use crate::world::{Rect, World};

/// Pixels drawn beyond each side of the view, to cover a pan until the next frame comes.
const SPARE_PIXELS: u64 = 48;

/// What the window wants to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SceneOptions {
    pub camera: Camera,
    pub follow: bool,
    pub shading: Shading,
    /// `None` leaves it to the rule: calm under Birth 0.
    pub calm: Option<bool>,
    pub counts: bool,
}

pub struct Scene {
    pub picture: Picture,
    /// Whether calm mode has drawn the dead cells in place of the live ones.
    pub negative: bool,
    /// Each pixel's live neighbours, if they were asked for.
    pub counts: Vec<u8>,
    /// The camera, after following the pattern.
    pub camera: Camera,
    pub population: u64,
    pub bounds: Option<Rect>,
}

impl Scene {
    pub fn of(world: &World, options: &SceneOptions, running: bool) -> Self {
        let (mut camera, bounds) = (options.camera, world.bounds());
        if let (true, Some(bounds)) = (options.follow, bounds) {
            camera.follow(bounds);
        }
        let spare = (SPARE_PIXELS << camera.shrink) / u64::from(camera.pixels);
        let area = world.edges().area().unwrap_or(Rect::EVERYWHERE);
        let shown =
            camera.visible().grown(spare).intersection(area).unwrap_or(Rect::new(0, 0, 0, 0));
        let mut picture = Picture::of(world, shown, camera.shrink, options.shading);
        let negative = running && options.calm.unwrap_or(world.rule().is_born(0)) && picture.calm();
        if camera.shrink >= 2 {
            picture.embolden();
        }
        let cells =
            (shown.y..shown.bottom()).flat_map(|y| (shown.x..shown.right()).map(move |x| (x, y)));
        let counts = if options.counts && camera.shrink == 0 && !negative {
            cells.map(|(x, y)| world.neighbours(x, y)).collect()
        } else {
            Vec::new()
        };
        Self { picture, negative, counts, camera, population: world.population(), bounds }
    }

    pub fn looks_alive(&self, (x, y): (i64, i64)) -> bool {
        let is_inked = |index: usize| self.picture.inks[index] != BACKGROUND;
        self.picture.index_of(x, y).is_some_and(|index| is_inked(index) != self.negative)
    }
}
