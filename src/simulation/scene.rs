//! The part of a world that is in view.

use super::camera::Camera;
use crate::render::{BACKGROUND, Picture, Shading, flashes};
use crate::world::{Rect, World};

/// Pixels drawn beyond each side of the view, to cover a pan until the next frame comes.
const SPARE_PIXELS: u64 = 48;

/// What the window wants to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SceneOptions {
    pub camera: Camera,
    pub follow: bool,
    pub shading: Shading,
    /// `None` leaves it to the rule: calm if the world flashes.
    pub calm: Option<bool>,
    pub blocks: bool,
}

pub struct Scene {
    pub picture: Picture,
    /// Whether calm mode has drawn the dead cells in place of the live ones.
    pub negative: bool,
    /// The true 3 x 3 block round each pixel's cell, if they were asked for.
    pub blocks: Vec<u16>,
    /// Whether the endless background is alive, so that the cells drawn are the dead ones.
    pub background: bool,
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
        let area = world.edges().region();
        let shown =
            camera.visible().grown(spare).intersection(area).unwrap_or(Rect::new(0, 0, 0, 0));
        let mut picture = Picture::of(world, shown, camera.shrink, options.shading);
        let negative = running
            && options.calm.unwrap_or(flashes(world.rule(), world.edges()))
            && picture.calm();
        if camera.shrink >= 2 {
            picture.embolden();
        }
        let cells =
            (shown.y..shown.bottom()).flat_map(|y| (shown.x..shown.right()).map(move |x| (x, y)));
        let blocks = if options.blocks && camera.shrink == 0 && !negative {
            cells.map(|(x, y)| world.block(x, y)).collect()
        } else {
            Vec::new()
        };
        Self {
            picture,
            negative,
            blocks,
            background: world.background(),
            camera,
            population: world.population(),
            bounds,
        }
    }

    pub fn looks_alive(&self, (x, y): (i64, i64)) -> bool {
        let is_inked = |index: usize| self.picture.inks[index] != BACKGROUND;
        self.picture.index_of(x, y).is_some_and(|index| is_inked(index) != self.negative)
    }
}
