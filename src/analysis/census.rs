//! Counts and names the objects of a settled world.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use super::budgeted::{BudgetedMap, BudgetedVec};
use super::decomposition::Decomposition;
use super::error::Result;
use super::lattice::{Orientation, symmetries};
use super::names::{Form, name_of};
use super::orbit::Orbit;
use super::space::Space;
use super::workspace::{Claim, Workspace};
use super::world_copy::WorldCopy;
use crate::rule::Rule;
use crate::world::{Pattern, Rect};

/// The objects of a settled world, the commonest first.
#[derive(Clone, Debug)]
pub struct Census {
    /// The generation at which the places hold: when the world settles, or now if it has.
    pub generation: u64,
    pub rows: Vec<CensusRow>,
}

/// One kind of object.
#[derive(Clone, Debug)]
pub struct CensusRow {
    /// Empty where none is standard: with many states, or on triangles.
    pub apgcode: String,
    /// The built-in pattern's name, or a remark if the object needs the world's edges. One that has
    /// neither, nor an apgcode, is described.
    pub name: Option<String>,
    /// Whether `name` is more than a description.
    pub(super) is_named: bool,
    pub count: u64,
    pub pattern: Pattern,
    /// The bounds of each. They may hang over a seam, but the top-left only on a sphere or at a
    /// corner of a cross-surface.
    pub places: Vec<Rect>,
}

impl Census {
    /// The census is charged to `claim`.
    pub(super) fn take(
        decomposition: &Decomposition,
        generation: u64,
        claim: &mut Claim,
    ) -> Result<Self> {
        let workspace = &claim.workspace().clone();
        let mut rows = Vec::new();
        let mut row_of_label = BudgetedMap::new(workspace);
        let mut row_of_orbit = BudgetedVec::new(workspace);
        let symmetries = symmetries(decomposition.space.rule);
        for orbit in decomposition.orbits.iter() {
            let row = match row_of_label.entry(Label::of(orbit, &symmetries, workspace)?)? {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    rows.push(CensusRow::new(entry.key(), orbit, claim)?);
                    *entry.insert(rows.len() - 1)
                }
            };
            row_of_orbit.push(row)?;
        }
        for object in decomposition.objects.iter() {
            rows[row_of_orbit[object.orbit]].count += 1;
        }
        claim.add((decomposition.objects.len() * size_of::<Rect>()) as u64)?;
        for row in &mut rows {
            row.places.reserve_exact(row.count as usize);
        }
        for object in decomposition.objects.iter() {
            let place = decomposition.place(object, generation).rect;
            rows[row_of_orbit[object.orbit]].places.push(place);
        }
        tiny_sort::stable::sort_by(&mut rows, |a, b| {
            (Reverse(a.count), &a.apgcode).cmp(&(Reverse(b.count), &b.apgcode))
        });
        Ok(Self { generation, rows })
    }

    /// How many objects there are of all kinds.
    pub fn objects(&self) -> u64 {
        self.rows.iter().map(|row| row.count).sum()
    }
}

impl CensusRow {
    fn new(label: &Label, orbit: &Orbit, claim: &mut Claim) -> Result<Self> {
        let (apgcode, rule) = match &label.form {
            Form::Apgcode(code) => (code.as_str(), Rule::LIFE),
            Form::Digest(rule, _) => ("", *rule),
        };
        let shape = orbit.phases_on_the_beat().next().unwrap_or(&orbit.phases[0]);
        let cells = shape.cells.iter().copied();
        let world = WorldCopy::from_cells(Space::plane(rule), 0, cells, claim.workspace())?;
        // The label keeps the code too, and the list of rows needs room to grow and to be sorted.
        claim.add(world.bytes() + (2 * apgcode.len() + 4 * size_of::<Self>()) as u64)?;
        // From the shape's corner, so that triangles point as they did.
        let bounds = shape.bounds();
        let block = Rect::new(0, 0, (bounds.right() - shape.corner.x) as u64, bounds.height);
        let description = || apgcode.is_empty().then(|| describe(orbit));
        Ok(Self {
            apgcode: apgcode.to_owned(),
            name: label.name.map(str::to_owned).or_else(description),
            is_named: label.name.is_some(),
            count: 0,
            pattern: Pattern::from_region(&world, block)?,
            places: Vec::new(),
        })
    }
}

/// What the start of an apgcode would have said.
fn describe(orbit: &Orbit) -> String {
    let cells = orbit.phases.iter().map(|phase| phase.cells.len()).min().unwrap_or(0);
    match orbit.period() {
        _ if !orbit.has_live_cells() => format!("{cells}-cell wall"),
        period if !orbit.velocity().is_zero() => format!("{cells}-cell p{period} spaceship"),
        1 => format!("{cells}-cell still life"),
        period => format!("{cells}-cell p{period} oscillator"),
    }
}

/// What the objects of one row share.
#[derive(PartialEq, Eq, Hash)]
struct Label {
    form: Form,
    name: Option<&'static str>,
}

impl Label {
    fn of(orbit: &Orbit, symmetries: &[Orientation], workspace: &Workspace) -> Result<Self> {
        let form = Form::of(orbit, symmetries, workspace)?;
        let orientations = orbit.space.lattice().orientations();
        let name = if !orbit.space.is_plane() {
            Some(orbit.space.remark())
        } else if symmetries == orientations {
            name_of(orbit, &form, workspace)?
        } else {
            name_of(orbit, &Form::of(orbit, &orientations, workspace)?, workspace)?
        };
        Ok(Self { form, name })
    }
}
