//! The pixels of one world's cells in a frame.

use std::iter::repeat_n;

use super::bitmap::distance;
use super::error::ExportError;
use super::plan::Export;
use crate::progress::{Cancelled, Progress};
use crate::render::{GRID, Ink, Picture, Rgb};
use crate::rule::Rule;
use crate::world::{Pattern, Rect, World, WorldError};

impl Export {
    /// A frame as it is shown, at one pixel a square, and whether calm has made it a negative.
    pub(super) fn finished(
        &self,
        world: &World,
        frame: u64,
        progress: &Progress,
    ) -> Result<(Picture, bool), ExportError> {
        // Drawing would find the ages too, but with no way to stop it.
        if self.shading.shows_ages(world.rule()) {
            let (dx, dy) = self.offset(frame);
            let area = Picture::area_of(self.area.moved(dx, dy), self.shrink);
            world.find_ages_while(area, self.shading.cap, &mut || progress.check().is_ok());
        }
        progress.check()?;
        let mut picture = self.draw(world, frame)?;
        let is_negative = self.calm && picture.calm();
        if let Some(stand_in) = self.stand_in(world.rule()) {
            picture.inks.iter_mut().filter(|ink| **ink == GRID).for_each(|ink| *ink = stand_in);
        }
        Ok((picture, is_negative))
    }

    /// The cells of a frame, at one pixel a square.
    pub(super) fn draw(&self, world: &World, frame: u64) -> Result<Picture, WorldError> {
        let ((cols, rows), (dx, dy), shrink) = (self.squares(), self.offset(frame), self.shrink);
        let draw_from = |world: &World, x: i64, y: i64| {
            let (x, y) = (x >> shrink << shrink, y >> shrink << shrink);
            let rect = Rect::new(x, y, cols << shrink, rows << shrink);
            Picture::of(world, rect, shrink, self.shading)
        };
        let area = self.area.moved(dx, dy);
        Ok(match world.edges().pieces(area)[..] {
            _ if !world.edges().wraps() => draw_from(world, area.x, area.y),
            [piece] if piece.is_upright() && piece.rect.cell_count() == area.cell_count() => {
                draw_from(world, piece.rect.x, piece.rect.y)
            }
            _ => draw_from(Pattern::from_region(world, area)?.world(), 0, 0),
        })
    }

    /// The colour of each ink.
    pub(super) fn colours(&self, rule: Rule) -> [Rgb; 256] {
        let mut colours = self.shading.colours_for(rule);
        if self.has_lines() {
            colours[usize::from(GRID)] = self.shading.grid_for(rule);
        }
        colours
    }

    /// A file has 256 colours. If the states need them all, the last gives its own up to the
    /// lines, and is drawn in the nearest of the rest.
    fn stand_in(&self, rule: Rule) -> Option<Ink> {
        if !self.has_lines() || rule.states() <= GRID.into() {
            return None;
        }
        let colours = self.shading.colours_for(rule);
        (1..GRID).min_by_key(|&ink| distance(colours[usize::from(ink)], colours[usize::from(GRID)]))
    }

    /// Copies the picture at full scale into rows that begin `stride` apart. `index` is given each
    /// pixel's ink, and its number in reading order.
    pub(super) fn copy(
        &self,
        picture: &Picture,
        (target, stride): (&mut [u8], usize),
        progress: &Progress,
        mut index: impl FnMut(Ink, usize) -> u8,
    ) -> Result<(), Cancelled> {
        let (mut rows, mut done) = (target.chunks_mut(stride), 0);
        self.enlarge(picture, |inks| {
            let row = rows.next().unwrap_or_default();
            for (at, (pixel, &ink)) in (done..).zip(row.iter_mut().zip(inks)) {
                *pixel = index(ink, at);
            }
            done += inks.len();
            progress.check()
        })
    }

    /// Gives `emit` each row of pixels of the picture at full scale, from the top.
    fn enlarge<E>(
        &self,
        picture: &Picture,
        mut emit: impl FnMut(&[Ink]) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(hexagons) = self.hexagons() {
            return hexagons.enlarge(picture, emit);
        }
        let line = usize::from(self.has_lines());
        let inside = self.scale as usize - line;
        let grid_row = vec![GRID; picture.width * self.scale as usize + line];
        let mut row = Vec::new();
        for inks in picture.inks.chunks(picture.width) {
            row.clear();
            for &ink in inks {
                row.extend(repeat_n(GRID, line));
                row.extend(repeat_n(ink, inside));
            }
            row.extend(repeat_n(GRID, line));
            repeat_n(&grid_row, line).chain(repeat_n(&row, inside)).try_for_each(|r| emit(r))?;
        }
        repeat_n(&grid_row, line).try_for_each(|row| emit(row))
    }
}
