//! Every change that a person can make to a world, as a value that can be made again.

use super::{Blend, Edges, Pattern, Rect, Soup, Turn, World, WorldError};
use crate::progress::Progress;
use crate::rule::Rule;

/// A change to a world. Made twice to equal worlds, it gives equal worlds.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Puts cells in a state. One that is in it already keeps its age, as does a live cell that
    /// only gains or loses a mark.
    Paint {
        cells: Vec<(i64, i64)>,
        state: u8,
    },
    Place {
        pattern: Pattern,
        x: i64,
        y: i64,
        blend: Blend,
    },
    /// Lifts a block, perhaps turns it, and lays it down with its top-left at (x, y).
    Move {
        from: Rect,
        turn: Option<Turn>,
        x: i64,
        y: i64,
        blend: Blend,
    },
    Clear(Rect),
    ClearOutside(Rect),
    /// Runs the cells inside a rectangle, or those outside it, as if the others were not there. The
    /// generation stays.
    Advance {
        rect: Rect,
        inside: bool,
    },
    Invert(Rect),
    Fill(Rect, Soup),
    Rule(Rule),
    Edges(Edges),
    /// Begins a new timeline at generation 0, empty or with a soup.
    Restart {
        rule: Rule,
        edges: Edges,
        soup: Option<(Rect, Soup)>,
    },
}

impl Edit {
    /// On failure the world may be half changed.
    pub fn apply(&self, world: &mut World, progress: &Progress) -> Result<(), WorldError> {
        match *self {
            Self::Paint { ref cells, state } => {
                let keeps_age = world.rule().has_marks();
                for &(x, y) in cells {
                    if world.state(x, y) != state {
                        world.set_state(
                            x,
                            y,
                            state,
                            if keeps_age { world.age(x, y) } else { 1 },
                        )?;
                    }
                }
            }
            Self::Place { ref pattern, x, y, blend } => world.blit(pattern, x, y, blend)?,
            Self::Move { from, turn, x, y, blend } => {
                let mut block = Pattern::from_region_with(world, from, progress)?;
                if let Some(turn) = turn {
                    block = block.turned(turn)?;
                }
                world.clear(from);
                world.blit(&block, x, y, blend)?;
            }
            Self::Clear(rect) => world.clear(rect),
            Self::ClearOutside(rect) => world.clear_outside(rect)?,
            Self::Advance { rect, inside } => world.advance_part(rect, inside, progress)?,
            Self::Invert(rect) => world.invert(rect)?,
            Self::Fill(rect, soup) => world.fill_soup(rect, soup, progress)?,
            Self::Rule(rule) => world.set_rule_with(rule, progress)?,
            Self::Edges(edges) => world.reframe(edges, progress)?,
            Self::Restart { rule, edges, soup } => {
                *world = world.blank(rule, edges)?;
                if let Some((rect, soup)) = soup {
                    world.fill_soup(rect, soup, progress)?;
                }
            }
        }
        Ok(())
    }

    /// Roughly what making it again would cost, in the units of [`World::work`].
    pub fn work(&self, world: &World) -> u64 {
        const SCANS_PER_EDIT: u64 = 32;
        let scan = match self {
            Self::Paint { cells, .. } => return cells.len() as u64,
            Self::Rule(_) => return 1,
            Self::Place { pattern, .. } => pattern.world().scan_work(),
            _ => world.scan_work(),
        };
        scan * SCANS_PER_EDIT
    }

    /// Its name on the timeline and in the Undo menu.
    pub fn name(&self) -> String {
        match self {
            Self::Paint { state: 0, .. } => "erasing",
            Self::Paint { .. } => "drawing",
            Self::Place { .. } => "stamp",
            Self::Move { turn: None, .. } => "move",
            Self::Move { .. } => "turn",
            Self::Clear(_) | Self::ClearOutside(_) | Self::Restart { soup: None, .. } => "clearing",
            Self::Advance { .. } => "advance",
            Self::Invert(_) => "inversion",
            Self::Fill(..) | Self::Restart { .. } => "random fill",
            Self::Rule(rule) => return format!("change to {rule}"),
            Self::Edges(edges) => return format!("change to {edges}"),
        }
        .to_owned()
    }
}
