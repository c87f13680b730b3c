//! The cells that decide what becomes of a world, with their states.
//!
//! Those are all that are not empty, except under History and Super. There every live state acts
//! as 1, and marks and trails act as 0, so that only walls are left beside them.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::budgeted::BudgetedVec;
use super::error::Result;
use super::point::Point;
use super::space::Space;
use super::workspace::Workspace;
use crate::rule::Rule;
use crate::world::{Run, World};

const WALL: u8 = 6;

/// A cell that is not empty. These sort into reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Occupant {
    pub point: Point,
    pub state: u8,
}

impl Occupant {
    pub fn at(self, point: Point) -> Self {
        Self { point, ..self }
    }
}

/// Whether some of a rule's states are not live, though they are not empty.
fn has_marks(rule: Rule) -> bool {
    rule.states() > u16::from(WALL) && !rule.is_live(WALL)
}

/// The state that a cell acts as.
pub fn acting_state(world: &World, point: Point) -> u8 {
    let state = world.state(point.x, point.y);
    if has_marks(world.rule()) { acting_mark(world, Occupant { point, state }) } else { state }
}

/// The same for a state, wherever it is.
pub fn acting_state_of(rule: Rule, state: u8) -> u8 {
    if has_marks(rule) && state != WALL { rule.is_live(state).into() } else { state }
}

fn acting_mark(world: &World, Occupant { point, state }: Occupant) -> u8 {
    let is_wall = |&(dx, dy): &(i64, i64)| world.state(point.x + dx, point.y + dy) == WALL;
    match state {
        _ if world.rule().is_live(state) => 1,
        WALL => WALL,
        // A wall wipes these of Super's marks, in place of any birth there.
        8 | 14.. if world.rule().neighbourhood().offsets().iter().any(is_wall) => state,
        _ => 0,
    }
}

/// A world's occupants in reading order.
pub fn occupants(world: &World) -> impl Iterator<Item = Occupant> {
    let has_marks = has_marks(world.rule());
    let (mut runs, mut rest) = (world.occupied_runs(), Run { x: 0, y: 0, len: 0, state: 0 });
    std::iter::from_fn(move || {
        loop {
            if rest.len == 0 {
                rest = runs.next()?;
            }
            let cell = Occupant { point: Point::new(rest.x, rest.y), state: rest.state };
            (rest.x, rest.len) = (rest.x + 1, rest.len - 1);
            let state = if has_marks { acting_mark(world, cell) } else { cell.state };
            if state != 0 {
                return Some(Occupant { state, ..cell });
            }
        }
    })
}

pub fn count_occupants(world: &World) -> u64 {
    if has_marks(world.rule()) { occupants(world).count() as u64 } else { world.population() }
}

/// Whether two generations of one world are the same in all that decides their future.
pub fn same_occupants(a: &World, b: &World) -> bool {
    if has_marks(a.rule()) {
        a.population() == b.population() && occupants(a).eq(occupants(b))
    } else {
        a.same_cells(b)
    }
}

/// A hash of what [`same_occupants`] compares. Walls never change, so live cells are enough.
pub fn fingerprint(world: &World) -> u64 {
    if !world.rule().has_marks() || world.rule().keeps_history() {
        return world.fingerprint();
    }
    // The world's own would tell Super's colours and trails apart.
    let mut hasher = DefaultHasher::new();
    for run in world.runs() {
        (run.x..run.x + run.len as i64).for_each(|x| (x, run.y).hash(&mut hasher));
    }
    hasher.finish()
}

pub fn list_occupants(world: &World, workspace: &Workspace) -> Result<BudgetedVec<Occupant>> {
    let count = count_occupants(world);
    workspace.spend(count)?;
    let mut cells = BudgetedVec::with_capacity(count as usize, workspace)?;
    cells.extend(occupants(world))?;
    Ok(cells)
}

/// Whether these cells, `count` in all, stand for a world's occupants, each just once.
pub fn are_occupants_of(
    world: &World,
    cells: impl Iterator<Item = Occupant>,
    count: usize,
    workspace: &Workspace,
) -> Result<bool> {
    if count as u64 != count_occupants(world) {
        return Ok(false);
    }
    workspace.spend(count as u64)?;
    let (space, mut located) = (Space::of(world), BudgetedVec::with_capacity(count, workspace)?);
    located.extend(cells.filter_map(|cell| Some(cell.at(space.locate(cell.point)?))))?;
    located.sort_unstable();
    Ok(occupants(world).eq(located.iter().copied()))
}
