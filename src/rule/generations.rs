//! How a cell decays through the states of Generations, and of Larger than Life.

use super::error::Problem;

/// `is_on` is the verdict of birth for state 0, and of survival for state 1.
pub fn next(state: u8, states: u16, is_on: bool) -> u8 {
    match state {
        0 | 1 if is_on => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

pub fn check_states(states: u32) -> Result<u16, Problem> {
    if (2..=256).contains(&states) { Ok(states as u16) } else { Err(Problem::States) }
}
