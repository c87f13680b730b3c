//! Splits a periodic cluster into the parts that do not act on one another.
//!
//! Cells are of one part if they are neighbours, if they share in a birth, or if one's presence
//! prevents a birth that the other's part would cause alone. So each part, run by itself, does just
//! what it does in company: the blocks of a bi-block are two, and the quarters of a pulsar are one.

use super::counted::{CountedMap, CountedVec};
use super::error::Result;
use super::orbit::Orbit;
use super::point::Point;
use super::space::Space;
use super::union_find::UnionFind;
use super::workspace::Workspace;
use crate::rule::CENTRE;

/// The live cells that one cell reads.
#[derive(Clone, Copy, Default)]
struct Square {
    block: u16,
    /// A label for each bit of the block that is set.
    labels: [u32; 9],
}

impl Square {
    fn add(&mut self, bits: u16, label: u32) {
        self.block |= bits;
        (0..9).filter(|bit| bits >> bit & 1 == 1).for_each(|bit| self.labels[bit] = label);
    }

    /// Each live cell's bit and label.
    fn cells(self) -> impl Iterator<Item = (u16, u32)> {
        (0..9)
            .map(move |bit| (1 << bit, self.labels[bit]))
            .filter(move |(bit, _)| self.block & bit != 0)
    }

    fn any_label(self) -> u32 {
        self.labels[self.block.trailing_zeros() as usize]
    }
}

/// A dead cell that stays dead, with neighbours from more than one part.
struct Barren {
    square: Square,
    generation: u64,
}

/// The cells of the orbit's first phase, part by part; `None` if it is all one.
pub fn parts(
    orbit: &Orbit,
    workspace: &Workspace,
) -> Result<Option<CountedVec<CountedVec<Point>>>> {
    let space = orbit.space;
    let is_read = space.rule.neighbourhood().mask() | CENTRE;
    let cells_at = |time| {
        let (shape, offset) = orbit.at(time);
        shape.placed(offset).map(move |cell| space.fold(cell))
    };
    // A cell is labelled with the number of an ancestor in the first phase.
    let mut labels = CountedVec::collect(0..orbit.phases[0].cells.len() as u32, workspace)?;
    let mut groups = UnionFind::new(labels.len(), workspace)?;
    let mut barren = CountedVec::new(workspace);
    for time in 0..orbit.period() as i64 {
        workspace.spend(labels.len() as u64)?;
        let mut seen_from = CountedMap::<Point, Square>::new(workspace);
        for (cell, &label) in cells_at(time).zip(labels.iter()) {
            for (reader, bits) in readers(cell, space).filter(|(_, bits)| bits & is_read != 0) {
                seen_from.entry(reader)?.or_default().add(bits & is_read, label);
            }
        }
        for cell in cells_at(time).chain(cells_at(time + 1)) {
            join_all(&mut groups, seen_from[&cell]);
        }
        if groups.all_joined() {
            return Ok(None);
        }
        labels.clear();
        labels.extend(cells_at(time + 1).map(|cell| seen_from[&cell].any_label()))?;
        for &square in seen_from.values() {
            if is_shared(&mut groups, square) {
                barren.push(Barren { square, generation: orbit.generation + time as u64 })?;
            }
        }
    }
    // A period later each cell is the one it was, which ties a dying spark to its makers.
    for (cell, &label) in (0..).zip(labels.iter()) {
        groups.join(cell, label);
    }
    join_prevented_births(&mut groups, &barren, space, workspace)?;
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

/// The cells that have this one in their block, each with the bits at which they have it.
fn readers(cell: Point, space: Space) -> impl Iterator<Item = (Point, u16)> {
    cell.around(1).filter_map(move |near| {
        let reader = space.locate(near)?;
        if reader == near {
            return Some((reader, (cell - near).bit()));
        }
        // Each cell reads by its own compass, which a seam may have turned.
        let seen = reader.around(1).filter(|&point| space.locate(point) == Some(cell));
        Some((reader, seen.map(|point| (point - reader).bit()).sum()))
    })
}

/// A join makes a larger part, which may cause a birth somewhere else, so this goes on until
/// nothing changes.
fn join_prevented_births(
    groups: &mut UnionFind,
    barren: &[Barren],
    space: Space,
    workspace: &Workspace,
) -> Result<()> {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        workspace.spend(barren.len() as u64)?;
        for &Barren { square, generation } in barren {
            let roots: Vec<_> =
                square.cells().map(|(bit, label)| (bit, groups.root(label))).collect();
            let would_breed = |&(_, root): &(u16, u32)| {
                let own = roots.iter().filter(|&&(_, other)| other == root);
                let alone: u16 = own.map(|(bit, _)| bit).sum();
                alone != square.block && space.next(alone, generation)
            };
            if roots.iter().any(would_breed) {
                join_all(groups, square);
                changed = true;
            }
        }
    }
    Ok(())
}

fn join_all(groups: &mut UnionFind, square: Square) {
    for (_, label) in square.cells().skip(1) {
        groups.join(square.any_label(), label);
    }
}

fn is_shared(groups: &mut UnionFind, square: Square) -> bool {
    let first = groups.root(square.any_label());
    square.cells().any(|(_, label)| groups.root(label) != first)
}
