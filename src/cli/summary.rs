//! The object that `lichen run --json` prints.

use serde::Serialize;

use crate::world::{Rect, World};

#[derive(Serialize)]
pub struct Summary {
    rule: String,
    edges: &'static str,
    rows: Option<u64>,
    cols: Option<u64>,
    generation: u64,
    population: u64,
    oldest: u64,
    bounds: Option<Bounds>,
}

#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl Summary {
    pub fn of(world: &World) -> Self {
        let area = world.edges().area();
        Self {
            rule: world.rule().to_string(),
            edges: world.edges().name(),
            rows: area.map(|area| area.height),
            cols: area.map(|area| area.width),
            generation: world.generation(),
            population: world.population(),
            oldest: world.oldest(),
            bounds: (world.bounds()).map(|Rect { x, y, width, height }| Bounds {
                x,
                y,
                width,
                height,
            }),
        }
    }
}
