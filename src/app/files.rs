//! Opening, saving and leaving: which path, whether to ask first, and what comes after.

use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;

use super::application::App;
use super::command::{
    AfterSave, Command, DocumentId, ExportRequest, FileAction, FileCommand, Leaving, Loaded,
    Origin, Purpose, Question, Saved, Sketch, Source, Subject, Way,
};
use super::jobs::{JobError, JobKind, JobResult};
use super::picker::extension_for_bare_name;
use super::recovery::RecoveryDir;
use super::screen::Side;
use super::state::{
    SavedFile, export_job, export_request, file_name, framed, read, save_selection, sketch,
};
use super::toasts::{ERROR, Toast};
use crate::export::{Layout, PictureKind};
use crate::formats;
use crate::launch::WindowError;
use crate::progress::Progress;
use crate::simulation::Request;

const LISTING: &str = "Listing";
const LOADING: &str = "Loading";
const RECOVERY: &str = "recovery";
const SAVING: &str = "Saving";
const EXPORTING: &str = "Exporting";

impl App {
    pub(super) fn act_on_files(&mut self, action: FileAction) {
        match action {
            FileAction::New | FileAction::NewTab => {
                match self.loader.empty(self.document.frame().edges) {
                    Ok(empty) if action == FileAction::NewTab => self.adopt(None, *empty),
                    Ok(empty) => self.leave(Way::Replace(self.document.id, empty)),
                    Err(error) => self.toasts.add(Toast::error(error)),
                }
            }
            FileAction::Open => self.choose_path(Purpose::Open),
            FileAction::OpenInTab => self.choose_path(Purpose::OpenInTab),
            FileAction::Close => self.leave(Way::Close(vec![self.document.id])),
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
                if let Some(comparison) = self.tabs.comparison_mut(document.id) {
                    let colours_differences = comparison.colours_differences;
                    request.export.layout = Layout::Pair { colours_differences };
                }
                self.panels.export.open(request);
            }
            FileAction::Quit => self.leave(Way::Quit(Ok(()))),
        }
    }

    pub(super) fn apply_to_files(&mut self, command: FileCommand) {
        match command {
            FileCommand::ChoosePath(purpose) => self.choose_path(purpose),
            FileCommand::OfferExport(request) => self.panels.export.open(request),
            FileCommand::UsePath { purpose, path, confirmed } => {
                self.use_path(purpose, path, confirmed);
            }
            FileCommand::Leave(leaving) => self.leave(leaving),
            FileCommand::Discard(mut leaving) => {
                leaving.given_up.push((self.document.id, self.document.simulation.last_edit()));
                self.leave(leaving);
            }
            FileCommand::OpenTab(loaded) => self.adopt(None, *loaded),
            FileCommand::Save { then } => self.save(then),
            FileCommand::Saved { result, then } => {
                let result = result.map(|saved| self.note_save(saved));
                self.after_writing(result, then);
            }
            FileCommand::Written { result, then } => {
                let result = result.map(|news| self.toasts.add(Toast::notice(news)));
                self.after_writing(result, then);
            }
            FileCommand::ListFolder => self.list_folder(),
            FileCommand::Listed(listing) => self.panels.browser.list(listing),
            FileCommand::Browse(path) => {
                self.jobs.abandon(LOADING);
                self.read_as(LOADING, Source::Open(path, Some(self.document.id)));
            }
            FileCommand::Sketch(path, progress) => self.sketch(path, progress),
            FileCommand::Sketched(path, sketch) => {
                self.panels.browser.sketches.receive(&self.ctx, path, sketch);
            }
            FileCommand::Recover => {
                let (loader, paths) =
                    (self.loader.clone(), self.abandoned.iter().map(RecoveryDir::file).collect());
                let recover =
                    move |progress: &Progress| Ok(loader.recover(paths, progress)?.into());
                self.jobs.spawn(JobKind::Reading("Opening"), recover, Command::or_error);
            }
            FileCommand::Recovered { damaged, loaded } => self.recovered(damaged, loaded),
            FileCommand::DiscardRecovery(paths) => {
                for path in paths {
                    // One that was damaged has been let go of, and must be claimed again.
                    let dir = self.take_abandoned(&path).or_else(|| RecoveryDir::holding(&path));
                    if let Some(dir) = dir {
                        dir.discard();
                    }
                }
                self.offer_recovery();
            }
        }
    }

    /// Asks about one document at a time, and is called again after each answer and each save.
    fn leave(&mut self, leaving: impl Into<Leaving>) {
        let leaving = leaving.into();
        let unsaved = self.tabs.documents(&self.document).find(|open| {
            let is_given_up = leaving.given_up.contains(&(open.id, open.simulation.last_edit()));
            leaving.leaves(open.id) && open.has_unsaved_edits() && !is_given_up
        });
        if let Some(document) = unsaved {
            let edit_ahead = document.frame().edit_ahead();
            self.questions.ask(Question::Unsaved { leaving, edit_ahead }, document.id);
            self.ctx.request_repaint();
            return self.come_forward();
        }
        if self.questions.hold_back(&leaving, self.jobs.is_writing()) {
            return self.apply(Command::Ask(Question::Waiting(leaving)));
        }
        match leaving.way {
            Way::Replace(id, loaded) => self.adopt(Some(id), *loaded),
            Way::Close(ids) => {
                for id in ids {
                    self.tabs.close(&mut self.document, id);
                }
            }
            Way::Quit(outcome) => {
                self.exit = Some(outcome);
                self.store_settings();
                for document in self.tabs.documents_mut(&mut self.document) {
                    document.forget_unsaved_work();
                }
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Shows a world in the place of another, or else in a new tab.
    fn adopt(&mut self, place: Option<DocumentId>, loaded: Loaded) {
        let Loaded { mut history, origin, mut notices } = loaded;
        // The setting may have changed while the file was being read.
        history.set_engine(self.loader.tuning.engine);
        let open = |app: &mut Self, path| app.tabs.open(&mut app.document, place, history, path);
        match origin {
            Origin::New => open(self, None),
            Origin::File(path) => {
                self.panels.browser.sketches.note_opened(&path);
                open(self, Some(path));
            }
            Origin::Recovery(path) => {
                // It may have been recovered twice over, or discarded meanwhile.
                let Some(dir) = self.take_abandoned(&path) else { return };
                open(self, None);
                self.document.file = SavedFile::default();
                if !notices.is_empty() {
                    // Something was left out, so the file is not to be written over.
                    let kept = "All of it stays on disk, and is offered again at the next start.";
                    let text = format!("{}\n{kept}", std::mem::take(&mut notices).join("\n"));
                    self.toasts.add(Toast::error(text).about(None));
                } else if let Some(recovery) = &mut self.document.recovery {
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
        let text = "Lichen did not close properly, and had unsaved work";
        let text = match self.abandoned.len() {
            0 => return self.toasts.withdraw(RECOVERY),
            1 => format!("{text}."),
            worlds => format!("{text} in {worlds} worlds."),
        };
        let files = self.abandoned.iter().map(RecoveryDir::file).collect();
        let toast = Toast::notice(text)
            .offering("Recover it", FileCommand::Recover)
            .offering("Discard it", FileCommand::DiscardRecovery(files));
        self.toasts.add(toast.about(RECOVERY));
    }

    fn take_abandoned(&mut self, path: &Path) -> Option<RecoveryDir> {
        self.abandoned.remove(self.abandoned.iter().position(|dir| dir.file() == path)?)
    }

    fn recovered(&mut self, damaged: Vec<(PathBuf, String)>, loaded: Vec<Loaded>) {
        // It stays on disk, as it may only need more memory or a newer Lichen.
        for (path, error) in damaged {
            self.take_abandoned(&path);
            let toast = Toast::error(format!("Some work could not be recovered. {error}"));
            let discard = FileCommand::DiscardRecovery(vec![path]);
            self.toasts.add(toast.offering("Delete that file", discard).about(None));
        }
        for loaded in loaded {
            // The world that the window opened with gives way, if nothing at all would be lost.
            let first = &self.document;
            let is_spare = first.is_spare()
                && !self.tabs.has_several()
                && self.questions.first().is_none()
                && !self.jobs.is_writing();
            self.adopt(is_spare.then_some(first.id), loaded);
        }
        self.offer_recovery();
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
        self.questions.ask(Question::Dialog { purpose, suggestion }, self.document.id);
    }

    fn use_path(&mut self, purpose: Purpose, mut path: PathBuf, mut confirmed: bool) {
        if purpose.writes() && path.extension().is_none() && !path.is_dir() {
            // Whoever asked about replacing asked about another name.
            confirmed = false;
            path.set_extension(extension_for_bare_name(&self.suggestion(&purpose)));
        }
        confirmed |=
            matches!(purpose, Purpose::Save { .. }) && self.document.file.was_written_at(&path);
        if purpose.writes() && !confirmed && path.is_file() {
            return self.apply(Command::Ask(Question::Replace { purpose, path }));
        }
        match purpose {
            Purpose::Open => self.read(Source::Open(path, Some(self.document.id))),
            Purpose::OpenInTab => self.read(Source::Open(path, None)),
            Purpose::RuleFile { then } => self.remember_rule(path, then),
            Purpose::Insert => self.read(Source::Insert(path)),
            Purpose::Folder => {
                self.settings.folder = Some(path);
                self.screen.show(Side::Left, true, &mut self.settings);
                self.panels.browser.show_new_folder();
                self.list_folder();
            }
            Purpose::Save { then } => self.write_world(path, then),
            Purpose::SaveSelection => self.save_selection(path),
            Purpose::Picture { request, then } => self.export(request, path, then),
        }
    }

    pub(super) fn read(&mut self, source: Source) {
        let label = if matches!(source, Source::Open(..)) { "Opening" } else { "Reading" };
        self.read_as(label, source);
    }

    fn read_as(&mut self, label: &'static str, source: Source) {
        let (loader, near) = (self.loader.clone(), self.document.file.path.clone());
        let id = self.document.id;
        let work = move |progress: &Progress| {
            Ok(read(&loader, &source, near.as_deref(), progress)?.addressed_to(id))
        };
        self.jobs.spawn(JobKind::Reading(label), work, Command::or_error);
    }

    fn sketch(&self, path: PathBuf, progress: Progress) {
        let (loader, shading, file) = (self.loader.clone(), self.settings.shading, path.clone());
        let work = move || Ok(sketch(&loader, &file, shading, &progress));
        self.jobs.spawn_unseen("Drawing", work, |result| {
            FileCommand::Sketched(path, result.unwrap_or(Sketch::Undrawn("Cannot be drawn"))).into()
        });
    }

    fn list_folder(&mut self) {
        let Some(folder) = self.settings.folder.clone() else {
            return;
        };
        self.jobs.abandon(LISTING);
        self.jobs.spawn(
            JobKind::Reading(LISTING),
            move |progress| match formats::pattern_files(&folder, progress) {
                Ok(files) => Ok(progress.check().map(|()| FileCommand::Listed(files).into())?),
                Err(error) => Err(format!("cannot list {}: {error}", folder.display()).into()),
            },
            Command::or_error,
        );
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
            .begin(JobKind::Writing(SAVING), |result| FileCommand::Saved { result, then }.into());
        simulation.visit(move |history| {
            job.run(|progress| {
                let (revision, notices) = history.save(&path, progress)?;
                let is_whole = revision == history.revision();
                Ok(Saved { document, path, revision, is_whole, request, notices })
            });
        });
    }

    fn note_save(&mut self, saved: Saved) {
        self.settings.remember(&saved.path);
        let lines = match self
            .tabs
            .documents_mut(&mut self.document)
            .find(|open| open.id == saved.document)
        {
            Some(document) => document.file.record(saved),
            None => SavedFile::default().record(saved),
        };
        self.toasts.add(Toast::notice(lines.join("\n")).about("saved"));
    }

    fn save_selection(&mut self, path: PathBuf) {
        let Some(selection) = self.document.editor.selection else {
            return self
                .toasts
                .add(Toast::error("Nothing is selected, so nothing was saved.").of(SAVING));
        };
        let job = self.jobs.begin(JobKind::Writing(SAVING), |result| {
            FileCommand::Written { result, then: AfterSave::Stay }.into()
        });
        self.document.simulation.visit(move |history| {
            job.run(|progress| save_selection(history.world(), selection, &path, progress));
        });
    }

    fn export(&mut self, request: ExportRequest, path: PathBuf, then: AfterSave) {
        let Some(kind) = PictureKind::for_path(&path) else {
            let error = format!("{}: a picture's name ends in .png or .gif", file_name(&path));
            return self.toasts.add(Toast::error(error).of(EXPORTING));
        };
        let (request, document) = (ExportRequest { kind, ..request }, &mut self.document);
        let export =
            framed(&request, document.frame(), &document.viewport, document.editor.selection);
        let (job, is_left) = (JobKind::Writing(EXPORTING), self.tabs.is_left(document.id));
        let then = |result| FileCommand::Written { result, then }.into();
        let partner =
            self.tabs.partner_mut(document.id).filter(|_| export.layout != Layout::Single);
        let mut sides = Vec::from_iter(partner.map(|partner| &mut partner.simulation));
        sides.insert(if is_left { 0 } else { sides.len() }, &mut document.simulation);
        self.jobs.spawn(job, export_job(request, export, path, sides), then);
    }

    fn after_writing(&mut self, result: JobResult<()>, then: AfterSave) {
        self.panels.browser.refresh();
        match (result, then) {
            // Leaving asks again if there have been edits since.
            (Ok(()), AfterSave::Leave(leaving)) => self.leave(leaving),
            (Ok(()), AfterSave::EndBatch { outcome, .. }) => {
                self.leave(Way::Quit(outcome));
            }
            (Ok(()), AfterSave::Stay) | (Err(JobError::Cancelled), _) => {}
            (Err(JobError::Failed(error)), AfterSave::EndBatch { document, output, .. }) => {
                self.choose(document);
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
        let job = self.jobs.begin(JobKind::Writing(SAVING), move |result: JobResult<PathBuf>| {
            Command::or_error(result.map(|kept| {
                let error =
                    format!("{error}. The world was saved as {} instead.", file_name(&kept));
                FileCommand::leave(Way::Quit(Err(WindowError::Failed(error)))).into()
            }))
        });
        self.document.simulation.visit(move |history| {
            job.run(|progress| Ok(formats::save_beside(history.document(), &output, progress)?));
        });
    }
}
