//! What the window holds, and the order of each frame.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{Context, Popup, Theme, Ui, ViewportCommand};

use super::command::{Command, DocumentId, FileCommand, Way};
use super::jobs::Jobs;
use super::picker::Picker;
use super::recovery::RecoveryDir;
use super::screen::Screen;
use super::settings::{Home, Settings};
use super::state::{Loader, OpenDocument, Questions, Tabs, file_name, first_document};
use super::toasts::{Toast, Toasts};
use super::ui::{self, Panels, View};
use super::waking::Waking;
use crate::launch::{Launch, WindowError};

pub struct App {
    pub(super) ctx: Context,
    /// The one in front.
    pub(super) document: OpenDocument,
    pub(super) tabs: Tabs,
    pub(super) loader: Loader,
    pub(super) settings: Settings,
    pub(super) screen: Screen,
    pub(super) jobs: Jobs<Command>,
    pub(super) toasts: Toasts<Command>,
    pub(super) questions: Questions,
    pub(super) panels: Panels,
    pub(super) picker: Picker,
    waking: Waking,
    /// The work of windows that did not close, newest first.
    pub(super) abandoned: VecDeque<RecoveryDir>,
    /// Where the settings are kept, and as what.
    stored: Option<(PathBuf, Settings)>,
    pub(super) title: String,
    /// Set once the window is closing; an error is the process's failure.
    pub(super) exit: Option<Result<(), WindowError>>,
}

/// The parts are named, so that the panels can be borrowed beside them.
macro_rules! view {
    ($app:ident) => {
        View {
            document: &$app.document,
            tabs: &$app.tabs,
            settings: &$app.settings,
            screen: &$app.screen,
            engine: $app.loader.tuning.engine,
            jobs: &$app.jobs,
            toasts: &$app.toasts,
            questions: &$app.questions,
        }
    };
}

impl App {
    pub fn new(
        mut launch: Launch,
        settings: Settings,
        home: Option<Home>,
        picker: Picker,
        ctx: &Context,
    ) -> Self {
        ui::install_theme(ctx);
        // The interface's size is one of the settings, and has actions of its own.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let (waking, wake) = Waking::new(ctx);
        let (notices, palette) = (std::mem::take(&mut launch.notices), launch.palette);
        let panels = Panels::new(launch.iterations.unwrap_or(100));
        let (document, loader) = first_document(launch, &settings, home.as_ref(), &wake);
        let mut app = Self {
            ctx: ctx.clone(),
            tabs: Tabs::new(document.id),
            document,
            loader,
            screen: Screen::default(),
            jobs: Jobs::new(wake),
            toasts: Toasts::default(),
            questions: Questions::default(),
            panels,
            picker,
            waking,
            abandoned: home
                .iter()
                .flat_map(|home| RecoveryDir::abandoned_in(&home.recovery))
                .collect(),
            stored: home.map(|home| (home.settings, settings.clone())),
            settings,
            title: String::new(),
            exit: None,
        };
        app.settings.shading.palette = palette.unwrap_or(app.settings.shading.palette);
        app.greet(notices);
        app
    }

    pub(super) fn view(&self) -> View<'_> {
        view!(self)
    }

    /// What must go on even while the window is hidden, and nothing is drawn.
    pub fn logic(&mut self) {
        self.waking.begin_frame();
        let shown = self.document.frame().generation;
        for (id, command) in self.tabs.collect(&mut self.document, self.settings.shading) {
            self.apply_from(id, command);
        }
        let frame = self.document.frame();
        self.waking.follow_up(frame.running.is_some() && frame.generation != shown);
        while let Some((command, label)) = self.jobs.next_ended() {
            let before = self.toasts.last_added();
            self.toasts.withdraw_error_of(label);
            self.apply(command);
            self.toasts.blame(label, before);
        }
        if let Some(leave) = self.questions.release(self.jobs.is_writing()) {
            self.apply(leave.into());
        }
        if self.ctx.input(|input| input.viewport().close_requested()) && self.exit.is_none() {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            if self.questions.first().is_none() {
                self.apply(FileCommand::leave(Way::Quit(Ok(()))).into());
            }
            self.come_forward();
        }
        self.turn_to_question();
        if self.view().busy().next().is_some() {
            self.ctx.request_repaint_after(Duration::from_millis(60));
        }
        if self.exit.is_none() {
            self.keep_unsaved_work();
        }
    }

    /// The process is ending. If the system ordered that, as macOS does from the Dock, nothing
    /// could be asked, so every unsaved edit goes to the recovery files.
    pub fn end(&mut self) {
        for document in self.tabs.documents_mut(&mut self.document) {
            if self.exit.is_none()
                && document.has_unsaved_edits()
                && let Some(recovery) = &mut document.recovery
            {
                // There is nobody left to tell, and the last file that was written stays.
                recovery.keep_now(&mut document.simulation).ok();
            }
        }
    }

    /// A question in a minimised window would never be seen.
    pub(super) fn come_forward(&self) {
        if self.questions.first().is_some() {
            self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    fn turn_to_question(&mut self) {
        let first = self.questions.first().and_then(|(id, _)| self.questions.subject_of(id));
        if let Some(subject) = first {
            self.choose(subject);
        }
    }

    pub(super) fn choose(&mut self, id: DocumentId) {
        if self.tabs.choose(&mut self.document, id) {
            self.ctx.request_repaint();
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        self.ctx.set_theme(if self.settings.dark { Theme::Dark } else { Theme::Light });
        // A click that closes a menu must not also draw, nor a key reach past a question.
        let is_listening = self.questions.first().is_none() && !Popup::is_any_open(&self.ctx);
        if is_listening {
            self.apply_all(ui::read_input(&self.ctx, self.document.step_on_key));
        }
        self.lay_out();
        let mut commands = Vec::new();
        self.panels.show(ui, &view!(self), is_listening, &mut commands);
        if !commands.is_empty() {
            self.ctx.request_repaint();
        }
        self.apply_all(commands);
        // Painted last, so that the world does not trail the pointer by a frame.
        self.tabs.show(&mut self.document, self.settings.shading);
        self.panels.panes.paint(ui, &view!(self));
        let is_void = |offer: &Command| matches!(offer, Command::For(id, _) if self.tabs.tab_of(*id).is_none());
        self.toasts.withdraw_offers(is_void);
        if let Some(soonest) = self.toasts.expire() {
            self.ctx.request_repaint_after(soonest);
        }
        self.update_title();
        // The window is opened before any zoom, so its size is kept in the system's own points.
        if !(self.screen.is_presenting() || self.screen.is_full()) {
            self.settings.window = (self.ctx.content_rect().size() * self.ctx.zoom_factor()).into();
        }
        if !self.ctx.input(|input| input.pointer.any_down()) {
            self.store_settings();
        }
    }

    fn lay_out(&mut self) {
        self.ctx.set_zoom_factor(self.screen.zoom(&self.settings));
        let is_full = self.ctx.input(|input| input.viewport().fullscreen);
        self.screen.note_full_screen(is_full.unwrap_or(false));
        let document = &self.document;
        let has_list = document.explorer.is_some() || document.workbench.placements.is_some();
        self.screen.lay_out(self.ctx.content_rect().width(), has_list, &self.settings);
    }

    fn update_title(&mut self) {
        let name = if self.tabs.has_several() {
            self.tabs.name_of(&self.document)
        } else {
            self.document.file.path.as_deref().map_or("Untitled".to_owned(), file_name)
        };
        let mark = if self.document.has_unsaved_edits() { " *" } else { "" };
        let title = format!("{name}{mark} - Lichen");
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn keep_unsaved_work(&mut self) {
        for document in self.tabs.documents_mut(&mut self.document) {
            match document.keep_unsaved_work() {
                Ok(Some(again)) => self.ctx.request_repaint_after(again),
                Ok(None) => {}
                Err(error) => {
                    let text = format!(
                        "Unsaved work cannot be kept for recovery, so save it yourself: {error}"
                    );
                    self.toasts.add(Toast::notice(text).about("unrecoverable"));
                }
            }
        }
    }

    pub(super) fn store_settings(&mut self) {
        let Some((path, stored)) = &mut self.stored else {
            return;
        };
        // The window's size changes at every frame of a resize, so it waits for another change.
        stored.window = self.settings.window;
        if self.exit.is_some() || *stored != self.settings {
            *stored = self.settings.clone();
            // Settings are a convenience: a home that cannot be written is no reason to interrupt.
            stored.store(path).ok();
        }
    }
}
