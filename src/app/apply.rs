//! The one place that applies a command. `files` does those that open, save and leave.

use eframe::egui::ViewportCommand;

use super::application::App;
use super::command::{
    Action, Command, DocumentCommand, DocumentId, EditAction, FileCommand, HelpAction, RunAction,
    Sample, SettingsCommand, ViewAction, Way, WorldAction,
};
use super::jobs::JobKind;
use super::screen::Side;
use super::settings::USUAL_INTERFACE_SIZE;
use super::state::{Explorer, Tool, copy, cut_out, identify_job, load_sample, shrunk};
use super::toasts::Toast;
use super::ui;
use crate::history::Edit;
use crate::simulation::{Busy, Request, Task};
use crate::world::{Blend, Engine, Turn};

const IDENTIFYING: &str = "Identifying";

impl App {
    pub(super) fn apply_all(&mut self, commands: Vec<Command>) {
        for command in commands {
            self.apply(command);
        }
    }

    pub(super) fn apply(&mut self, command: Command) {
        if let Some(activity) = command.activity() {
            self.toasts.withdraw_error_of(activity);
        }
        match command {
            Command::Action(action) if self.view().is_enabled(action) => self.act(action),
            Command::Document(command) => self.apply_to(self.document.id, command),
            Command::For(id, command) => self.apply_to(id, command),
            Command::Choose(id) => self.choose(id),
            Command::Compare(id, fork) => self.tabs.compare(&mut self.document, id, *fork),
            Command::File(command) => self.apply_to_files(command),
            Command::Settings(command) => self.change_settings(command),
            Command::Read(source) => self.read(source),
            Command::RuleRefused(error, missing) => {
                self.panels.settings.rule.refuse(error, missing);
            }
            Command::CopyText(text, then) => {
                self.ctx.copy_text(text);
                self.apply_all(then);
            }
            Command::Reveal(page) => {
                self.screen.show(Side::Right, true, &mut self.settings);
                self.panels.settings.page = page;
            }
            Command::Try(sample) => self.try_sample(sample),
            Command::CancelJob(progress) => progress.cancel(),
            Command::CancelAllJobs => self.view().busy().for_each(|busy| busy.progress.cancel()),
            Command::Ask(question) => {
                self.questions.ask(question, self.document.id);
                self.come_forward();
            }
            Command::Answer(id, answer) => {
                self.choose(self.questions.subject_of(id).unwrap_or(self.document.id));
                let commands = self.questions.answer(id, answer);
                self.apply_all(commands);
            }
            Command::Say(toast) => {
                self.toasts.add(toast.map_offers(|offer| offer.addressed_to(self.document.id)));
            }
            Command::Unsay(topic) => self.toasts.withdraw(topic),
            Command::CloseToast(id, offer) => {
                let offer = self.toasts.close(id, offer);
                self.apply(offer.unwrap_or(Command::Nothing));
            }
            Command::Action(_) | Command::Nothing => {}
        }
    }

    fn apply_to(&mut self, id: DocumentId, command: DocumentCommand) {
        if matches!(command, DocumentCommand::SetRuleSpec(_)) && id == self.document.id {
            self.panels.settings.rule.accept();
        }
        let document = self.tabs.documents_mut(&mut self.document).find(|open| open.id == id);
        let next = document.map_or(Command::Nothing, |document| document.apply(command));
        self.apply_from(id, next);
    }

    /// Applies what a document gave. It comes to the front only for what cannot be done behind.
    pub(super) fn apply_from(&mut self, id: DocumentId, command: Command) {
        match command.addressed_to(id) {
            Command::Ask(question) => {
                self.questions.ask(question, id);
                self.come_forward();
            }
            Command::Reveal(_) if id != self.document.id => {}
            command @ Command::File(_) => {
                self.choose(id);
                self.apply(command);
            }
            command => self.apply(command),
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::File(action) => self.act_on_files(action),
            Action::Edit(action) => {
                let next = self.edit(action);
                self.apply(next);
            }
            Action::Tools(action) => {
                let next = self.document.use_tool(action);
                self.apply(next);
            }
            Action::World(WorldAction::Clear) => self.document.restart(false),
            Action::World(WorldAction::Random) => self.document.restart(true),
            Action::World(WorldAction::Identify) => self.identify(false),
            Action::World(WorldAction::IdentifyOnPlane) => self.identify(true),
            Action::World(WorldAction::Explore) => {
                self.document.explorer = self.document.explorer.is_none().then(Explorer::default);
            }
            Action::World(WorldAction::History) => self.document.toggle_history(),
            Action::World(WorldAction::Compare) => self.toggle_comparison(),
            Action::World(WorldAction::Differences) => {
                if let Some(comparison) = self.tabs.comparison_mut(self.document.id) {
                    comparison.colours_differences ^= true;
                }
            }
            Action::Run(RunAction::Restart) => {
                self.document.run(RunAction::Restart);
                if let Some(partner) = self.tabs.partner_mut(self.document.id) {
                    partner.run(RunAction::Restart);
                }
            }
            Action::Run(RunAction::Bookmark) => {
                self.panels.timeline.bookmarks.begin(&self.document);
            }
            Action::Run(RunAction::GoTo) => ui::focus_go_to(&self.ctx),
            Action::Run(action) => self.document.run(action),
            Action::View(action) => {
                let next = self.change_view(action);
                self.apply(next);
            }
            Action::Help(HelpAction::Keys) => self.panels.help.is_open ^= true,
        }
    }

    fn try_sample(&mut self, sample: Sample) {
        let replaced = self.document.id;
        self.toasts.withdraw_notices();
        match load_sample(&self.loader, sample, self.document.frame().rule) {
            Ok(loaded) => self.apply(FileCommand::leave(Way::Replace(replaced, loaded)).into()),
            Err(error) => self.apply(Command::error(error)),
        }
        if self.document.id != replaced && !self.document.step_on_key {
            self.document.run(RunAction::Run);
        }
    }

    /// The second side of a comparison comes, or goes.
    fn toggle_comparison(&mut self) {
        let id = self.document.id;
        if let Some(&[_, right]) = self.tabs.tab_of(id).map(|tab| &tab.sides[..]) {
            return self.apply(FileCommand::leave(Way::Close(vec![right])).into());
        }
        let job = self.jobs.begin(JobKind::Reading("Copying"), Command::or_error);
        self.document.simulation.pause();
        self.document.simulation.visit(move |history| {
            job.run(|_| Ok(Command::Compare(id, Box::new(history.fork()))));
        });
    }

    fn edit(&mut self, action: EditAction) -> Command {
        let (edges, document) = (self.document.frame().edges, &mut self.document);
        let editor = &mut document.editor;
        let selection = editor.selection;
        let on_selection =
            |edit: &dyn Fn(_) -> Edit| selection.map(edit).map_or(Command::Nothing, Command::edit);
        match action {
            EditAction::Undo => document.task(Task::Undo),
            EditAction::Redo => document.task(Task::Redo),
            EditAction::Cut => self.copy(selection.map(Edit::Clear)),
            EditAction::Copy => self.copy(None),
            EditAction::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            EditAction::PasteAsWorld => ui::request_paste_as_world(&self.ctx),
            EditAction::Shrink => self.shrink_selection(),
            EditAction::AdvanceInside => {
                return on_selection(&|rect| Edit::Advance { rect, inside: true });
            }
            EditAction::AdvanceOutside => {
                return on_selection(&|rect| Edit::Advance { rect, inside: false });
            }
            EditAction::AddOnPaste => {
                editor.blend = if editor.blend == Blend::Add { Blend::Replace } else { Blend::Add };
            }
            EditAction::SelectAll => {
                editor.selection = document.simulation.frame().scene.bounds.or(edges.area());
                return editor.choose(Tool::Select);
            }
            EditAction::Cancel => return self.cancel(),
            EditAction::ClearInside => return on_selection(&Edit::Clear),
            EditAction::ClearOutside => return on_selection(&Edit::ClearOutside),
            EditAction::Invert => return on_selection(&Edit::Invert),
            EditAction::FillSelection => {
                let soup = document.next_soup();
                return on_selection(&|rect| Edit::Fill(rect, soup));
            }
            EditAction::RotateRight => {
                return editor.turn(Turn::Clockwise, document.simulation.frame());
            }
            EditAction::RotateLeft => {
                return editor.turn(Turn::Anticlockwise, document.simulation.frame());
            }
            EditAction::FlipX => return editor.turn(Turn::FlipX, document.simulation.frame()),
            EditAction::FlipY => return editor.turn(Turn::FlipY, document.simulation.frame()),
        }
        Command::Nothing
    }

    /// Escape takes back one thing: the most pressing.
    fn cancel(&mut self) -> Command {
        if self.document.simulation.is_jumping() {
            self.document.simulation.halt();
            return Command::Nothing;
        }
        if self.view().busy().any(Busy::is_noticeable) {
            return Command::CancelAllJobs;
        }
        if self.panels.close_a_window() || self.document.explorer.take().is_some() {
            return Command::Nothing;
        }
        let (editor, workbench) = (&mut self.document.editor, &mut self.document.workbench);
        if std::mem::take(&mut editor.asks_place) || workbench.placements.take().is_some() {
            return Command::Nothing;
        }
        if self.document.editor.stamp.is_some() {
            return self.document.editor.choose(self.document.editor.tool);
        }
        if self.screen.is_presenting() && self.document.editor.selection.is_none() {
            return Command::action(ViewAction::Present);
        }
        self.document.editor.let_go();
        self.document.viewport.cursor = None;
        Command::Nothing
    }

    fn change_view(&mut self, action: ViewAction) -> Command {
        let (document, settings) = (&mut self.document, &mut self.settings);
        let (viewport, frame) = (&mut document.viewport, document.simulation.frame());
        match action {
            ViewAction::ZoomIn => viewport.zoom(true),
            ViewAction::ZoomOut => viewport.zoom(false),
            ViewAction::Fit => viewport.fit(frame),
            ViewAction::Origin => viewport.show_origin(),
            ViewAction::Follow => viewport.follow ^= true,
            ViewAction::PanLeft => return document.arrow(-1, 0),
            ViewAction::PanRight => return document.arrow(1, 0),
            ViewAction::PanUp => return document.arrow(0, -1),
            ViewAction::PanDown => return document.arrow(0, 1),
            ViewAction::Why => viewport.toggle_why(frame),
            ViewAction::AgeNumbers => viewport.toggle_age_numbers(frame),
            ViewAction::Grid => settings.grid ^= true,
            ViewAction::Calm => viewport.toggle_calm(frame),
            ViewAction::DarkTheme => settings.toggle_dark(),
            ViewAction::PatternsPanel => self.screen.toggle(Side::Left, settings),
            ViewAction::SettingsPanel => self.screen.toggle(Side::Right, settings),
            ViewAction::Present => {
                let monitor = self.ctx.input(|input| input.viewport().monitor_size);
                self.screen.toggle_presenting(monitor.map(|size| size.y * self.ctx.zoom_factor()));
                let is_presenting = self.screen.is_presenting();
                self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(is_presenting));
            }
            ViewAction::LargerInterface => {
                settings.interface_size =
                    settings.larger_interface().unwrap_or(settings.interface_size);
            }
            ViewAction::SmallerInterface => {
                settings.interface_size =
                    settings.smaller_interface().unwrap_or(settings.interface_size);
            }
            ViewAction::UsualInterface => settings.interface_size = USUAL_INTERFACE_SIZE,
            ViewAction::NextWorld | ViewAction::PreviousWorld => {
                self.choose(self.tabs.next_to(self.document.id, action == ViewAction::NextWorld));
            }
        }
        Command::Nothing
    }

    fn change_settings(&mut self, command: SettingsCommand) {
        match command {
            SettingsCommand::Shading(shading) => self.settings.shading = shading,
            SettingsCommand::Engine(engine) => {
                (self.settings.engine, self.loader.tuning.engine) = (engine, engine);
                for document in self.tabs.documents_mut(&mut self.document) {
                    document.simulation.request(Request::Engine(engine));
                }
                let obstacle = self.document.frame().hashlife_obstacle;
                if let (Engine::HashLife, Some(reason)) = (engine, obstacle) {
                    let text = format!("{reason}. The direct engine goes on running it.");
                    self.toasts.add(Toast::notice(text).about("engine"));
                }
            }
            SettingsCommand::LeftWidth(width) => self.settings.left_width = width,
            SettingsCommand::RightWidth(width) => self.settings.right_width = width,
        }
    }

    /// `then` is done to this document, once its selection is safe on the clipboard.
    fn copy(&mut self, then: Option<Edit>) {
        let (Some(selection), id) = (self.document.editor.selection, self.document.id) else {
            return;
        };
        let cells =
            self.document.simulation.look(move |history| cut_out(history.world(), selection));
        let then = then.map(|edit| Command::For(id, DocumentCommand::Edit(edit, None)));
        self.jobs.spawn(
            JobKind::Reading("Copying"),
            move |progress| copy(&cells.recv()??, selection, then, progress),
            Command::or_error,
        );
    }

    fn shrink_selection(&mut self) {
        let (Some(old), id) = (self.document.editor.selection, self.document.id) else {
            return;
        };
        let new = self.document.simulation.look(move |history| shrunk(history.world(), old));
        let reselect =
            move |_: &_| Ok(Command::For(id, DocumentCommand::Reselect(old, new.recv()??)));
        self.jobs.spawn(JobKind::Reading("Selecting"), reselect, Command::or_error);
    }

    fn identify(&mut self, is_lifted: bool) {
        let (id, selection) = (self.document.id, self.document.editor.selection);
        let identify = identify_job(&mut self.document.simulation, selection, is_lifted);
        self.jobs.cancel(IDENTIFYING);
        let work = move |progress: &_| Ok(Command::For(id, identify(progress)?));
        self.jobs.spawn(JobKind::Reading(IDENTIFYING), work, Command::or_error);
    }
}
