//! Unsaved work, kept on disk in case Lichen is killed.
//!
//! Each open world has a folder of its own, and the window holds a lock in it that the system lets go when the
//! process ends. A folder whose lock is free was left by a window that did not close.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::formats::FileError;
use crate::history::{History, Revision};
use crate::progress::Progress;
use crate::simulation::Simulation;

/// The least time between two writes. A large world waits twenty times as long as it took.
const INTERVAL: Duration = Duration::from_secs(1);

/// One world's folder, locked.
pub struct RecoveryDir {
    folder: PathBuf,
    lock: File,
}

impl RecoveryDir {
    fn claim(folder: PathBuf) -> io::Result<Self> {
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    /// The folder of this recovery file, unless a window has it.
    pub fn holding(file: &Path) -> Option<Self> {
        Self::claim(file.parent()?.to_owned()).ok()
    }

    fn new_in(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        Self::claim(tempfile::Builder::new().prefix("window-").tempdir_in(root)?.keep())
    }

    /// The work that dead windows left under `root`, newest first.
    pub fn abandoned_in(root: &Path) -> Vec<Self> {
        let folders = fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
        let with_work = folders.filter(|folder| Self::file_in(folder).exists());
        let mut dirs: Vec<_> = with_work.filter_map(|folder| Self::claim(folder).ok()).collect();
        tiny_sort::stable::sort_by_key(&mut dirs, |dir| {
            std::cmp::Reverse(dir.file().metadata().and_then(|file| file.modified()).ok())
        });
        dirs
    }

    fn file_in(folder: &Path) -> PathBuf {
        folder.join("unsaved.lichen")
    }

    pub fn file(&self) -> PathBuf {
        Self::file_in(&self.folder)
    }

    pub fn discard(self) {
        drop(self.lock);
        // What cannot be removed is offered again, which does no harm.
        fs::remove_dir_all(self.folder).ok();
    }
}

pub struct Recovery {
    root: PathBuf,
    dir: Option<RecoveryDir>,
    /// The revision and generation that the file holds, or will when `writing` ends.
    kept: Option<(Revision, u64)>,
    writing: Option<(Progress, JoinHandle<Result<Duration, FileError>>)>,
    next_write: Instant,
}

impl Recovery {
    pub fn new(root: PathBuf) -> Self {
        Self { root, dir: None, kept: None, writing: None, next_write: Instant::now() }
    }

    /// One for another world of the same window.
    pub fn another(&self) -> Self {
        Self::new(self.root.clone())
    }

    /// Takes over the folder whose work this window has recovered, so that it is never nowhere.
    pub fn adopt(&mut self, dir: RecoveryDir) {
        self.clear();
        self.dir = Some(dir);
    }

    /// Brings the file up to date, and says when to call again if there is more to do.
    pub fn keep(
        &mut self,
        simulation: &Simulation,
    ) -> Result<Option<Duration>, Box<dyn std::error::Error>> {
        let (now, frame) = (Instant::now(), simulation.frame());
        let state = (frame.revision.clone(), frame.generation);
        if let Some((_, thread)) = self.writing.take_if(|(_, thread)| thread.is_finished()) {
            // A write that failed is tried again, though nothing has changed.
            let written = self.kept.take();
            self.next_write = now + 10 * INTERVAL;
            let took = thread.join().map_err(|_| "a fault of Lichen's own")??;
            self.kept = written;
            self.next_write = now + INTERVAL.max(20 * took);
        }
        // The generations on the way of a jump are not worth a file each.
        let is_kept = |kept: &(Revision, u64)| {
            kept.0 == state.0 && (kept.1 == state.1 || frame.goal.is_some())
        };
        if self.writing.is_none() && self.kept.as_ref().is_some_and(is_kept) {
            return Ok(None);
        }
        if self.writing.is_some() || now < self.next_write {
            return Ok(Some(INTERVAL.max(self.next_write - now)));
        }
        // A folder that cannot be made is not tried again at every frame.
        self.next_write = now + INTERVAL;
        let (path, progress) = (self.file()?, Progress::default());
        let copy = simulation.glance(|history| (Instant::now(), history.record()));
        let watched = progress.clone();
        let thread = std::thread::spawn(move || {
            let Ok((started, record)) = copy.recv() else {
                return Ok(Duration::ZERO);
            };
            record.save(&path, &watched).map(|()| started.elapsed())
        });
        (self.kept, self.writing) = (Some(state), Some((progress, thread)));
        Ok(Some(INTERVAL))
    }

    /// As [`Self::keep`], but it returns only once the file is written.
    pub fn keep_now(
        &mut self,
        simulation: &mut Simulation,
    ) -> Result<(), Box<dyn std::error::Error>> {
        // An older copy must not land on top of this one.
        if let Some((progress, thread)) = self.writing.take() {
            progress.cancel();
            thread.join().ok();
        }
        self.kept = None;
        // A glance would overtake the latest edits, and a look would wait for a jump.
        simulation.halt();
        let record = simulation.look(History::record).recv()?;
        Ok(record.save(&self.file()?, &Progress::default())?)
    }

    fn file(&mut self) -> io::Result<PathBuf> {
        let dir = self.dir.take().map_or_else(|| RecoveryDir::new_in(&self.root), Ok)?;
        Ok(self.dir.insert(dir).file())
    }

    /// There is no unsaved work any more.
    pub fn clear(&mut self) {
        self.kept = None;
        if let Some((progress, _)) = self.writing.take() {
            progress.cancel();
        }
        if let Some(dir) = self.dir.take() {
            dir.discard();
        }
    }
}
