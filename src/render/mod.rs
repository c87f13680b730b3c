//! A part of a world as pixels, for the window, PNG and GIF alike.

mod badge;
mod ink;
mod palette;
mod shading;
mod state_colours;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;

pub use badge::{Badge, Writing};
pub use ink::{BACKGROUND, GRID, Ink};
use ink::{InkLayout, NEWBORN};
pub use palette::{Palette, Rgb, mix, writing_on};
use shading::ShadeTable;
pub use shading::Shading;

use crate::cores;
use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

/// A cell that differs from that of another world: its colour, and how much of that, out of 255,
/// is laid over it. The cell is strong where it is, and faint where it is missing.
pub fn difference_tint(is_occupied: bool) -> (Rgb, u8) {
    ([232, 89, 12], if is_occupied { 255 } else { 56 })
}

/// Whether the background can light up, so that pictures are best [calmed](Picture::calm). A world
/// with an endless side holds only what differs from its background, which therefore stays dark.
pub fn flashes(rule: Rule, edges: Edges) -> bool {
    rule.is_born(0) && edges.area().is_some()
}

/// A picture in which each pixel is a square of cells, 2^`shrink` on a side.
///
/// The squares are fixed to the world and not to the view, and each counts all its cells, so a
/// pattern does not shimmer as the view moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The cells shown.
    pub area: Rect,
    pub shrink: u32,
    pub width: usize,
    pub height: usize,
    /// Row by row from the top.
    pub inks: Vec<Ink>,
    layout: InkLayout,
}

impl Picture {
    /// The cells that a picture of `rect` covers: `rect`, widened to whole pixels.
    pub fn area_of(rect: Rect, shrink: u32) -> Rect {
        let widened = |start: i64, end: i64| {
            let pixels = (((end - 1) >> shrink) + 1 - (start >> shrink)).max(0) as u64;
            (start >> shrink << shrink, pixels << shrink)
        };
        let ((x, width), (y, height)) =
            (widened(rect.x, rect.right()), widened(rect.y, rect.bottom()));
        Rect::new(x, y, width, height)
    }

    /// Draws `rect`, whose pixels must be few enough to hold in memory. If the shading shows ages,
    /// this waits for them to be found.
    pub fn of(world: &World, rect: Rect, shrink: u32, shading: Shading) -> Self {
        if !shading.shows_ages(world.rule()) {
            return Self::ageless(world, rect, shrink, shading);
        }
        let shades = shading.shades(InkLayout::new(world.rule().states()).shades);
        Self::shaded(world, rect, shrink, &shades)
    }

    /// As [`Self::of`], in one shade, so it asks for no ages.
    pub fn ageless(world: &World, rect: Rect, shrink: u32, shading: Shading) -> Self {
        let shades = shading.ageless_shades(InkLayout::new(world.rule().states()).shades);
        Self::shaded(world, rect, shrink, &shades)
    }

    fn shaded(world: &World, rect: Rect, shrink: u32, shades: &ShadeTable) -> Self {
        let area = Self::area_of(rect, shrink);
        let (width, height) = ((area.width >> shrink) as usize, (area.height >> shrink) as usize);
        let mut inks = vec![BACKGROUND; width * height];
        let layout = InkLayout::new(world.rule().states());
        let worth_threads = world.scan_work() > 512 && area.cell_count() > 1 << 18;
        let threads = if worth_threads { world.tuning().threads } else { 1 };
        let rows = height.div_ceil(threads).max(1);
        let draw = |(band, inks): (usize, &mut [Ink])| {
            let area = Rect {
                y: area.y + (((band * rows) as i64) << shrink),
                height: ((inks.len() / width) as u64) << shrink,
                ..area
            };
            if layout == InkLayout::TWO_STATES {
                draw_two_states(world, area, shrink, shades, inks);
            } else {
                draw_states(world, area, shrink, shades, inks);
            }
        };
        cores::for_each(threads, inks.chunks_mut((rows * width).max(1)).enumerate(), draw);
        Self { area, shrink, width, height, inks, layout }
    }

    /// The state of a pixel's cell, or the one that stands for its cells.
    pub fn state_at(&self, index: usize) -> u8 {
        self.layout.state(self.inks[index])
    }

    /// Where in [`Self::inks`] a cell is.
    pub fn index_of(&self, x: i64, y: i64) -> Option<usize> {
        index_in(self.area, self.shrink, x, y)
    }

    /// From 4 cells a pixel, spreads each inked pixel to the blank ones right of it and below, so
    /// that a lone glider is more than a speck. A threshold of density would make them twinkle.
    pub fn embolden(&mut self) {
        if self.shrink < 2 {
            return;
        }
        let spread = |inks: &mut [Ink], from: &[Ink]| {
            for (ink, &from) in inks.iter_mut().zip(from) {
                *ink = if *ink == BACKGROUND { from } else { *ink };
            }
        };
        let (mut above, mut own) = (vec![BACKGROUND; self.width], vec![BACKGROUND; self.width]);
        for row in self.inks.chunks_exact_mut(self.width.max(1)) {
            own.copy_from_slice(row);
            spread(&mut row[1..], &own);
            own.copy_from_slice(row);
            spread(row, &above);
            std::mem::swap(&mut above, &mut own);
        }
    }

    /// If most pixels are in state 1, swaps it with state 0, and says that it did. A rule that
    /// turns the whole background on and off then no longer flashes.
    pub fn calm(&mut self) -> bool {
        let state_1 = self.layout.inks_of_state_1();
        let lit = self.inks.iter().filter(|ink| state_1.contains(ink)).count();
        let negative = 2 * lit > self.inks.len();
        if negative {
            for ink in &mut self.inks {
                *ink = match *ink {
                    BACKGROUND => NEWBORN,
                    ink if state_1.contains(&ink) => BACKGROUND,
                    ink => ink,
                };
            }
        }
        negative
    }
}

#[inline]
fn index_in(area: Rect, shrink: u32, x: i64, y: i64) -> Option<usize> {
    let (x, y) = (x.wrapping_sub(area.x) as u64, y.wrapping_sub(area.y) as u64);
    (x < area.width && y < area.height)
        .then(|| ((y >> shrink) * (area.width >> shrink) + (x >> shrink)) as usize)
}

/// Needs less memory and work for each pixel than [`draw_states`].
fn draw_two_states(world: &World, area: Rect, shrink: u32, shades: &ShadeTable, inks: &mut [Ink]) {
    let (pixel, shade_of) = (move |x, y| index_in(area, shrink, x, y), shades.shader());
    if shrink == 0 {
        return world.blocks(area, 1, shades.cap, |cell| {
            if let Some(index) = pixel(cell.x, cell.y) {
                inks[index] = InkLayout::TWO_STATES.ink(1, shade_of(cell.oldest), 1, 0);
            }
        });
    }
    // Until the end, an ink is that of a full pixel.
    let mut populations = vec![0u32; inks.len()];
    let (all_inks, all_populations) = (&mut *inks, populations.as_mut_slice());
    world.blocks(
        area,
        1 << shrink,
        shades.cap,
        #[inline(always)]
        move |block| {
            if let Some(at) = pixel(block.x, block.y) {
                let ink = InkLayout::TWO_STATES.ink(1, shade_of(block.oldest), 1, 0);
                all_inks[at] =
                    all_inks[at].max(select_unpredictable(block.population > 0, ink, BACKGROUND));
                all_populations[at] = all_populations[at].saturating_add(block.population);
            }
        },
    );
    // The memory of populations that are never touched is never taken.
    for (inks, populations) in inks.chunks_mut(256).zip(populations.chunks(256)) {
        if inks.iter().fold(BACKGROUND, |any, ink| any | ink) != BACKGROUND {
            InkLayout::thin(inks, populations, shrink);
        }
    }
}

/// A pixel of several states shows the lowest live one, or else the highest mark, as a block does:
/// a signal is then seen on its wire, and a ship on its trail.
fn draw_states(world: &World, area: Rect, shrink: u32, shades: &ShadeTable, inks: &mut [Ink]) {
    #[derive(Clone, Copy, Default)]
    struct Pixel {
        filled: u32,
        rank: u16,
        state: u8,
        shade: u8,
    }
    let (rule, pixel) = (world.rule(), |x, y| index_in(area, shrink, x, y));
    let (layout, shade_of) = (InkLayout::new(rule.states()), shades.shader());
    if shrink == 0 {
        return world.blocks(area, 1, shades.cap, |cell| {
            if let Some(index) = pixel(cell.x, cell.y) {
                inks[index] = layout.ink(cell.state, shade_of(cell.oldest), 1, 0);
            }
        });
    }
    let ranks: [u16; 256] = std::array::from_fn(|state| {
        if rule.is_live(state as u8) { 512 - state as u16 } else { state as u16 }
    });
    let mut pixels = vec![Pixel::default(); inks.len()];
    world.blocks(area, 1 << shrink, shades.cap, |block| {
        let Some(index) = pixel(block.x, block.y).filter(|_| block.population > 0) else { return };
        let (pixel, rank, shade) =
            (&mut pixels[index], ranks[usize::from(block.state)], shade_of(block.oldest));
        pixel.filled = pixel.filled.saturating_add(block.population);
        if (rank, shade) >= (pixel.rank, pixel.shade) {
            (pixel.rank, pixel.state, pixel.shade) = (rank, block.state, shade);
        }
    });
    for (ink, pixel) in inks.iter_mut().zip(pixels).filter(|(_, pixel)| pixel.filled > 0) {
        *ink = layout.ink(pixel.state, pixel.shade, pixel.filled, shrink);
    }
}
