//! From a request for a picture to its file. It works on a replay, so the window never moves.

use std::path::PathBuf;
use std::time::Duration;

use super::file::file_name;
use super::film::{Film, with_scale};
use super::viewport::Viewport;
use crate::app::command::{ExportRequest, Subject};
use crate::app::jobs::Failure;
use crate::export::{Export, PictureKind};
use crate::progress::Progress;
use crate::render::Shading;
use crate::simulation::{Frame, Simulation};
use crate::world::Rect;

const ONE_CELL: Rect = Rect::new(0, 0, 1, 1);

/// A picture of the present generation, looking as the window does.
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
    // Why is about the few cells that have been brought close.
    let why = viewport.shows_counts();
    let subject = if why { Subject::View } else { Subject::Whole };
    ExportRequest { kind, subject, first, scale: None, export, why, looped: None }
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
    with_scale(request, export.shrunk_if_vast(), [frame.rule])
}

/// The work of writing `export`, which is the request as [`framed`], of these worlds from left to
/// right. It gives the news of it.
pub fn export_job(
    request: ExportRequest,
    export: Export,
    path: PathBuf,
    sides: Vec<&mut Simulation>,
) -> impl FnOnce(&Progress) -> Result<String, Failure> + use<> {
    let first = sides.iter().map(|side| side.frame().start).fold(request.first, u64::max);
    let replay = |side: &mut Simulation| side.look(move |history| history.replay_towards(first));
    let replays = sides.into_iter().map(replay).collect();
    move |progress| {
        let request = ExportRequest { first, ..request };
        Film::new(&request, export, replays, progress)?.save(request.kind, &path, progress)?;
        Ok(format!("Exported {}.", file_name(&path)))
    }
}
