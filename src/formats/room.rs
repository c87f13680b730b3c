//! Whether a reader has room for a world's cells, when it is given them one by one.

use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

/// Wider than the squares in which any store keeps cells.
const WIDEST_SQUARE: u64 = 32;

/// Whether they fit its budget without a tree, under this rule and these edges, and measured from
/// `corner`. It may list them all.
pub fn fits_cell_by_cell(world: &World, rule: Rule, edges: Edges, corner: (i64, i64)) -> bool {
    let Ok(blank) = world.blank(rule, edges) else { return false };
    let fits_whole = |area: Rect| blank.check_room(area.grown(WIDEST_SQUARE).cell_count()).is_ok();
    let mut footprint = blank.footprint();
    world.occupied_bounds().is_none_or(fits_whole)
        || world.occupied_runs().all(|run| {
            let x = run.x - corner.0;
            footprint.add(x, x + run.len as i64 - 1, run.y - corner.1);
            blank.check_footprint(&footprint).is_ok()
        })
}
