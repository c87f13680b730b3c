//! What a rule does, whichever way it was spelled. Equal definitions are the same rule.

use super::block::{CENTRE, FULL, Half, N, NE, NW, Neighbourhood, TruthTable};

/// The notation that a rule is printed in, which also decides the controls that suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Totalistic,
    Isotropic,
    Hexagonal,
    VonNeumann,
    Map,
    Wolfram,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    /// Plain S/B. Bit `n` of each mask stands for `n` neighbours.
    Totalistic { birth: u16, survival: u16 },
    /// Any other rule of two states that reads only the 3 x 3 block.
    Table { family: Family, neighbourhood: Neighbourhood, table: TruthTable },
}

impl Definition {
    /// Counts that the neighbourhood cannot reach are ignored.
    pub fn counting(neighbourhood: Neighbourhood, birth: u16, survival: u16) -> Self {
        let family = match neighbourhood {
            Neighbourhood::Moore => {
                return Self::Totalistic { birth: birth & FULL, survival: survival & FULL };
            }
            Neighbourhood::Hexagonal => Family::Hexagonal,
            Neighbourhood::VonNeumann => Family::VonNeumann,
        };
        let table = TruthTable::from_fn(|block| by_count(neighbourhood, birth, survival, block));
        Self::Table { family, neighbourhood, table }
    }

    /// `next` must be unchanged by turns and reflections.
    pub fn isotropic(next: impl Fn(u16) -> bool) -> Self {
        let (neighbourhood, table) = (Neighbourhood::Moore, TruthTable::from_fn(next));
        let [birth, survival] = Half::BOTH.map(|half| table.counts(half, neighbourhood));
        let totalistic = Self::Totalistic { birth, survival };
        if totalistic.table() == table {
            totalistic
        } else {
            Self::Table { family: Family::Isotropic, neighbourhood, table }
        }
    }

    /// `next` is shown only the centre and its neighbours.
    pub fn map(neighbourhood: Neighbourhood, next: impl Fn(u16) -> bool) -> Self {
        let table = TruthTable::from_fn(|block| next(block & (neighbourhood.mask() | CENTRE)));
        Self::Table { family: Family::Map, neighbourhood, table }
    }

    /// A live cell stays, and the three cells above a dead one choose a bit of `number`.
    pub fn wolfram(number: u8) -> Self {
        let next = |block| block & CENTRE != 0 || number >> ((block & (NW | N | NE)) / NE) & 1 == 1;
        let table = TruthTable::from_fn(next);
        Self::Table { family: Family::Wolfram, neighbourhood: Neighbourhood::Moore, table }
    }

    pub fn wolfram_number(&self) -> Option<u8> {
        let number = || (0..8).map(|above| u8::from(self.next(above * NE)) << above).sum();
        (self.family() == Family::Wolfram).then(number)
    }

    pub const fn family(&self) -> Family {
        match self {
            Self::Totalistic { .. } => Family::Totalistic,
            Self::Table { family, .. } => *family,
        }
    }

    pub const fn neighbourhood(&self) -> Neighbourhood {
        match self {
            Self::Totalistic { .. } => Neighbourhood::Moore,
            Self::Table { neighbourhood, .. } => *neighbourhood,
        }
    }

    pub const fn next(&self, block: u16) -> bool {
        match self {
            Self::Totalistic { birth, survival } => {
                by_count(Neighbourhood::Moore, *birth, *survival, block)
            }
            Self::Table { table, .. } => table.next(block),
        }
    }

    pub fn table(&self) -> TruthTable {
        match self {
            Self::Totalistic { .. } => TruthTable::from_fn(|block| self.next(block)),
            Self::Table { table, .. } => *table,
        }
    }

    /// The counts that give a live cell in every arrangement.
    pub fn counts(&self, half: Half) -> u16 {
        match (self, half) {
            (Self::Totalistic { birth, .. }, Half::Birth) => *birth,
            (Self::Totalistic { survival, .. }, Half::Survival) => *survival,
            (Self::Table { neighbourhood, table, .. }, _) => table.counts(half, *neighbourhood),
        }
    }
}

const fn by_count(neighbourhood: Neighbourhood, birth: u16, survival: u16, block: u16) -> bool {
    let counts = if block & CENTRE == 0 { birth } else { survival };
    counts >> neighbourhood.count(block) & 1 == 1
}
