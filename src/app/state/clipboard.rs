//! Copying: as RLE on the system's clipboard or, for a vast selection, within the window.

use crate::app::command::{Command, Stamp};
use crate::app::jobs::Failure;
use crate::formats::{self, Document, Format};
use crate::progress::Progress;
use crate::text::{brief, grouped};
use crate::world::{MOST_CELLS_WITH_AGES, Rect};

/// The work of a job. `then` is done once the copy is safe.
pub fn copy(
    selection: &Document,
    then: Option<Box<Command>>,
    progress: &Progress,
) -> Result<Command, Failure> {
    if selection.world.occupied_in(Rect::EVERYWHERE) > MOST_CELLS_WITH_AGES {
        let stamp = Stamp::from_world(&selection.world, "The pasted pattern".to_owned())?;
        return Ok(Command::CopyStamp(stamp, then));
    }
    let mut text = Vec::new();
    formats::write(selection, Format::Rle, &mut text, progress)?;
    Ok(Command::CopyText(String::from_utf8(text)?, then))
}

/// `verb` is what was done to the selection.
pub fn newborn_notice(verb: &str) -> String {
    let most = brief(MOST_CELLS_WITH_AGES);
    format!("The selection has over {most} cells, so they were {verb} as newborn cells.")
}

/// A copy that the window holds. The system's clipboard has a note in its place, so whichever was
/// copied last, here or elsewhere, is what gets pasted.
pub struct HeldCopy {
    pub stamp: Stamp,
    pub note: String,
}

impl HeldCopy {
    pub fn new(stamp: Stamp) -> Self {
        let note = format!(
            "#C A pattern of {} cells, which only the window of Lichen that copied it can paste ({:08x}).",
            grouped(stamp.pattern.world().wide_population()),
            rand::random::<u32>()
        );
        Self { stamp, note }
    }

    pub fn notice() -> Command {
        Command::notice(format!(
            "{} They are too many for other programs: paste them in this window, or use Save selection.",
            newborn_notice("copied")
        ))
    }
}
