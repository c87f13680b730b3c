//! The questions that are open, and what their answers mean.

use std::collections::VecDeque;

use crate::app::command::{
    AfterSave, Answer, Command, DocumentCommand, DocumentId, FileCommand, Leaving, Question,
    QuestionId, Way, new_gesture,
};
use crate::history::Edit;
use crate::launch::WindowError;
use crate::text::printable;
use crate::world::Edges;

/// Only the first is on show. One that a job raises never pushes aside one being answered.
#[derive(Default)]
pub struct Questions {
    open: VecDeque<(QuestionId, Question, DocumentId)>,
    asked: QuestionId,
}

impl Questions {
    pub fn first(&self) -> Option<(QuestionId, &Question)> {
        self.open.front().map(|(id, question, _)| (*id, question))
    }

    /// The document that a question is about, which must be in front when it is shown or answered.
    pub fn subject_of(&self, id: QuestionId) -> Option<DocumentId> {
        self.open.iter().find(|open| open.0 == id).map(|open| open.2)
    }

    pub fn next_id(&self) -> QuestionId {
        self.asked + 1
    }

    pub fn ask(&mut self, question: Question, about: DocumentId) {
        self.asked += 1;
        let waiting = self.open.iter().position(|open| matches!(open.1, Question::Waiting(_)));
        self.open.insert(waiting.unwrap_or(self.open.len()), (self.asked, question, about));
    }

    /// Whether leaving has anything to wait for.
    pub fn hold_back(&self, leaving: &Leaving, is_writing: bool) -> bool {
        !self.open.is_empty() || (is_writing && leaving.waits_for_files())
    }

    /// The leaving that was waiting, once it need not.
    pub fn release(&mut self, is_writing: bool) -> Option<FileCommand> {
        let is_ready = |open: &mut (QuestionId, Question, DocumentId)| match &open.1 {
            Question::Waiting(leaving) => !(is_writing && leaving.waits_for_files()),
            _ => false,
        };
        match self.open.pop_front_if(is_ready)?.1 {
            Question::Waiting(leaving) => Some(FileCommand::Leave(leaving)),
            _ => None,
        }
    }

    /// A failure must be read before the window goes.
    pub fn stop_waiting(&mut self) {
        self.open.retain(
            |open| !matches!(&open.1, Question::Waiting(leaving) if leaving.waits_for_files()),
        );
    }

    pub fn answer(&mut self, id: QuestionId, answer: Answer) -> Vec<Command> {
        let place = self.open.iter().position(|open| open.0 == id);
        match (place.and_then(|place| self.open.remove(place)), answer) {
            (Some((_, question, _)), answer) => consequences(question, answer),
            (None, Answer::Path(path) | Answer::UnconfirmedPath(path)) => {
                vec![Command::error(format!(
                    "That dialog had been given up, so nothing was done with {}.",
                    printable(&path.to_string_lossy())
                ))]
            }
            (None, _) => Vec::new(),
        }
    }
}

fn consequences(question: Question, answer: Answer) -> Vec<Command> {
    let use_path = |purpose, path, confirmed| FileCommand::UsePath { purpose, path, confirmed };
    let command = match (question, answer) {
        (Question::Unsaved { leaving, .. }, Answer::Yes) => {
            FileCommand::Save { then: AfterSave::Leave(leaving) }.into()
        }
        (Question::Unsaved { leaving, .. }, Answer::Otherwise) => {
            FileCommand::Discard(leaving).into()
        }
        (Question::Replace { purpose, path }, Answer::Yes) => use_path(purpose, path, true).into(),
        (Question::Replace { purpose, path }, _) => match purpose.into_after() {
            AfterSave::EndBatch { .. } => {
                FileCommand::leave(Way::Quit(Err(WindowError::Declined(path)))).into()
            }
            AfterSave::Stay | AfterSave::Leave(_) => Command::Nothing,
        },
        // The system's dialog has asked about replacing.
        (Question::Dialog { purpose, .. }, Answer::Path(path)) => {
            use_path(purpose, path, true).into()
        }
        (Question::Dialog { purpose, suggestion }, Answer::DialogFailed(reason)) => {
            Command::Ask(Question::TypePath { purpose, suggestion, reason })
        }
        (Question::Dialog { purpose, suggestion }, Answer::Otherwise) => {
            Command::Ask(Question::TypePath { purpose, suggestion, reason: "Type the path." })
        }
        (Question::Dialog { purpose, .. }, Answer::UnconfirmedPath(path))
        | (
            Question::TypePath { purpose, .. } | Question::WhichPattern { purpose, .. },
            Answer::Path(path),
        ) => use_path(purpose, path, false).into(),
        // A dialog that dies late cannot be told from one that was cancelled.
        (Question::Dialog { purpose, .. }, _) if purpose.writes() => {
            Command::notice("No file was chosen, so nothing was saved.")
        }
        (Question::EdgesCutOff { edges, .. }, Answer::Yes) => Command::edit(Edit::Edges(edges)),
        (Question::StampCutOff { place, .. }, Answer::Otherwise) => Command::edit(place),
        (Question::StampCutOff { place, .. }, Answer::Yes) => {
            let gesture = Some(new_gesture());
            let edits = [Edit::Edges(Edges::Plane), place];
            return edits.map(|edit| DocumentCommand::Edit(edit, gesture).into()).into();
        }
        // Each takes its half-written file away as it stops, and only then does the window go.
        (Question::Waiting(leaving), Answer::Otherwise) => {
            return vec![Command::CancelAllJobs, FileCommand::Leave(leaving).into()];
        }
        (
            Question::Unsaved { .. }
            | Question::Dialog { .. }
            | Question::TypePath { .. }
            | Question::WhichPattern { .. }
            | Question::EdgesCutOff { .. }
            | Question::StampCutOff { .. }
            | Question::Waiting(_),
            _,
        ) => Command::Nothing,
    };
    vec![command]
}
