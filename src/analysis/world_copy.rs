//! A world that an analysis runs, which shares one budget with all else that it holds.

use std::ops::Deref;

use super::error::Result;
use super::occupant::{Occupant, occupants};
use super::space::Space;
use super::workspace::{Claim, Workspace};
use crate::world::{World, WorldError};

/// Generations between samples: the step at which the engine is fastest.
pub const STRIDE: u64 = 4;
/// What even an empty world takes, which counts in a census of many kinds.
const EMPTY_BYTES: u64 = 2048;

pub struct WorldCopy {
    world: World,
    claim: Claim,
}

impl WorldCopy {
    pub fn of(world: &World, workspace: &Workspace) -> Result<Self> {
        let mut claim = workspace.claim();
        claim.resize(EMPTY_BYTES + world.memory_used())?;
        // Fingerprints are compared, and each kind of store has its own.
        let mut copy = Self { world: world.copy_without_past()?, claim };
        copy.change(World::hold_directly)?;
        Ok(copy)
    }

    /// A new world with just these cells, and the background of `generation`.
    pub fn from_cells(
        space: Space,
        generation: u64,
        cells: impl IntoIterator<Item = Occupant>,
        workspace: &Workspace,
    ) -> Result<Self> {
        let mut empty = World::new(space.rule, space.edges())?;
        empty.set_generation(generation % space.beat());
        let mut copy = Self::of(&empty, workspace)?;
        copy.change(|world| {
            (cells.into_iter())
                .try_for_each(|cell| world.set_state(cell.point.x, cell.point.y, cell.state, 1))
        })?;
        Ok(copy)
    }

    /// The world under its base rule, if none of its extra states changes what the live cells do.
    pub fn without_layer(world: &World, workspace: &Workspace) -> Result<Option<Self>> {
        let is_plain = |_: &Space| occupants(world).all(|cell| cell.state == 1);
        let Some(space) = Space::of(world).without_layer().filter(is_plain) else {
            return Ok(None);
        };
        let mut copy = Self::from_cells(space, 0, occupants(world), workspace)?;
        copy.world.set_generation(world.generation());
        Ok(Some(copy))
    }

    pub fn bytes(&self) -> u64 {
        self.claim.bytes()
    }

    /// Steps the world, unless the work is cancelled on the way.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_with(generations, |_| {})
    }

    /// As [`Self::advance`], and tells `report` now and then how many generations are done.
    pub fn advance_with(&mut self, generations: u64, mut report: impl FnMut(u64)) -> Result<()> {
        let (workspace, before) = (self.claim.workspace().clone(), self.world.work());
        let keep_going = |done| {
            report(done);
            workspace.progress().check().is_ok()
        };
        self.change(|world| world.step_with(generations, keep_going).map(drop))?;
        workspace.spend(self.world.work() - before)
    }

    /// Lets the world grow into whatever memory is free.
    fn change(
        &mut self,
        change: impl FnOnce(&mut World) -> std::result::Result<(), WorldError>,
    ) -> Result<()> {
        let workspace = self.claim.workspace();
        self.world.set_memory_budget(self.claim.bytes() - EMPTY_BYTES + workspace.free());
        let result = change(&mut self.world);
        self.world.set_memory_budget(workspace.budget());
        match result {
            Ok(()) => self.claim.resize(EMPTY_BYTES + self.world.memory_used()),
            Err(WorldError::Memory { .. }) => Err(workspace.out_of_memory()),
            Err(error) => Err(error.into()),
        }
    }
}

impl Deref for WorldCopy {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}
