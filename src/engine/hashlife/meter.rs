//! Counting the work of a recursion, and stopping it.

use crate::engine::schedule::VISITS_PER_QUESTION;

/// What working out one node costs, in visits.
pub const NODE_WORK: u64 = 6;

/// Why a recursion was given up. What it had found is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    /// The memory is spent.
    Full,
}

pub struct Meter<'a> {
    pub work: u64,
    asked_at: u64,
    /// The bytes that the recursion's own forest may reach.
    pub room: u64,
    /// It is given the work so far.
    keep_going: Option<&'a mut dyn FnMut(u64) -> bool>,
}

impl<'a> Meter<'a> {
    pub fn new(keep_going: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { keep_going: Some(keep_going), ..Self::within(u64::MAX) }
    }

    /// One that stops only for memory.
    pub fn within(room: u64) -> Self {
        Self { work: 0, asked_at: 0, room, keep_going: None }
    }

    /// The result of work that nothing stops.
    pub fn unlimited<T>(work: impl FnOnce(&mut Self) -> Result<T, Halt>) -> T {
        work(&mut Self::within(u64::MAX)).expect("nothing was set to stop it")
    }

    #[inline]
    pub fn spend(&mut self, work: u64, bytes: impl FnOnce() -> u64) -> Result<(), Halt> {
        self.work += work;
        if self.work - self.asked_at < VISITS_PER_QUESTION { Ok(()) } else { self.ask(bytes()) }
    }

    #[cold]
    fn ask(&mut self, bytes: u64) -> Result<(), Halt> {
        self.asked_at = self.work;
        if bytes > self.room {
            return Err(Halt::Full);
        }
        let is_going = self.keep_going.as_mut().is_none_or(|keep_going| keep_going(self.work));
        if is_going { Ok(()) } else { Err(Halt::Stopped) }
    }
}
