//! What the number of a state means.

/// Quarter turns anticlockwise from east.
pub type Direction = u8;

pub const ORDINARY: u8 = 9;
pub const SPECIAL: u8 = 17;
pub const CONFLUENT: u8 = 25;
/// Confluent cells where two signals cross.
pub const CROSSING_ALONG_ROW: u8 = 29;
pub const CROSSING_ALONG_COLUMN: u8 = 30;
pub const CROSSING_BOTH: u8 = 31;

/// A transmission state, which passes a signal on to the cell that it points to.
#[derive(Clone, Copy)]
pub struct Arrow {
    pub is_special: bool,
    pub is_excited: bool,
    pub direction: Direction,
}

impl Arrow {
    pub const fn of(state: u8) -> Option<Self> {
        match state {
            ORDINARY..CONFLUENT => Some(Self {
                is_special: state >= SPECIAL,
                is_excited: (state - ORDINARY) & 4 != 0,
                direction: (state - ORDINARY) % 4,
            }),
            _ => None,
        }
    }

    pub const fn state(self) -> u8 {
        let first = if self.is_special { SPECIAL } else { ORDINARY };
        first + 4 * self.is_excited as u8 + self.direction
    }

    /// Whether it points at the cell, when it lies on this side of it.
    pub const fn points_back(self, side: Direction) -> bool {
        self.direction == (side + 2) % 4
    }
}

/// Whether a confluent state on this side of a cell gives it a signal.
pub const fn gives_signal(state: u8, side: Direction) -> bool {
    match state {
        27 | 28 | CROSSING_BOTH => true,
        CROSSING_ALONG_ROW => side.is_multiple_of(2),
        CROSSING_ALONG_COLUMN => !side.is_multiple_of(2),
        _ => false,
    }
}

/// One state to stand for all those that a cell cannot tell apart on this side.
pub const fn as_seen(state: u8, side: Direction) -> u8 {
    match Arrow::of(state) {
        Some(arrow) if !arrow.points_back(side) => Arrow { direction: side, ..arrow }.state(),
        _ if gives_signal(state, side) => 27,
        _ if state >= CONFLUENT => CONFLUENT,
        _ => state,
    }
}
