//! How the cells of the smallest square lie in memory.

use crate::engine::bits::ones;
use crate::engine::grid::States;

/// A *mask* is a tree that only picks cells out, by any state but 0. This is the usual one.
pub const MASKED: u8 = u8::MAX;

/// Room for a leaf of either packing, which begins at its start.
pub type Leaf = [u8; 256];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// 32 x 32 cells of two states. Rows `y` and `y + 16` lie side by side, as the kernel has them.
    Bits,
    /// 16 x 16 states, by rows.
    Bytes,
}

impl Packing {
    #[inline(always)]
    pub const fn level(self) -> usize {
        match self {
            Self::Bits => 5,
            Self::Bytes => 4,
        }
    }

    #[inline(always)]
    pub const fn side(self) -> usize {
        1 << self.level()
    }

    #[inline(always)]
    pub const fn bytes(self) -> usize {
        match self {
            Self::Bits => 128,
            Self::Bytes => 256,
        }
    }

    /// The cells of a row that are in one of `states`, lowest bit leftmost.
    #[inline]
    pub fn row(self, leaf: &[u8], y: usize, states: States) -> u32 {
        match self {
            Self::Bits => u32::from_le_bytes(leaf.as_chunks().0[word_of(y)]),
            Self::Bytes => among(&leaf[16 * y..][..16], states),
        }
    }

    pub fn count(self, leaf: &[u8], states: States) -> u32 {
        match self {
            Self::Bits => {
                leaf.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word).count_ones()).sum()
            }
            Self::Bytes => leaf.iter().map(|&state| u32::from(states.contains(state))).sum(),
        }
    }

    #[inline]
    pub fn state(self, leaf: &[u8], x: usize, y: usize) -> u8 {
        match self {
            Self::Bits => (self.row(leaf, y, States::OCCUPIED) >> x & 1) as u8,
            Self::Bytes => leaf[16 * y + x],
        }
    }

    /// The state of the first of some `cells` of a row, and those that come before any other state.
    #[inline]
    pub fn first_run(self, leaf: &[u8], y: usize, cells: u32) -> (u8, u32) {
        if self == Self::Bits {
            return (1, cells);
        }
        let state = self.state(leaf, cells.trailing_zeros() as usize, y);
        let other = ones(cells.into()).find(|&x| self.state(leaf, x, y) != state);
        (state, other.map_or(cells, |x| cells & ((1 << x) - 1)))
    }

    /// Gives some `cells` of a row a state. As bits, any but 0 is 1.
    #[inline]
    pub fn set(self, leaf: &mut Leaf, y: usize, cells: u32, state: u8) {
        match self {
            Self::Bits => {
                let old = self.row(leaf, y, States::OCCUPIED);
                let new = if state == 0 { old & !cells } else { old | cells };
                leaf.as_chunks_mut().0[word_of(y)] = new.to_le_bytes();
            }
            Self::Bytes => ones(cells.into()).for_each(|x| leaf[16 * y + x] = state),
        }
    }

    /// The column, row and state of each cell that is not in state 0.
    pub fn cells(self, leaf: &[u8]) -> impl Iterator<Item = (usize, usize, u8)> {
        (0..self.side()).flat_map(move |y| {
            let row = self.row(leaf, y, States::OCCUPIED);
            ones(row.into()).map(move |x| (x, y, self.state(leaf, x, y)))
        })
    }

    /// The leaf whose corner is at (`left`, `top`) in a square of four.
    pub fn cut(self, leaves: [&[u8]; 4], left: usize, top: usize) -> Leaf {
        let (mut cut, side) = ([0; 256], self.side());
        for y in 0..side {
            let (band, row) = ((top + y) >> self.level(), (top + y) & (side - 1));
            let (west, east) = (leaves[2 * band], leaves[2 * band + 1]);
            match self {
                Self::Bits => {
                    let [west, east] =
                        [west, east].map(|leaf| u64::from(self.row(leaf, row, States::OCCUPIED)));
                    self.set(&mut cut, y, ((west | east << 32) >> left) as u32, 1);
                }
                Self::Bytes => {
                    let both = [west, east].map(|leaf| leaf.as_chunks::<16>().0[row]);
                    cut[16 * y..][..16].copy_from_slice(&both.as_flattened()[left..][..16]);
                }
            }
        }
        cut
    }
}

#[inline(always)]
const fn word_of(y: usize) -> usize {
    y % 16 * 2 + y / 16
}

/// The populations of the 8 x 8 blocks of a leaf of bits, by rows.
#[inline]
pub fn eighths(leaf: &[u8]) -> [[u8; 4]; 4] {
    let [upper, lower] = [0, 64].map(|start| {
        let words = leaf[start..][..64].as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        // Each byte counts its own bits.
        let pairs = words.map(|word| word - (word >> 1 & 0x5555_5555_5555_5555));
        let fours =
            pairs.map(|word| (word & 0x3333_3333_3333_3333) + (word >> 2 & 0x3333_3333_3333_3333));
        fours.map(|word| (word + (word >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).sum::<u64>()
    });
    [upper, lower, upper >> 32, lower >> 32].map(|row| (row as u32).to_le_bytes())
}

/// A bit for each of up to 32 cells that is in one of `states`.
#[inline]
pub fn among(cells: &[u8], states: States) -> u32 {
    const LOW: u64 = u64::from_ne_bytes([0x7f; 8]);
    cells.as_chunks().0.iter().rfold(0, |found, &eight| {
        let picked = u64::from_le_bytes(eight) & u64::from_ne_bytes([states.bits; 8]);
        let tops = (((picked & LOW) + LOW) | picked) & !LOW;
        // The product has the eight top bits side by side in its last byte.
        found << 8 | (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
    })
}
