//! Counts and names the objects of a settled world.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::apgcode;
use super::counted::{CountedMap, CountedVec};
use super::decomposition::Decomposition;
use super::error::Result;
use super::orbit::Orbit;
use super::shape::{Point, Shape};
use super::workspace::{Claim, Workspace};
use super::world_copy::WorldCopy;
use crate::catalog;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, Pattern, Rect};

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
    pub apgcode: String,
    /// The built-in pattern's name, or a remark if the object needs the world's edges.
    pub name: Option<String>,
    pub count: u64,
    pub pattern: Pattern,
    /// The bounds of each. The top-left is in the world; the rest may hang over a torus's seam.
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
        let mut row_of_label = CountedMap::new(workspace);
        let mut row_of_orbit = CountedVec::new(workspace);
        for orbit in decomposition.orbits.iter() {
            let row = match row_of_label.entry(Label::of(decomposition, orbit, workspace)?)? {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    rows.push(CensusRow::new(entry.key(), &orbit.phases[0], claim)?);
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
            let (shape, offset) = decomposition.locate(object, generation);
            let Point { x, y } = (shape.corner + offset).wrapped(decomposition.edges);
            rows[row_of_orbit[object.orbit]].places.push(Rect { x, y, ..shape.bounds() });
        }
        rows.sort_by(|a, b| (Reverse(a.count), &a.apgcode).cmp(&(Reverse(b.count), &b.apgcode)));
        Ok(Self { generation, rows })
    }

    /// How many objects there are of all kinds.
    pub fn objects(&self) -> u64 {
        self.rows.iter().map(|row| row.count).sum()
    }
}

impl CensusRow {
    fn new(label: &Label, shape: &Shape, claim: &mut Claim) -> Result<Self> {
        let cells = shape.cells.iter().copied();
        let world = WorldCopy::from_cells(Rule::LIFE, Edges::Plane, cells, claim.workspace())?;
        // The label keeps the code too, and the list of rows needs room to grow and to be sorted.
        claim.add(world.bytes() + (2 * label.apgcode.len() + 4 * size_of::<Self>()) as u64)?;
        Ok(Self {
            apgcode: label.apgcode.clone(),
            name: label.name.map(str::to_owned),
            count: 0,
            pattern: Pattern::from_world(&world)?,
            places: Vec::new(),
        })
    }
}

/// What the objects of one row share.
#[derive(PartialEq, Eq, Hash)]
struct Label {
    apgcode: String,
    name: Option<&'static str>,
}

impl Label {
    fn of(decomposition: &Decomposition, orbit: &Orbit, workspace: &Workspace) -> Result<Self> {
        let apgcode = apgcode::encode(orbit, workspace)?;
        let needs_edges = || needs_edges(orbit, decomposition.rule, workspace);
        let name = match decomposition.edges {
            Edges::Bounded { .. } if needs_edges()? => Some("held by a wall"),
            Edges::Torus { .. } if needs_edges()? => Some("wraps round the torus"),
            _ => name_of(&apgcode),
        };
        Ok(Self { apgcode, name })
    }
}

/// Whether the object would do something else on the plane.
fn needs_edges(orbit: &Orbit, rule: Rule, workspace: &Workspace) -> Result<bool> {
    let cells = orbit.phases[0].cells.iter().copied();
    let mut world = WorldCopy::from_cells(rule, Edges::Plane, cells, workspace)?;
    for time in 1..=orbit.period() {
        world.advance(1)?;
        if Shape::of(&world, workspace)?.cells != orbit.at(time as i64).0.cells {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The built-in pattern with this apgcode. A block is a block under any rule that keeps it still.
fn name_of(code: &str) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
        let periodic = catalog::entries().iter().filter(|entry| entry.is_periodic());
        periodic
            .filter_map(|entry| {
                let world = entry.pattern.to_world(entry.rule).ok()?;
                let workspace = Workspace::new(&world, &Progress::default());
                let orbit = Orbit::find(&world, 1000, apgcode::MAX_CELLS, &workspace).ok()??;
                Some((apgcode::encode(&orbit, &workspace).ok()?, entry.name))
            })
            .collect()
    });
    NAMES.get(code).copied()
}
