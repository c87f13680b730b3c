//! Splits a periodic cluster into the parts that do not act on one another.
//!
//! Cells are of one part if they are neighbours, if they share in a birth, or if one's presence
//! prevents a birth that the other's part would cause alone. So each part, run by itself, does just
//! what it does in company: the blocks of a bi-block are two, and the quarters of a pulsar are one.

use std::ops::Range;

use super::budgeted::{BudgetedMap, BudgetedVec};
use super::error::Result;
use super::lattice::read_offsets;
use super::occupant::Occupant;
use super::orbit::Orbit;
use super::point::Point;
use super::space::Space;
use super::union_find::UnionFind;
use super::workspace::Workspace;

/// A cluster whose cells, over all its phases, have more than this within range is left whole.
/// Only a long range comes to it.
const MAX_READS: usize = 50_000_000;

/// An occupant as one cell reads it, labelled with the number of an ancestor in the first phase.
#[derive(Clone, Copy)]
struct Sighting {
    offset: Point,
    state: u8,
    label: u32,
}

/// An empty cell that stays empty, with neighbours from more than one part.
struct Barren {
    cell: Point,
    generation: u64,
    sightings: Range<usize>,
}

/// The occupants of one generation, by their places on the surface.
struct Phase<'a> {
    space: Space,
    offsets: &'a [Point],
    cells: BudgetedMap<Point, Sighting>,
}

impl Phase<'_> {
    /// What a cell reads by its own compass, in the order of the offsets.
    fn seen_from(&self, reader: Point) -> impl Iterator<Item = Sighting> {
        self.offsets.iter().filter_map(move |&offset| {
            let cell = self.cells.get(&self.space.locate(reader + offset)?)?;
            Some(Sighting { offset, ..*cell })
        })
    }
}

/// The cells of the orbit's first phase, part by part; `None` if it is all one.
pub fn parts(
    orbit: &Orbit,
    workspace: &Workspace,
) -> Result<Option<BudgetedVec<BudgetedVec<Occupant>>>> {
    let (space, reach) = (orbit.space, orbit.space.reach());
    if orbit.cells().count() * (2 * reach as usize + 1).pow(2) > MAX_READS {
        return Ok(None);
    }
    let offsets = BudgetedVec::collect(read_offsets(space.rule), workspace)?;
    let cells_at = |time| {
        let (shape, offset) = orbit.at(time);
        shape.placed(offset).map(move |cell| cell.at(space.fold(cell.point)))
    };
    let mut labels = BudgetedVec::collect(0..orbit.phases[0].cells.len() as u32, workspace)?;
    let mut groups = UnionFind::new(labels.len(), workspace)?;
    let (mut barren, mut sightings) = (BudgetedVec::new(workspace), BudgetedVec::new(workspace));
    for time in 0..orbit.period() as i64 {
        let mut phase = Phase { space, offsets: &offsets, cells: BudgetedMap::new(workspace) };
        for (Occupant { point, state }, &label) in cells_at(time).zip(labels.iter()) {
            phase.cells.entry(point)?.or_insert(Sighting { offset: Point::ORIGIN, state, label });
        }
        labels.clear();
        for cell in cells_at(time + 1) {
            workspace.spend(1)?;
            // Emptiness stays empty, so it has seen something.
            labels.push(join_all(&mut groups, phase.seen_from(cell.point)).unwrap_or_default())?;
        }
        for cell in cells_at(time) {
            workspace.spend(1)?;
            join_all(&mut groups, phase.seen_from(cell.point));
        }
        if groups.all_joined() {
            return Ok(None);
        }
        let mut readers = BudgetedMap::new(workspace);
        for near in cells_at(time).flat_map(|cell| cell.point.around(reach)) {
            if let Some(reader) = space.locate(near).filter(|at| !phase.cells.contains_key(at)) {
                readers.entry(reader)?.or_insert(());
            }
        }
        for &cell in readers.keys() {
            workspace.spend(1)?;
            if is_shared(&mut groups, phase.seen_from(cell)) {
                let (first, generation) = (sightings.len(), orbit.generation + time as u64);
                sightings.extend(phase.seen_from(cell))?;
                barren.push(Barren { cell, generation, sightings: first..sightings.len() })?;
            }
        }
    }
    // A period later each cell is the one it was, which ties a dying spark to its makers.
    for (cell, &label) in (0..).zip(labels.iter()) {
        groups.join(cell, label);
    }
    // A join makes a larger part, which may cause a birth somewhere else.
    while join_prevented_births(&mut groups, &barren, &mut sightings, space, workspace)? {}
    if groups.all_joined() {
        return Ok(None);
    }

    let mut parts = BudgetedVec::new(workspace);
    for (cell, &number) in cells_at(0).zip(groups.group_numbers()?.iter()) {
        if number as usize == parts.len() {
            parts.push(BudgetedVec::new(workspace))?;
        }
        parts[number as usize].push(cell)?;
    }
    Ok(Some(parts))
}

/// Returns whether anything was joined.
fn join_prevented_births(
    groups: &mut UnionFind,
    barren: &[Barren],
    sightings: &mut [Sighting],
    space: Space,
    workspace: &Workspace,
) -> Result<bool> {
    let mut changed = false;
    for barren in barren {
        workspace.spend(1)?;
        let seen = &mut sightings[barren.sightings.clone()];
        for sighting in seen.iter_mut() {
            sighting.label = groups.root(sighting.label);
        }
        seen.sort_unstable_by_key(|sighting| (sighting.label, sighting.offset));
        let would_breed = |part: &[Sighting]| {
            let state_at = |offset| {
                let index = part.binary_search_by_key(&offset, |sighting| sighting.offset);
                index.map_or(0, |index| part[index].state)
            };
            part.len() < seen.len() && space.fills(barren.cell, barren.generation, state_at)
        };
        if seen.chunk_by(|a, b| a.label == b.label).any(would_breed) {
            join_all(groups, seen.iter().copied());
            changed = true;
        }
    }
    Ok(changed)
}

/// Returns one of the labels.
fn join_all(groups: &mut UnionFind, mut seen: impl Iterator<Item = Sighting>) -> Option<u32> {
    let first = seen.next()?.label;
    seen.for_each(|sighting| groups.join(first, sighting.label));
    Some(first)
}

fn is_shared(groups: &mut UnionFind, seen: impl Iterator<Item = Sighting>) -> bool {
    let mut roots = seen.map(|sighting| groups.root(sighting.label));
    roots.next().is_some_and(|first| roots.any(|root| root != first))
}
