//! What a rule does, whichever way it was spelled. Equal definitions are the same rule.

use std::sync::Arc;

use super::block::{CENTRE, FULL, Half, N, NE, NW, Neighbourhood, TruthTable};
use super::error::Problem;
use super::far::FarRule;
use super::far_shape::Tiling;
use super::file::RuleFile;
use super::generations;
use super::jvn::Jvn;
use super::layer::Layer;

/// The notation that a rule is printed in, which also decides the controls that suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Totalistic,
    Isotropic,
    Hexagonal,
    VonNeumann,
    Map,
    Wolfram,
    Generations,
    LargerThanLife,
    History,
    Super,
    Investigator,
    /// A rule file's rule, or one of von Neumann's.
    Tree,
}

impl From<Layer> for Family {
    fn from(layer: Layer) -> Self {
        match layer {
            Layer::History => Self::History,
            Layer::Super => Self::Super,
            Layer::Investigator => Self::Investigator,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    /// Plain S/B. Bit `n` of each mask stands for `n` neighbours.
    Totalistic {
        birth: u16,
        survival: u16,
    },
    /// Any other rule of two states that reads only the 3 x 3 block.
    Table {
        family: Family,
        neighbourhood: Neighbourhood,
        table: TruthTable,
    },
    Generations {
        base: Box<Self>,
        states: u16,
    },
    Layered {
        layer: Layer,
        base: Box<Self>,
    },
    Far(Box<FarRule>),
    File {
        file: Arc<RuleFile>,
        /// An RLE holds the file's text, and not only its name.
        is_embedded: bool,
    },
    Jvn(Jvn),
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

    pub fn generations(base: Self, states: u32) -> Result<Self, Problem> {
        if !base.can_be_a_base() {
            Err(Problem::NoBase("Generations"))
        } else if base.next(0) {
            Err(Problem::Birth0("Generations"))
        } else {
            Ok(Self::Generations {
                base: Box::new(base),
                states: generations::check_states(states)?,
            })
        }
    }

    pub fn layered(layer: Layer, base: Self) -> Result<Self, Problem> {
        if !base.can_be_a_base() {
            Err(Problem::NoBase(layer.name()))
        } else if base.next(0) && !base.next(FULL) {
            Err(Problem::Birth0("extra states, unless a cell among all its neighbours survives"))
        } else {
            Ok(Self::Layered { layer, base: Box::new(base) })
        }
    }

    /// Whether a truth table is the whole rule.
    pub const fn has_two_state_table(&self) -> bool {
        matches!(self, Self::Totalistic { .. } | Self::Table { .. })
    }

    fn can_be_a_base(&self) -> bool {
        self.has_two_state_table() && self.family() != Family::Wolfram
    }

    pub fn base(&self) -> Option<&Self> {
        match self {
            Self::Generations { base, .. } | Self::Layered { base, .. } => Some(base),
            _ => None,
        }
    }

    /// Roughly the memory that this takes.
    pub fn bytes(&self) -> usize {
        let held = match self {
            Self::Totalistic { .. } | Self::Table { .. } | Self::Jvn(_) => 0,
            Self::Generations { base, .. } | Self::Layered { base, .. } => base.bytes(),
            Self::Far(far) => far.bytes(),
            Self::File { file, .. } => file.bytes(),
        };
        size_of::<Self>() + held
    }

    pub fn wolfram_number(&self) -> Option<u8> {
        let number = || (0..8).map(|above| u8::from(self.next(above * NE)) << above).sum();
        (self.family() == Family::Wolfram).then(number)
    }

    pub fn family(&self) -> Family {
        match self {
            Self::Totalistic { .. } => Family::Totalistic,
            Self::Table { family, .. } => *family,
            Self::Generations { .. } => Family::Generations,
            Self::Layered { layer, .. } => (*layer).into(),
            Self::Far(_) => Family::LargerThanLife,
            Self::File { .. } | Self::Jvn(_) => Family::Tree,
        }
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        match self {
            Self::Table { neighbourhood, .. } => *neighbourhood,
            Self::Generations { base, .. } | Self::Layered { base, .. } => base.neighbourhood(),
            Self::File { file, .. } => file.neighbourhood(),
            Self::Jvn(_) => Neighbourhood::VonNeumann,
            Self::Far(far) if far.shape.tiling() == Tiling::Hexagons => Neighbourhood::Hexagonal,
            Self::Totalistic { .. } | Self::Far(_) => Neighbourhood::Moore,
        }
    }

    /// The verdict of the two-state rule, or of the base as it is run. False if there is neither.
    pub fn next(&self, block: u16) -> bool {
        match self {
            Self::Totalistic { birth, survival } => {
                by_count(Neighbourhood::Moore, *birth, *survival, block)
            }
            Self::Table { table, .. } => table.next(block),
            // Extra states leave no room for a background, so Golly runs the negative.
            Self::Layered { base, .. } if base.next(0) => !base.next(block ^ FULL),
            _ => self.base().is_some_and(|base| base.next(block)),
        }
    }

    pub fn table(&self) -> TruthTable {
        match self {
            Self::Table { table, .. } => *table,
            _ => TruthTable::from_fn(|block| self.next(block)),
        }
    }

    /// The counts up to 8 that give a live cell in every arrangement.
    pub fn counts(&self, half: Half) -> u16 {
        match (self, half) {
            (Self::Totalistic { birth, .. }, Half::Birth) => *birth,
            (Self::Totalistic { survival, .. }, Half::Survival) => *survival,
            (Self::Far(far), _) => far.small_counts(half),
            _ => self.table().counts(half, self.neighbourhood()),
        }
    }
}

const fn by_count(neighbourhood: Neighbourhood, birth: u16, survival: u16, block: u16) -> bool {
    let counts = if block & CENTRE == 0 { birth } else { survival };
    counts >> neighbourhood.count(block) & 1 == 1
}
