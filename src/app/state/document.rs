//! One open world, with all that belongs to it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use eframe::egui::vec2;

use super::batch::BatchRun;
use super::editor::{Editor, Tool};
use super::explorer::Explorer;
use super::exporting::export_request;
use super::figure::Figure;
use super::file::{SavedFile, file_name};
use super::identifying::IdentifyResult;
use super::rewinding::settings_notice;
use super::running::request_for;
use super::selection::newborn_notice;
use super::viewport::Viewport;
use super::workbench::Workbench;
use crate::analysis::CensusRow;
use crate::app::command::{
    Command, DocumentCommand, DocumentId, ExportRequest, Page, PointerCommand, Question, RunAction,
    SoupRecipe, Subject, Suggestion, ToolAction, new_gesture,
};
use crate::app::jobs::Failure;
use crate::app::recovery::Recovery;
use crate::app::toasts::{RUNNING, Toast};
use crate::export::{Export, PictureKind};
use crate::formats::RuleSpec;
use crate::history::{Edit, Gesture, History};
use crate::launch::WindowError;
use crate::render::Shading;
use crate::rule::Rule;
use crate::simulation::{Direction, Frame, News, Playback, Request, Simulation, Task, Wake};
use crate::text::printable;
use crate::world::{Edges, Rect, Soup};

const KEY_PAN_POINTS: f32 = 48.0;

pub struct OpenDocument {
    pub id: DocumentId,
    pub simulation: Simulation,
    pub file: SavedFile,
    pub recovery: Option<Recovery>,
    pub batch: Option<BatchRun>,
    pub editor: Editor,
    pub viewport: Viewport,
    pub recipe: SoupRecipe,
    pub step_on_key: bool,
    pub identified: Option<IdentifyResult>,
    pub explorer: Option<Explorer>,
    pub workbench: Workbench,
    pub wake: Wake,
}

/// The world's rows and columns, and `otherwise` along an endless side.
fn size_of(edges: Edges, otherwise: (u32, u32)) -> (u32, u32) {
    let topology = edges.topology();
    (topology.rows.unwrap_or(otherwise.0), topology.cols.unwrap_or(otherwise.1))
}

impl OpenDocument {
    /// With nothing unsaved, and no recovery.
    pub fn new(
        history: History,
        path: Option<PathBuf>,
        playback: Playback,
        recipe: SoupRecipe,
        wake: Wake,
    ) -> Self {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let simulation = Simulation::start(history, playback, Arc::clone(&wake));
        let (frame, mut viewport) = (simulation.frame(), Viewport::default());
        viewport.begin(frame);
        Self {
            id: DocumentId(OPENED.fetch_add(1, Relaxed)),
            file: SavedFile::new(path, frame.revision.clone()),
            recipe: SoupRecipe { size: size_of(frame.edges, recipe.size), ..recipe },
            simulation,
            recovery: None,
            batch: None,
            editor: Editor::default(),
            viewport,
            step_on_key: false,
            identified: None,
            explorer: None,
            workbench: Workbench::default(),
            wake,
        }
    }

    /// Another for the same window, with the same speed and soup, and a recovery of its own.
    pub fn another(&self, history: History, path: Option<PathBuf>) -> Self {
        let playback = Playback { stop_after: None, ..self.simulation.playback() };
        let recovery = self.recovery.as_ref().map(Recovery::another);
        Self { recovery, ..Self::new(history, path, playback, self.recipe, Arc::clone(&self.wake)) }
    }

    /// That of its file, or else of its pattern.
    pub fn name(&self) -> Option<String> {
        let pattern: String = self.frame().info.name.chars().take(60).collect();
        let pattern = (!pattern.is_empty()).then(|| printable(&pattern));
        self.file.path.as_deref().map(file_name).or(pattern)
    }

    /// Its tab has gone to the back. Only a run that the command line asked for goes on.
    pub fn hide(&mut self) {
        if self.frame().running.is_some() && self.batch.is_none() {
            self.simulation.request(Request::Play(None));
        }
        self.editor.drag = None;
        self.viewport.hide(&mut self.simulation);
    }

    /// Gives way to another world, which inherits the tools, the view and the speed.
    pub fn replace(&mut self, history: History, path: Option<PathBuf>) {
        let (playback, wake) = (self.simulation.playback(), Arc::clone(&self.wake));
        let old = std::mem::replace(self, Self::new(history, path, playback, self.recipe, wake));
        (self.editor, self.viewport, self.recovery) = (old.editor, old.viewport, old.recovery);
        (self.step_on_key, self.explorer) = (old.step_on_key, old.explorer.map(|_| <_>::default()));
        self.editor.let_go();
        self.viewport.begin(self.simulation.frame());
        self.forget_unsaved_work();
    }

    pub fn frame(&self) -> &Frame {
        self.simulation.frame()
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.file.lacks_edits_of(&self.simulation)
    }

    /// Whether another world can take its place with nothing lost: no file, edit or batch run.
    pub fn is_spare(&self) -> bool {
        self.file.path.is_none() && self.batch.is_none() && !self.has_unsaved_edits()
    }

    /// Brings the recovery file up to date, and says when to call again if there is more to do.
    pub fn keep_unsaved_work(&mut self) -> Result<Option<Duration>, Failure> {
        let has_unsaved_edits = self.has_unsaved_edits();
        match &mut self.recovery {
            Some(recovery) if has_unsaved_edits => return recovery.keep(&self.simulation),
            _ => self.forget_unsaved_work(),
        }
        Ok(None)
    }

    pub fn forget_unsaved_work(&mut self) {
        if let Some(recovery) = &mut self.recovery {
            recovery.clear();
        }
    }

    /// Takes the simulation's next frame, and gives what its news leads to.
    pub fn collect(&mut self, shading: Shading) -> Vec<Command> {
        let (requests, mut notice) = (self.simulation.sent().requests, None);
        let news = self.simulation.collect(|old, new| {
            notice = settings_notice(old, new, new.handled.requests == requests);
            self.viewport.receive(old, new);
            if old.edges != new.edges {
                self.editor.selection = None;
                self.recipe.size = size_of(new.edges, self.recipe.size);
            }
        });
        self.suit_soup_to_rule();
        if !self.simulation.is_behind() {
            self.editor.pending_cells.clear();
        }
        let hear = |news| match news {
            News::WouldCutOff { edges, cells } => {
                vec![Command::Ask(Question::EdgesCutOff { edges, cells })]
            }
            News::Stopped { generation } => vec![self.end_batch(generation, Ok(()), shading)],
            News::Halted { generation, reason } => {
                let error = Command::Say(Toast::error(&reason).of(RUNNING));
                vec![error, self.end_batch(generation, Err(WindowError::Failed(reason)), shading)]
            }
            News::MovedAsNewborn => vec![Command::notice(newborn_notice("moved"))],
            News::Failed(error) => vec![Command::error(error)],
        };
        news.into_iter().flat_map(hear).chain(notice).collect()
    }

    /// The person's own density comes back with a rule that suggests none.
    fn suit_soup_to_rule(&mut self) {
        let (suggested, density) =
            (self.frame().rule.soup_density(), &mut self.recipe.soup.density);
        if self.recipe.suggestion.map(|old| old.density) != suggested {
            let own = self.recipe.suggestion.map_or(*density, |old| old.in_place_of);
            self.recipe.suggestion =
                suggested.map(|density| Suggestion { density, in_place_of: own });
            *density = suggested.unwrap_or(own);
        }
    }

    fn end_batch(
        &mut self,
        last: u64,
        outcome: Result<(), WindowError>,
        shading: Shading,
    ) -> Command {
        let Some(batch) = self.batch.take() else {
            return Command::Nothing;
        };
        self.change_playback(|playback| Playback { stop_after: None, ..playback });
        batch.finish(self.id, outcome, |kind| {
            let request = export_request(kind, &self.simulation, &self.viewport, shading);
            let first = if kind == PictureKind::Gif { self.frame().start } else { last };
            let frames = last.saturating_sub(first).saturating_add(1);
            let export = Export { frames, ..request.export };
            ExportRequest { first, subject: Subject::Whole, why: false, export, ..request }
        })
    }

    /// Tells the simulation, and the explorer, what is wanted on screen.
    pub fn show(&mut self, shading: Shading, compared: bool) {
        self.viewport.send(&mut self.simulation, shading, self.editor.drag.is_some(), compared);
        self.workbench.update(&self.editor, &self.viewport, &self.simulation, &self.wake);
        if let Some(explorer) = &mut self.explorer {
            let visible = self.viewport.camera.visible();
            explorer.update(&self.simulation, visible, shading, &self.wake);
        }
    }

    pub fn task(&mut self, task: Task) {
        self.simulation.request(Request::Task(task));
    }

    /// Gives whatever follows from the command.
    pub fn apply(&mut self, command: DocumentCommand) -> Command {
        match command {
            DocumentCommand::Edit(edit, gesture) => self.task(Task::Edit(edit, gesture)),
            DocumentCommand::SetRule(rule, _) if rule == self.frame().rule => {}
            DocumentCommand::SetRule(rule, gesture) => return self.set_rule(rule, gesture),
            DocumentCommand::SetRuleSpec(spec) => return self.set_rule_spec(spec),
            DocumentCommand::DrawWith(state) => return self.editor.draw_with(state),
            DocumentCommand::SetEdges(edges) => self.task(Task::ResizeHarmlessly(edges)),
            DocumentCommand::Describe(info, gesture) => {
                self.task(Task::Describe(info, Some(gesture)));
            }
            DocumentCommand::Seek(generation) => self.simulation.request(Request::Seek(generation)),
            DocumentCommand::RestartWith(rule, edges) => self.restart_with(rule, edges),
            DocumentCommand::Bookmark(generation, name) => {
                self.task(Task::Bookmark(generation, name));
            }
            DocumentCommand::SetPlayback(playback) => self.change_playback(|_| playback),
            DocumentCommand::SetSoup(recipe) => self.recipe = recipe,
            DocumentCommand::PlaceAt(x, y) => {
                return self.editor.place(x, y, self.simulation.frame());
            }
            DocumentCommand::ChooseOutcome(phrase) => {
                self.workbench.choose(phrase, &mut self.viewport);
            }
            DocumentCommand::Reselect(old, new) if self.editor.selection == Some(old) => {
                self.editor.selection = new;
            }
            DocumentCommand::Reselect(..) => {}
            DocumentCommand::Take(stamp) => {
                self.workbench.placements = None;
                return self.editor.take(stamp, self.simulation.frame());
            }
            DocumentCommand::Identified(found) => {
                self.identified = Some(IdentifyResult { found, chosen: None });
                return Command::Reveal(Page::Identify);
            }
            DocumentCommand::ChooseCensusRow(row) => {
                let frame = self.simulation.frame();
                let seen_at = self.identified.as_mut().and_then(|it| it.choose_row(row, frame));
                return seen_at.map_or(Command::Nothing, |at| DocumentCommand::Seek(at).into());
            }
            DocumentCommand::ExplorePage(page) => {
                self.explorer.iter_mut().for_each(|explorer| explorer.page = page);
            }
            DocumentCommand::Pointer(command) => return self.point(command),
        }
        Command::Nothing
    }

    fn restart_with(&mut self, rule: Rule, edges: Edges) {
        let running = self.frame().running.filter(|&way| way == Direction::Forwards);
        self.simulation.request(Request::Seek(0));
        self.task(Task::Adopt(rule, edges, new_gesture()));
        self.simulation.request(Request::Play(running));
    }

    /// A finite world grows, if that is all that a wide rule needs.
    fn set_rule(&mut self, rule: Rule, gesture: Option<Gesture>) -> Command {
        let (old, gesture) = (self.frame().edges, gesture.or_else(|| Some(new_gesture())));
        let edges = if old.area().is_some() { old.fitted_to(rule) } else { old };
        if let Some(reason) = edges.refusal(rule) {
            return Command::error(format!("That rule does not go with these edges: {reason}."));
        }
        if edges != old {
            self.task(Task::Edit(Edit::Edges(edges), gesture));
        }
        self.task(Task::Edit(Edit::Rule(rule), gesture));
        Command::Nothing
    }

    /// The rule and the edges change in whichever order leaves a world that can exist between.
    fn set_rule_spec(&mut self, RuleSpec { rule, edges, .. }: RuleSpec) -> Command {
        let &Frame { rule: old_rule, edges: old_edges, .. } = self.frame();
        let edges = edges.unwrap_or(old_edges);
        if let Some(reason) = edges.refusal(rule) {
            return Command::RuleRefused(reason.to_owned(), None);
        }
        let mut tasks = [
            (edges != old_edges).then_some(Task::ResizeHarmlessly(edges)),
            (rule != old_rule).then_some(Task::Edit(Edit::Rule(rule), None)),
        ];
        if old_edges.supports(rule) {
            tasks.reverse();
        }
        tasks.into_iter().flatten().for_each(|task| self.task(task));
        Command::Nothing
    }

    pub fn toggle_history(&mut self) {
        let rule = self.frame().rule;
        let other = if rule.keeps_history() { rule.base() } else { rule.with_history() };
        if let Some(other) = other {
            self.task(Task::Edit(Edit::Rule(other), None));
        }
    }

    fn point(&mut self, command: PointerCommand) -> Command {
        let (frame, viewport) = (self.simulation.frame(), &mut self.viewport);
        match command {
            PointerCommand::Layout { rect, density, longest_side } => {
                viewport.lay_out(rect, density, longest_side, frame);
            }
            PointerCommand::Hover(point) => viewport.pointer = point,
            PointerCommand::Pan(points) => viewport.pan(points),
            PointerCommand::Zoom { closer } => viewport.zoom(closer),
            PointerCommand::Press(point) => {
                // A stamp that has been nudged is placed where it is seen.
                let nudged = viewport.cursor.filter(|_| self.editor.stamp.is_some());
                let cell = nudged.unwrap_or(viewport.cell_at(point));
                let placed = self.workbench.make_nearest(cell, &mut self.editor);
                return placed.unwrap_or_else(|| self.editor.press(cell, frame));
            }
            PointerCommand::Move(point) => {
                viewport.cursor = None;
                return self.editor.drag_to(viewport.cell_at(point), frame.edges);
            }
            PointerCommand::Release => return self.editor.release(frame.edges),
        }
        Command::Nothing
    }

    /// An arrow key nudges the stamp or the selection, and otherwise pans.
    pub fn arrow(&mut self, dx: i64, dy: i64) -> Command {
        if self.editor.stamp.is_some() {
            self.viewport.move_cursor(dx, dy);
        } else if let Some(nudge) =
            self.editor.nudge_selection(dx, dy, self.simulation.frame().edges)
        {
            return nudge;
        } else {
            self.viewport.pan(vec2(dx as f32, dy as f32) * KEY_PAN_POINTS);
        }
        Command::Nothing
    }

    pub fn use_tool(&mut self, action: ToolAction) -> Command {
        let (frame, editor) = (self.simulation.frame(), &mut self.editor);
        let mut move_cursor = |dx, dy| self.viewport.move_cursor(dx, dy);
        match action {
            ToolAction::Draw => editor.choose(Tool::Draw),
            ToolAction::Line => editor.choose(Tool::Figure(Figure::Line)),
            ToolAction::Rectangle => editor.choose(Tool::Figure(Figure::Rectangle)),
            ToolAction::NextPhase => editor.next_phase(frame),
            ToolAction::PreviousPhase => editor.previous_phase(),
            ToolAction::PlaceAt => {
                editor.asks_place ^= true;
                Command::Nothing
            }
            ToolAction::FindPlacements => {
                self.workbench.toggle_search(editor, &mut self.simulation, &self.wake);
                Command::Nothing
            }
            ToolAction::Pick => editor.choose(Tool::Pick),
            ToolAction::PreviousState => editor.shift_state(-1, frame.rule),
            ToolAction::NextState => editor.shift_state(1, frame.rule),
            ToolAction::Select => editor.choose(Tool::Select),
            ToolAction::Pan => editor.choose(Tool::Pan),
            ToolAction::CursorLeft => editor.drag_to(move_cursor(-1, 0), frame.edges),
            ToolAction::CursorRight => editor.drag_to(move_cursor(1, 0), frame.edges),
            ToolAction::CursorUp => editor.drag_to(move_cursor(0, -1), frame.edges),
            ToolAction::CursorDown => editor.drag_to(move_cursor(0, 1), frame.edges),
            ToolAction::UseTool => {
                let cell = move_cursor(0, 0);
                let placed = self.workbench.make_nearest(cell, editor);
                placed.unwrap_or_else(|| editor.use_by_key(cell, frame))
            }
        }
    }

    fn change_playback(&mut self, change: impl FnOnce(Playback) -> Playback) {
        self.simulation.request(Request::Playback(change(self.simulation.playback())));
    }

    pub fn run(&mut self, action: RunAction) {
        match action {
            RunAction::Run if self.frame().is_moving() => return self.simulation.pause(),
            RunAction::Restart => return self.restart_with(self.frame().rule, self.frame().edges),
            RunAction::Run => self.step_on_key = false,
            RunAction::StepOnKey => self.step_on_key ^= true,
            _ => {}
        }
        if let Some(request) = request_for(action, self.frame(), self.simulation.playback()) {
            self.simulation.request(request);
        }
    }

    /// The recipe's soup, with a new seed unless the person has fixed one.
    pub fn next_soup(&mut self) -> Soup {
        if !self.recipe.keep_seed {
            self.recipe.soup.seed = rand::random_range(0..1_000_000);
        }
        self.recipe.soup
    }

    pub fn restart(&mut self, random: bool) {
        let (&Frame { rule, edges, .. }, (rows, cols)) = (self.frame(), self.recipe.size);
        let area = edges.region_within(Rect::new(0, 0, cols.into(), rows.into()));
        let soup = random.then(|| (area, self.next_soup()));
        self.task(Task::Edit(Edit::Restart { rule, edges, soup }, None));
        if random && edges.area().is_none() {
            self.viewport.fill(area, edges);
        }
    }

    /// The chosen row of the census, while the world is as the census saw it.
    pub fn marked_row(&self) -> Option<&CensusRow> {
        self.identified.as_ref()?.marked_row(self.frame())
    }
}
