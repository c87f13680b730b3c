//! Counts and names the objects of a settled world.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::apgcode;
use super::decomposition::Decomposition;
use super::error::Result;
use super::orbit::Orbit;
use super::shape::{Point, Shape, world_of};
use crate::catalog;
use crate::progress::Progress;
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
    pub(super) fn take(
        decomposition: &Decomposition,
        generation: u64,
        progress: &Progress,
    ) -> Result<Self> {
        let mut rows = Vec::new();
        let mut row_of_label = BTreeMap::new();
        let mut row_of_orbit = Vec::new();
        for orbit in &decomposition.orbits {
            let label = label(decomposition, orbit, progress)?;
            let row = *row_of_label.entry(label.clone()).or_insert(rows.len());
            if row == rows.len() {
                let (apgcode, name) = label;
                rows.push(CensusRow {
                    apgcode,
                    name: name.map(str::to_owned),
                    count: 0,
                    pattern: orbit.phases[0].to_pattern()?,
                    places: Vec::new(),
                });
            }
            row_of_orbit.push(row);
        }
        for object in &decomposition.objects {
            let (shape, offset) = decomposition.locate(object, generation);
            let Point { x, y } = (shape.corner + offset).wrapped(decomposition.edges);
            let row = &mut rows[row_of_orbit[object.orbit]];
            row.count += 1;
            row.places.push(Rect { x, y, ..shape.bounds() });
        }
        rows.sort_by_cached_key(|row| (Reverse(row.count), row.apgcode.clone()));
        Ok(Self { generation, rows })
    }

    /// How many objects there are of all kinds.
    pub fn objects(&self) -> u64 {
        self.rows.iter().map(|row| row.count).sum()
    }
}

/// An orbit's apgcode and name.
fn label(
    decomposition: &Decomposition,
    orbit: &Orbit,
    progress: &Progress,
) -> Result<(String, Option<&'static str>)> {
    progress.check()?;
    let code = apgcode::encode(orbit);
    let name = match decomposition.edges {
        Edges::Bounded { .. } if needs_edges(decomposition, orbit)? => Some("held by a wall"),
        Edges::Torus { .. } if needs_edges(decomposition, orbit)? => Some("wraps round the torus"),
        _ => name_of(&code),
    };
    Ok((code, name))
}

/// Whether the object would do something else on the plane.
fn needs_edges(decomposition: &Decomposition, orbit: &Orbit) -> Result<bool> {
    let mut world =
        world_of(decomposition.rule, Edges::Plane, orbit.phases[0].cells.iter().copied())?;
    for time in 1..=orbit.period() {
        world.step(1)?;
        if Shape::of(&world).cells != orbit.at(time as i64).0.cells {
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
                let orbit = Orbit::find(&world, 1000, &Progress::default()).ok()??;
                Some((apgcode::encode(&orbit), entry.name))
            })
            .collect()
    });
    NAMES.get(code).copied()
}
