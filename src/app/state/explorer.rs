//! The rule explorer: the present view, run under each rule that is one change away.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::channel::{Receiver, SyncSender, TryRecvError, sync_channel};
use crate::cores;
use crate::history::Revision;
use crate::render::{Picture, Shading, flashes};
use crate::rule::Variant;
use crate::simulation::{Simulation, Wake};
use crate::world::{Edges, Engine, Rect, Tuning, World, WorldError};

/// A preview runs this many generations, then starts again from the world as it is by then.
const GENERATIONS: u64 = 60;
const FRAME: Duration = Duration::from_millis(100);
/// The most cells along a side of what a preview shows, and of a world that it runs whole.
const MOST_SHOWN: u64 = 128;
const MOST_RUN: u64 = 512;
/// The empty cells that it shows round a small pattern: as far as a glider flies meanwhile.
const MARGIN: u64 = GENERATIONS / 4;
/// The previews start from newborn cells if the ages take longer than this to find.
const WAIT_FOR_AGES: Duration = Duration::from_millis(10);

/// The previews that are played at once.
const PAGE: usize = 18;

pub type Previews = Arc<Vec<(Variant, Picture)>>;

/// Previews that are being played, and what they started from.
struct Showing {
    revision: Revision,
    shading: Shading,
    page: usize,
    frames: Receiver<Previews>,
}

#[derive(Default)]
pub struct Explorer {
    showing: Option<Showing>,
    pub previews: Previews,
    pub page: usize,
    pub pages: usize,
}

impl Explorer {
    /// Takes the next frame, and starts again when the last has come or the world has been edited.
    pub fn update(
        &mut self,
        simulation: &Simulation,
        visible: Rect,
        shading: Shading,
        wake: &Wake,
    ) {
        let (revision, edges) = (simulation.frame().revision.clone(), simulation.frame().edges);
        if let Some(showing) = &self.showing
            && (&showing.revision, showing.shading, showing.page) == (&revision, shading, self.page)
        {
            match showing.frames.try_recv() {
                Ok(previews) => return self.previews = previews,
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {}
            }
        }
        let mut variants = simulation.frame().rule.variants();
        self.pages = variants.len().div_ceil(PAGE);
        self.page = self.page.min(self.pages.saturating_sub(1));
        variants.drain(..self.page * PAGE);
        variants.truncate(PAGE);
        let area = edges.region();
        let visible = visible.intersection(area).unwrap_or(area);
        let near_life = simulation.frame().scene.bounds.map(|live| live.grown(MARGIN));
        let shown =
            middle_of(near_life.and_then(|near| near.intersection(visible)).unwrap_or(visible));
        let start = simulation.glance(move |history| excerpt(history.world(), shown, shading.cap));
        let ((sender, frames), wake) = (sync_channel(1), Arc::clone(wake));
        cores::spawn(move || {
            if let Ok(Ok((world, shown))) = start.recv() {
                play(&world, variants, shown, shading, &sender, &wake);
            }
            std::thread::sleep(FRAME);
            drop(sender);
            wake();
        });
        self.showing = Some(Showing { revision, shading, page: self.page, frames });
    }
}

fn middle_of(visible: Rect) -> Rect {
    let (width, height) = (visible.width.min(MOST_SHOWN), visible.height.min(MOST_SHOWN));
    let margin = |all: u64, kept: u64| (all - kept) as i64 / 2;
    let corner = visible.moved(margin(visible.width, width), margin(visible.height, height));
    Rect { width, height, ..corner }
}

/// A world small enough to run many times over, with ages as far as `cap`, and where `shown` lies
/// in it.
fn excerpt(world: &World, shown: Rect, cap: u64) -> Result<(World, Rect), WorldError> {
    if world.edges().area().is_some_and(|area| area.width.max(area.height) <= MOST_RUN) {
        return Ok((world.clone(), shown));
    }
    // Nothing from further away can reach what is shown in time, unless the rule is very wide.
    let near = shown.grown((GENERATIONS * u64::from(world.rule().range())).min(MOST_RUN));
    let walls = Edges::Bounded { rows: near.height as u32, cols: near.width as u32 };
    let edges = if world.edges().area().is_some() { walls } else { Edges::Plane };
    let mut excerpt = World::new(world.rule(), edges)?;
    excerpt.set_tuning(Tuning { engine: Engine::Direct, ..world.tuning() });
    excerpt.set_generation(world.generation());
    let deadline = Instant::now() + WAIT_FOR_AGES;
    for piece in world.edges().pieces(near) {
        let has_ages = world.find_ages_while(piece.rect, cap, &mut || Instant::now() < deadline);
        let (cap, mut cells) = (if has_ages { cap } else { 1 }, Vec::new());
        world.blocks(piece.rect, 1, cap, |cell| cells.push(cell));
        for cell in cells.into_iter().filter(|cell| piece.rect.contains(cell.x, cell.y)) {
            let (x, y) = piece.to_block(cell.x, cell.y);
            excerpt.set_state(x, y, cell.state, cell.oldest.min(cap))?;
        }
    }
    Ok((excerpt, shown.moved(-near.x, -near.y)))
}

fn play(
    start: &World,
    variants: Vec<Variant>,
    shown: Rect,
    shading: Shading,
    frames: &SyncSender<Previews>,
    wake: &Wake,
) -> Option<()> {
    let mut worlds = Vec::new();
    for variant in variants {
        let mut world = start.clone();
        if world.set_rule(variant.rule).is_ok() {
            worlds.push((variant, world));
        }
    }
    let draw = |(variant, world): &(Variant, World)| {
        let mut picture = Picture::of(world, shown, 0, shading);
        if flashes(world.rule(), world.edges()) {
            picture.calm();
        }
        (variant.clone(), picture)
    };
    for _ in 0..=GENERATIONS {
        frames.send(Arc::new(worlds.iter().map(draw).collect())).ok()?;
        wake();
        worlds.iter_mut().try_for_each(|(_, world)| world.step(1)).ok()?;
        std::thread::sleep(FRAME);
    }
    Some(())
}
