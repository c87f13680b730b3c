//! The commands, by what they act on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use eframe::egui::{Pos2, Rect, Vec2};

use super::action::{Action, EditAction, RunAction, ToolAction, WorldAction};
use super::export::Identified;
use super::files::{DocumentId, FileCommand, Source};
use super::question::{Answer, Question, QuestionId};
use super::stamp::Stamp;
use crate::app::jobs::{JobError, JobResult};
use crate::app::toasts::{EDITING, RUNNING, Toast, ToastId};
use crate::formats::{Info, RuleSpec};
use crate::history::{Edit, Gesture, History};
use crate::progress::Progress;
use crate::render::Shading;
use crate::rule::Rule;
use crate::simulation::Playback;
use crate::world::{self, Edges, Engine, Soup};

pub enum Command {
    Action(Action),
    /// For the document that is on show.
    Document(DocumentCommand),
    /// What a job made for one document, which is dropped if that has closed meanwhile.
    For(DocumentId, DocumentCommand),
    /// Brings a document to the front.
    Choose(DocumentId),
    /// A fork of that document's history, to put beside it.
    Compare(DocumentId, Box<History>),
    File(FileCommand),
    Settings(SettingsCommand),
    Read(Source),
    /// Text for the clipboard, and what to do now that it is safe there.
    CopyText(String, Vec<Self>),
    /// What is wrong with a rule that was typed, and what to read again if its file is found.
    RuleRefused(String, Option<Source>),
    /// Shows this page of the settings panel.
    Reveal(Page),
    /// Runs a sample in the place of the document on show.
    Try(Sample),
    CancelJob(Progress),
    CancelAllJobs,
    Ask(Question),
    Answer(QuestionId, Answer),
    Say(Toast<Self>),
    /// Removes the toast on this topic.
    Unsay(&'static str),
    /// Closes a toast, and takes its offer of this number if it has one.
    CloseToast(ToastId, usize),
    Nothing,
}

pub enum DocumentCommand {
    Edit(Edit, Option<Gesture>),
    SetRule(Rule, Option<Gesture>),
    /// Asks first if cells would be cut off.
    SetEdges(Edges),
    Describe(Info, Gesture),
    Seek(u64),
    /// Goes to the start, and gives it this rule and these edges.
    RestartWith(Rule, Edges),
    /// Names a generation, or takes its name away.
    Bookmark(u64, Option<String>),
    SetPlayback(Playback),
    SetSoup(SoupRecipe),
    Take(Stamp),
    /// Puts the stamp's top-left here.
    PlaceAt(i64, i64),
    /// Lights up the placements with this phrase, or none.
    ChooseOutcome(Option<String>),
    /// Changes the selection, if it is still the first.
    Reselect(world::Rect, Option<world::Rect>),
    DrawWith(u8),
    /// A rule with the edges that its text gave, if any.
    SetRuleSpec(RuleSpec),
    Identified(Arc<Identified>),
    ChooseCensusRow(usize),
    ExplorePage(usize),
    Pointer(PointerCommand),
}

/// What happens over the world, in points on the screen.
#[derive(Clone, Copy, PartialEq)]
pub enum PointerCommand {
    /// Where the world is shown, the pixels a point, and the longest side of a texture.
    Layout {
        rect: Rect,
        density: f32,
        longest_side: usize,
    },
    Hover(Option<Pos2>),
    Pan(Vec2),
    Zoom {
        closer: bool,
    },
    Press(Pos2),
    Move(Pos2),
    Release,
}

#[derive(Clone, Copy)]
pub enum SettingsCommand {
    Shading(Shading),
    Engine(Engine),
    LeftWidth(f32),
    RightWidth(f32),
}

/// A tab of the settings panel.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Rule,
    World,
    Colours,
    Identify,
    About,
}

/// What the first screen offers to try.
#[derive(Clone, Copy)]
pub enum Sample {
    Soup,
    Gun,
    Acorn,
    AnotherRule,
}

/// What Random makes.
#[derive(Clone, Copy, PartialEq)]
pub struct SoupRecipe {
    /// The rows and columns that it fills where no edges say.
    pub size: (u32, u32),
    pub soup: Soup,
    pub keep_seed: bool,
    pub suggestion: Option<Suggestion>,
}

/// The density that the rule suggests.
#[derive(Clone, Copy, PartialEq)]
pub struct Suggestion {
    pub density: f64,
    pub in_place_of: f64,
}

/// A gesture that no edit has been made under yet.
pub fn new_gesture() -> Gesture {
    static MADE: AtomicU64 = AtomicU64::new(0);
    MADE.fetch_add(1, Relaxed)
}

impl Command {
    pub fn notice(text: impl std::fmt::Display) -> Self {
        Self::Say(Toast::notice(text))
    }

    pub fn error(text: impl std::fmt::Display) -> Self {
        Self::Say(Toast::error(text))
    }

    pub fn edit(edit: Edit) -> Self {
        DocumentCommand::Edit(edit, None).into()
    }

    /// The end of a job whose failure needs only to be shown.
    pub fn or_error(result: JobResult<Self>) -> Self {
        match result {
            Ok(command) => command,
            Err(JobError::Cancelled) => Self::Nothing,
            Err(JobError::Failed(error)) => Self::error(error),
        }
    }

    /// With all in it that is for the document on show tied to this one, however late it is applied.
    pub fn addressed_to(self, id: DocumentId) -> Self {
        match self {
            Self::Document(command) => Self::For(id, command),
            Self::Say(toast) => Self::Say(toast.map_offers(|offer| offer.addressed_to(id))),
            other => other,
        }
    }

    /// Whether it edits the world or runs it, and so tries again what may have failed.
    pub fn activity(&self) -> Option<&'static str> {
        use DocumentCommand::{Edit, RestartWith, Seek, SetEdges, SetRule, SetRuleSpec};
        match self {
            Self::Document(command) | Self::For(_, command) => match command {
                Edit(..) | SetRule(..) | SetRuleSpec(_) | SetEdges(_) | RestartWith(..) => {
                    Some(EDITING)
                }
                Seek(_) => Some(RUNNING),
                _ => None,
            },
            Self::Action(
                Action::Edit(
                    EditAction::Undo
                    | EditAction::Redo
                    | EditAction::RotateRight
                    | EditAction::RotateLeft
                    | EditAction::FlipX
                    | EditAction::FlipY,
                )
                | Action::Tools(ToolAction::NextPhase)
                | Action::World(WorldAction::Clear | WorldAction::Random | WorldAction::History)
                | Action::Run(RunAction::Restart),
            ) => Some(EDITING),
            Self::Action(Action::Run(RunAction::Run | RunAction::Step)) => Some(RUNNING),
            _ => None,
        }
    }

    pub fn action(action: impl Into<Action>) -> Self {
        Self::Action(action.into())
    }
}

impl From<DocumentCommand> for Command {
    fn from(command: DocumentCommand) -> Self {
        Self::Document(command)
    }
}

impl From<PointerCommand> for Command {
    fn from(command: PointerCommand) -> Self {
        DocumentCommand::Pointer(command).into()
    }
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Self {
        Self::File(command)
    }
}

impl From<SettingsCommand> for Command {
    fn from(command: SettingsCommand) -> Self {
        Self::Settings(command)
    }
}
