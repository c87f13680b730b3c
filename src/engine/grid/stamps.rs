//! The ages of a chunk's cells, kept as the times at which they took their states.
//!
//! A cell that differs from a generation ago has age 1 and needs no stamp, so a sleeping blinker's
//! tips stay young. The other live cells are *steady*. A visit gives each cell that has just changed
//! a one-byte mark. When the marks run out, they are folded into offsets from an origin, which take
//! as many bytes as the chunk's ages need. All arithmetic wraps, as an age may exceed the clock.

use super::sheet::{Mask, SIDE, Sheet, cells_of};

/// The mark of a cell whose stamp is in the offsets. Marks count down from it, so that a visit
/// writes one by taking a minimum.
const FOLDED: u8 = u8::MAX;

/// The stamps of one chunk. Those of cells that are not steady are noise.
#[derive(Clone)]
pub struct Stamps {
    pub marks: Sheet,
    /// The time just before that of the first mark.
    epoch: u64,
    /// Absent until a stamp is folded.
    origin: Option<u64>,
    /// In two's complement, a sheet a byte, lowest first.
    offsets: Vec<Sheet>,
    /// Whether the chunk has been left alone since the last snapshot.
    pub is_frozen: bool,
}

impl Stamps {
    pub fn new(now: u64) -> Self {
        Self {
            marks: Sheet([[FOLDED; SIDE]; SIDE]),
            epoch: now.wrapping_sub(1),
            origin: None,
            offsets: Vec::new(),
            is_frozen: false,
        }
    }

    pub fn heap_bytes(&self) -> u64 {
        size_of_val(&*self.offsets) as u64
    }

    /// The most that the offsets take while no cell is older than `age`.
    pub fn most_heap_bytes(age: u64) -> u64 {
        let sheets = if age <= 1 { 0 } else { (age.ilog2() + 2).div_ceil(8).min(8) };
        u64::from(sheets) * size_of::<Sheet>() as u64
    }

    /// The mark for a change at `now`, unless the marks have run out.
    #[inline(always)]
    pub fn mark(&self, now: u64) -> Option<u8> {
        Some(FOLDED - u8::try_from(now.wrapping_sub(self.epoch)).ok()?)
    }

    /// The age of a steady cell.
    #[inline]
    pub fn age(&self, cell: usize, now: u64) -> u64 {
        now.wrapping_sub(self.stamp(cell)).wrapping_add(1)
    }

    /// The first generation that a steady cell spent in its state.
    #[inline]
    fn stamp(&self, cell: usize) -> u64 {
        match self.marks.0.as_flattened()[cell] {
            FOLDED => {
                let mut bytes = self.offsets.iter().rev().map(|sheet| sheet.0.as_flattened()[cell]);
                let highest = bytes.next().map_or(0, |byte| i64::from(byte as i8));
                let offset = bytes.fold(highest, |offset, byte| offset << 8 | i64::from(byte));
                self.origin.unwrap_or(0).wrapping_add_signed(offset)
            }
            mark => self.epoch.wrapping_add((FOLDED - mark).into()),
        }
    }

    pub fn set_age(&mut self, cell: usize, age: u64, now: u64) {
        self.set_stamp(cell, now.wrapping_sub(age).wrapping_add(1));
    }

    #[inline]
    fn set_stamp(&mut self, cell: usize, stamp: u64) {
        let offset = stamp.wrapping_sub(*self.origin.get_or_insert(stamp)) as i64;
        let bits = if offset == 0 { 0 } else { 65 - (offset ^ offset >> 63).leading_zeros() };
        while self.offsets.len() < bits.div_ceil(8) as usize {
            self.widen();
        }
        for (sheet, byte) in self.offsets.iter_mut().zip(offset.to_le_bytes()) {
            sheet.0.as_flattened_mut()[cell] = byte;
        }
        self.marks.0.as_flattened_mut()[cell] = FOLDED;
    }

    #[cold]
    fn widen(&mut self) {
        let mut signs = *self.offsets.last().unwrap_or(&Sheet::EMPTY);
        for byte in signs.0.as_flattened_mut() {
            *byte = (*byte as i8 >> 7) as u8;
        }
        self.offsets.reserve_exact(1);
        self.offsets.push(signs);
    }

    /// Frees all the marks, and returns that for `now`.
    #[cold]
    pub fn fold(&mut self, steady: &Mask, now: u64) -> u8 {
        let is_folded = |marks: &Sheet, cell: usize| marks.0.as_flattened()[cell] == FOLDED;
        if !cells_of(steady).any(|cell| is_folded(&self.marks, cell)) {
            // Nothing old is left, and one byte reaches all the marks from their middle.
            self.origin = Some(self.epoch.wrapping_add(128));
            self.offsets.truncate(1);
            self.offsets.shrink_to_fit();
        }
        for cell in cells_of(steady) {
            if !is_folded(&self.marks, cell) {
                self.set_stamp(cell, self.stamp(cell));
            }
        }
        self.marks = Sheet([[FOLDED; SIDE]; SIDE]);
        self.epoch = now.wrapping_sub(1);
        FOLDED - 1
    }

    /// The highest age among the steady cells, or any age past `cap` if that is.
    pub fn oldest(&self, steady: &Mask, now: u64, cap: u64) -> u64 {
        let mut oldest = 0;
        for cell in cells_of(steady) {
            oldest = oldest.max(self.age(cell, now));
            if oldest > cap {
                break;
            }
        }
        oldest
    }

    /// The stamps of the `count` cells that are steady.
    pub fn pack(&self, steady: &Mask, count: usize) -> PackedStamps {
        let mut bytes = vec![0; count * (1 + self.offsets.len())].into_boxed_slice();
        let sheets = std::iter::once(&self.marks).chain(&self.offsets);
        for (sheet, bytes) in sheets.zip(bytes.chunks_mut(count.max(1))) {
            for (byte, cell) in bytes.iter_mut().zip(cells_of(steady)) {
                *byte = sheet.0.as_flattened()[cell];
            }
        }
        PackedStamps { epoch: self.epoch, origin: self.origin, bytes }
    }

    /// Becomes what was packed.
    pub fn unpack(&mut self, packed: &PackedStamps, steady: &Mask, count: usize) {
        let parts = packed.bytes.chunks(count.max(1));
        (self.epoch, self.origin) = (packed.epoch, packed.origin);
        self.marks = Sheet([[FOLDED; SIDE]; SIDE]);
        self.offsets.resize(parts.len().saturating_sub(1), Sheet::EMPTY);
        self.offsets.shrink_to_fit();
        for (sheet, bytes) in std::iter::once(&mut self.marks).chain(&mut self.offsets).zip(parts) {
            for (&byte, cell) in bytes.iter().zip(cells_of(steady)) {
                sheet.0.as_flattened_mut()[cell] = byte;
            }
        }
    }
}

/// Stamps at rest: the marks of the steady cells alone, and then each byte of their offsets.
pub struct PackedStamps {
    epoch: u64,
    origin: Option<u64>,
    bytes: Box<[u8]>,
}

impl PackedStamps {
    pub fn heap_bytes(&self) -> usize {
        self.bytes.len()
    }
}
