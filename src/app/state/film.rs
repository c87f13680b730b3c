//! The worlds that an export or its preview is drawn from, and their way through the frames.

use std::path::Path;

use crate::app::command::{ExportRequest, Looped, Subject};
use crate::app::jobs::Failure;
use crate::channel::Receiver;
use crate::export::{self, Export, ExportError, Layout, PictureKind};
use crate::history::{LaterEdits, Replay};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::World;

/// A picture that has been framed, with the marks and at the scale that are asked for.
pub fn with_scale(
    request: &ExportRequest,
    export: Export,
    rules: impl IntoIterator<Item = Rule>,
) -> Export {
    let export = if request.why { export.with_why(rules) } else { export };
    Export { scale: request.scale.unwrap_or(export.comfortable_scale()), ..export }
}

#[derive(Clone)]
pub struct Film {
    pub export: Export,
    /// From left to right, at the frame that is next to be drawn.
    pub worlds: Vec<World>,
    /// It follows the timelines, edits and changes of rule included.
    edits: Vec<LaterEdits>,
}

impl Film {
    /// At its first frame. `export` is the request as the window has framed it, which will not do
    /// for a loop or a whole world.
    pub fn new(
        request: &ExportRequest,
        export: Export,
        replays: Vec<Receiver<Replay>>,
        progress: &Progress,
    ) -> Result<Self, Failure> {
        let layout = if replays.len() == 2 { export.layout } else { Layout::Single };
        let mut film =
            Self { export: Export { layout, ..export }, worlds: Vec::new(), edits: Vec::new() };
        for replay in replays {
            let Replay { mut world, mut edits } = replay.recv()?;
            edits.run(&mut world, request.first, progress)?;
            film.worlds.push(world);
            film.edits.push(edits);
        }
        let found = match request.looped() {
            Some(looped) => film.make_loop(looped, request.subject, progress)?,
            None if request.subject == Subject::Whole => film.whole(request.kind, progress)?,
            None => film.export,
        };
        let Export { area, trim, shrink, frames, drift, .. } = found;
        let export = Export { area, trim, shrink, frames, drift, ..film.export };
        film.export = with_scale(request, export, film.worlds.iter().map(World::rule));
        film.export.check(request.kind)?;
        Ok(film)
    }

    fn whole(&self, kind: PictureKind, progress: &Progress) -> Result<Export, ExportError> {
        let whole = |world| Export::whole_or_shrunk(world, kind, self.export.frames, progress);
        let first = whole(&self.worlds[0])?;
        self.worlds[1..].iter().try_fold(first, |all, world| Ok(all.covering(whole(world)?)))
    }

    fn make_loop(
        &mut self,
        looped: &Looped,
        subject: Subject,
        progress: &Progress,
    ) -> Result<Export, ExportError> {
        let (start, found) = match looped {
            Looped::Identified(found) => {
                export::one_period(&found.world, &found.identity, progress)?
            }
            Looped::Subject => {
                if subject == Subject::Selection {
                    self.worlds[0].clear_outside(self.export.area)?;
                }
                export::find_loop(&self.worlds[0], progress)?
            }
        };
        (self.worlds, self.edits) = (vec![start], vec![LaterEdits::default()]);
        self.export.hexagonal = found.hexagonal;
        Ok(found)
    }

    pub fn advance(&mut self, progress: &Progress) -> Result<(), ExportError> {
        advance(&mut self.worlds, &mut self.edits, progress)
    }

    pub fn save(
        mut self,
        kind: PictureKind,
        path: &Path,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        let mut done = 0;
        export::save_with(&mut self.worlds, &self.export, kind, path, progress, |worlds| {
            done += 1;
            progress.report(done, self.export.frames)?;
            advance(worlds, &mut self.edits, progress).map(|()| true)
        })
    }
}

fn advance(
    worlds: &mut [World],
    edits: &mut [LaterEdits],
    progress: &Progress,
) -> Result<(), ExportError> {
    for (world, edits) in worlds.iter_mut().zip(edits) {
        edits.run(world, world.generation().saturating_add(1), progress)?;
    }
    Ok(())
}
