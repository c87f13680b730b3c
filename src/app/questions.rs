//! The few things that must be answered before Lichen goes on.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Id, Key, Modal, TextEdit, Ui};

use super::App;
use super::command::Command;
use super::files::{FileCommand, Leaving, Purpose, file_name};
use crate::history::Edit;
use crate::text::{counted, grouped};
use crate::world::Edges;

pub struct Question {
    title: String,
    text: String,
    /// The last is what Esc answers.
    answers: Vec<(&'static str, Command)>,
    typed_path: Option<(Purpose, String)>,
    is_new: bool,
}

impl Question {
    fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        answers: Vec<(&'static str, Command)>,
    ) -> Self {
        Self { title: title.into(), text: text.into(), answers, typed_path: None, is_new: true }
    }

    pub fn unsaved(leaving: Leaving) -> Self {
        let answers = vec![
            ("Save first", FileCommand::SaveThen(leaving.clone()).into()),
            ("Discard", FileCommand::Discard(leaving).into()),
            ("Cancel", Command::Nothing),
        ];
        Self::new("Save your edits?", "This world has edits that are not saved.", answers)
    }

    pub fn replace(purpose: Purpose, path: PathBuf) -> Self {
        let title = format!("Replace {}?", file_name(&path));
        let answers = vec![
            ("Yes", FileCommand::Chosen { purpose, path: path.clone(), confirmed: true }.into()),
            ("No", FileCommand::KeepOldFile(path).into()),
        ];
        Self::new(title, "The file exists already. No leaves it untouched.", answers)
    }

    pub fn path(purpose: Purpose, suggestion: &Path) -> Self {
        let start =
            if purpose.writes() { suggestion.to_owned() } else { suggestion.with_file_name("") };
        let text =
            "This system has no file dialog (installing zenity gives it one), so type the path.";
        let question =
            Self::new(purpose.title(), text, vec![("Cancel", FileCommand::Dismissed.into())]);
        Self { typed_path: Some((purpose, start.to_string_lossy().into_owned())), ..question }
    }

    /// The answer, once there is one.
    fn show(&mut self, ui: &mut Ui) -> Option<Command> {
        ui.set_width(380.0);
        ui.heading(&self.title);
        ui.label(&self.text);
        let (is_new, mut accepted) = (std::mem::take(&mut self.is_new), false);
        if let Some((_, path)) = &mut self.typed_path {
            let field = ui
                .add(TextEdit::singleline(path).desired_width(f32::INFINITY))
                .accessible_name("Path");
            accepted = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) && !accepted {
                field.request_focus();
            }
        }
        ui.add_space(6.0);
        let mut chosen = None;
        ui.horizontal(|ui| {
            accepted |= self.typed_path.is_some() && ui.button("OK").clicked();
            for (index, (label, _)) in self.answers.iter().enumerate() {
                let button = ui.button(*label);
                // The harmless answer is the one that a stray Enter gives.
                if is_new && self.typed_path.is_none() && index + 1 == self.answers.len() {
                    button.request_focus();
                }
                chosen = chosen.or(button.clicked().then_some(index));
            }
        });
        if let Some((purpose, path)) =
            self.typed_path.take_if(|(_, path)| accepted && !path.trim().is_empty())
        {
            return Some(
                FileCommand::Chosen { purpose, path: path.trim().into(), confirmed: false }.into(),
            );
        }
        chosen.map(|index| self.answers.swap_remove(index).1)
    }
}

impl App {
    pub(super) fn ask_before_cutting(&mut self, edges: Edges, cells: u64) {
        let text = format!(
            "{} would lie outside the new edges ({edges}). Undo brings them back.",
            counted(cells, "live cell")
        );
        let answers = vec![
            ("Cut them off", Command::Edit(Edit::Edges(edges), None)),
            ("Cancel", Command::Nothing),
        ];
        self.question =
            Some(Question::new(format!("Cut off {} of the cells?", grouped(cells)), text, answers));
    }

    pub(super) fn show_question(&mut self, ctx: &Context) {
        let Some(question) = &mut self.question else {
            return;
        };
        let shown = Modal::new(Id::unique("question")).show(ctx, |ui| question.show(ui));
        let escaped = shown.should_close().then(|| question.answers.pop()).flatten();
        if let Some(command) = shown.inner.or(escaped.map(|(_, command)| command)) {
            self.question = None;
            self.queue.push_back(command);
        }
    }
}
