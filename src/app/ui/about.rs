//! The pattern's name, author and comments.

use eframe::egui::{Context, Id, Response, ScrollArea, TextEdit, Ui};

use super::reader::Reader;
use super::view::View;
use super::widgets::GestureTracker;
use crate::app::command::{Command, DocumentCommand};
use crate::formats::Info;
use crate::text::counted;

/// Laying out more text than this would stall the window.
const MOST_EDITABLE: usize = 200_000;

#[derive(Default)]
pub struct AboutPanel {
    gestures: GestureTracker,
    reader: Option<Reader>,
}

impl AboutPanel {
    /// Whether it was open.
    pub fn close_reader(&mut self) -> bool {
        self.reader.take().is_some()
    }

    pub fn show_reader(&mut self, ctx: &Context, view: &View, commands: &mut Vec<Command>) {
        self.reader.take_if(|reader| !reader.show(ctx, &view.frame().info, commands));
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let info = &view.frame().info;
        let size = info.comments.iter().map(|line| line.len() + 1).sum::<usize>();
        let [mut name, mut author] = [&info.name, &info.author]
            .map(|text| (text.len() <= MOST_EDITABLE).then(|| text.clone()));
        let mut comments = (size <= MOST_EDITABLE).then(|| info.comments.join("\n"));
        let mut fields = Vec::new();
        for (text, label) in [(&mut name, "Name"), (&mut author, "Author")] {
            fields.extend(text.as_mut().map(|text| {
                let field =
                    TextEdit::singleline(text).hint_text(label).desired_width(f32::INFINITY);
                ui.add(field).accessible_name(label).on_hover_text(label)
            }));
        }
        if !info.comments.is_empty() {
            ui.horizontal(|ui| {
                let button = ui.button("Read the comments");
                if button.on_hover_text("In a window, with their links and a search").clicked() {
                    self.reader = Some(Reader::new(info));
                }
                ui.weak(counted(info.comments.len() as u64, "line"));
            });
        }
        fields.extend(comments.as_mut().map(|text| comments_field(ui, text)));
        let gesture = fields.iter().map(|field| self.gestures.of(field)).reduce(|_, last| last);
        if let Some(gesture) = gesture.filter(|_| fields.iter().any(Response::changed)) {
            let lines = |text: String| match &*text {
                "" => Vec::new(),
                text => text.split('\n').map(str::to_owned).collect(),
            };
            let info = Info {
                name: name.unwrap_or_else(|| info.name.clone()),
                author: author.unwrap_or_else(|| info.author.clone()),
                comments: comments.map_or_else(|| info.comments.clone(), lines),
            };
            commands.push(DocumentCommand::Describe(info, gesture).into());
        }
    }
}

fn comments_field(ui: &mut Ui, text: &mut String) -> Response {
    // Its id is its own, so that it keeps the keyboard when the button appears above it.
    let field = TextEdit::multiline(text)
        .id(Id::unique("the field of comments"))
        .hint_text("Comments")
        .desired_rows(3)
        .desired_width(f32::INFINITY);
    let area =
        ScrollArea::vertical().id_salt("comments").max_height(ui.available_height().max(120.0));
    area.show(ui, |ui| ui.add(field).accessible_name("Comments")).inner
}
