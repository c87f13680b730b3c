//! The window.
//!
//! Data makes one loop: a widget or a key queues a [`Command`], [`App::apply`] does it, the
//! [`worker`] owns the world and sends frames, and the panels read the last one.

mod action;
mod camera;
mod canvas;
mod command;
mod editor;
mod explorer;
mod files;
mod jobs;
mod keys;
mod messages;
mod panels;
mod picker;
mod pictures;
mod playing;
mod questions;
mod recovery;
mod settings;
mod shell;
#[cfg(test)]
mod tests;
mod theme;
pub mod timing;
mod widgets;
mod worker;

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use eframe::egui::{Context, Popup, Theme, Ui, ViewportCommand};

pub use shell::run;

use crate::history::{Gesture, History};
use crate::launch::{Launch, Pace, WindowError};
use command::Command;
use files::{FileCommand, Files, Leaving, file_name};
use jobs::{Jobs, Mailbox};
use messages::{Message, Messages};
use panels::{Forms, WorldForm};
use recovery::{Recovery, Shelf};
use settings::{Home, Settings};
use worker::{Direction, Frame, Playback, Request};

struct App {
    worker: worker::Handle,
    frame: Frame,
    frame_to_acknowledge: bool,
    /// The frames are behind the controls until the worker has handled this many requests.
    awaited: u64,
    inbox: Receiver<Command>,
    queue: VecDeque<Command>,
    jobs: Jobs,
    gestures: Gesture,

    playback: Playback,
    playback_sent: Playback,
    step_on_key: bool,
    script: Option<playing::Script>,
    memory_budget: u64,

    canvas: canvas::Canvas,
    editor: editor::Editor,
    forms: Forms,
    browser: panels::Browser,
    finding: Option<panels::Finding>,
    explorer: Option<explorer::Explorer>,
    export_form: Option<pictures::Order>,
    messages: Messages,
    question: Option<questions::Question>,
    /// A click that closes a menu must not also draw.
    menu_was_open: bool,

    files: Files,
    recovery: Option<Recovery>,
    home: Option<Home>,
    settings: Settings,
    settings_stored: Settings,
    title: String,
    /// Set once the window is closing; an error is the process's failure.
    exit: Option<Result<(), WindowError>>,
}

impl App {
    fn new(launch: Launch, settings: Settings, home: Option<Home>, ctx: &Context) -> Self {
        theme::install(ctx);
        let (sender, inbox) = channel();
        let mailbox = Mailbox { sender, ctx: ctx.clone() };
        let mut playback = Playback { stop_after: launch.iterations, ..Playback::default() };
        if let Pace::Delay(delay) = launch.pace {
            playback.delay = delay;
        }
        let memory_budget = launch.document.world.memory_budget();
        let (history, reports) =
            (History::new(launch.document, launch.history_budget), mailbox.clone());
        let (worker, frame) = worker::Handle::start(history, playback, move |report| {
            reports.send(Command::Report(report));
        });
        let world_form = WorldForm {
            size: frame.edges.size().unwrap_or(launch.size),
            soup: launch.soup,
            keep_seed: false,
        };
        let script = playing::Script {
            output: launch.output,
            force: launch.force,
            quit: launch.quit,
            scale: launch.scale,
        };
        let mut app = Self {
            worker,
            frame_to_acknowledge: false,
            awaited: 0,
            inbox,
            queue: VecDeque::new(),
            jobs: Jobs::new(mailbox),
            gestures: 0,
            playback,
            playback_sent: playback,
            step_on_key: launch.pace == Pace::OnKey,
            script: launch.iterations.map(|_| script),
            memory_budget,
            canvas: canvas::Canvas::new(&frame),
            editor: editor::Editor::default(),
            forms: Forms::new(world_form, launch.iterations.unwrap_or(100)),
            browser: panels::Browser::default(),
            finding: None,
            explorer: None,
            export_form: None,
            messages: Messages::default(),
            question: None,
            menu_was_open: false,
            files: Files::new(launch.path, frame.revision.clone()),
            recovery: home.as_ref().map(|home| Recovery::new(home.recovery.clone())),
            settings_stored: settings.clone(),
            settings,
            home,
            title: String::new(),
            exit: None,
            frame,
        };
        app.settings.shading.palette = launch.palette.unwrap_or(app.settings.shading.palette);
        app.files.path.iter().for_each(|path| app.settings.remember(path));
        launch.notices.into_iter().for_each(|notice| app.messages.add(Message::notice(notice)));
        app.files.abandoned =
            app.home.as_ref().map(|home| Shelf::abandoned_in(&home.recovery)).unwrap_or_default();
        app.offer_recovery();
        if launch.iterations == Some(0) || !(launch.paused || app.step_on_key) {
            app.queue.push_back(Command::Worker(Request::Play(Some(Direction::Forwards))));
        }
        app
    }

    /// What must go on even while the window is covered, and nothing is drawn.
    fn logic(&mut self, ctx: &Context) {
        self.queue.extend(self.inbox.try_iter());
        if ctx.input(|input| input.viewport().close_requested()) && self.exit.is_none() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.queue.push_back(FileCommand::Leave(Leaving::Quit).into());
        }
        self.apply_all(ctx);
        if std::mem::take(&mut self.frame_to_acknowledge) {
            self.worker.send(Request::Shown);
        }
        self.jobs.tidy();
        if !self.jobs.is_idle() {
            ctx.request_repaint_after(Duration::from_millis(60));
        }
        self.keep_unsaved_work(ctx);
    }

    fn ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        ctx.set_theme(if self.settings.dark { Theme::Dark } else { Theme::Light });
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        self.queue.extend(dropped.map(|path| FileCommand::Leave(Leaving::Open(path)).into()));
        self.menu_was_open = Popup::is_any_open(ctx);
        self.read_keys(ctx);
        self.apply_all(ctx);
        self.layout(ui);
        if !self.queue.is_empty() {
            ctx.request_repaint();
        }
        self.apply_all(ctx);
        self.send_view();
        self.update_title(ctx);
        self.settings.window = ctx.content_rect().size().into();
        if !ctx.input(|input| input.pointer.any_down()) {
            self.store_settings();
        }
    }

    fn apply_all(&mut self, ctx: &Context) {
        loop {
            if std::mem::replace(&mut self.playback_sent, self.playback) != self.playback {
                self.request(Request::Playback(self.playback));
            }
            let Some(command) = self.queue.pop_front() else {
                return;
            };
            self.apply(command, ctx);
        }
    }

    fn update_title(&mut self, ctx: &Context) {
        let name = self.files.path.as_deref().map_or("Untitled".to_owned(), file_name);
        let title = format!("{name}{} - Lichen", if self.has_unsaved_edits() { " *" } else { "" });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn keep_unsaved_work(&mut self, ctx: &Context) {
        let unsaved = self.has_unsaved_edits() && self.exit.is_none();
        let Some(recovery) = &mut self.recovery else {
            return;
        };
        if !unsaved {
            return recovery.clear();
        }
        match recovery.keep((self.frame.revision.clone(), self.frame.generation), &mut self.worker)
        {
            Ok(again) => again.into_iter().for_each(|after| ctx.request_repaint_after(after)),
            Err(error) => {
                let text = format!(
                    "Unsaved work cannot be kept for recovery, so save it yourself: {error}"
                );
                self.messages.add(Message::notice(text).about("unrecoverable"));
            }
        }
    }

    fn store_settings(&mut self) {
        // The window's size changes at every frame of a resize, so it waits for another change.
        let resized = Settings { window: self.settings.window, ..self.settings_stored.clone() };
        if self.exit.is_none() && resized == self.settings {
            return;
        }
        self.settings_stored = self.settings.clone();
        if let Some(home) = &self.home {
            // Settings are a convenience: a home that cannot be written is no reason to interrupt.
            self.settings.store(&home.settings).ok();
        }
    }

    fn close(&mut self, outcome: Result<(), WindowError>, ctx: &Context) {
        self.exit = Some(outcome);
        self.store_settings();
        self.keep_unsaved_work(ctx);
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}
