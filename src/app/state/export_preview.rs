//! An export as it will look. A thread draws its frames one ahead, so a film of any length plays.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::document::OpenDocument;
use super::film::Film;
use crate::app::command::{DocumentId, ExportRequest, Subject};
use crate::app::jobs::Failure;
use crate::channel::{Receiver, SyncSender, sync_channel};
use crate::cores;
use crate::export::Export;
use crate::history::Revision;
use crate::progress::Progress;
use crate::render::Rgb;
use crate::simulation::Wake;
use crate::world::Rect;

/// Each start copies the worlds, which is too much for every move of a drag.
const BETWEEN_STARTS: Duration = Duration::from_millis(120);

/// One frame, made small.
pub struct Shot {
    /// What the file will hold.
    pub export: Export,
    pub size: [usize; 2],
    pub pixels: Vec<Rgb>,
}

/// All that the frames depend on.
#[derive(PartialEq)]
struct Matter {
    request: ExportRequest,
    /// Where the window has framed it, with its shrink.
    area: Option<(Rect, u32)>,
    timelines: Vec<(DocumentId, Revision)>,
    room: [u32; 2],
}

struct Showing {
    matter: Matter,
    began: Instant,
    progress: Progress,
    shots: Receiver<Result<Shot, String>>,
}

impl Drop for Showing {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Default)]
pub struct ExportPreview {
    showing: Option<Showing>,
    /// When the last shot was taken from `showing`.
    taken: Option<Instant>,
}

impl ExportPreview {
    /// Keeps it on `export`, which is the request as framed, of these worlds from left to right, in
    /// so many pixels. Says when to call again if it has had to put that off.
    pub fn update(
        &mut self,
        request: &ExportRequest,
        export: Export,
        sides: &[&OpenDocument],
        room: [u32; 2],
    ) -> Option<Duration> {
        let matter = Matter {
            // A new delay only changes the pace.
            request: ExportRequest {
                export: Export { delay: Duration::ZERO, ..request.export },
                ..request.clone()
            },
            area: (request.subject != Subject::Whole).then_some((export.area, export.shrink)),
            timelines: sides.iter().map(|side| (side.id, side.frame().revision.clone())).collect(),
            room,
        };
        match &self.showing {
            Some(old) if old.matter == matter => return None,
            Some(old) if old.began.elapsed() < BETWEEN_STARTS => return Some(BETWEEN_STARTS),
            _ => {}
        }
        let first = sides.iter().map(|side| side.frame().start).fold(request.first, u64::max);
        let replay = |side: &&OpenDocument| {
            side.simulation.glance(move |history| history.replay_towards(first))
        };
        let (replays, wake) = (sides.iter().map(replay).collect(), Arc::clone(&sides[0].wake));
        let (request, (screen, shots)) =
            (ExportRequest { first, ..request.clone() }, sync_channel(1));
        let showing =
            Showing { matter, began: Instant::now(), progress: Progress::default(), shots };
        let progress = showing.progress.clone();
        cores::spawn(move || {
            let film = Film::new(&request, export, replays, &progress);
            if let Err(error) = film.and_then(|film| play(&film, room, &screen, &wake, &progress)) {
                screen.send(Err(error.to_string())).ok();
                wake();
            }
        });
        *self = Self { showing: Some(showing), taken: None };
        None
    }

    /// Whether nothing has yet come of the last change.
    pub fn is_pending(&self) -> bool {
        self.taken.is_none()
    }

    /// How long until the next frame is due.
    pub fn wait(&self, delay: Duration) -> Duration {
        self.taken.map_or(Duration::ZERO, |taken| delay.saturating_sub(taken.elapsed()))
    }

    /// The next frame if it is due and has been drawn, or why there is none.
    pub fn next(&mut self, delay: Duration) -> Option<Result<Shot, String>> {
        let showing = self.showing.as_ref().filter(|_| self.wait(delay).is_zero())?;
        let shot = showing.shots.try_recv().ok()?;
        self.taken = Some(Instant::now());
        Some(shot)
    }
}

/// Round and round, until nobody is watching.
fn play(
    start: &Film,
    room: [u32; 2],
    screen: &SyncSender<Result<Shot, String>>,
    wake: &Wake,
    progress: &Progress,
) -> Result<(), Failure> {
    let (export, sketch) = (start.export, start.export.sketched_for(room));
    let show = |film: &Film, frame| -> Result<(), Failure> {
        let (size, pixels) = sketch.compose(&film.worlds, frame, progress)?.reduced(room);
        screen.send(Ok(Shot { export, size, pixels }))?;
        wake();
        Ok(())
    };
    loop {
        show(start, 0)?;
        if export.frames == 1 {
            return Ok(());
        }
        let mut film = start.clone();
        for frame in 1..export.frames {
            film.advance(progress)?;
            show(&film, frame)?;
        }
    }
}
