//! A world: a rule, edges, a generation, and cells with their states and ages.

use std::fmt;

use super::{DEFAULT_MEMORY_BUDGET, Edges, WorldError};
use crate::engine::{
    Engine, Footprint, Frozen, Limit, MemoryCounter, OverBudget, Store, Tuning, TurnoverCounter,
};
use crate::rule::Rule;
use crate::topology::Topology;

/// Cells that live and die by a rule, each knowing its exact age.
///
/// A cell is *live* in any state but 0, and its age is the time for which it has been in that
/// state. Under History and Super only the odd states are live: the others are marks, with no age.
///
/// Under Birth 0 an endless background comes to life. A world with an endless side then holds, and
/// calls live, the cells that differ from that background.
///
/// ```
/// use lichen::{Edges, Rule, World};
///
/// let mut world = World::new(Rule::LIFE, Edges::Bounded { rows: 5, cols: 5 })?;
/// for x in 1..=3 {
///     world.set_age(x, 2, 1)?;
/// }
/// world.step(9)?;
/// assert_eq!(world.age(2, 2), 10); // the blinker's middle never dies
/// assert_eq!(world.age(2, 1), 1); // its tips are always newborn
/// assert_eq!(world.neighbours(1, 2), 3);
/// # Ok::<(), lichen::WorldError>(())
/// ```
#[derive(Clone)]
pub struct World {
    pub(super) store: Store,
    pub(super) edges: Edges,
    pub(super) generation: u64,
}

/// A world at rest, sharing with other snapshots whatever has not changed between them.
pub struct Snapshot {
    store: Frozen,
    edges: Edges,
    generation: u64,
}

impl World {
    /// An empty world at generation 0, with a memory budget of 2 GiB.
    ///
    /// # Errors
    /// If a side is 0 or over 1,000,000, or the rule does not run within such edges.
    pub fn new(rule: Rule, edges: Edges) -> Result<Self, WorldError> {
        edges.check(rule)?;
        Ok(Self {
            store: Store::new(rule, edges.topology(), DEFAULT_MEMORY_BUDGET, Tuning::default()),
            edges,
            generation: 0,
        })
    }

    /// An empty plane under Life.
    pub(crate) fn plane() -> Self {
        Self::holder(Rule::LIFE)
    }

    /// An empty plane that is only to hold cells, so it takes even a rule that needs edges to run.
    pub(crate) fn holder(rule: Rule) -> Self {
        Self {
            store: Store::new(rule, Topology::PLANE, DEFAULT_MEMORY_BUDGET, Tuning::default()),
            edges: Edges::Plane,
            generation: 0,
        }
    }

    /// A [`Self::holder`] for this world's states, with its budget and tuning. Two states mean the
    /// same under any rule, so they are held under Life.
    pub(super) fn blank_holder(&self) -> Self {
        let mut holder =
            Self::holder(if self.rule().states() > 2 { self.rule() } else { Rule::LIFE });
        holder.set_memory_budget(self.memory_budget());
        holder.set_tuning(self.tuning());
        if self.store.is_tree() {
            holder.store.hold_as_tree();
        }
        holder
    }

    /// An empty world at generation 0, with this one's budget and tuning.
    pub(crate) fn blank(&self, rule: Rule, edges: Edges) -> Result<Self, WorldError> {
        let mut world = Self::new(rule, edges)?;
        world.set_memory_budget(self.memory_budget());
        world.set_tuning(self.tuning());
        Ok(world)
    }

    /// The rule that the next generation will follow.
    pub fn rule(&self) -> Rule {
        self.store.rule()
    }

    /// The world's edges, and with them its size.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// How many generations have passed.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the present generation. Cells and ages stay as they are.
    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// Whether its cells are now the negative of the true ones. Under Birth 0, a world with an
    /// endless side holds the cells that differ from its background, which may be alive.
    pub fn background(&self) -> bool {
        self.edges.area().is_none() && self.rule().background(self.generation)
    }

    pub(crate) fn memory_budget(&self) -> u64 {
        self.store.budget()
    }

    /// Sets the memory, in bytes, past which the world refuses to grow.
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.store.set_budget(bytes);
    }

    pub(crate) fn tuning(&self) -> Tuning {
        self.store.tuning()
    }

    pub(crate) fn set_tuning(&mut self, tuning: Tuning) {
        self.store.set_tuning(tuning);
    }

    /// The one that runs the next generation: never [`Engine::Auto`].
    pub(crate) fn engine_at_work(&self) -> Engine {
        self.store.engine_at_work()
    }

    /// Why HashLife cannot run this rule on this surface, if it cannot.
    pub(crate) fn hashlife_obstacle(&self) -> Option<&'static str> {
        self.store.obstacle()
    }

    /// Runs `generations` generations. One long step is faster than many short ones: several times,
    /// or for a regular pattern on the plane, without limit.
    ///
    /// # Errors
    /// If the world grows into its memory budget or to the end of space, it stops whole at
    /// [`World::generation`]. If the generation or an age could pass 2^64 - 1, it does not start.
    pub fn step(&mut self, generations: u64) -> Result<(), WorldError> {
        self.step_with(generations, |_| true).map(drop)
    }

    /// Runs until `generations` are done or `keep_going`, which is told how many are, says no.
    pub(crate) fn step_with(
        &mut self,
        generations: u64,
        mut keep_going: impl FnMut(u64) -> bool,
    ) -> Result<u64, WorldError> {
        self.step_towards(generations, generations, &mut |done, _| keep_going(done))
    }

    /// As [`Self::step_with`], but it pauses after about `stride`, unless it has found a quick way
    /// further. `keep_going` is also told the [`Self::work`] done.
    pub(crate) fn step_towards(
        &mut self,
        generations: u64,
        stride: u64,
        keep_going: &mut dyn FnMut(u64, u64) -> bool,
    ) -> Result<u64, WorldError> {
        if generations > self.headroom(generations) {
            return Err(WorldError::Overflow);
        }
        let (done, result) = self.store.step(self.generation, (generations, stride), keep_going);
        self.generation += done;
        result.map(|()| done).map_err(|limit| self.error_at(limit))
    }

    /// As many of `wanted` generations as can be counted.
    pub(crate) fn headroom(&mut self, wanted: u64) -> u64 {
        wanted.min(self.store.headroom(wanted)).min(u64::MAX - self.generation)
    }

    /// A little more than `generations`, to end where a run can go on without waking its sleepers.
    pub(crate) fn aligned(&self, generations: u64) -> u64 {
        self.store.aligned(generations)
    }

    /// Runs from one to `most` generations, and returns how many. `counter` then gives their births
    /// and deaths; it serves one world, which is not restored meanwhile.
    pub(crate) fn step_counting(
        &mut self,
        counter: &mut TurnoverCounter,
        most: u64,
    ) -> Result<u64, WorldError> {
        let most = self.headroom(most.max(1));
        if most == 0 {
            return Err(WorldError::Overflow);
        }
        let result = self.store.step_counting(self.generation, counter, most);
        let done = result.map_err(|limit| self.error_at(limit))?;
        self.generation += done;
        Ok(done)
    }

    /// The stepping done so far, in units of one small block run once.
    pub(crate) fn work(&self) -> u64 {
        self.store.visits()
    }

    /// What one pass over all the cells costs, in the units of [`Self::work`].
    pub(crate) fn scan_work(&self) -> u64 {
        self.store.scan_work()
    }

    /// The memory that counts against the budget.
    pub(crate) fn memory_used(&self) -> u64 {
        self.store.memory_used()
    }

    /// Roughly the memory of a snapshot that shares nothing with another.
    pub(crate) fn snapshot_bytes(&self) -> u64 {
        self.store.frozen_bytes()
    }

    pub(crate) fn snapshot(&mut self, counter: &MemoryCounter) -> Snapshot {
        Snapshot {
            store: self.store.freeze(counter),
            edges: self.edges,
            generation: self.generation,
        }
    }

    pub(crate) fn restore(&mut self, snapshot: &Snapshot) {
        self.store.thaw(&snapshot.store, snapshot.edges.topology());
        self.edges = snapshot.edges;
        self.generation = snapshot.generation;
    }

    /// Fails if an occupied area of this many cells cannot fit the memory budget.
    pub(crate) fn check_room(&self, cells: u128) -> Result<(), WorldError> {
        self.within_budget(self.store.check_area(cells))
    }

    /// An empty one, to measure cells that may be written here.
    pub(crate) fn footprint(&self) -> Footprint {
        self.store.footprint()
    }

    /// Fails if the cells that `footprint` has measured cannot fit the memory budget.
    pub(crate) fn check_footprint(&self, footprint: &Footprint) -> Result<(), WorldError> {
        self.within_budget(self.store.check_footprint(footprint))
    }

    pub(super) fn within_budget<T>(&self, result: Result<T, OverBudget>) -> Result<T, WorldError> {
        result.map_err(|OverBudget| self.error_at(Limit::Memory))
    }

    fn error_at(&self, limit: Limit) -> WorldError {
        match limit {
            Limit::Memory => WorldError::Memory { budget: self.store.budget() },
            Limit::Space => WorldError::OutOfSpace,
        }
    }
}

/// Worlds are equal when their rules, edges, generations, states and ages are.
impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        (self.rule(), self.edges, self.generation) == (other.rule(), other.edges, other.generation)
            && self.occupied_cells().eq(other.occupied_cells())
    }
}

impl Eq for World {}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("rule", &self.rule())
            .field("edges", &self.edges)
            .field("generation", &self.generation)
            .field("population", &self.wide_population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
