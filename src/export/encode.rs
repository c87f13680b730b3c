//! Frames into files. Only one is ever in memory, and the file appears whole or not at all.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::bitmap::Bitmap;
use super::error::ExportError;
use super::plan::{Export, PictureKind};
use crate::formats::{FileError, write_cancellably};
use crate::progress::Progress;
use crate::world::World;

type Outcome = Result<(), ExportError>;

/// Saves a picture. For a GIF, the world is run on to its last frame.
pub fn save(
    world: &mut World,
    export: &Export,
    kind: PictureKind,
    path: &Path,
    progress: &Progress,
) -> Outcome {
    let mut done = 0;
    save_with(std::slice::from_mut(world), export, kind, path, progress, |worlds| {
        done += 1;
        progress.report(done, export.frames)?;
        worlds[0].step(1)?;
        Ok(true)
    })
}

/// Saves a picture of as many worlds as its layout has. Between a GIF's frames `advance` runs a
/// generation, or returns false to end the GIF with the frames that it has.
pub fn save_with(
    worlds: &mut [World],
    export: &Export,
    kind: PictureKind,
    path: &Path,
    progress: &Progress,
    mut advance: impl FnMut(&mut [World]) -> Result<bool, ExportError>,
) -> Outcome {
    export.check(kind)?;
    let first = export.compose(worlds, 0, progress)?;
    match kind {
        PictureKind::Png => write_png(&first, path, progress),
        PictureKind::Gif => write_gif(first, export.delay, path, progress, |index| {
            let goes_on = index < export.frames && advance(worlds)?;
            goes_on.then(|| export.compose(worlds, index, progress)).transpose()
        }),
    }
}

fn write_png(bitmap: &Bitmap, path: &Path, progress: &Progress) -> Outcome {
    let explain = |error: io::Error| ExportError::from(FileError::saving(path, error));
    let explain_png = |error| match error {
        png::EncodingError::IoError(error) => explain(error),
        error => explain(io::Error::other(error)),
    };
    write_cancellably(path, progress, |file| {
        let mut encoder = png::Encoder::new(file, bitmap.width as u32, bitmap.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(bitmap.colours.concat());
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(explain_png)?;
        let mut stream = writer.stream_writer().map_err(explain_png)?;
        for (done, row) in (1..).zip(bitmap.indices.chunks(bitmap.width)) {
            progress.report(done, bitmap.height() as u64)?;
            stream.write_all(row).map_err(explain)?;
        }
        stream.finish().map_err(explain_png)?;
        writer.finish().map_err(explain_png)
    })
}

/// `next` makes the frame of each number from 1, or ends the GIF.
fn write_gif(
    first: Bitmap,
    delay: Duration,
    path: &Path,
    progress: &Progress,
    mut next: impl FnMut(u64) -> Result<Option<Bitmap>, ExportError>,
) -> Outcome {
    let (width, height, delay) = (first.width as u16, first.height() as u16, hundredths(delay));
    let explain = |error| match error {
        gif::EncodingError::Io(error) => FileError::saving(path, error),
        error => FileError::saving(path, io::Error::other(error)),
    };
    write_cancellably(path, progress, |file| {
        let shared = first.colours.concat();
        let mut encoder = gif::Encoder::new(file, width, height, &shared).map_err(explain)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(explain)?;
        let (mut bitmap, mut written) = (Some(first), 0);
        while let Some(Bitmap { indices, colours, .. }) = bitmap {
            let (buffer, palette) =
                (indices.into(), Some(colours.concat()).filter(|own| *own != shared));
            let frame =
                gif::Frame { width, height, delay, palette, buffer, ..gif::Frame::default() };
            encoder.write_frame(&frame).map_err(explain)?;
            drop(frame);
            written += 1;
            bitmap = next(written)?;
        }
        encoder.into_inner().map_err(explain)?;
        Ok(())
    })
}

/// Browsers slow a delay of under two hundredths of a second down to ten.
fn hundredths(delay: Duration) -> u16 {
    ((delay.as_millis() + 5) / 10).clamp(2, u16::MAX.into()) as u16
}
