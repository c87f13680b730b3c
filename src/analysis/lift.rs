//! A world with edges, laid out on the plane.

use std::collections::BTreeSet;

use super::error::Result;
use crate::render::flashes;
use crate::rule::Rule;
use crate::world::{Edges, Pattern, Rect, World};

/// Whether there are edges to take away. A background that lights up cannot be carried over.
pub fn can_lift(rule: Rule, edges: Edges) -> bool {
    edges != Edges::Plane && Edges::Plane.supports(rule) && !flashes(rule, edges)
}

/// A ring is cut where it is emptiest, so that what lies across a seam stays whole.
pub fn on_the_plane(world: &World) -> Result<World> {
    let (topology, mut plane) =
        (world.edges().topology(), world.blank(world.rule(), Edges::Plane)?);
    plane.set_generation(world.generation());
    let Some(Rect { x, y, width, height }) = world.occupied_bounds() else { return Ok(plane) };
    let (mut columns, mut rows) = (BTreeSet::new(), BTreeSet::new());
    for run in world.occupied_runs() {
        columns.extend(run.x..run.x + run.len as i64);
        rows.insert(run.y);
    }
    let cut =
        |lines, side: Option<u32>| after_widest_gap(lines, side.filter(|_| world.edges().wraps())?);
    let (x, width) = cut(&columns, topology.cols).unwrap_or((x, width));
    let (y, height) = cut(&rows, topology.rows).unwrap_or((y, height));
    plane.place(&Pattern::newborn_from_region(world, Rect::new(x, y, width, height))?, x, y)?;
    Ok(plane)
}

/// The first of the occupied `lines` of a ring after its widest gap, and the ring's length.
fn after_widest_gap(lines: &BTreeSet<i64>, side: u32) -> Option<(i64, u64)> {
    let before =
        lines.last().map(|last| last - i64::from(side)).into_iter().chain(lines.iter().copied());
    let (&line, _) = lines.iter().zip(before).min_by_key(|&(line, before)| before - line)?;
    Some((line, side.into()))
}
