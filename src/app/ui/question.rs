//! The open question, in a box that keeps clicks from all else.

use std::path::Path;

use eframe::egui::{Button, Context, Id, Key, Modal, ProgressBar, ScrollArea, TextEdit, Ui};

use super::view::View;
use crate::app::command::{Answer, Command, Question, QuestionId, Way};
use crate::app::state::file_name;
use crate::formats::zip_entry;
use crate::text::{brief, counted, grouped, printable};

/// A question in words. Escape gives the last answer, if that is `Cancel`.
struct Wording {
    title: String,
    text: String,
    answers: Vec<(&'static str, Answer)>,
}

/// Which world a question is about, where there is more than one.
fn subject(view: &View) -> String {
    match (view.comparison(), view.tabs.is_left(view.document.id)) {
        (Some(_), true) => "The world on the left".to_owned(),
        (Some(_), false) => "The world on the right".to_owned(),
        _ if view.tabs.has_several() => view.tabs.name_of(view.document),
        _ => "This world".to_owned(),
    }
}

fn wording(question: &Question, view: &View) -> Wording {
    const CANCEL: (&str, Answer) = ("Cancel", Answer::Cancel);
    let (title, text, answers) = match question {
        Question::Unsaved { edit_ahead, .. } => {
            let ahead = edit_ahead.map(|generation| {
                format!(
                    " The last is at generation {}, which is what Save first saves.",
                    grouped(generation)
                )
            });
            (
                "Save your edits?".to_owned(),
                format!(
                    "{} has edits that are not saved.{}",
                    subject(view),
                    ahead.unwrap_or_default()
                ),
                vec![("Save first", Answer::Yes), ("Discard", Answer::Otherwise), CANCEL],
            )
        }
        Question::Replace { path, .. } => (
            format!("Replace {}?", file_name(path)),
            "The file exists already. No leaves it untouched.".to_owned(),
            vec![("Yes", Answer::Yes), ("No", Answer::Cancel)],
        ),
        Question::Dialog { purpose, .. } => (
            purpose.title().to_owned(),
            "Choose in the file dialog, which may be behind this window.".to_owned(),
            vec![("Type the path instead", Answer::Otherwise)],
        ),
        Question::TypePath { purpose, reason, .. } => {
            (purpose.title().to_owned(), (*reason).to_owned(), vec![CANCEL])
        }
        Question::WhichPattern { zip, names, .. } => (
            format!("Which pattern from {}?", file_name(zip)),
            format!("It holds {}.", counted(names.len() as u64, "pattern")),
            vec![CANCEL],
        ),
        Question::EdgesCutOff { edges, cells } => (
            format!("Cut off {} of the cells?", brief(*cells)),
            format!(
                "{} would lie outside the new edges ({edges}). Undo brings them back.",
                counted(*cells, "cell")
            ),
            vec![("Cut them off", Answer::Yes), CANCEL],
        ),
        Question::StampCutOff { lost, population, plane_is_possible, .. } => {
            let plane = plane_is_possible.then_some(("Use the plane", Answer::Yes));
            (
                "The pattern does not fit".to_owned(),
                format!(
                    "{} of its {} would be lost.",
                    grouped(*lost),
                    counted(*population, "cell")
                ),
                plane.into_iter().chain([("Cut them off", Answer::Otherwise), CANCEL]).collect(),
            )
        }
        Question::Waiting(leaving) => (
            "Finishing".to_owned(),
            match leaving.way {
                Way::Quit(_) => "Lichen will close once its files are written.",
                _ => "The world will close once Lichen's files are written.",
            }
            .to_owned(),
            vec![("Stop them and close", Answer::Otherwise), ("Stay open", Answer::Cancel)],
        ),
    };
    Wording { title, text, answers }
}

fn entry_list(ui: &mut Ui, zip: &Path, names: &[String]) -> Option<Answer> {
    let (mut chosen, height) = (None, ui.spacing().interact_size.y);
    let list = ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]);
    list.show_rows(ui, height, names.len(), |ui, rows| {
        for name in &names[rows] {
            if ui.add(Button::selectable(false, printable(name)).truncate()).clicked() {
                chosen = Some(Answer::Path(zip_entry(zip, name)));
            }
        }
    });
    chosen
}

#[derive(Default)]
pub struct QuestionBox {
    shown: Option<QuestionId>,
    typed_path: Option<String>,
}

impl QuestionBox {
    pub fn show(&mut self, ctx: &Context, view: &View, commands: &mut Vec<Command>) {
        let Some((id, question)) = view.questions.first() else {
            return;
        };
        let (is_new, wording) = (self.shown.replace(id) != Some(id), wording(question, view));
        if is_new {
            self.typed_path = match question {
                Question::TypePath { purpose, suggestion, .. } => {
                    let start =
                        if purpose.writes() { suggestion } else { &suggestion.with_file_name("") };
                    Some(start.to_string_lossy().into_owned())
                }
                _ => None,
            };
        }
        let can_cancel = wording.answers.last().is_some_and(|last| last.1 == Answer::Cancel);
        let shown = Modal::new(Id::unique("question")).show(ctx, |ui| {
            ui.set_width(380.0);
            ui.heading(&wording.title);
            ui.label(&wording.text);
            if matches!(question, Question::Waiting(_)) {
                for busy in view.jobs.running() {
                    ui.add(ProgressBar::new(busy.progress.fraction()).text(busy.label));
                }
            }
            let chosen = match question {
                Question::WhichPattern { zip, names, .. } => entry_list(ui, zip, names),
                _ => None,
            };
            self.answers(ui, wording.answers, is_new).or(chosen)
        });
        let escaped = (shown.should_close() && can_cancel).then_some(Answer::Cancel);
        commands.extend(shown.inner.or(escaped).map(|answer| Command::Answer(id, answer)));
    }

    fn answers(
        &mut self,
        ui: &mut Ui,
        answers: Vec<(&str, Answer)>,
        is_new: bool,
    ) -> Option<Answer> {
        let mut accepted = false;
        if let Some(path) = &mut self.typed_path {
            let field = TextEdit::singleline(path).desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Path");
            accepted = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) && !accepted {
                field.request_focus();
            }
        }
        ui.add_space(6.0);
        let mut chosen = None;
        ui.horizontal(|ui| {
            accepted |= self.typed_path.is_some() && ui.button("OK").clicked();
            for (label, answer) in answers {
                let button = ui.button(label);
                // The harmless answer is the one that a stray Enter gives.
                if is_new && self.typed_path.is_none() && answer == Answer::Cancel {
                    button.request_focus();
                }
                if button.clicked() {
                    chosen = Some(answer);
                }
            }
        });
        let path =
            self.typed_path.as_deref().map(str::trim).filter(|path| accepted && !path.is_empty());
        path.map(|path| Answer::Path(path.into())).or(chosen)
    }
}
