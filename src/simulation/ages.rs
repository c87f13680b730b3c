//! Ages that were not found in time for a frame are sought between frames, unless the world hurries.

use std::time::{Duration, Instant};

use super::frame::Probe;
use super::notes::Notes;
use super::scene::Scene;
use crate::world::{KnownAge, Rect, World};

/// How long a frame waits for its picture's ages, and for the one under the pointer.
const WAIT_FOR_SHADES: Duration = Duration::from_millis(40);
const WAIT_FOR_AGE: Duration = Duration::from_millis(4);
/// Between frames, each is sought for this long at a time.
const SEARCH: Duration = Duration::from_millis(15);
/// A moving world whose ages came too late is drawn without them for this long, or it would flicker.
const WITHOUT_SHADES: Duration = Duration::from_secs(3);

/// A `keep_going` that lasts for `time`.
fn lasting(time: Duration) -> impl FnMut() -> bool {
    let deadline = Instant::now() + time;
    move || Instant::now() < deadline
}

/// What the last frame lacks.
#[derive(Default)]
pub struct AgeSearch {
    /// The picture's area, and its cap.
    shades: Option<(Rect, u64)>,
    /// The area whose ages are to be written in its cells.
    numbers: Option<Rect>,
    /// The cell under the pointer, and as much of its age as was shown.
    age: Option<((i64, i64), KnownAge)>,
    /// When a moving world last had to be drawn without its ages.
    came_late: Option<Instant>,
}

impl AgeSearch {
    pub fn is_open(&self) -> bool {
        self.shades.is_some() || self.numbers.is_some() || self.age.is_some()
    }

    /// `draw` is given the `keep_going` for its ages.
    pub fn draw(
        &mut self,
        is_at_rest: bool,
        cap: u64,
        draw: impl FnOnce(&mut dyn FnMut() -> bool) -> Scene,
    ) -> Scene {
        let waits = is_at_rest || self.came_late.is_none_or(|then| then.elapsed() > WITHOUT_SHADES);
        let scene = draw(&mut lasting(if waits { WAIT_FOR_SHADES } else { Duration::ZERO }));
        let lacks_numbers = matches!(scene.notes, Notes::AgesSought);
        self.numbers = lacks_numbers.then_some(scene.picture.area);
        if waits && (scene.lacks_ages || lacks_numbers) && !is_at_rest {
            self.came_late = Some(Instant::now());
        }
        self.shades = scene.lacks_ages.then_some((scene.picture.area, cap));
        scene
    }

    pub fn probe(&mut self, world: &World, cell: Option<(i64, i64)>) -> Option<Probe> {
        let probe = cell.and_then(|cell| Probe::of(world, cell, &mut lasting(WAIT_FOR_AGE)));
        let open = probe.as_ref().filter(|probe| matches!(probe.age, KnownAge::AtLeast(_)));
        self.age = open.map(|probe| ((probe.x, probe.y), probe.age));
        probe
    }

    /// Seeks the picture's ages a little longer, and says whether they have come.
    pub fn finds_shades(&mut self, world: &World) -> bool {
        let find =
            |&mut (area, cap): &mut _| world.find_ages_while(area, cap, &mut lasting(SEARCH));
        self.shades.take_if(find).is_some()
    }

    /// The same for the ages that are written in the cells.
    pub fn finds_numbers(&mut self, world: &World) -> bool {
        let find = |&mut area: &mut _| world.cells_in_while(area, &mut lasting(SEARCH)).is_some();
        self.numbers.take_if(find).is_some()
    }

    /// The same for the age under the pointer, of which any more is news.
    pub fn finds_age(&mut self, world: &World) -> bool {
        let find =
            |&mut ((x, y), shown): &mut _| world.age_while(x, y, &mut lasting(SEARCH)) != shown;
        self.age.take_if(find).is_some()
    }
}
