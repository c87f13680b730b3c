//! What a picture shows, its size, and the limits on that.

use std::path::Path;
use std::time::Duration;

use super::caption;
use super::error::ExportError;
use super::hexagons::{Hexagons, Trim};
use super::key::Key;
use crate::render::Shading;
use crate::rule::Legend;
use crate::world::Rect;

/// The most that a GIF can hold.
const MAX_SIDE: u128 = u16::MAX as u128;
/// A frame is held in memory, at a byte a pixel.
pub(super) const MAX_PIXELS: u128 = 250_000_000;
pub(super) const MAX_FRAMES: u64 = 100_000;
/// A few minutes of encoding.
const MAX_GIF_PIXELS: u128 = 20_000_000_000;
const DEFAULT_LONGER_SIDE: u64 = 960;
const DEFAULT_SCALES: [u64; 2] = [1, 16];
/// Below this, the marks cannot be told apart.
pub const LEAST_SCALE_FOR_WHY: u32 = 14;
/// The least and the greatest default with Why.
const SCALES_FOR_WHY: [u64; 2] = [22, 48];
/// Below this, the lines would hide the cells.
const SMALLEST_SCALE_WITH_LINES: u32 = 3;
/// Pixels between two worlds.
pub(super) const GAP: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    Png,
    Gif,
}

impl PictureKind {
    /// The kind that the extension names, in any letter case.
    pub fn for_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Png, Self::Gif].into_iter().find(|k| extension.eq_ignore_ascii_case(k.extension()))
    }

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }
}

/// The worlds in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Single,
    /// The same area of two, side by side.
    Pair {
        colours_differences: bool,
    },
}

/// What to draw, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    /// The cells of the first frame. They may lie across any seam.
    pub area: Rect,
    /// Draw each square as a hexagon, and so the area as a parallelogram.
    pub hexagonal: bool,
    /// Goes with `area`, and is for hexagons of one cell.
    pub trim: Trim,
    /// Pixels across a square or a hexagon.
    pub scale: u32,
    /// A square is 2^`shrink` cells on a side.
    pub shrink: u32,
    /// Lines between the squares, from a scale of 3. They make the picture a pixel larger each way.
    pub grid: bool,
    pub shading: Shading,
    /// Mark what becomes of each cell, with a key to these marks below.
    pub why: Option<Legend>,
    /// Show a frame that is mostly alive as its negative.
    pub calm: bool,
    /// A GIF has this many, a generation apart, from the world's present one.
    pub frames: u64,
    /// Between a GIF's frames.
    pub delay: Duration,
    /// How far the area moves over all the frames, to keep up with a spaceship.
    pub drift: (i64, i64),
    pub layout: Layout,
}

/// Pixels a cell that make a picture of a comfortable size.
fn default_scale(longer_side: u64, [least, most]: [u64; 2]) -> u32 {
    (DEFAULT_LONGER_SIDE / longer_side.max(1)).clamp(least, most) as u32
}

impl Export {
    pub const DEFAULT_DELAY: Duration = Duration::from_millis(100);

    /// One frame of `area`, at the default scale and in the default palette.
    pub fn of(area: Rect) -> Self {
        Self {
            area,
            hexagonal: false,
            trim: Trim::default(),
            scale: default_scale(area.width.max(area.height), DEFAULT_SCALES),
            shrink: 0,
            grid: false,
            shading: Shading::default(),
            why: None,
            calm: false,
            frames: 1,
            delay: Self::DEFAULT_DELAY,
            drift: (0, 0),
            layout: Layout::Single,
        }
    }

    /// Pixels a square that make this picture a comfortable size.
    pub fn comfortable_scale(&self) -> u32 {
        let (width, height) = Self { scale: 1, grid: false, ..*self }.size();
        let longer = width.max(height).try_into().unwrap_or(u64::MAX);
        default_scale(longer, if self.why.is_some() { SCALES_FOR_WHY } else { DEFAULT_SCALES })
    }

    /// A smaller picture of the same, if this is far too large to be seen in `room`.
    pub fn sketched_for(mut self, room: [u32; 2]) -> Self {
        let passes = |export: &Self, times: u128| {
            export.width_of_all() > times * u128::from(room[0].max(16))
                || export.size().1 > times * u128::from(room[1].max(16))
        };
        while self.scale > 1 && passes(&self, if self.why.is_some() { 10 } else { 4 }) {
            self.scale /= 2;
            self.why.take_if(|_| self.scale < LEAST_SCALE_FOR_WHY);
        }
        // To average the pixels would hide a lone cell.
        while self.scale == 1 && passes(&self, 2) {
            self.shrink += 1;
        }
        self
    }

    pub(super) fn hexagons(&self) -> Option<Hexagons> {
        let ((cols, rows), scale, has_lines) = (self.squares(), self.scale, self.has_lines());
        let trim = if self.shrink == 0 { self.trim } else { Trim::default() };
        self.hexagonal.then_some(Hexagons { cols, rows, trim, scale, has_lines })
    }

    /// In pixels, of one world's cells.
    pub(super) fn size(&self) -> (u128, u128) {
        let (cols, rows) = self.squares();
        let pixels = |n: u64| u128::from(n) * u128::from(self.scale) + u128::from(self.has_lines());
        self.hexagons().map_or((pixels(cols), pixels(rows)), Hexagons::size)
    }

    /// In pixels, of the worlds and the gap between them.
    pub(super) fn width_of_all(&self) -> u128 {
        let (side, _) = self.size();
        if self.layout == Layout::Single { side } else { 2 * side + GAP as u128 }
    }

    /// In pixels, of the worlds and their captions.
    pub(super) fn height_of_all(&self) -> u128 {
        let (side, height) = self.size();
        let caption = caption::height_under(side.min(MAX_SIDE) as u32);
        if self.layout == Layout::Single { height } else { height + u128::from(caption) }
    }

    pub(super) fn has_lines(&self) -> bool {
        self.grid && self.scale >= SMALLEST_SCALE_WITH_LINES
    }

    /// How many squares the area touches, across and down.
    pub(super) fn squares(&self) -> (u64, u64) {
        let Rect { x, y, width, height } = self.area;
        let count = |start: i64, length: u64| {
            let (first, last) = (i128::from(start), i128::from(start) + i128::from(length) - 1);
            ((last >> self.shrink) - (first >> self.shrink) + 1) as u64
        };
        (count(x, width), count(y, height))
    }

    /// How far the area has drifted by a frame.
    pub(super) fn offset(&self, frame: u64) -> (i64, i64) {
        let share = |cells: i64| {
            (i128::from(cells) * i128::from(frame) / i128::from(self.frames.max(1))) as i64
        };
        (share(self.drift.0), share(self.drift.1))
    }

    /// The width and height in pixels, unless the picture is past a limit.
    pub fn check(&self, kind: PictureKind) -> Result<(u32, u32), ExportError> {
        let frames = if kind == PictureKind::Gif { self.frames } else { 1 };
        if self.area.cell_count() == 0 || self.scale == 0 || frames == 0 {
            return Err(ExportError::Empty);
        }
        let ((cols, rows), mut width, mut height) =
            (self.squares(), self.width_of_all(), self.height_of_all());
        if let Some(legend) = self.why {
            if self.shrink > 0 || self.scale < LEAST_SCALE_FOR_WHY {
                return Err(ExportError::TooSmallForWhy(LEAST_SCALE_FOR_WHY));
            }
            let key = Key::under(width.min(MAX_SIDE) as u32, legend);
            (width, height) = (width.max(key.width.into()), height + u128::from(key.height));
        }
        if frames > MAX_FRAMES {
            Err(ExportError::TooManyFrames(frames))
        } else if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            Err(ExportError::TooLarge { width, height })
        } else if u128::from(cols) * u128::from(rows) > MAX_PIXELS {
            // Hexagons are drawn from a picture of squares, however much of it is trimmed.
            Err(ExportError::TooLarge { width: cols.into(), height: rows.into() })
        } else if width * height * u128::from(frames) > MAX_GIF_PIXELS {
            Err(ExportError::TooLong { frames, width, height })
        } else {
            Ok((width as u32, height as u32))
        }
    }
}
