//! Once a world's end is known, goes back to find the generation at which it began.

use super::apgcode;
use super::census::Census;
use super::decomposition::Decomposition;
use super::error::{Result, if_room};
use super::identity::{Identity, Kind, Omitted};
use super::lattice::symmetries;
use super::occupant::{list_occupants, same_occupants};
use super::orbit::{Limits, Orbit, Velocity};
use super::unfold::orbit_on_plane;
use super::workspace::Workspace;
use super::world_copy::{STRIDE, WorldCopy};
use crate::world::World;

/// A world as it was given, and a generation by which it had reached its end.
pub struct SettleTime<'a> {
    pub start: &'a World,
    pub reached: u64,
    pub workspace: &'a Workspace,
}

impl SettleTime<'_> {
    /// The first generation at which something holds that holds now and, once true, stays true.
    fn first_generation(&self, holds: impl Fn(&World) -> Result<bool>) -> Result<u64> {
        if holds(self.start)? {
            return Ok(self.start.generation());
        }
        let (mut before, mut first) = (WorldCopy::of(self.start, self.workspace)?, self.reached);
        while first - before.generation() > 1 {
            let half = (first - before.generation()) / 2;
            let generations = if half > STRIDE { half - half % STRIDE } else { half };
            let mut middle = WorldCopy::of(&before, self.workspace)?;
            middle.advance(generations)?;
            if holds(&middle)? {
                first = middle.generation();
            } else {
                before = middle;
            }
        }
        Ok(first)
    }

    pub fn death(&self) -> Result<Identity> {
        let mut identity = Identity::new(Kind::Dies);
        identity.settles_at = Some(self.first_generation(|world| Ok(world.population() == 0))?);
        if self.start.population() == 0 {
            "there are no live cells".clone_into(&mut identity.evidence);
        }
        Ok(identity)
    }

    /// A world that repeats exactly, but cannot be taken apart.
    pub fn cycle(&self, period: u64) -> Result<Identity> {
        let first = self.first_generation(|world| {
            let mut later = WorldCopy::of(world, self.workspace)?;
            later.advance(period)?;
            Ok(same_occupants(&later, world))
        })?;
        let settles_at = Some(first).filter(|&first| first > self.start.generation());
        let kind = match (settles_at, period) {
            (Some(_), _) => Kind::Settles,
            (None, 1) => Kind::StillLife,
            (None, _) => Kind::Oscillator,
        };
        Ok(Identity { period: Some(period), settles_at, ..Identity::new(kind) })
    }

    /// A world of objects that never meet; `exact_period` is known if it was seen to repeat.
    pub fn objects(
        &self,
        decomposition: &Decomposition,
        exact_period: Option<u64>,
    ) -> Result<Identity> {
        let first =
            self.first_generation(|world| decomposition.describes(world, self.workspace))?;
        let mut identity = Identity::new(Kind::Settles);
        let mut census_memory = self.workspace.claim();
        identity.census = if_room(Census::take(decomposition, first, &mut census_memory))?;
        if identity.census.is_none() {
            identity.omitted = Some(Omitted::Census);
            drop(census_memory);
        }
        // A twisted seam takes ships one at a time, so that several do not keep their formation.
        let keeps_shape = |velocity: &Velocity| {
            decomposition.space.slides(velocity.shift) || decomposition.objects.len() == 1
        };
        let velocity = decomposition.common_velocity().filter(keeps_shape);
        let Some(velocity) = velocity.filter(|_| first == self.start.generation()) else {
            let is_at_rest = velocity.is_some_and(Velocity::is_zero);
            identity.period = if is_at_rest { decomposition.period() } else { exact_period };
            identity.settles_at = Some(first);
            return Ok(identity);
        };

        identity.period = decomposition.period();
        identity.kind = match identity.period {
            _ if !velocity.is_zero() => Kind::Spaceship,
            Some(1) => Kind::StillLife,
            _ => Kind::Oscillator,
        };
        if let Some(period) = identity.period {
            if identity.kind == Kind::Spaceship {
                let laps = (period / velocity.time) as i64;
                let shift =
                    decomposition.place(&decomposition.objects[0], first).turn(velocity.shift);
                (identity.dx, identity.dy) = (Some(shift.x * laps), Some(shift.y * laps));
                identity.lattice = decomposition.space.lattice();
            }
            match if_room(self.apgcode(decomposition, period))? {
                Some(code) => identity.apgcode = code,
                None => identity.omitted = identity.omitted.or(Some(Omitted::Apgcode)),
            }
        }
        Ok(identity)
    }

    /// The code of the whole world, if that is small enough to have one.
    fn apgcode(&self, decomposition: &Decomposition, period: u64) -> Result<Option<String>> {
        let (start, workspace, space) = (self.start, self.workspace, decomposition.space);
        if !space.has_apgcodes() || start.population() > apgcode::MAX_SIDE.pow(2) {
            return Ok(None);
        }
        let limits = Limits { period, cells: apgcode::MAX_CELLS };
        let encode = |orbit: &Orbit| apgcode::encode(orbit, &symmetries(space.rule), workspace);
        let code = match &*decomposition.objects {
            [only] => Some(encode(&decomposition.orbits[only.orbit])),
            // An object across a twisted seam would be spelled in pieces.
            _ if space.is_twisted() => {
                let cells = list_occupants(start, workspace)?;
                orbit_on_plane(start, &cells, limits, 0, workspace)?.as_ref().map(encode)
            }
            _ => Orbit::find(start, limits, workspace)?.as_ref().map(encode),
        };
        Ok(code.transpose()?.flatten().filter(|code| code.starts_with('x')))
    }
}
