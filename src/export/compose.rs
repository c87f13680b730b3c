//! A whole frame: one world or two side by side, with Why's marks and their key.

use super::bitmap::Bitmap;
use super::caption;
use super::error::ExportError;
use super::key::Key;
use super::plan::{Export, GAP, Layout, PictureKind};
use crate::progress::Progress;
use crate::render::{BACKGROUND, GRID, Ink, Picture, Rgb, difference_tint, mix};
use crate::world::{CellTree, World};

const GAP_COLOUR: Rgb = [128; 3];

impl Export {
    /// A frame of the worlds, which are as many as the layout has, from left to right.
    pub fn compose(
        &self,
        worlds: &[World],
        frame: u64,
        progress: &Progress,
    ) -> Result<Bitmap, ExportError> {
        let (size, rule) = (self.check(PictureKind::Png)?, worlds[0].rule());
        if self.layout == Layout::Single && self.why.is_none() {
            let mut bitmap = Bitmap::new(size, self.colours(rule).into());
            let (picture, _) = self.finished(&worlds[0], frame, progress)?;
            self.copy(&picture, (&mut bitmap.indices, bitmap.width), progress, |ink, _| ink)?;
            return Ok(bitmap);
        }
        // Two rules need have no colours in common, so only those in use are given an index.
        let ground = self.shading.background_for(rule);
        let mut bitmap = Bitmap::new(size, vec![ground]);
        let (side, height) = self.size();
        let (side, height, width) = (side as usize, height as usize, self.width_of_all() as usize);
        let (margin, differing) =
            ((bitmap.width - width) / 2, self.differing(worlds, frame, progress)?);
        let mut to_mark = Vec::new();
        for (world, left) in worlds.iter().zip([margin, margin + side + GAP]) {
            let (picture, is_negative) = self.finished(world, frame, progress)?;
            self.recolour(
                &picture,
                &self.colours(world.rule()),
                &differing,
                (&mut bitmap, left),
                progress,
            )?;
            to_mark.extend((!is_negative).then_some((world, left)));
        }
        if self.layout != Layout::Single {
            for (world, left) in worlds.iter().zip([margin, margin + side + GAP]) {
                let caption = caption::draw(world, side as u32, ground);
                caption.imprint(&mut bitmap).put(&mut bitmap, [left as i64, height as i64]);
            }
            let gap = bitmap.index_of(GAP_COLOUR);
            let rows = bitmap.indices.chunks_mut(bitmap.width);
            rows.take(height).for_each(|row| row[margin + side..][..GAP].fill(gap));
        }
        if let Some(legend) = self.why {
            // The key goes first, as it has each mark's own colours, and there may be too many.
            let key =
                Key::under(width as u32, legend).draw(ground, self.shading.state_colour(rule, 1));
            key.imprint(&mut bitmap).put(&mut bitmap, [0, self.height_of_all() as i64]);
            for (world, left) in to_mark {
                self.mark(world, frame, (&mut bitmap, left), progress)?;
            }
        }
        Ok(bitmap)
    }

    /// As [`Self::copy`], from the column `left`, with the `differing` pixels tinted.
    fn recolour(
        &self,
        picture: &Picture,
        colours: &[Rgb; 256],
        differing: &[Ink],
        (bitmap, left): (&mut Bitmap, usize),
        progress: &Progress,
    ) -> Result<(), ExportError> {
        let (mut indices, mut known) = (std::mem::take(&mut bitmap.indices), [[None; 256]; 2]);
        self.copy(picture, (&mut indices[left..], bitmap.width), progress, |ink, at| {
            let differs = differing.get(at).is_some_and(|ink| ![BACKGROUND, GRID].contains(ink));
            *known[usize::from(differs)][usize::from(ink)].get_or_insert_with(|| {
                let (colour, (tint, share)) =
                    (colours[usize::from(ink)], difference_tint(ink != BACKGROUND));
                bitmap.index_of(if differs {
                    mix(colour, tint, f32::from(share) / 255.0)
                } else {
                    colour
                })
            })
        })?;
        bitmap.indices = indices;
        Ok(())
    }

    /// One side's pixels, inked where the worlds differ; none unless that is to be shown.
    fn differing(
        &self,
        worlds: &[World],
        frame: u64,
        progress: &Progress,
    ) -> Result<Vec<Ink>, ExportError> {
        let ([left, right], Layout::Pair { colours_differences: true }) = (worlds, self.layout)
        else {
            return Ok(Vec::new());
        };
        let cells = CellTree::of(left).difference(&CellTree::of(right))?.into_world()?;
        let (width, height) = self.size();
        let mut inks = vec![BACKGROUND; (width * height) as usize];
        self.copy(&self.draw(&cells, frame)?, (&mut inks, width as usize), progress, |ink, _| ink)?;
        Ok(inks)
    }
}
