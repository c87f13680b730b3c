//! How a tile's 24 x 24 cells lie in memory.

/// Cells along a tile's side.
pub const SIDE: usize = 24;
/// Cells gathered round a tile for a visit, and so the most generations that one visit can run.
pub const HALO: usize = 4;
/// Every cell of a tile's row, lowest bit leftmost.
pub const FULL_ROW: u32 = (1 << SIDE) - 1;

/// A 32 x 32 square of cells, with a tile in its middle, as four vectors.
///
/// Lane `l` of the vectors holds rows `4l`, `4l + 2`, `4l + 1` and `4l + 3`. So the row above or
/// below is nearly always just another vector, the even rows lie together, and the halo is lanes 0
/// and 7. A stored tile's halo is empty.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Window(pub [[u32; 8]; 4]);

impl Window {
    /// The vector that holds row `y`; or, of a vector, its first row.
    #[inline]
    pub const fn vector_of(y: usize) -> usize {
        y % 2 * 2 + y / 2 % 2
    }

    /// Row `y` of the whole square.
    #[inline]
    pub fn line(&self, y: usize) -> u32 {
        self.0[Self::vector_of(y)][y / 4]
    }

    #[inline]
    pub fn line_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[Self::vector_of(y)][y / 4]
    }

    /// Row `y` of the tile.
    #[inline]
    pub fn row(&self, y: usize) -> u32 {
        self.line(y + HALO) >> HALO
    }

    #[inline]
    pub fn set_row(&mut self, y: usize, cells: u32) {
        *self.line_mut(y + HALO) = cells << HALO;
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |all, line| all | line) == 0
    }
}

/// One bit for each cell of a tile, in three vectors.
///
/// These are a [`Window`]'s first three, with the rows of its fourth moved into their halo lanes.
/// Ages take many planes, so the quarter saved is felt in the cache. A stricter alignment
/// would slow the allocator.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Plane(pub [u32; SIDE]);

impl Plane {
    pub const PAIRS: usize = SIDE / 2;

    /// Two neighbouring words as one.
    #[inline]
    pub fn pair(&self, pair: usize) -> u64 {
        let [even, odd] = self.0.as_chunks().0[pair];
        u64::from(even) | u64::from(odd) << 32
    }

    #[inline]
    pub fn set_pair(&mut self, pair: usize, bits: u64) {
        self.0.as_chunks_mut().0[pair] = [bits as u32, (bits >> 32) as u32];
    }

    /// The word that holds row `y` of the tile.
    #[inline]
    pub const fn word_of(y: usize) -> usize {
        let (group, vector) = (y / 4, Window::vector_of(y));
        match (vector, group % 2) {
            (3, 0) => group / 2 * 8 + 7,
            (3, _) => group / 2 * 8,
            _ => vector * 8 + group + 1,
        }
    }

    /// What a word would be in the plane of `tile`.
    #[inline(always)]
    pub fn word_from(tile: &Window, word: usize) -> u32 {
        const PLACES: [u8; 32] = {
            let (mut places, mut y) = ([0; 32], HALO);
            while y < HALO + SIDE {
                places[Plane::word_of(y - HALO)] = (8 * Window::vector_of(y) + y / 4) as u8;
                y += 1;
            }
            places
        };
        tile.0.as_flattened()[usize::from(PLACES[word]) % 32]
    }

    #[inline]
    pub fn of(tile: &Window) -> Self {
        let mut plane = Self::default();
        for y in 0..SIDE {
            plane.0[Self::word_of(y)] = tile.line(y + HALO);
        }
        plane
    }

    pub fn to_window(self) -> Window {
        let mut tile = Window::default();
        for y in 0..SIDE {
            *tile.line_mut(y + HALO) = self.0[Self::word_of(y)];
        }
        tile
    }

    #[inline]
    pub const fn filled(bit: bool) -> Self {
        Self([(bit as u32).wrapping_neg(); SIDE])
    }
}
