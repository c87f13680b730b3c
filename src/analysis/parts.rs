//! Splits a periodic cluster into the parts that do not act on one another.
//!
//! Cells are of one part if they touch, if they share in a birth, or if one's presence prevents a
//! birth that the other's part would cause alone. So each part, run by itself, does just what it
//! does in company: the blocks of a bi-block are two, and the quarters of a pulsar are one.

use rustc_hash::FxHashMap;

use super::error::Result;
use super::orbit::Orbit;
use super::shape::Point;
use super::union_find::UnionFind;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::Edges;

/// The cells of the orbit's first phase, part by part.
pub fn parts(
    orbit: &Orbit,
    rule: Rule,
    edges: Edges,
    progress: &Progress,
) -> Result<Vec<Vec<Point>>> {
    let cells_at = |time| {
        let (shape, offset) = orbit.at(time);
        shape.placed(offset).map(move |cell| cell.wrapped(edges))
    };
    // A cell is labelled with the number of an ancestor in the first phase.
    let mut labels: Vec<usize> = (0..orbit.phases[0].cells.len()).collect();
    let mut groups = UnionFind::new(labels.len());
    let mut barren = Vec::new();
    for time in 0..orbit.period() as i64 {
        progress.check()?;
        if groups.all_joined() {
            return Ok(vec![cells_at(0).collect()]);
        }
        let mut seen_from = FxHashMap::<Point, Vec<usize>>::default();
        for (cell, &label) in cells_at(time).zip(&labels) {
            for near in cell.around(1) {
                seen_from.entry(near.wrapped(edges)).or_default().push(label);
            }
        }
        for cell in cells_at(time).chain(cells_at(time + 1)) {
            join_all(&mut groups, &seen_from[&cell]);
        }
        labels = cells_at(time + 1).map(|cell| seen_from[&cell][0]).collect();
        for (point, neighbours) in seen_from {
            let is_inside = edges.area().is_none_or(|area| area.contains(point.x, point.y));
            if is_inside && is_shared(&mut groups, &neighbours) {
                barren.push(neighbours);
            }
        }
    }
    // A period later each cell is the one it was, which ties a dying spark to its makers.
    for (cell, &label) in labels.iter().enumerate() {
        groups.join(cell, label);
    }
    join_prevented_births(&mut groups, &barren, rule);

    let mut parts = FxHashMap::<usize, Vec<Point>>::default();
    for (number, cell) in cells_at(0).enumerate() {
        parts.entry(groups.root(number)).or_default().push(cell);
    }
    let roots = (0..labels.len()).map(|number| groups.root(number));
    Ok(roots.filter_map(|root| parts.remove(&root)).collect())
}

/// `barren` holds the neighbours of dead cells that stay dead. A join makes a larger part, which
/// may cause a birth somewhere else, so this goes on until nothing changes.
fn join_prevented_births(groups: &mut UnionFind, barren: &[Vec<usize>], rule: Rule) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for neighbours in barren {
            let roots: Vec<usize> = neighbours.iter().map(|&label| groups.root(label)).collect();
            let would_breed = |root: &usize| {
                let share = roots.iter().filter(|other| *other == root).count();
                share < roots.len() && rule.is_born(share as u8)
            };
            if roots.iter().any(would_breed) {
                join_all(groups, neighbours);
                changed = true;
            }
        }
    }
}

fn join_all(groups: &mut UnionFind, labels: &[usize]) {
    for &label in labels {
        groups.join(labels[0], label);
    }
}

fn is_shared(groups: &mut UnionFind, labels: &[usize]) -> bool {
    let first = groups.root(labels[0]);
    labels.iter().any(|&label| groups.root(label) != first)
}
