//! Which built-in pattern an object is.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::apgcode;
use super::error::Result;
use super::lattice::Lattice;
use super::orbit::{Limits, Orbit};
use super::point::Point;
use super::shape::are_cells_of;
use super::space::Space;
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::catalog::{self, Entry};
use crate::progress::Progress;
use crate::rule::Rule;

/// The name of the built-in pattern that goes through the same phases, given the object's code over
/// all the orientations of its lattice. So a block is a block under any rule that keeps it still,
/// but three cells in a row are a blinker only where they turn as they do under Life.
pub fn name_of(orbit: &Orbit, code: &str, workspace: &Workspace) -> Result<Option<&'static str>> {
    let lookalikes = BY_CODE.get(code).into_iter().flatten();
    let lookalikes = lookalikes.filter(|entry| Lattice::of(entry.rule) == orbit.space.lattice());
    if let Some(entry) = lookalikes.clone().find(|entry| entry.rule == orbit.space.rule) {
        return Ok(Some(entry.name));
    }
    for entry in lookalikes {
        if holds_under(orbit, entry.rule, workspace)? {
            return Ok(Some(entry.name));
        }
    }
    Ok(None)
}

static BY_CODE: LazyLock<FxHashMap<String, Vec<&Entry>>> = LazyLock::new(|| {
    let mut by_code = FxHashMap::<_, Vec<_>>::default();
    for entry in catalog::entries().iter().filter(|entry| entry.is_periodic()) {
        if let Some(code) = code_of(entry) {
            by_code.entry(code).or_default().push(entry);
        }
    }
    by_code
});

fn code_of(entry: &Entry) -> Option<String> {
    let world = entry.pattern.to_world(entry.rule).ok()?;
    let workspace = Workspace::new(&world, &Progress::default());
    let limits = Limits { period: 1000, cells: apgcode::MAX_CELLS };
    let orbit = Orbit::find(&world, limits, &workspace).ok()??;
    let code = apgcode::encode(&orbit, &Lattice::of(entry.rule).orientations(), &workspace);
    code.ok().filter(|code| code.starts_with('x'))
}

fn holds_under(orbit: &Orbit, rule: Rule, workspace: &Workspace) -> Result<bool> {
    let cells = orbit.phases[0].placed(Point::ORIGIN);
    let mut world = WorldCopy::from_cells(Space::plane(rule), orbit.generation, cells, workspace)?;
    for time in 1..=orbit.period() {
        world.advance(1)?;
        let (shape, offset) = orbit.at(time as i64);
        if !are_cells_of(&world, shape.placed(offset), shape.cells.len(), workspace)? {
            return Ok(false);
        }
    }
    Ok(true)
}
