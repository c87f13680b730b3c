//! A frame as a file holds it: a byte a pixel, and up to 256 colours.

use rustc_hash::FxHashMap;

use crate::render::Rgb;

/// The [`distance`] within which the colours of a smoothed edge cannot be told apart.
const ALIKE: u32 = 3 * 14 * 14;

pub(super) fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

pub struct Bitmap {
    pub(super) width: usize,
    /// Row by row from the top.
    pub(super) indices: Vec<u8>,
    pub(super) colours: Vec<Rgb>,
    /// The indices that [`Self::index_near`] has given.
    near: FxHashMap<Rgb, u8>,
}

impl Bitmap {
    /// All in the first of `colours`.
    pub(super) fn new((width, height): (u32, u32), colours: Vec<Rgb>) -> Self {
        let (width, near) = (width as usize, FxHashMap::default());
        Self { width, indices: vec![0; width * height as usize], colours, near }
    }

    pub(super) fn height(&self) -> usize {
        self.indices.len() / self.width
    }

    /// A colour's index, or that of the nearest once there is no room for it.
    pub(super) fn index_of(&mut self, colour: Rgb) -> u8 {
        self.index_within(colour, 0)
    }

    /// The same, but any colour that looks alike will do, which leaves room for more.
    pub(super) fn index_near(&mut self, colour: Rgb) -> u8 {
        if let Some(&index) = self.near.get(&colour) {
            return index;
        }
        let index = self.index_within(colour, ALIKE);
        *self.near.entry(colour).or_insert(index)
    }

    fn index_within(&mut self, colour: Rgb, tolerance: u32) -> u8 {
        let distances = self.colours.iter().map(|&other| distance(other, colour));
        match distances.zip(0..=u8::MAX).min() {
            Some((apart, index)) if apart <= tolerance || self.colours.len() == 256 => index,
            _ => {
                self.colours.push(colour);
                (self.colours.len() - 1) as u8
            }
        }
    }

    /// Where a pixel is among the indices, unless it is outside.
    pub(super) fn place_of(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height()).then(|| y * self.width + x)
    }

    /// The size and the pixels of a copy that is less than twice as large as fits `room`.
    pub fn reduced(&self, room: [u32; 2]) -> ([usize; 2], Vec<Rgb>) {
        let [across, down] = room.map(|side| side.max(1) as usize);
        let step = (self.width / across).max(self.height() / down).max(1);
        let size = [self.width, self.height()].map(|side| side.div_ceil(step));
        let mut sums = vec![([0u32; 3], 0u32); size[0] * size[1]];
        for (y, row) in self.indices.chunks(self.width).enumerate() {
            for (run, (sum, count)) in row.chunks(step).zip(&mut sums[y / step * size[0]..]) {
                for colour in run.iter().map(|&index| self.colours[usize::from(index)]) {
                    (0..3).for_each(|channel| sum[channel] += u32::from(colour[channel]));
                }
                *count += run.len() as u32;
            }
        }
        (size, sums.into_iter().map(|(sum, count)| sum.map(|all| (all / count) as u8)).collect())
    }
}
