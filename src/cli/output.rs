//! Where `-o` points, and what can be known about it before the work starts.

use std::io;
use std::path::Path;

use super::args::GoalArgs;
use super::failure::{Failure, refuse_if};
use super::terminal::{ask, is_standard_stream, shown};
use crate::export::PictureKind;
use crate::formats::{self, Document, FileError, Format, is_replaced, write_atomically};
use crate::progress::Progress;

#[derive(Clone, Copy)]
pub enum Output<'a> {
    Stdout,
    World(&'a Path, Format),
    Picture(&'a Path, PictureKind),
}

impl<'a> Output<'a> {
    pub fn asked_by(goal: &'a GoalArgs) -> Result<Option<Self>, Failure> {
        let output = goal.output.as_deref().map(Self::at).transpose()?;
        refuse_if(
            goal.scale.is_some() && !matches!(output, Some(Self::Picture(..))),
            "--scale is for pictures, and needs -o FILE.png or -o FILE.gif",
        )?;
        Ok(output)
    }

    fn at(path: &'a Path) -> Result<Self, Failure> {
        if is_standard_stream(path) {
            return Ok(Self::Stdout);
        }
        match (PictureKind::for_path(path), Format::for_path(path)) {
            (Some(kind), _) => Ok(Self::Picture(path, kind)),
            (None, Ok(format)) => Ok(Self::World(path, format)),
            (None, Err(error)) if path.is_dir() => Err(error.into()),
            (None, Err(error)) => Err(Failure::usage(format_args!("{error}, .png, .gif"))),
        }
    }

    pub fn path(self) -> Option<&'a Path> {
        match self {
            Self::Stdout => None,
            Self::World(path, _) | Self::Picture(path, _) => Some(path),
        }
    }

    /// Fails if the world is too large for the format, or its rule is beyond it, however it runs.
    pub fn check_fits(self, document: &Document) -> Result<(), Failure> {
        if let Self::World(_, format) = self {
            formats::check_rule_fits(&document.world, format)?;
        }
        if matches!(self, Self::World(_, Format::Datafile))
            && document.world.edges().area().is_some()
        {
            // A writer looks at its limits before it first asks whether to go on.
            let progress = Progress::default();
            progress.cancel();
            match formats::write(document, Format::Datafile, io::sink(), &progress) {
                Err(error) if !error.is_cancelled() => return Err(error.into()),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Starts a save and abandons it, so that a bad path does not come to light after a long run.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    // Opening a named pipe would end its reader's input.
    if path.exists() && !path.is_file() && !path.is_dir() {
        return Ok(());
    }
    match write_atomically::<(), Option<FileError>>(path, |_| Err(None)) {
        Err(Some(error)) => Err(error.into()),
        _ => Ok(()),
    }
}

/// Asks before a file is replaced, unless the world is about to be read where the answer would be.
pub fn confirm_replacing(path: &Path, can_ask: bool) -> Result<(), Failure> {
    let name = shown(path);
    if !is_replaced(path) || can_ask && ask(format_args!("{name} already exists. Replace it?")) {
        Ok(())
    } else if can_ask {
        Err(left_alone(path))
    } else {
        Err(Failure::Error(format!(
            "{name} already exists, and standard input holds the world, so Lichen cannot ask; \
             add --force to replace it"
        )))
    }
}

pub fn left_alone(path: &Path) -> Failure {
    let name = shown(path);
    Failure::Unfinished(format!("{name} was left as it was; --force replaces it without asking."))
}
