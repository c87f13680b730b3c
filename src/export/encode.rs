//! Frames into files. Only one is ever in memory, and the file appears whole or not at all.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::error::ExportError;
use super::plan::{Export, PictureKind};
use crate::formats::{FileError, write_cancellably};
use crate::progress::Progress;
use crate::world::World;

/// Saves a picture. For a GIF, the world is run on to its last frame.
pub fn save(
    world: &mut World,
    export: &Export,
    kind: PictureKind,
    path: &Path,
    progress: &Progress,
) -> Result<(), ExportError> {
    if kind == PictureKind::Png {
        return save_png(world, export, path, progress);
    }
    let mut done = 0;
    save_gif(world, export, path, progress, |world| {
        done += 1;
        progress.report(done, export.frames)?;
        world.step(1)?;
        Ok(true)
    })
}

fn save_png(
    world: &World,
    export: &Export,
    path: &Path,
    progress: &Progress,
) -> Result<(), ExportError> {
    let (width, height) = export.check(PictureKind::Png)?;
    export.find_ages(world, 0, progress)?;
    let picture = export.draw(world, 0)?;
    let explain = |error: io::Error| ExportError::from(FileError::saving(path, error));
    let explain_png = |error| match error {
        png::EncodingError::IoError(error) => explain(error),
        error => explain(io::Error::other(error)),
    };
    write_cancellably(path, progress, |file| {
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(export.colours(world.rule()).concat());
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(explain_png)?;
        let mut stream = writer.stream_writer().map_err(explain_png)?;
        let mut done = 0;
        export.enlarge(&picture, |row| {
            done += 1;
            progress.report(done, height.into())?;
            stream.write_all(row).map_err(explain)
        })?;
        stream.finish().map_err(explain_png)?;
        writer.finish().map_err(explain_png)
    })
}

/// Saves a looping GIF. Between frames `advance` runs a generation, or returns false to end the
/// GIF with the frames that it has.
pub fn save_gif(
    world: &mut World,
    export: &Export,
    path: &Path,
    progress: &Progress,
    mut advance: impl FnMut(&mut World) -> Result<bool, ExportError>,
) -> Result<(), ExportError> {
    let (width, height) = export.check(PictureKind::Gif)?;
    let (width, height, delay) = (width as u16, height as u16, hundredths(export.delay));
    let explain = |error| match error {
        gif::EncodingError::Io(error) => FileError::saving(path, error),
        error => FileError::saving(path, io::Error::other(error)),
    };
    write_cancellably(path, progress, |file| {
        let colours = export.colours(world.rule()).concat();
        let mut encoder = gif::Encoder::new(file, width, height, &colours).map_err(explain)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(explain)?;
        let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
        for index in 0..export.frames {
            if index > 0 && !advance(world)? {
                break;
            }
            export.find_ages(world, index, progress)?;
            pixels.clear();
            export.enlarge(&export.draw(world, index)?, |row| {
                pixels.extend_from_slice(row);
                Ok::<(), ExportError>(())
            })?;
            let buffer = pixels.as_slice().into();
            let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
            encoder.write_frame(&frame).map_err(explain)?;
        }
        encoder.into_inner().map_err(explain)?;
        Ok(())
    })
}

/// Browsers slow a delay of under two hundredths of a second down to ten.
fn hundredths(delay: Duration) -> u16 {
    ((delay.as_millis() + 5) / 10).clamp(2, u16::MAX.into()) as u16
}
