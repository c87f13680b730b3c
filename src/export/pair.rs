//! Two worlds side by side in one picture.

use std::iter::repeat_n;
use std::path::Path;

use super::encode::{Pixels, write_gif, write_png};
use super::error::ExportError;
use super::plan::{Export, GAP, Layout, PictureKind};
use crate::progress::Progress;
use crate::render::{BACKGROUND, GRID, Ink, Rgb, difference_tint};
use crate::world::{CellTree, World};

const GAP_COLOUR: Rgb = [128; 3];

/// Saves a picture whose layout is a pair. Between a GIF's frames, `advance` runs a generation.
pub fn save_pair(
    worlds: &mut [World; 2],
    export: &Export,
    kind: PictureKind,
    path: &Path,
    progress: &Progress,
    mut advance: impl FnMut(&mut [World; 2]) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    let size = export.check(kind)?;
    let width = size.0 as usize;
    if kind == PictureKind::Png {
        let (indices, colours) = compose(worlds, export, 0, width, progress)?;
        return write_png(size, &colours, path, progress, |emit| {
            indices.chunks(width).try_for_each(emit)
        });
    }
    write_gif(export, &[GAP_COLOUR; 2], path, progress, |index| {
        if index > 0 {
            advance(worlds)?;
        }
        let (indices, colours) = compose(worlds, export, index, width, progress)?;
        Ok(Some(Pixels { indices, colours: Some(colours) }))
    })
}

/// One frame's pixels and its own colours, since two rules need not have any in common.
fn compose(
    worlds: &[World; 2],
    export: &Export,
    frame: u64,
    width: usize,
    progress: &Progress,
) -> Result<(Vec<u8>, Vec<Rgb>), ExportError> {
    let mut differing = Vec::new();
    if export.layout == (Layout::Pair { colours_differences: true }) {
        let [left, right] = worlds.each_ref().map(CellTree::of);
        let cells = left.difference(&right)?.into_world()?;
        differing = export.pixels(&Export { calm: false, ..*export }.draw(&cells, frame)?);
    }
    let (mut palette, mut sides) = (vec![GAP_COLOUR], Vec::new());
    for world in worlds {
        export.find_ages(world, frame, progress)?;
        let (mut pixels, colours) =
            (export.pixels(&export.draw(world, frame)?), export.colours(world.rule()));
        let mut known = [[None; 256]; 2];
        for (at, ink) in pixels.iter_mut().enumerate() {
            let differs = differing.get(at).is_some_and(|ink| ![BACKGROUND, GRID].contains(ink));
            *ink = *known[usize::from(differs)][usize::from(*ink)].get_or_insert_with(|| {
                let colour = colours[usize::from(*ink)];
                index_of(if differs { tinted(colour, *ink) } else { colour }, &mut palette)
            });
        }
        sides.push(pixels);
    }
    let (side, mut indices) = ((width - GAP) / 2, Vec::new());
    for (left, right) in sides[0].chunks(side).zip(sides[1].chunks(side)) {
        indices.extend_from_slice(left);
        indices.extend(repeat_n(0, GAP));
        indices.extend_from_slice(right);
    }
    Ok((indices, palette))
}

fn tinted(colour: Rgb, ink: Ink) -> Rgb {
    let (tint, share) = difference_tint(ink != BACKGROUND);
    let part = |channel: u8, share: u8| u16::from(channel) * u16::from(share);
    std::array::from_fn(|i| ((part(tint[i], share) + part(colour[i], 255 - share)) / 255) as u8)
}

/// A colour's place in the palette, or that of the nearest once the palette is full.
fn index_of(colour: Rgb, palette: &mut Vec<Rgb>) -> u8 {
    if palette.len() < 256 && !palette.contains(&colour) {
        palette.push(colour);
    }
    let distance = |&index: &usize| -> u32 {
        palette[index].into_iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (0..palette.len()).min_by_key(distance).unwrap_or(0) as u8
}
