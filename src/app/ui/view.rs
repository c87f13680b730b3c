//! All that a panel may read.

use std::sync::Arc;

use crate::analysis::can_lift;
use crate::app::command::{
    Action, Command, EditAction, FileAction, RunAction, ToolAction, ViewAction, WorldAction,
};
use crate::app::jobs::Jobs;
use crate::app::screen::{Screen, Side};
use crate::app::settings::{Settings, USUAL_INTERFACE_SIZE};
use crate::app::state::{Comparison, Figure, OpenDocument, Questions, Tabs, Tool};
use crate::app::toasts::Toasts;
use crate::simulation::{Busy, Contrast, Direction, Frame, Powers};
use crate::world::{Blend, Engine, Incomparable};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub document: &'a OpenDocument,
    pub tabs: &'a Tabs,
    pub settings: &'a Settings,
    pub screen: &'a Screen,
    /// The one that is chosen, by the settings or the command line.
    pub engine: Engine,
    pub jobs: &'a Jobs<Command>,
    pub toasts: &'a Toasts<Command>,
    pub questions: &'a Questions,
}

impl<'a> View<'a> {
    pub fn frame(self) -> &'a Frame {
        self.document.frame()
    }

    pub fn comparison(self) -> Option<&'a Comparison> {
        self.tabs.tab_of(self.document.id)?.comparison.as_ref()
    }

    /// The other side of a comparison, as seen from the document in front.
    pub fn partner(self) -> Option<&'a OpenDocument> {
        self.tabs.partner(self.document.id)
    }

    /// How the two sides differ, while they show one generation.
    pub fn contrast(self) -> Option<&'a Result<Arc<Contrast>, Incomparable>> {
        let other = self.partner()?.frame();
        other.contrast.as_ref().filter(|_| other.generation == self.frame().generation)
    }

    /// The long work of the simulations on show and of the jobs.
    pub fn busy(self) -> impl Iterator<Item = &'a Busy> {
        let shown = self.partner().into_iter().chain([self.document]);
        shown.filter_map(|document| document.simulation.busy()).chain(self.jobs.running())
    }

    pub fn is_enabled(self, action: Action) -> bool {
        let (editor, frame) = (&self.document.editor, self.frame());
        // The frame may be a little behind, and a key pressed meanwhile must not be lost.
        let behind = self.document.simulation.is_behind();
        match action {
            Action::Edit(EditAction::Undo) => frame.undo.is_some() || behind,
            Action::Edit(EditAction::Redo) => frame.redo.is_some() || behind,
            Action::Run(
                RunAction::StepBack
                | RunAction::RunBackwards
                | RunAction::Rewind
                | RunAction::Restart,
            ) => frame.generation > frame.start || behind,
            Action::Tools(ToolAction::Pick | ToolAction::PreviousState | ToolAction::NextState) => {
                frame.rule.states() > 2
            }
            Action::Tools(
                ToolAction::NextPhase | ToolAction::PlaceAt | ToolAction::FindPlacements,
            ) => editor.stamp.is_some(),
            Action::Tools(ToolAction::PreviousPhase) => !editor.earlier_phases.is_empty(),
            Action::World(WorldAction::IdentifyOnPlane) => can_lift(frame.rule, frame.edges),
            Action::World(WorldAction::History) => {
                self.is_on(action) || frame.rule.with_history().is_some()
            }
            Action::World(WorldAction::Explore) => frame.rule.has_variants() || self.is_on(action),
            Action::Run(RunAction::ToLastEdit) => frame.edit_behind().is_some(),
            Action::Run(RunAction::PreviousBookmark) => {
                frame.next_bookmark(Direction::Backwards).is_some()
            }
            Action::Run(RunAction::NextBookmark) => {
                frame.next_bookmark(Direction::Forwards).is_some()
            }
            Action::World(WorldAction::Differences) => self.comparison().is_some(),
            Action::File(FileAction::Close)
            | Action::View(ViewAction::NextWorld | ViewAction::PreviousWorld) => {
                self.tabs.has_several()
            }
            Action::View(ViewAction::LargerInterface) => self.settings.larger_interface().is_some(),
            Action::View(ViewAction::SmallerInterface) => {
                self.settings.smaller_interface().is_some()
            }
            Action::View(ViewAction::UsualInterface) => {
                self.settings.interface_size != USUAL_INTERFACE_SIZE
            }
            Action::View(ViewAction::Origin) => frame.edges.area().is_none(),
            Action::Run(RunAction::ToEnd) => frame.generation < frame.end || behind,
            Action::File(FileAction::SaveSelection)
            | Action::Edit(
                EditAction::Cut
                | EditAction::Copy
                | EditAction::ClearInside
                | EditAction::ClearOutside
                | EditAction::Invert
                | EditAction::Shrink
                | EditAction::AdvanceInside
                | EditAction::AdvanceOutside
                | EditAction::FillSelection,
            ) => editor.selection.is_some(),
            Action::Edit(
                EditAction::RotateRight
                | EditAction::RotateLeft
                | EditAction::FlipX
                | EditAction::FlipY,
            ) => editor.selection.is_some() || editor.stamp.is_some(),
            _ => true,
        }
    }

    /// Whether the action is a switch, and is on.
    pub fn is_on(self, action: Action) -> bool {
        let Self { document, settings, .. } = self;
        let (editor, playback) = (&document.editor, document.simulation.playback());
        let is_in_use = |tool| editor.tool == tool && editor.stamp.is_none();
        match action {
            Action::Tools(ToolAction::Draw) => is_in_use(Tool::Draw),
            Action::Tools(ToolAction::Line) => is_in_use(Tool::Figure(Figure::Line)),
            Action::Tools(ToolAction::Rectangle) => is_in_use(Tool::Figure(Figure::Rectangle)),
            Action::Tools(ToolAction::FindPlacements) => document.workbench.placements.is_some(),
            Action::Tools(ToolAction::Pick) => is_in_use(Tool::Pick),
            Action::World(WorldAction::History) => self.frame().rule.keeps_history(),
            Action::Tools(ToolAction::Select) => is_in_use(Tool::Select),
            Action::Tools(ToolAction::Pan) => is_in_use(Tool::Pan),
            Action::Edit(EditAction::AddOnPaste) => editor.blend == Blend::Add,
            Action::World(WorldAction::Explore) => document.explorer.is_some(),
            Action::World(WorldAction::Compare) => self.comparison().is_some(),
            Action::World(WorldAction::Differences) => {
                self.comparison().is_some_and(|comparison| comparison.colours_differences)
            }
            Action::Run(RunAction::FlatOut) => playback.flat_out,
            Action::Run(RunAction::PowersOfTen) => playback.powers == Powers::OfTen,
            Action::Run(RunAction::GrowingStep) => playback.growing,
            Action::Run(RunAction::StepOnKey) => document.step_on_key,
            Action::Run(RunAction::PauseOnRepeat) => playback.pause_on_repeat,
            Action::View(ViewAction::Follow) => document.viewport.follow,
            Action::View(ViewAction::Why) => document.viewport.asks_why(),
            Action::View(ViewAction::AgeNumbers) => document.viewport.shows_age_numbers(),
            Action::View(ViewAction::Grid) => settings.grid,
            Action::View(ViewAction::Calm) => document.viewport.is_calm(self.frame()),
            Action::View(ViewAction::DarkTheme) => settings.dark,
            Action::View(ViewAction::PatternsPanel) => self.screen.shows(Side::Left, settings),
            Action::View(ViewAction::SettingsPanel) => self.screen.shows(Side::Right, settings),
            Action::View(ViewAction::Present) => self.screen.is_presenting(),
            _ => false,
        }
    }
}
