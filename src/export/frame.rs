//! The pixels of one frame.

use std::iter::repeat_n;

use super::plan::Export;
use crate::render::{GRID, Ink, Picture};
use crate::world::{Pattern, Rect, World, WorldError};

impl Export {
    /// A frame at one pixel a square.
    pub(super) fn draw(&self, world: &World, frame: u64) -> Result<Picture, WorldError> {
        let ((cols, rows), (dx, dy), shrink) = (self.squares(), self.offset(frame), self.shrink);
        let draw_from = |world: &World, x: i64, y: i64| {
            let (x, y) = (x >> shrink << shrink, y >> shrink << shrink);
            let rect = Rect::new(x, y, cols << shrink, rows << shrink);
            Picture::of(world, rect, shrink, self.shading)
        };
        let area = self.area.moved(dx, dy);
        let mut picture = match world.edges().pieces(area)[..] {
            _ if !world.edges().wraps() => draw_from(world, area.x, area.y),
            [piece] if piece.is_upright() && piece.rect.cell_count() == area.cell_count() => {
                draw_from(world, piece.rect.x, piece.rect.y)
            }
            _ => draw_from(Pattern::from_region(world, area)?.world(), 0, 0),
        };
        if self.calm {
            picture.calm();
        }
        Ok(picture)
    }

    /// Gives `emit` each row of pixels of the picture at full scale, from the top.
    pub(super) fn enlarge<E>(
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
