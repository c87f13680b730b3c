//! Opening, saving and leaving: which path, whether to ask first, and what comes after.

use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;

use super::application::App;
use super::command::{
    AfterSave, Command, ExportRequest, FileAction, FileCommand, Leaving, Loaded, Origin, Purpose,
    Question, Saved, Source, Subject,
};
use super::jobs::{JobError, JobKind, JobResult};
use super::recovery::RecoveryDir;
use super::state::{
    SavedFile, export_job, export_request, file_name, framed, read, save_selection,
};
use super::toasts::{ERROR, Toast};
use crate::export::PictureKind;
use crate::formats;
use crate::launch::WindowError;
use crate::progress::Progress;
use crate::simulation::Request;

const RECOVERY: &str = "recovery";

impl App {
    pub(super) fn act_on_files(&mut self, action: FileAction) {
        match action {
            FileAction::New => match self.loader.empty(self.document.frame().edges) {
                Ok(empty) => self.leave(Leaving::For(empty), false),
                Err(error) => self.toasts.add(Toast::error(error)),
            },
            FileAction::Open => self.choose_path(Purpose::Open),
            FileAction::Insert => self.choose_path(Purpose::Insert),
            FileAction::ChooseFolder => self.choose_path(Purpose::Folder),
            FileAction::Save => self.save(AfterSave::Stay),
            FileAction::SaveAs => self.choose_path(Purpose::Save { then: AfterSave::Stay }),
            FileAction::SaveSelection => self.choose_path(Purpose::SaveSelection),
            FileAction::Export => {
                let (document, shading) = (&mut self.document, self.settings.shading);
                document.simulation.pause();
                let mut request = export_request(
                    PictureKind::Png,
                    &document.simulation,
                    &document.viewport,
                    shading,
                );
                if document.editor.selection.is_some() {
                    request.subject = Subject::Selection;
                }
                self.panels.export.open(request);
            }
            FileAction::Quit => self.leave(Leaving::Quit(Ok(())), false),
        }
    }

    pub(super) fn apply_to_files(&mut self, command: FileCommand) {
        match command {
            FileCommand::ChoosePath(purpose) => self.choose_path(purpose),
            FileCommand::UsePath { purpose, path, confirmed } => {
                self.use_path(purpose, path, confirmed);
            }
            FileCommand::Leave(leaving) => self.leave(leaving, false),
            FileCommand::Discard(leaving) => self.leave(leaving, true),
            FileCommand::Save { then } => self.save(then),
            FileCommand::Saved { result, then } => {
                let result = result.map(|saved| self.note_save(saved));
                self.after_writing(result, then);
            }
            FileCommand::Written { result, then } => {
                let result = result.map(|news| self.toasts.add(Toast::notice(news)));
                self.after_writing(result, then);
            }
            FileCommand::Recover => {
                let (loader, paths) =
                    (self.loader.clone(), self.abandoned.iter().map(RecoveryDir::file).collect());
                let recover =
                    move |progress: &Progress| Ok(loader.recover(paths, progress)?.into());
                self.jobs.spawn(JobKind::Reading("Opening"), recover, Command::or_error);
            }
            FileCommand::Recovered { damaged, loaded } => self.recovered(damaged, loaded),
            FileCommand::DiscardRecovery(path) => {
                // One that was damaged has been let go of, and must be claimed again.
                let dir = self.take_abandoned(&path).or_else(|| RecoveryDir::holding(&path));
                if let Some(dir) = dir {
                    dir.discard();
                }
                self.offer_recovery();
            }
        }
    }

    fn leave(&mut self, leaving: Leaving, discard: bool) {
        if !discard && self.document.has_unsaved_edits() {
            let edit_ahead = self.document.frame().edit_ahead();
            return self.apply(Command::Ask(Question::Unsaved { leaving, edit_ahead }));
        }
        if self.questions.hold_back(&leaving, self.jobs.is_writing()) {
            return self.apply(Command::Ask(Question::Waiting { leaving, discard }));
        }
        match leaving {
            Leaving::For(loaded) => self.adopt(*loaded),
            Leaving::Quit(outcome) => {
                self.exit = Some(outcome);
                self.store_settings();
                self.document.forget_unsaved_work();
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn adopt(&mut self, Loaded { mut history, origin, mut notices }: Loaded) {
        // The setting may have changed while the file was being read.
        history.set_engine(self.loader.tuning.engine);
        match origin {
            Origin::New => self.document.replace(history, None),
            Origin::File(path) => self.document.replace(history, Some(path)),
            Origin::Recovery(path) => {
                self.document.replace(history, None);
                self.document.file = SavedFile::default();
                let dir = self.take_abandoned(&path);
                if !notices.is_empty() {
                    // Something was left out, so the file is not to be written over.
                    let kept = "All of it stays on disk, and is offered again at the next start.";
                    let text = format!("{}\n{kept}", std::mem::take(&mut notices).join("\n"));
                    self.toasts.add(Toast::error(text).about(None));
                } else if let (Some(dir), Some(recovery)) = (dir, &mut self.document.recovery) {
                    recovery.adopt(dir);
                }
            }
        }
        self.toasts.withdraw(ERROR);
        self.greet(notices);
    }

    /// Says what there is to say on coming to a world.
    pub(super) fn greet(&mut self, notices: Vec<String>) {
        if let Some(path) = &self.document.file.path {
            self.settings.remember(path);
        }
        for notice in notices {
            self.toasts.add(Toast::notice(notice));
        }
        self.offer_recovery();
    }

    fn offer_recovery(&mut self) {
        let Some(newest) = self.abandoned.front() else {
            return self.toasts.withdraw(RECOVERY);
        };
        let toast = Toast::notice("Lichen did not close properly, and had unsaved work.")
            .offering("Recover it", FileCommand::Recover)
            .offering("Discard it", FileCommand::DiscardRecovery(newest.file()));
        self.toasts.add(toast.about(RECOVERY));
    }

    fn take_abandoned(&mut self, path: &Path) -> Option<RecoveryDir> {
        self.abandoned.remove(self.abandoned.iter().position(|dir| dir.file() == path)?)
    }

    fn recovered(&mut self, damaged: Vec<(PathBuf, String)>, loaded: Option<Box<Loaded>>) {
        // It stays on disk, as it may only need more memory or a newer Lichen.
        for (path, error) in damaged {
            self.take_abandoned(&path);
            let toast = Toast::error(format!("Some work could not be recovered. {error}"));
            let discard = FileCommand::DiscardRecovery(path);
            self.toasts.add(toast.offering("Delete that file", discard).about(None));
        }
        self.offer_recovery();
        if let Some(loaded) = loaded {
            self.leave(Leaving::For(loaded), false);
        }
    }

    fn save(&mut self, then: AfterSave) {
        match self.document.file.writable_path() {
            Some(path) => self.use_path(Purpose::Save { then }, path.to_owned(), false),
            None => self.choose_path(Purpose::Save { then }),
        }
    }

    fn suggestion(&self, purpose: &Purpose) -> PathBuf {
        self.document.file.suggestion(purpose, self.settings.recent.first())
    }

    fn choose_path(&mut self, purpose: Purpose) {
        let (suggestion, id, reply) =
            (self.suggestion(&purpose), self.questions.next_id(), self.jobs.reply());
        (self.picker)(
            &purpose,
            &suggestion,
            Box::new(move |answer| reply(Command::Answer(id, answer))),
        );
        self.questions.ask(Question::Dialog { purpose, suggestion });
    }

    fn use_path(&mut self, purpose: Purpose, mut path: PathBuf, mut confirmed: bool) {
        if purpose.writes() && path.extension().is_none() && !path.is_dir() {
            // Whoever asked about replacing asked about another name.
            confirmed = false;
            path.set_extension(self.suggestion(&purpose).extension().unwrap_or_default());
        }
        confirmed |=
            matches!(purpose, Purpose::Save { .. }) && self.document.file.was_written_at(&path);
        if purpose.writes() && !confirmed && path.is_file() {
            return self.apply(Command::Ask(Question::Replace { purpose, path }));
        }
        match purpose {
            Purpose::Open => self.read(Source::Open(path)),
            Purpose::RuleFile { then } => self.remember_rule(path, then),
            Purpose::Insert => self.read(Source::Insert(path)),
            Purpose::Folder => {
                (self.settings.folder, self.settings.left_panel) = (Some(path), true);
                self.apply(Command::ListFolder);
            }
            Purpose::Save { then } => self.write_world(path, then),
            Purpose::SaveSelection => self.save_selection(path),
            Purpose::Picture { request, then } => self.export(request, path, then),
        }
    }

    pub(super) fn read(&mut self, source: Source) {
        let (loader, near) = (self.loader.clone(), self.document.file.path.clone());
        let label = if matches!(source, Source::Open(_)) { "Opening" } else { "Reading" };
        let work = move |progress: &Progress| read(&loader, &source, near.as_deref(), progress);
        self.jobs.spawn(JobKind::Reading(label), work, Command::or_error);
    }

    /// Copies a rule file to where Lichen will always look.
    fn remember_rule(&mut self, path: PathBuf, then: Source) {
        let folder = self.loader.own_rules.clone();
        let work = move |_: &Progress| {
            formats::install_rule(
                &path,
                &folder.ok_or("there is no home folder to keep rules in")?,
            )?;
            Ok(Command::Read(then))
        };
        self.jobs.spawn(JobKind::Writing("Reading"), work, Command::or_error);
    }

    /// The worker writes, which takes no copy and keeps saves in order.
    fn write_world(&mut self, path: PathBuf, then: AfterSave) {
        let (document, simulation) = (self.document.id, &mut self.document.simulation);
        if let (AfterSave::Leave(_), Some(last_edit)) = (&then, simulation.frame().edit_ahead()) {
            simulation.request(Request::Seek(last_edit));
        }
        let request = simulation.sent().requests + 1;
        let job = self
            .jobs
            .begin(JobKind::Writing("Saving"), |result| FileCommand::Saved { result, then }.into());
        simulation.visit(move |history| {
            job.run(|progress| {
                let notices = formats::save(history.document(), &path, progress)?;
                let revision = history.revision_here();
                let is_whole = revision == history.revision();
                Ok(Saved { document, path, revision, is_whole, request, notices })
            });
        });
    }

    fn note_save(&mut self, saved: Saved) {
        self.settings.remember(&saved.path);
        let lines = if saved.document == self.document.id {
            self.document.file.record(saved)
        } else {
            SavedFile::default().record(saved)
        };
        self.toasts.withdraw(ERROR);
        self.toasts.add(Toast::notice(lines.join("\n")).about("saved"));
    }

    fn save_selection(&mut self, path: PathBuf) {
        let Some(selection) = self.document.editor.selection else {
            return self.toasts.add(Toast::error("Nothing is selected, so nothing was saved."));
        };
        let job = self.jobs.begin(JobKind::Writing("Saving"), |result| {
            FileCommand::Written { result, then: AfterSave::Stay }.into()
        });
        self.document.simulation.visit(move |history| {
            job.run(|progress| save_selection(history.world(), selection, &path, progress));
        });
    }

    fn export(&mut self, request: ExportRequest, path: PathBuf, then: AfterSave) {
        let Some(kind) = PictureKind::for_path(&path) else {
            let error = format!("{}: a picture's name ends in .png or .gif", file_name(&path));
            return self.toasts.add(Toast::error(error));
        };
        let (request, document) = (ExportRequest { kind, ..request }, &mut self.document);
        let export =
            framed(&request, document.frame(), &document.viewport, document.editor.selection);
        self.jobs.spawn(
            JobKind::Writing("Exporting"),
            export_job(request, export, path, &mut document.simulation),
            |result| FileCommand::Written { result, then }.into(),
        );
    }

    fn after_writing(&mut self, result: JobResult<()>, then: AfterSave) {
        match (result, then) {
            // Leaving asks again if there have been edits since.
            (Ok(()), AfterSave::Leave(leaving)) => self.leave(leaving, false),
            (Ok(()), AfterSave::EndBatch { outcome, .. }) => {
                self.leave(Leaving::Quit(outcome), false);
            }
            (Ok(()), AfterSave::Stay) | (Err(JobError::Cancelled), _) => {}
            (Err(JobError::Failed(error)), AfterSave::EndBatch { output, .. }) => {
                self.rescue(output, error);
            }
            (Err(JobError::Failed(error)), AfterSave::Stay | AfterSave::Leave(_)) => {
                self.questions.stop_waiting();
                self.toasts.add(Toast::error(error));
            }
        }
    }

    /// Nobody may be watching a batch run, so its world is kept beside the output that failed.
    fn rescue(&mut self, output: PathBuf, error: String) {
        self.toasts.add(Toast::error(&error).about(None));
        let job = self.jobs.begin(JobKind::Writing("Saving"), move |result: JobResult<PathBuf>| {
            Command::or_error(result.map(|kept| {
                let error =
                    format!("{error}. The world was saved as {} instead.", file_name(&kept));
                FileCommand::Leave(Leaving::Quit(Err(WindowError::Failed(error)))).into()
            }))
        });
        self.document.simulation.visit(move |history| {
            job.run(|progress| Ok(formats::save_beside(history.document(), &output, progress)?));
        });
    }
}
