//! The part of a world that is in view.

use super::camera::Camera;
use super::notes::{Notes, Topic};
use crate::render::{Picture, Shading, flashes};
use crate::rule::Rule;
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
    /// What to write in the cells.
    pub topic: Option<Topic>,
    /// Whether frames hold the cells, for another world to be compared with.
    pub compared: bool,
}

pub struct Scene {
    pub picture: Picture,
    /// Whether calm mode has drawn the dead cells in place of the live ones.
    pub negative: bool,
    /// Whether the picture is in one shade only because its ages had yet to be found.
    pub lacks_ages: bool,
    /// What the picture's inks mean.
    pub rule: Rule,
    pub notes: Notes,
    /// Whether the endless background is alive, so that the cells drawn are the dead ones.
    pub background: bool,
    /// The camera, after following the pattern.
    pub camera: Camera,
    pub population: u128,
    pub bounds: Option<Rect>,
}

impl Scene {
    /// Any ages that it shows are looked for while `keep_going`.
    pub fn of(
        world: &World,
        options: &SceneOptions,
        running: bool,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Self {
        let (mut camera, bounds) = (options.camera, world.occupied_bounds());
        if let (true, Some(bounds)) = (options.follow, bounds) {
            camera.follow(bounds);
        }
        let spare = (SPARE_PIXELS << camera.shrink) / u64::from(camera.pixels);
        let area = world.edges().region();
        let shown =
            camera.visible().grown(spare).intersection(area).unwrap_or(Rect::new(0, 0, 0, 0));
        let (covered, shading) = (Picture::area_of(shown, camera.shrink), options.shading);
        let lacks_ages = shading.shows_ages(world.rule())
            && !world.find_ages_while(covered, shading.cap, keep_going);
        let draw = if lacks_ages { Picture::ageless } else { Picture::of };
        let mut picture = draw(world, shown, camera.shrink, shading);
        let negative = running
            && options.calm.unwrap_or(flashes(world.rule(), world.edges()))
            && picture.calm();
        picture.embolden();
        let topic = options.topic.filter(|_| camera.shrink == 0 && !negative);
        let notes = topic.map_or(Notes::None, |topic| Notes::of(topic, world, shown, keep_going));
        Self {
            picture,
            negative,
            lacks_ages,
            rule: world.rule(),
            notes,
            background: world.background(),
            camera,
            population: world.wide_population(),
            bounds,
        }
    }

    /// The state that the picture shows at a cell.
    pub fn state_at(&self, (x, y): (i64, i64)) -> u8 {
        let state = |index| match self.picture.state_at(index) {
            state if self.negative => u8::from(state == 0),
            state => state,
        };
        self.picture.index_of(x, y).map_or(0, state)
    }
}
