//! From a request for a picture to its file. It works on a replay, so the window never moves.

use std::path::PathBuf;
use std::time::Duration;

use super::file::file_name;
use super::viewport::Viewport;
use crate::app::command::{ExportRequest, Subject};
use crate::app::jobs::Failure;
use crate::export::{self, Export, PictureKind};
use crate::history::Replay;
use crate::progress::Progress;
use crate::render::Shading;
use crate::simulation::{Frame, Simulation};
use crate::world::{Rect, World};

const ONE_CELL: Rect = Rect::new(0, 0, 1, 1);

/// A picture of the whole world at the present generation, looking as the window does.
pub fn export_request(
    kind: PictureKind,
    simulation: &Simulation,
    viewport: &Viewport,
    shading: Shading,
) -> ExportRequest {
    let export = Export {
        shading,
        calm: viewport.is_calm(simulation.frame()),
        delay: simulation.playback().delay.max(Duration::from_millis(20)),
        ..Export::of(ONE_CELL)
    };
    let first = simulation.frame().generation;
    ExportRequest { kind, subject: Subject::Whole, first, scale: None, export, looped: None }
}

/// The request's picture of what is on screen now.
pub fn framed(
    request: &ExportRequest,
    frame: &Frame,
    viewport: &Viewport,
    selection: Option<Rect>,
) -> Export {
    let (camera, area) = (viewport.camera, frame.edges.area());
    let (rect, shrink) = match request.subject {
        Subject::View => (camera.visible().intersection(frame.edges.region()), camera.shrink),
        Subject::Selection => (selection, 0),
        Subject::Whole => {
            (area.or(frame.scene.bounds.map(|live| frame.edges.region_within(live))), 0)
        }
    };
    let (area, is_gif) = (rect.unwrap_or(ONE_CELL), request.kind == PictureKind::Gif);
    let export = Export {
        area,
        shrink,
        hexagonal: camera.hexagonal,
        frames: if is_gif { request.export.frames } else { 1 },
        calm: request.export.calm && is_gif,
        ..request.export
    };
    let export = export.shrunk_if_vast();
    Export { scale: request.scale.unwrap_or(export.comfortable_scale()), ..export }
}

/// The work of writing `export`, which is the request as [`framed`]. It gives the news of it.
pub fn export_job(
    request: ExportRequest,
    mut export: Export,
    path: PathBuf,
    simulation: &mut Simulation,
) -> impl FnOnce(&Progress) -> Result<String, Failure> + use<> {
    let first = request.first;
    let replay = simulation.look(move |history| history.replay_towards(first));
    move |progress| {
        let Replay { mut world, mut edits } = replay.recv()?;
        let mut found = None;
        if let Some(looped) = &request.looped {
            let period = export::one_period(&looped.world, &looped.identity, progress)?;
            let (start, period) = period.ok_or("this has no period to loop")?;
            (world, found, edits) = (start, Some(period), <_>::default());
        } else {
            edits.run(&mut world, first, progress)?;
            if request.subject == Subject::Whole {
                found =
                    Some(Export::whole_or_shrunk(&world, request.kind, export.frames, progress)?);
            }
        }
        if let Some(Export { area, shrink, frames, drift, scale, trim, .. }) = found {
            let scale = request.scale.unwrap_or(scale);
            export = Export { area, trim, scale, shrink, frames, drift, ..export };
        }
        if request.kind == PictureKind::Png {
            export::save(&mut world, &export, request.kind, &path, progress)?;
        } else {
            // The film follows the timeline, edits and changes of rule included.
            let first = world.generation();
            export::save_gif(&mut world, &export, &path, progress, |world| {
                progress.report(world.generation() - first, export.frames)?;
                edits.run(world, world.generation().saturating_add(1), progress)?;
                Ok(true)
            })?;
        }
        Ok(format!("Exported {}.", file_name(&path)))
    }
}

/// The same for two worlds, from left to right.
pub fn pair_export_job(
    &ExportRequest { kind, subject, first, scale: chosen_scale, .. }: &ExportRequest,
    mut export: Export,
    path: PathBuf,
    pair: [&mut Simulation; 2],
) -> impl FnOnce(&Progress) -> Result<String, Failure> + use<> {
    let first = pair.iter().map(|side| side.frame().start).fold(first, u64::max);
    let [left, right] = pair.map(|side| side.look(move |history| history.replay_towards(first)));
    move |progress| {
        let (left, right) = (left.recv()?, right.recv()?);
        let (mut worlds, mut edits) = ([left.world, right.world], [left.edits, right.edits]);
        let mut run_to = |worlds: &mut [World; 2], generation| {
            let mut sides = worlds.iter_mut().zip(&mut edits);
            sides.try_for_each(|(world, edits)| edits.run(world, generation, progress))
        };
        run_to(&mut worlds, first)?;
        if subject == Subject::Whole {
            let whole = |world| Export::whole_or_shrunk(world, kind, export.frames, progress);
            let Export { area, shrink, scale, trim, .. } =
                whole(&worlds[0])?.covering(whole(&worlds[1])?);
            export = Export { area, trim, shrink, scale: chosen_scale.unwrap_or(scale), ..export };
        }
        export::save_pair(&mut worlds, &export, kind, &path, progress, |worlds| {
            let generation = worlds[0].generation();
            progress.report(generation - first, export.frames)?;
            Ok(run_to(worlds, generation.saturating_add(1))?)
        })?;
        Ok(format!("Exported {}.", file_name(&path)))
    }
}
