//! Splits a periodic cluster into the parts that do not act on one another.
//!
//! Cells are of one part if they touch, if they share in a birth, or if one's presence prevents a
//! birth that the other's part would cause alone. So each part, run by itself, does just what it
//! does in company: the blocks of a bi-block are two, and the quarters of a pulsar are one.

use super::counted::{CountedMap, CountedVec};
use super::error::Result;
use super::orbit::Orbit;
use super::shape::Point;
use super::union_find::UnionFind;
use super::workspace::Workspace;
use crate::rule::Rule;
use crate::world::Edges;

/// The labels of the live cells in a 3 x 3 square.
#[derive(Clone, Copy, Default)]
struct Square {
    labels: [u32; 9],
    count: u8,
}

impl Square {
    fn add(&mut self, label: u32) {
        self.labels[usize::from(self.count)] = label;
        self.count += 1;
    }

    fn labels(&self) -> &[u32] {
        &self.labels[..self.count.into()]
    }
}

/// The cells of the orbit's first phase, part by part; `None` if it is all one.
pub fn parts(
    orbit: &Orbit,
    rule: Rule,
    edges: Edges,
    workspace: &Workspace,
) -> Result<Option<CountedVec<CountedVec<Point>>>> {
    let cells_at = |time| {
        let (shape, offset) = orbit.at(time);
        shape.placed(offset).map(move |cell| cell.wrapped(edges))
    };
    // A cell is labelled with the number of an ancestor in the first phase.
    let mut labels = CountedVec::collect(0..orbit.phases[0].cells.len() as u32, workspace)?;
    let mut groups = UnionFind::new(labels.len(), workspace)?;
    let mut barren = CountedVec::new(workspace);
    for time in 0..orbit.period() as i64 {
        workspace.spend(labels.len() as u64)?;
        let mut seen_from = CountedMap::<Point, Square>::new(workspace);
        for (cell, &label) in cells_at(time).zip(labels.iter()) {
            for near in cell.around(1) {
                seen_from.entry(near.wrapped(edges))?.or_default().add(label);
            }
        }
        for cell in cells_at(time).chain(cells_at(time + 1)) {
            join_all(&mut groups, seen_from[&cell].labels());
        }
        if groups.all_joined() {
            return Ok(None);
        }
        labels.clear();
        labels.extend(cells_at(time + 1).map(|cell| seen_from[&cell].labels()[0]))?;
        for (point, &square) in seen_from.iter() {
            let is_inside = edges.area().is_none_or(|area| area.contains(point.x, point.y));
            if is_inside && is_shared(&mut groups, square.labels()) {
                barren.push(square)?;
            }
        }
    }
    // A period later each cell is the one it was, which ties a dying spark to its makers.
    for (cell, &label) in (0..).zip(labels.iter()) {
        groups.join(cell, label);
    }
    join_prevented_births(&mut groups, &barren, rule, workspace)?;
    if groups.all_joined() {
        return Ok(None);
    }

    let mut parts = CountedVec::new(workspace);
    for (cell, &number) in cells_at(0).zip(groups.group_numbers()?.iter()) {
        if number as usize == parts.len() {
            parts.push(CountedVec::new(workspace))?;
        }
        parts[number as usize].push(cell)?;
    }
    Ok(Some(parts))
}

/// `barren` holds the neighbours of dead cells that stay dead. A join makes a larger part, which
/// may cause a birth somewhere else, so this goes on until nothing changes.
fn join_prevented_births(
    groups: &mut UnionFind,
    barren: &[Square],
    rule: Rule,
    workspace: &Workspace,
) -> Result<()> {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        workspace.spend(barren.len() as u64)?;
        for square in barren {
            let roots: Vec<u32> = square.labels().iter().map(|&label| groups.root(label)).collect();
            let would_breed = |root: &u32| {
                let share = roots.iter().filter(|other| *other == root).count();
                share < roots.len() && rule.is_born(share as u8)
            };
            if roots.iter().any(would_breed) {
                join_all(groups, square.labels());
                changed = true;
            }
        }
    }
    Ok(())
}

fn join_all(groups: &mut UnionFind, labels: &[u32]) {
    for &label in &labels[1..] {
        groups.join(labels[0], label);
    }
}

fn is_shared(groups: &mut UnionFind, labels: &[u32]) -> bool {
    let first = groups.root(labels[0]);
    labels.iter().any(|&label| groups.root(label) != first)
}
