//! The cells in which two worlds differ. It works on trees, so a vast world is never listed.

use rustc_hash::FxHashMap;

use super::{Forest, Quadtree, Root, SQUARE_LEVEL, World};
use crate::rule::Rule;

/// Each node of one tree may lie over many of the other, so the work needs a limit of its own.
const MOST_PAIRS: usize = 1 << 20;

/// The states of a world's cells at one generation.
pub struct CellTree {
    tree: Quadtree,
    background: bool,
    pub generation: u64,
}

/// The cells whose states differ.
pub struct Difference(Quadtree);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Incomparable {
    #[error("only one background is alive, so the cells that differ are endless")]
    Backgrounds,
    #[error("these worlds are too intricate to count the cells that differ")]
    TooIntricate,
}

impl CellTree {
    pub fn of(world: &World) -> Self {
        let mut tree = world.quadtree();
        tree.root = tree.forest.raised(tree.root, Root::HIGHEST_LEVEL);
        Self { tree, background: world.background(), generation: world.generation() }
    }

    pub fn difference(&self, other: &Self) -> Result<Difference, Incomparable> {
        if self.background != other.background {
            return Err(Incomparable::Backgrounds);
        }
        let mut walk = Walk {
            sources: [&self.tree.forest, &other.tree.forest],
            forest: Forest::for_rule(Rule::LIFE),
            known: FxHashMap::default(),
        };
        let id = walk.node(Root::HIGHEST_LEVEL, [self.tree.root.id, other.tree.root.id])?;
        let root = walk.forest.trimmed(Root { level: Root::HIGHEST_LEVEL, id });
        Ok(Difference(Quadtree { forest: walk.forest, root }))
    }
}

impl Difference {
    pub fn count(&self) -> u128 {
        self.0.forest.state_counts(self.0.root, 2)[0]
    }

    /// A plane on which they are alive, to be drawn.
    pub fn into_world(self) -> Result<World, Incomparable> {
        let mut world = World::plane();
        world.plant(self.0, 0, 0).map_err(|_| Incomparable::TooIntricate)?;
        Ok(world)
    }
}

/// Goes down two trees together, and meets each pair of nodes once.
struct Walk<'a> {
    sources: [&'a Forest; 2],
    forest: Forest,
    known: FxHashMap<(usize, [u32; 2]), u32>,
}

impl Walk<'_> {
    fn node(&mut self, level: usize, pair: [u32; 2]) -> Result<u32, Incomparable> {
        if pair == [0, 0] {
            return Ok(0);
        }
        if let Some(&id) = self.known.get(&(level, pair)) {
            return Ok(id);
        }
        if self.known.len() >= MOST_PAIRS {
            return Err(Incomparable::TooIntricate);
        }
        let id = if level == SQUARE_LEVEL {
            let [mut square, other] = [0, 1].map(|side| self.sources[side].square(pair[side]));
            for (state, other) in square.as_flattened_mut().iter_mut().zip(other.as_flattened()) {
                *state = u8::from(*state != *other);
            }
            self.forest.add_square(&square)
        } else {
            let [mut quarters, others] =
                [0, 1].map(|side| self.sources[side].quarters(level, pair[side]));
            for (quarter, other) in quarters.iter_mut().zip(others) {
                *quarter = self.node(level - 1, [*quarter, other])?;
            }
            self.forest.join(level, quarters)
        };
        self.known.insert((level, pair), id);
        Ok(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Edges, Engine, Rect, Tuning};

    fn difference(a: &World, b: &World) -> Result<Difference, Incomparable> {
        CellTree::of(a).difference(&CellTree::of(b))
    }

    #[test]
    fn it_is_the_cells_whose_states_differ_in_any_two_stores() {
        let (soup, reach) = (Rect::new(0, 0, 50, 40), Rect::new(-30, -30, 110, 100));
        let worlds = [
            ("B3/S23", Edges::Torus { rows: 40, cols: 50 }, Engine::Direct),
            ("B36/S23", Edges::Plane, Engine::HashLife),
            ("345/2/4", Edges::Plane, Engine::Direct),
            ("23/3/5", Edges::Plane, Engine::HashLife),
        ]
        .map(|(rule, edges, engine)| {
            let mut world = World::new(rule.parse().unwrap(), edges).unwrap();
            world.set_tuning(Tuning { engine, ..world.tuning() });
            world.fill_random(soup, 0.4, 3).unwrap();
            world.step(20).unwrap();
            world
        });
        let state = |world: &World, (x, y)| {
            if world.edges().region().contains(x, y) { world.state(x, y) } else { 0 }
        };
        for (a, b) in worlds.iter().flat_map(|a| worlds.iter().map(move |b| (a, b))) {
            let wanted: Vec<_> =
                reach.places().filter(|&at| state(a, at) != state(b, at)).collect();
            let found = difference(a, b).unwrap();
            assert_eq!(found.count(), wanted.len() as u128);
            let found = found.into_world().unwrap();
            assert_eq!(found.cells().map(|cell| (cell.x, cell.y)).collect::<Vec<_>>(), wanted);
        }
    }

    #[test]
    fn a_vast_world_is_compared_exactly() {
        let mut gun = World::plane();
        gun.place(&crate::catalog::find("gosper").unwrap().pattern, 0, 0).unwrap();
        gun.step(3 << 40).unwrap();
        assert!(gun.population() > 1 << 38);
        assert_eq!(difference(&gun, &World::plane()).unwrap().count(), gun.wide_population());
        let mut other = gun.clone();
        other.set_age(-500, 500, 1).unwrap();
        assert_eq!(difference(&gun, &other).unwrap().count(), 1);
    }

    #[test]
    fn a_live_background_is_not_compared_with_a_dead_one() {
        let mut lit = World::new("B0/S8".parse().unwrap(), Edges::Plane).unwrap();
        lit.step(1).unwrap();
        assert_eq!(difference(&lit, &World::plane()).err(), Some(Incomparable::Backgrounds));
    }
}
