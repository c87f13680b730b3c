//! The next state of a cell, given the four at its sides.

use super::part::{
    Arrow, CONFLUENT, CROSSING_ALONG_COLUMN, CROSSING_ALONG_ROW, CROSSING_BOTH, Direction,
    ORDINARY, SPECIAL, gives_signal,
};

/// In a set of sides, each has the bit of its direction.
const ROW: u8 = 0b0101;
const COLUMN: u8 = 0b1010;

/// The four neighbours, and the sides on which each kind lies.
#[derive(Default)]
pub struct Surroundings {
    states: [u8; 4],
    /// Arrows that point at the cell.
    inlets: u8,
    ordinary_inlets: u8,
    excited_inlets: u8,
    /// Arrows that do not.
    outlets: u8,
    /// Excited inlets, and confluent cells that give a signal.
    signals: u8,
}

impl Surroundings {
    /// From the states to the east, north, west and south.
    pub fn new(states: [u8; 4]) -> Self {
        let mut around = Self { states, ..Self::default() };
        for (side, state) in (0..).zip(states) {
            let bit = |is_set: bool| u8::from(is_set) << side;
            match Arrow::of(state) {
                Some(arrow) if arrow.points_back(side) => {
                    around.inlets |= bit(true);
                    around.ordinary_inlets |= bit(!arrow.is_special);
                    around.excited_inlets |= bit(arrow.is_excited);
                }
                Some(_) => around.outlets |= bit(true),
                None => around.signals |= bit(gives_signal(state, side)),
            }
        }
        around.signals |= around.excited_inlets;
        around
    }

    /// Nobili's rule adds crossings, and confluent cells that hold a signal with nowhere to go.
    pub fn next_of_von_neumann(&self, cell: u8, is_nobili: bool) -> u8 {
        /// What a sensitised cell turns into, by the bits that it has been sent.
        const BUILT: [u8; 18] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 17, 18, 19, 20, 25, 9, 10];
        let on_both_axes = |sides: u8| sides & ROW != 0 && sides & COLUMN != 0;
        match (cell, Arrow::of(cell)) {
            (..ORDINARY, _) => BUILT[usize::from(2 * cell) + usize::from(self.excited_inlets != 0)],
            (_, Some(arrow)) => self.transmitted(arrow),
            _ if self.has_special() => 0,
            _ if !is_nobili => self.shifted(cell),
            _ if on_both_axes(self.outlets) && on_both_axes(self.ordinary_inlets) => {
                self.crossing()
            }
            (..CROSSING_ALONG_ROW, _) if !self.has_all() && self.outlets == 0 => cell,
            _ => self.shifted(cell),
        }
    }

    pub fn next_of_hutton(&self, cell: u8) -> u8 {
        match (cell, Arrow::of(cell)) {
            (..ORDINARY, _) => self.built_by_hutton(cell),
            (_, Some(arrow)) => {
                self.moved_by_hutton(arrow).unwrap_or_else(|| self.transmitted(arrow))
            }
            _ if self.has_special() => 0,
            (CROSSING_ALONG_ROW.., _) => self.crossing(),
            (CONFLUENT, _) if self.inlets.count_ones() == 2 && self.outlets.count_ones() == 2 => {
                self.crossing()
            }
            _ => self.shifted(cell),
        }
    }

    /// What the tip of an arm does as it builds, grows and draws back.
    fn moved_by_hutton(&self, arrow: Arrow) -> Option<u8> {
        let (target, is_fed) = (self.states[usize::from(arrow.direction)], self.feeds(arrow));
        let turned_into =
            |is_special, is_excited| Arrow { is_special, is_excited, ..arrow }.state();
        let has_inlet = self.ordinary_inlets != 0;
        Some(match (arrow.is_special, arrow.is_excited, target) {
            (false, ..) if self.has_special() => 0,
            (false, true, 7) => u8::from(is_fed),
            (false, _, 8 | 17..=20) | (false, true, 4) | (false, false, 5) if is_fed => 0,
            (false, true, 0..=3) if !is_fed => turned_into(true, true),
            (true, true, 1..=4) if has_inlet => turned_into(!self.has_ordinary(), true),
            (true, true, 5..=8) if has_inlet && !self.has_ordinary() => turned_into(false, false),
            (true, true, 0) => turned_into(true, self.has_special()),
            _ => return None,
        })
    }

    /// An arrow's direction is a turn from that of the signal that builds it.
    fn built_by_hutton(&self, cell: u8) -> u8 {
        let side = [2, 3, 0, 1].into_iter().find(|side| self.excited_inlets >> side & 1 == 1);
        let Some(side): Option<Direction> = side else {
            return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(cell)];
        };
        let turned = |first: u8, turn: Direction| first + (side + 2 + turn) % 4;
        match (cell, self.has_ordinary()) {
            (0..=3, true) => 2 * cell + 1,
            (0 | 8, false) => turned(ORDINARY, 0),
            (1..=4, false) => 2 * cell,
            (4, true) => turned(ORDINARY, 2),
            (5, true) if self.ordinary_inlets >> side & 1 == 1 => turned(SPECIAL, 0),
            (5, true) => turned(CONFLUENT, 0),
            (5, false) => turned(ORDINARY, 3),
            (6, true) => turned(SPECIAL, 2),
            (6, false) => turned(SPECIAL, 1),
            (7, true) => CONFLUENT,
            (7, false) => turned(SPECIAL, 3),
            _ => turned(ORDINARY, 1),
        }
    }

    /// A signal of the other kind destroys an arrow.
    fn transmitted(&self, arrow: Arrow) -> u8 {
        let is_destroyed = if arrow.is_special { self.has_ordinary() } else { self.has_special() };
        if is_destroyed { 0 } else { Arrow { is_excited: self.feeds(arrow), ..arrow }.state() }
    }

    /// A confluent cell delays a signal by two generations.
    fn shifted(&self, cell: u8) -> u8 {
        CONFLUENT + u8::from(self.has_all()) + 2 * u8::from(matches!(cell, 26 | 28))
    }

    fn crossing(&self) -> u8 {
        let sides = self.ordinary_inlets & self.excited_inlets;
        match (sides & ROW != 0, sides & COLUMN != 0) {
            (false, false) => CONFLUENT,
            (true, false) => CROSSING_ALONG_ROW,
            (false, true) => CROSSING_ALONG_COLUMN,
            (true, true) => CROSSING_BOTH,
        }
    }

    fn feeds(&self, arrow: Arrow) -> bool {
        self.signals & !(1 << arrow.direction) != 0
    }

    /// Whether an ordinary signal arrives.
    fn has_ordinary(&self) -> bool {
        self.excited_inlets & self.ordinary_inlets != 0
    }

    fn has_special(&self) -> bool {
        self.excited_inlets & !self.ordinary_inlets != 0
    }

    /// Whether there are ordinary inlets, and every one brings a signal.
    fn has_all(&self) -> bool {
        self.has_ordinary() && self.ordinary_inlets & !self.excited_inlets == 0
    }
}
