//! What is about to become of each cell in view.

use crate::world::{Rect, World};

/// The most cells that may be read for one frame. A wide rule reads a million for each.
const MOST_READS: u128 = 20_000_000;

/// True states, whatever the background.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub now: u8,
    pub next: u8,
    /// The cells of the 3 x 3 block that are not 0.
    pub block: u16,
}

/// In reading order; none at all if they would be too much work.
pub fn prospects(world: &World, area: Rect) -> Vec<Prospect> {
    let (rule, range) = (world.rule(), u64::from(world.rule().range()));
    if area.cell_count() * u128::from(2 * range + 1).pow(2) > MOST_READS {
        return Vec::new();
    }
    let read = area.grown(range);
    let states: Vec<u8> = read.places().map(|(x, y)| world.true_state(x, y)).collect();
    let prospect = |(x, y): (i64, i64)| {
        let state_at = |dx: i64, dy: i64| {
            states[((y + dy - read.y) * read.width as i64 + x + dx - read.x) as usize]
        };
        let square = Rect::new(-1, -1, 3, 3).places();
        let block = square.fold(0, |block, (dx, dy)| block << 1 | u16::from(state_at(dx, dy) != 0));
        Prospect { now: state_at(0, 0), next: rule.next_state((x, y), &state_at), block }
    };
    area.places().map(prospect).collect()
}
