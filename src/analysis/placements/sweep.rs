//! The places from which a stamp meets a pattern.
//!
//! Until they meet, each runs as it does alone. So both are run once, apart, and in each generation
//! the rule is tried only between cells that some place would bring near each other.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use super::poses::alone;
use crate::analysis::error::{AnalysisError, Result};
use crate::analysis::occupant::{Occupant, acting_state, acting_state_of, occupants};
use crate::analysis::point::Point;
use crate::analysis::space::Space;
use crate::progress::Progress;
use crate::world::{Blend, Edit, Pattern, Rect, World};

/// How far ahead a meeting may be, beside the time that a ship needs to cross a given area.
const LOOK_AHEAD: u64 = 256;
const GENERATIONS_TO_CROSS_A_CELL: u64 = 8;
const FARTHEST_LOOK: u64 = 20_000;
/// The most of the pattern's cells that the stamp may come near at once.
const MOST_CELLS: usize = 5_000;
const MOST_MEETINGS: usize = 250_000;
/// Where one place stands for a collision, it is the one from which that is about this far off.
const FAIR_WARNING: u64 = 12;

/// Where a stamp may be put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    Anywhere,
    TopLeft(Rect),
    Whole(Rect),
}

/// A placement from which the stamp meets the pattern.
#[derive(Clone, Debug)]
pub struct Meeting {
    /// In its orientation and phase.
    pub pose: Pattern,
    pub x: i64,
    pub y: i64,
    /// The generations for which both run as they would alone.
    pub wait: u64,
}

impl Meeting {
    pub fn block(&self) -> Rect {
        Rect::new(self.x, self.y, self.pose.width(), self.pose.height())
    }

    pub fn middle(&self) -> (i64, i64) {
        (self.x + self.pose.width() as i64 / 2, self.y + self.pose.height() as i64 / 2)
    }

    pub fn edit(&self) -> Edit {
        Edit::Place { pattern: self.pose.clone(), x: self.x, y: self.y, blend: Blend::Add }
    }

    /// A copy of the pattern's world, with the stamp in it.
    pub fn start(&self, world: &World) -> Result<World> {
        let mut start = world.clone();
        self.edit().apply(&mut start, &Progress::default())?;
        Ok(start)
    }
}

/// Some cells in one generation.
struct Moment {
    states: FxHashMap<Point, u8>,
    /// The cells that can see one of them.
    halo: FxHashSet<Point>,
}

impl Moment {
    fn of(cells: impl Iterator<Item = Occupant>, space: Space) -> Self {
        let states: FxHashMap<_, _> = cells.map(|cell| (cell.point, cell.state)).collect();
        Self { halo: halo(states.keys(), space), states }
    }

    fn state(&self, cell: Option<Point>) -> u8 {
        cell.and_then(|cell| self.states.get(&cell)).copied().unwrap_or(0)
    }
}

fn halo<'a>(cells: impl Iterator<Item = &'a Point>, space: Space) -> FxHashSet<Point> {
    let mut halo = FxHashSet::default();
    for cell in cells {
        halo.extend(cell.around(space.reach()).filter_map(|cell| space.locate(cell)));
    }
    halo
}

/// One pose, running alone with its top-left at the origin.
struct Runner {
    pose: Pattern,
    world: World,
    /// Where that top-left may be put, if not anywhere.
    corners: Option<Rect>,
    /// The places from which it has met the pattern.
    met: FxHashSet<Point>,
}

impl Runner {
    fn new(pose: Pattern, world: &World, within: Within) -> Result<Self> {
        let corners = match within {
            Within::Anywhere => None,
            Within::TopLeft(rect) => Some(rect),
            Within::Whole(rect) => Some(Rect {
                width: rect.width.saturating_sub(pose.width() - 1),
                height: rect.height.saturating_sub(pose.height() - 1),
                ..rect
            }),
        };
        Ok(Self { world: alone(&pose, world)?, pose, corners, met: FxHashSet::default() })
    }

    /// All that it now covers from any of its places.
    fn cover(&self) -> Option<Rect> {
        let (corners, now) =
            (self.corners?, self.world.occupied_bounds().unwrap_or(Rect::new(0, 0, 1, 1)));
        let (width, height) =
            (corners.width.saturating_add(now.width), corners.height.saturating_add(now.height));
        Some(Rect { width, height, ..corners.moved(now.x, now.y) })
    }

    /// The places not yet met from which one of its `cells` is among those that are `near`.
    fn candidates(&self, cells: &Moment, near: &FxHashSet<Point>, space: Space) -> Vec<Point> {
        let pieces = self.corners.map(|corners| space.edges().pieces(corners));
        let is_allowed = |&Point { x, y }: &Point| {
            let mut pieces = pieces.iter().flatten();
            self.corners.is_none() || pieces.any(|piece| piece.rect.contains(x, y))
        };
        let places = near.iter().flat_map(|&cell| cells.states.keys().map(move |&own| cell - own));
        let places = places.filter_map(|place| space.locate(place)).filter(is_allowed);
        let places: FxHashSet<_> = places.filter(|place| !self.met.contains(place)).collect();
        let mut places = Vec::from_iter(places);
        places.sort_unstable();
        places
    }
}

/// The meetings of each different collision, soonest first; and how far ahead it looked.
pub fn sweep(
    world: &World,
    poses: Vec<Pattern>,
    within: Within,
    progress: &Progress,
) -> Result<(Vec<Vec<Meeting>>, u64)> {
    let (space, look_ahead) = (Space::of(world), look_ahead(world, within));
    let runners = poses.into_iter().map(|pose| Runner::new(pose, world, within));
    let (mut runners, mut pattern) = (runners.collect::<Result<Vec<_>>>()?, world.clone());
    let (mut collisions, mut numbers, mut count) =
        (Vec::<Vec<Meeting>>::new(), FxHashMap::default(), 0);
    let mut wait = 0;
    while wait <= look_ahead && count < MOST_MEETINGS {
        let (cells, shape) = (cells_in_reach(&pattern, &runners)?, shape_of(&pattern));
        let near = halo(cells.halo.iter(), space);
        for runner in &mut runners {
            progress.check()?;
            let own = Moment::of(occupants(&runner.world), Space::of(&runner.world));
            for place in runner.candidates(&own, &near, space) {
                if !interact(space, pattern.generation(), &cells, &own, place) {
                    continue;
                }
                runner.met.insert(place);
                if wait == 0 || runner.pose.cut_off_by(world.edges(), place.x, place.y) > 0 {
                    continue;
                }
                let key =
                    shape.as_ref().map(|shape| collision_key(shape, &runner.world, place, space));
                let number = key.map_or(collisions.len(), |key| {
                    *numbers.entry(key).or_insert(collisions.len())
                });
                collisions.resize_with(collisions.len().max(number + 1), Vec::new);
                collisions[number].push(Meeting {
                    pose: runner.pose.clone(),
                    x: place.x,
                    y: place.y,
                    wait,
                });
                count += 1;
            }
            runner.world.step(1)?;
        }
        pattern.step(1)?;
        wait += 1;
    }
    if within == Within::Anywhere {
        for meetings in &mut collisions {
            tiny_sort::stable::sort_by_key(meetings, |meeting| meeting.wait.abs_diff(FAIR_WARNING));
            meetings.truncate(1);
        }
    }
    Ok((collisions, wait - 1))
}

fn look_ahead(world: &World, within: Within) -> u64 {
    let (Within::TopLeft(area) | Within::Whole(area), Some(pattern)) = (within, world.bounds())
    else {
        return LOOK_AHEAD;
    };
    let both = area.union(pattern);
    let distance = (both.width - pattern.width).max(both.height - pattern.height);
    distance
        .saturating_mul(GENERATIONS_TO_CROSS_A_CELL)
        .saturating_add(LOOK_AHEAD)
        .min(FARTHEST_LOOK)
}

/// The pattern's cells that can have a part in a meeting now.
fn cells_in_reach(pattern: &World, runners: &[Runner]) -> Result<Moment> {
    let (space, edges) = (Space::of(pattern), pattern.edges());
    let cover = runners.iter().filter_map(Runner::cover).reduce(Rect::union);
    let cover = cover.map_or(edges.region(), |cover| cover.grown(2 * space.reach() as u64));
    let cells =
        edges.pieces(cover).into_iter().flat_map(|piece| pattern.occupied_cells_in(piece.rect));
    let cells = cells.map(|cell| Point::new(cell.x, cell.y));
    let cells = cells.map(|point| Occupant { point, state: acting_state(pattern, point) });
    let cells: Vec<_> = cells.filter(|cell| cell.state != 0).take(MOST_CELLS + 1).collect();
    if cells.len() > MOST_CELLS {
        let reason = format!(
            "the stamp could reach over {MOST_CELLS} cells at once; give it a smaller area"
        );
        return Err(AnalysisError::Placements(reason));
    }
    Ok(Moment::of(cells.into_iter(), space))
}

/// Whether the next generation of the two, with the stamp moved to `place`, is other than that of
/// each alone.
fn interact(space: Space, generation: u64, pattern: &Moment, stamp: &Moment, place: Point) -> bool {
    stamp.halo.iter().any(|&cell| {
        let Some(located) = space.locate(place + cell).filter(|at| pattern.halo.contains(at))
        else {
            return false;
        };
        let next = |state_at: &dyn Fn(Point) -> u8| {
            acting_state_of(space.rule, space.next_state(located, generation, state_at))
        };
        let of_pattern = |offset| pattern.state(space.locate(place + cell + offset));
        let of_stamp = |offset| stamp.state(Some(cell + offset));
        let overlap = |a: u8, b: u8| a != 0 && b != 0;
        let (a, b) = (next(&of_pattern), next(&of_stamp));
        overlap(of_pattern(Point::ORIGIN), of_stamp(Point::ORIGIN))
            || overlap(a, b)
            || next(&|offset| of_pattern(offset).max(of_stamp(offset))) != a.max(b)
    })
}

/// The pattern's corner, and a hash of its cells from there; if it does the same wherever it lies.
fn shape_of(pattern: &World) -> Option<(Point, DefaultHasher)> {
    let space = Space::of(pattern);
    if space.rings() != space.sides() || pattern.occupied_count() > MOST_CELLS as u128 {
        return None;
    }
    let corner =
        space.lattice().aligned(Point::top_left(occupants(pattern).map(|cell| cell.point)));
    let mut hasher = DefaultHasher::new();
    (pattern.generation() % space.beat()).hash(&mut hasher);
    occupants(pattern).for_each(|cell| cell.at(cell.point - corner).hash(&mut hasher));
    Some((corner, hasher))
}

/// The same for two meetings that differ only in when and where they happen.
fn collision_key(
    (corner, hasher): &(Point, DefaultHasher),
    stamp: &World,
    place: Point,
    space: Space,
) -> u64 {
    let mut hasher = hasher.clone();
    "and the stamp".hash(&mut hasher);
    occupants(stamp)
        .for_each(|cell| cell.at(space.fold(cell.point + place - *corner)).hash(&mut hasher));
    hasher.finish()
}
