//! The object that `lichen run --json` prints.

use serde::Serialize;

use crate::progress::{Cancelled, Progress};
use crate::world::{Edges, Rect, World};

#[derive(Serialize)]
pub struct Summary {
    rule: String,
    edges: &'static str,
    /// Only for the surfaces that a name and a size do not settle.
    #[serde(skip_serializing_if = "Option::is_none")]
    suffix: Option<String>,
    rows: Option<u32>,
    cols: Option<u32>,
    generation: u64,
    population: u128,
    oldest: u64,
    bounds: Option<Bounds>,
    /// Only where the figures are of the cells that differ from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<&'static str>,
    /// The count in each state from 1 up, if there are more than two.
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<Vec<u128>>,
}

#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl Summary {
    pub fn of(world: &World, progress: &Progress) -> Result<Self, Cancelled> {
        let edges = world.edges();
        let has_background = world.rule().is_born(0) && edges.area().is_none();
        Ok(Self {
            rule: world.rule().to_string(),
            edges: edges.name(),
            suffix: matches!(edges, Edges::Surface(_)).then(|| edges.suffix()),
            rows: edges.topology().rows,
            cols: edges.topology().cols,
            generation: world.generation(),
            population: world.wide_population(),
            oldest: world.oldest_unless(progress)?,
            bounds: (world.bounds()).map(|Rect { x, y, width, height }| Bounds {
                x,
                y,
                width,
                height,
            }),
            background: has_background.then(|| if world.background() { "alive" } else { "dead" }),
            states: (world.rule().states() > 2).then(|| world.state_counts()),
        })
    }
}
