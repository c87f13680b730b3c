//! The pattern's name, author and comments.

use eframe::egui::{Context, ScrollArea, TextEdit, Ui, Window};

use super::view::View;
use super::widgets::GestureTracker;
use crate::app::command::{Command, DocumentCommand};
use crate::formats::Info;

/// Laying out more text than this would stall the window.
const MOST_EDITABLE: usize = 200_000;

#[derive(Default)]
pub struct AboutPanel {
    gestures: GestureTracker,
    is_reading: bool,
}

impl AboutPanel {
    /// Whether it was open.
    pub fn close_reader(&mut self) -> bool {
        std::mem::take(&mut self.is_reading)
    }

    pub fn show_reader(&mut self, ctx: &Context, view: &View, _: &mut Vec<Command>) {
        let comments = &view.frame().info.comments;
        Window::new("Comments").open(&mut self.is_reading).show(ctx, |ui| {
            let height = ui.spacing().interact_size.y;
            ScrollArea::both().show_rows(ui, height, comments.len(), |ui, rows| {
                for line in &comments[rows] {
                    ui.monospace(line);
                }
            });
        });
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let info = &view.frame().info;
        let size = info.name.len()
            + info.author.len()
            + info.comments.iter().map(String::len).sum::<usize>();
        if size > MOST_EDITABLE {
            self.is_reading |= ui.button("Read the comments").clicked();
            return;
        }
        let (mut name, mut author, mut comments) =
            (info.name.clone(), info.author.clone(), info.comments.join("\n"));
        let mut line = |text: &mut String, label: &str| {
            ui.add(TextEdit::singleline(text).hint_text(label).desired_width(f32::INFINITY))
                .accessible_name(label)
                .on_hover_text(label)
        };
        let (name_field, author_field) = (line(&mut name, "Name"), line(&mut author, "Author"));
        let comments_field =
            ScrollArea::vertical().id_salt("comments").max_height(220.0).show(ui, |ui| {
                let field = TextEdit::multiline(&mut comments)
                    .hint_text("Comments")
                    .desired_rows(3)
                    .desired_width(f32::INFINITY);
                ui.add(field).accessible_name("Comments")
            });
        let fields = [name_field, author_field, comments_field.inner];
        let [.., gesture] = fields.each_ref().map(|field| self.gestures.of(field));
        if fields.iter().any(eframe::egui::Response::changed) {
            let comments = if comments.is_empty() {
                Vec::new()
            } else {
                comments.split('\n').map(str::to_owned).collect()
            };
            commands
                .push(DocumentCommand::Describe(Info { name, author, comments }, gesture).into());
        }
    }
}
