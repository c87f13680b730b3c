//! Which built-in pattern an object is.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::apgcode;
use super::digest::digest;
use super::error::Result;
use super::lattice::{Lattice, Orientation};
use super::occupant::are_occupants_of;
use super::orbit::{Limits, Orbit};
use super::point::Point;
use super::space::Space;
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::catalog::{self, Entry};
use crate::progress::Progress;
use crate::rule::Rule;

/// What an object shares with all that are like it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    Apgcode(String),
    /// States mean something only under their own rule.
    Digest(Rule, u64),
}

impl Form {
    pub fn of(orbit: &Orbit, orientations: &[Orientation], workspace: &Workspace) -> Result<Self> {
        Ok(match apgcode::encode(orbit, orientations, workspace)? {
            Some(code) => Self::Apgcode(code),
            None => Self::Digest(orbit.space.rule, digest(orbit, orientations, workspace)?),
        })
    }
}

/// The name of the built-in pattern that goes through the same phases, given the object's form over
/// all the orientations of its lattice. So a block is a block under any rule that keeps it still,
/// but three cells in a row are a blinker only where they turn as they do under Life.
pub fn name_of(orbit: &Orbit, form: &Form, workspace: &Workspace) -> Result<Option<&'static str>> {
    let lookalikes = BY_FORM.get(form).into_iter().flatten();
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

static BY_FORM: LazyLock<FxHashMap<Form, Vec<&Entry>>> = LazyLock::new(|| {
    let mut by_form = FxHashMap::<_, Vec<_>>::default();
    for entry in catalog::entries().iter().filter(|entry| entry.is_periodic()) {
        if let Some(form) = form_of(entry) {
            by_form.entry(form).or_default().push(entry);
        }
    }
    by_form
});

fn form_of(entry: &Entry) -> Option<Form> {
    let world = entry.pattern.to_world(entry.rule).ok()?;
    let workspace = Workspace::new(&world, &Progress::default());
    let limits = Limits { period: 1000, cells: apgcode::MAX_CELLS };
    let orbit = Orbit::find(&world, limits, &workspace).ok()??;
    let form = Form::of(&orbit, &Lattice::of(entry.rule).orientations(), &workspace);
    form.ok().filter(|form| !matches!(form, Form::Apgcode(code) if !code.starts_with('x')))
}

fn holds_under(orbit: &Orbit, rule: Rule, workspace: &Workspace) -> Result<bool> {
    let cells = orbit.phases[0].placed(Point::ORIGIN);
    let mut world = WorldCopy::from_cells(Space::plane(rule), orbit.generation, cells, workspace)?;
    for time in 1..=orbit.period() {
        world.advance(1)?;
        let (shape, offset) = orbit.at(time as i64);
        if !are_occupants_of(&world, shape.placed(offset), shape.cells.len(), workspace)? {
            return Ok(false);
        }
    }
    Ok(true)
}
