//! Why's marks and counts, in the cells of a frame.

use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;
use super::decal::{Decal, width_of};
use super::plan::Export;
use crate::analysis::prospects;
use crate::progress::{Cancelled, Progress};
use crate::render::{Rgb, Writing};
use crate::rule::{Prospect, Reasons, Rule};
use crate::world::{Rect, World};

/// A mark grows with its cell up to this many pixels, and is drawn in full colour first.
const LARGEST_MARK: u32 = 1024;

impl Export {
    /// With Why's marks, a key to those of these rules, and a scale at which they can be read.
    pub fn with_why(self, rules: impl IntoIterator<Item = Rule>) -> Self {
        let marks = rules.into_iter().flat_map(|rule| Reasons::of(rule).legend().marks());
        let export = Self { why: Some(marks.collect()), ..self };
        Self { scale: export.comfortable_scale(), ..export }
    }

    /// Marks the cells of a world that has been drawn from the column `left` of `bitmap`.
    pub(super) fn mark(
        &self,
        world: &World,
        frame: u64,
        (bitmap, left): (&mut Bitmap, usize),
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let ((dx, dy), reasons) = (self.offset(frame), Reasons::of(world.rule()));
        let (area, side) = (self.area.moved(dx, dy), self.side_of_mark());
        let mut imprints = FxHashMap::default();
        for y in area.y..area.bottom() {
            progress.check()?;
            for ((x, y), prospect) in prospects(&reasons, world, Rect { y, height: 1, ..area }) {
                let Some([across, down]) = self.middle_of(x - area.x, y - area.y) else { continue };
                let middle = [across + left as i64, down];
                let Some(place) = bitmap.place_of(middle) else { continue };
                let ground = bitmap.colours[usize::from(bitmap.indices[place])];
                let is_empty = world.state(x, y) == 0;
                let imprint = imprints.entry((prospect, ground, is_empty)).or_insert_with(|| {
                    self.decal(prospect, world.rule(), ground, is_empty).imprint(bitmap)
                });
                imprint.put(bitmap, middle.map(|pixel| pixel - i64::from(side / 2)));
            }
        }
        Ok(())
    }

    fn side_of_mark(&self) -> u32 {
        (self.scale - u32::from(self.has_lines())).min(LARGEST_MARK)
    }

    /// The pixel in the middle of a cell, unless the cell has been trimmed away.
    fn middle_of(&self, col: i64, row: i64) -> Option<[i64; 2]> {
        if let Some(hexagons) = self.hexagons() {
            return hexagons.middle_of(col, row);
        }
        let (scale, line) = (i64::from(self.scale), i64::from(self.has_lines()));
        Some([col, row].map(|cell| cell * scale + line + (scale - line) / 2))
    }

    fn decal(&self, prospect: Prospect, rule: Rule, ground: Rgb, is_empty: bool) -> Decal {
        let side = self.side_of_mark() as f32;
        let (mut decal, middle) = (Decal::new([side as usize; 2], ground), side / 2.0);
        if let Some(mark) = prospect.mark {
            let next = self.shading.state_colour(rule, prospect.next);
            decal.badge(&mark.badge(next, self.hexagonal), [middle; 2], side);
        }
        if let Some(text) = prospect.seen.map(|seen| seen.to_string()) {
            let Writing { size, rise, colour } =
                Writing::of(text.len(), prospect.mark, ground, is_empty);
            if size * side >= Writing::SMALLEST {
                let start = [middle - width_of(&text, size * side) / 2.0, middle - rise * side];
                decal.write(&text, start, size * side, colour);
            }
        }
        decal
    }
}
