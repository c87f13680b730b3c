//! The 3 x 3 cells that decide the fate of the middle one.
//!
//! A *block* is a `u16` with a bit for each, from bit 8 down to 0: NW N NE W C E SW S SE.

pub const NW: u16 = 1 << 8;
pub const N: u16 = 1 << 7;
pub const NE: u16 = 1 << 6;
pub const W: u16 = 1 << 5;
pub const CENTRE: u16 = 1 << 4;
pub const E: u16 = 1 << 3;
pub const SW: u16 = 1 << 2;
pub const S: u16 = 1 << 1;
pub const SE: u16 = 1;
pub const FULL: u16 = 0x1ff;

/// The part of a rule that is about dead cells, or about live ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Half {
    Birth,
    Survival,
}

impl Half {
    pub const BOTH: [Self; 2] = [Self::Birth, Self::Survival];

    pub const fn of(block: u16) -> Self {
        if block & CENTRE == 0 { Self::Birth } else { Self::Survival }
    }

    /// The centre of every block that this half decides.
    pub const fn centre(self) -> u16 {
        match self {
            Self::Birth => 0,
            Self::Survival => CENTRE,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Birth => "birth",
            Self::Survival => "survival",
        }
    }

    pub const fn letter(self) -> char {
        match self {
            Self::Birth => 'B',
            Self::Survival => 'S',
        }
    }
}

/// Which of the cells round a cell are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    Moore,
    /// All but NE and SW: a grid of hexagons, sheared into squares.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    /// Each neighbour's x and y, in reading order.
    pub const fn offsets(self) -> &'static [(i64, i64)] {
        match self {
            Self::Moore => &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)],
            Self::Hexagonal => &[(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)],
            Self::VonNeumann => &[(0, -1), (-1, 0), (1, 0), (0, 1)],
        }
    }

    /// The neighbours' bits in a block.
    pub const fn mask(self) -> u16 {
        match self {
            Self::Moore => FULL & !CENTRE,
            Self::Hexagonal => NW | N | W | E | S | SE,
            Self::VonNeumann => N | W | E | S,
        }
    }

    pub const fn size(self) -> u8 {
        self.count(FULL)
    }

    /// The live neighbours in a block.
    pub const fn count(self, block: u16) -> u8 {
        (block & self.mask()).count_ones() as u8
    }
}

/// The next state of the centre, for every block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TruthTable(pub [u64; 8]);

impl TruthTable {
    pub fn from_fn(next: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for block in 0..=FULL {
            words[usize::from(block / 64)] |= u64::from(next(block)) << (block % 64);
        }
        Self(words)
    }

    pub const fn next(&self, block: u16) -> bool {
        self.0[(block & FULL) as usize / 64] >> (block % 64) & 1 == 1
    }

    /// Bit `n` is set if every block with `n` live neighbours gives a live cell.
    pub fn counts(&self, half: Half, neighbourhood: Neighbourhood) -> u16 {
        let all = (2 << neighbourhood.size()) - 1;
        let dying = (0..=FULL).filter(|&block| Half::of(block) == half && !self.next(block));
        dying.fold(all, |counts, block| counts & !(1 << neighbourhood.count(block)))
    }
}

/// The live neighbours in a block by the compass, such as "NW N E".
pub fn compass(block: u16) -> String {
    let points = [NW, N, NE, W, E, SW, S, SE].into_iter().zip("NW N NE W E SW S SE".split(' '));
    let live: Vec<_> = points.filter(|(bit, _)| block & bit != 0).map(|(_, name)| name).collect();
    if live.is_empty() { "no neighbours".into() } else { live.join(" ") }
}
