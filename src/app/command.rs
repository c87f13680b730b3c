//! What widgets, keys and background work ask of the window. [`App::apply`] alone does it.

use std::path::PathBuf;

use eframe::egui::{Context, Id, ViewportCommand};

use super::App;
use super::action::Action;
use super::editor::Stamp;
use super::files::{FileCommand, Leaving, Purpose};
use super::messages::Message;
use super::worker::{Report, Request, Task};
use crate::analysis::Identity;
use crate::history::{Edit, Gesture};
use crate::launch::WindowError;
use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

pub enum Command {
    Action(Action),
    Worker(Request),
    Report(Report),
    Edit(Edit, Option<Gesture>),
    SetRule(Rule, Option<Gesture>),
    SetEdges(Edges),
    Take(Stamp),
    Paste(String),
    /// Text for the clipboard, and the cells to clear now that they are safe there.
    Copied(String, Option<Rect>),
    File(FileCommand),
    Listed(Vec<PathBuf>),
    Identified(Box<(Identity, World)>, Option<Rect>),
    Say(Message),
    /// Background work ended with nothing to show.
    Nothing,
}

impl Command {
    pub fn failure(error: impl std::fmt::Display) -> Self {
        Self::Say(Message::error(error))
    }
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}

impl App {
    pub(super) fn apply(&mut self, command: Command, ctx: &Context) {
        match command {
            Command::Action(action) if self.is_enabled(action) => self.act(action, ctx),
            Command::Worker(request) => self.request(request),
            Command::Report(report) => self.hear(report, ctx),
            Command::Edit(edit, gesture) => self.request(Request::Task(Task::Edit(edit, gesture))),
            Command::SetRule(rule, gesture) if rule != self.frame.rule => {
                self.request(Request::Task(Task::Edit(Edit::Rule(rule), gesture)));
                self.frame.rule = rule;
            }
            Command::SetEdges(edges) => self.request(Request::Task(Task::ResizeHarmlessly(edges))),
            Command::Take(stamp) => self.take(stamp),
            Command::Paste(text) => self.paste(text),
            Command::Copied(text, cut) => {
                ctx.copy_text(text);
                self.queue.extend(cut.map(|rect| Command::Edit(Edit::Clear(rect), None)));
            }
            Command::File(command) => self.file_command(command, ctx),
            Command::Listed(paths) => self.browser.list(paths),
            Command::Identified(found, selection) => self.identified(found.0, found.1, selection),
            Command::Say(message) => self.messages.add(message),
            Command::Action(_) | Command::SetRule(..) | Command::Nothing => {}
        }
    }

    pub(super) fn request(&mut self, request: Request) {
        if let Request::Play(direction) = request {
            self.frame.running = direction;
        }
        self.worker.send(request);
        self.awaited = self.worker.sent;
    }

    fn hear(&mut self, report: Report, ctx: &Context) {
        match report {
            Report::Frame(mut frame) => {
                // A control must not jump back to what it was before the worker has caught up.
                if frame.handled < self.awaited {
                    (frame.rule, frame.running) = (self.frame.rule, self.frame.running);
                    frame.info = self.frame.info.clone();
                } else {
                    self.editor.wet.clear();
                }
                self.canvas.receive(&self.frame, &frame);
                if frame.edges != self.frame.edges {
                    self.editor.selection = None;
                    self.forms.world.size = frame.edges.size().unwrap_or(self.forms.world.size);
                }
                self.frame = *frame;
                self.frame_to_acknowledge = true;
            }
            Report::Busy(busy) => self.jobs.set_worker_busy(busy),
            Report::Opened { path, notices, saved } => self.opened(path, notices, saved),
            Report::NotOpened(path, error) => {
                let again = FileCommand::Leave(Leaving::Open(path));
                self.messages.add(Message::error(error).offering("Try again", again));
            }
            Report::Saved { path, notices, revision } => self.saved(&path, notices, revision),
            Report::WouldCutOff { edges, cells } => self.ask_before_cutting(edges, cells),
            Report::Stopped => self.finish_script(),
            Report::Failed(error) => {
                if self.script.take().is_some_and(|script| script.quit) {
                    self.close(Err(WindowError::Failed(error.clone())), ctx);
                }
                self.files.after_save = None;
                self.messages.add(Message::error(error));
            }
            Report::Cancelled => self.files.after_save = None,
        }
    }

    fn act(&mut self, action: Action, ctx: &Context) {
        match action {
            Action::New => self.file_command(FileCommand::Leave(Leaving::New), ctx),
            Action::Open => self.choose_path(Purpose::Open),
            Action::Insert => self.choose_path(Purpose::Insert),
            Action::ChooseFolder => self.choose_path(Purpose::Folder),
            Action::Save => self.save(),
            Action::SaveAs => self.choose_path(Purpose::Save),
            Action::SaveSelection => self.choose_path(Purpose::SaveSelection),
            Action::Export => self.open_export(),
            Action::Quit => self.file_command(FileCommand::Leave(Leaving::Quit), ctx),
            Action::Undo => self.request(Request::Task(Task::Undo)),
            Action::Redo => self.request(Request::Task(Task::Redo)),
            Action::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Clear => self.restart(false),
            Action::Random => self.restart(true),
            Action::GoTo => {
                ctx.memory_mut(|memory| memory.request_focus(Id::unique(super::panels::GO_TO)));
            }
            Action::Identify => self.identify(),
            Action::Explore => self.explorer = self.explorer.is_none().then(Default::default),
            Action::Help => self.forms.help ^= true,
            Action::Cancel if self.jobs.noticeable().next().is_some() => self.jobs.cancel_all(),
            Action::Cancel if self.forms.help => self.forms.help = false,
            Action::Cancel if self.export_form.is_some() => self.export_form = None,
            Action::Cancel if self.explorer.is_some() => self.explorer = None,
            _ => {
                self.act_on_run(action);
                self.act_on_view(action);
                self.act_on_cells(action);
            }
        }
    }

    pub(super) fn is_enabled(&self, action: Action) -> bool {
        let (selected, frame) = (self.editor.selection.is_some(), &self.frame);
        // The frame may be a little behind, and a key pressed meanwhile must not be lost.
        let behind = frame.handled < self.awaited;
        match action {
            Action::Undo => frame.undo.is_some() || behind,
            Action::Redo => frame.redo.is_some() || behind,
            Action::StepBack | Action::RunBackwards | Action::Rewind => {
                frame.generation > frame.span.0 || behind
            }
            Action::ToEnd => frame.generation < frame.span.1 || behind,
            Action::Cut
            | Action::Copy
            | Action::SaveSelection
            | Action::ClearInside
            | Action::ClearOutside
            | Action::Invert
            | Action::FillSelection => selected,
            Action::RotateRight | Action::RotateLeft | Action::FlipX | Action::FlipY => {
                selected || self.editor.stamp.is_some()
            }
            _ => true,
        }
    }

    /// Whether a switch is on; `None` for an action that is not one.
    pub(super) fn is_on(&self, action: Action) -> Option<bool> {
        Some(match action {
            Action::DrawTool | Action::SelectTool | Action::PanTool => {
                self.editor.tool.action() == action && self.editor.stamp.is_none()
            }
            Action::AddOnPaste => self.editor.blend == crate::world::Blend::Add,
            Action::Explore => self.explorer.is_some(),
            Action::FlatOut => self.playback.flat_out,
            Action::StepOnKey => self.step_on_key,
            Action::PauseOnRepeat => self.playback.pause_on_repeat,
            Action::Follow => self.canvas.follow,
            Action::Why => self.canvas.why,
            Action::Grid => self.settings.grid,
            Action::Calm => self.canvas.calm.unwrap_or(self.frame.rule.is_born(0)),
            Action::DarkTheme => self.settings.dark,
            Action::PatternsPanel => self.settings.left_panel,
            Action::SettingsPanel => self.settings.right_panel,
            _ => return None,
        })
    }
}
