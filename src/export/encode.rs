//! Frames into files. Only one is ever in memory, and the file appears whole or not at all.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::error::ExportError;
use super::plan::{Export, PictureKind};
use crate::formats::{FileError, write_cancellably};
use crate::progress::Progress;
use crate::render::Rgb;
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
    let size = export.check(PictureKind::Png)?;
    export.find_ages(world, 0, progress)?;
    let (picture, colours) = (export.draw(world, 0)?, export.colours(world.rule()));
    write_png(size, &colours, path, progress, |emit| export.enlarge(&picture, emit))
}

type Outcome = Result<(), ExportError>;

/// `rows` gives its argument each row of pixels, from the top.
pub(super) fn write_png(
    (width, height): (u32, u32),
    colours: &[Rgb],
    path: &Path,
    progress: &Progress,
    rows: impl FnOnce(&mut dyn FnMut(&[u8]) -> Outcome) -> Outcome,
) -> Outcome {
    let explain = |error: io::Error| ExportError::from(FileError::saving(path, error));
    let explain_png = |error| match error {
        png::EncodingError::IoError(error) => explain(error),
        error => explain(io::Error::other(error)),
    };
    write_cancellably(path, progress, |file| {
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(colours.concat());
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(explain_png)?;
        let mut stream = writer.stream_writer().map_err(explain_png)?;
        let mut done = 0;
        rows(&mut |row| {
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
    write_gif(export, &export.colours(world.rule()), path, progress, |index| {
        if index > 0 && !advance(world)? {
            return Ok(None);
        }
        export.find_ages(world, index, progress)?;
        Ok(Some(Pixels { indices: export.pixels(&export.draw(world, index)?), colours: None }))
    })
}

/// A frame, row by row.
pub(super) struct Pixels {
    pub indices: Vec<u8>,
    /// In place of the file's.
    pub colours: Option<Vec<Rgb>>,
}

/// `frame` makes the frame of each number, or ends the GIF early.
pub(super) fn write_gif(
    export: &Export,
    colours: &[Rgb],
    path: &Path,
    progress: &Progress,
    mut frame: impl FnMut(u64) -> Result<Option<Pixels>, ExportError>,
) -> Outcome {
    let (width, height) = export.check(PictureKind::Gif)?;
    let (width, height, delay) = (width as u16, height as u16, hundredths(export.delay));
    let explain = |error| match error {
        gif::EncodingError::Io(error) => FileError::saving(path, error),
        error => FileError::saving(path, io::Error::other(error)),
    };
    write_cancellably(path, progress, |file| {
        let colours = colours.concat();
        let mut encoder = gif::Encoder::new(file, width, height, &colours).map_err(explain)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(explain)?;
        for index in 0..export.frames {
            let Some(Pixels { indices, colours }) = frame(index)? else { break };
            let (buffer, palette) = (indices.into(), colours.map(|colours| colours.concat()));
            let frame =
                gif::Frame { width, height, delay, palette, buffer, ..gif::Frame::default() };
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
