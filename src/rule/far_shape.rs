//! The neighbourhoods of Larger than Life.

/// The shape of the cells under a neighbourhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tiling {
    Squares,
    /// Affects only drawing.
    Hexagons,
    /// A cell whose x + y is odd reads its neighbourhood upside down.
    Triangles,
}

/// Which cells within range are counted, and for how much.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FarShape {
    Moore,
    VonNeumann,
    Circular,
    Euclidean,
    Cross,
    Saltire,
    Star,
    Hash,
    Checkerboard,
    AlignedCheckerboard,
    Hexagonal,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
    /// The square of offsets in reading order. Its centre is false.
    Custom {
        cells: Vec<bool>,
        tiling: Tiling,
    },
    /// The square of offsets in reading order, and a weight for every state or for none.
    Weighted {
        weights: Vec<i8>,
        state_weights: Vec<u8>,
        tiling: Tiling,
    },
}

impl FarShape {
    /// Those that suit any range.
    pub const NAMED: &[Self] = &[
        Self::Moore,
        Self::VonNeumann,
        Self::Circular,
        Self::Euclidean,
        Self::Cross,
        Self::Saltire,
        Self::Star,
        Self::Hash,
        Self::Checkerboard,
        Self::AlignedCheckerboard,
        Self::Hexagonal,
        Self::Asterisk,
        Self::Tripod,
        Self::Triangular,
        Self::Gaussian,
    ];

    const fn letter_and_name(&self) -> (char, &'static str) {
        match self {
            Self::Moore => ('M', "Square"),
            Self::VonNeumann => ('N', "Diamond"),
            Self::Circular => ('C', "Circular"),
            Self::Euclidean => ('2', "Euclidean"),
            Self::Cross => ('+', "Cross"),
            Self::Saltire => ('X', "Saltire"),
            Self::Star => ('*', "Star"),
            Self::Hash => ('#', "Hash"),
            Self::Checkerboard => ('B', "Checkerboard"),
            Self::AlignedCheckerboard => ('D', "Aligned checkerboard"),
            Self::Hexagonal => ('H', "Hexagonal"),
            Self::Asterisk => ('A', "Asterisk"),
            Self::Tripod => ('3', "Tripod"),
            Self::Triangular => ('L', "Triangular"),
            Self::Gaussian => ('G', "Gaussian"),
            Self::Custom { .. } => ('@', "Custom"),
            Self::Weighted { .. } => ('W', "Weighted"),
        }
    }

    /// What follows `N` in a rule.
    pub const fn letter(&self) -> char {
        self.letter_and_name().0
    }

    pub const fn name(&self) -> &'static str {
        self.letter_and_name().1
    }

    pub const fn tiling(&self) -> Tiling {
        match self {
            Self::Hexagonal | Self::Asterisk | Self::Tripod => Tiling::Hexagons,
            Self::Triangular => Tiling::Triangles,
            Self::Custom { tiling, .. } | Self::Weighted { tiling, .. } => *tiling,
            _ => Tiling::Squares,
        }
    }

    pub const fn largest_range(&self) -> u32 {
        match self {
            Self::Triangular => 250,
            Self::Gaussian => 50,
            _ => 500,
        }
    }

    /// The weight of an offset for an even cell, before `M1` adds the cell itself.
    pub(super) fn weight(&self, range: u32, x: i64, y: i64) -> i32 {
        let r = i64::from(range);
        let (across, down) = (x.abs(), y.abs());
        if down > r || across > r && !matches!(self, Self::Triangular) {
            return 0;
        }
        let place = || ((y + r) * (2 * r + 1) + x + r) as usize;
        let is_counted = match self {
            Self::Moore => true,
            Self::VonNeumann => across + down <= r,
            Self::Circular => x * x + y * y <= r * r + r,
            Self::Euclidean => x * x + y * y <= r * r,
            Self::Cross => x == 0 || y == 0,
            Self::Saltire => across == down,
            Self::Star => x == 0 || y == 0 || across == down,
            Self::Hash => across == 1 || down == 1,
            Self::Checkerboard => (x + y) % 2 != 0,
            Self::AlignedCheckerboard => (x + y) % 2 == 0,
            Self::Hexagonal => (x - y).abs() <= r,
            Self::Asterisk => x == 0 || y == 0 || x == y,
            Self::Tripod => x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0,
            Self::Triangular => across <= if y >= 0 { 2 * r - y } else { 2 * r + 1 + y },
            Self::Custom { cells, .. } => cells[place()],
            Self::Gaussian => return ((r + 1 - across) * (r + 1 - down)) as i32,
            Self::Weighted { weights, .. } => return weights[place()].into(),
        };
        i32::from(is_counted && (x, y) != (0, 0))
    }
}
