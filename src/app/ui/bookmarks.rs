//! Bookmarks: naming one, their menu, and their flags on the timeline.

use eframe::egui::{Button, FontId, Key, ScrollArea, Shape, Stroke, TextEdit, Ui, pos2, vec2};

use super::axis::Axis;
use super::widgets;
use crate::app::command::{Command, DocumentCommand, DocumentId};
use crate::app::state::OpenDocument;
use crate::history::Bookmark;
use crate::simulation::Frame;
use crate::text::exact;

/// The room for their names, above the plot.
pub const FLAGS_HEIGHT: f32 = 15.0;

/// A name that is being typed.
struct Naming {
    document: DocumentId,
    generation: u64,
    text: String,
    is_new: bool,
}

#[derive(Default)]
pub struct BookmarkControls(Option<Naming>);

impl BookmarkControls {
    /// Asks for a name for the generation on show.
    pub fn begin(&mut self, document: &OpenDocument) {
        let Frame { generation, ref revision, .. } = *document.frame();
        let present =
            revision.bookmarks().iter().find(|bookmark| bookmark.generation == generation);
        let text = present.map_or("", Bookmark::name).to_owned();
        self.0 = Some(Naming { document: document.id, generation, text, is_new: true });
    }

    pub fn is_naming(&self) -> bool {
        self.0.is_some()
    }

    /// Shows the field for a name, if one is being asked for, and says whether it is.
    pub fn field(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) -> bool {
        let Some(naming) = &mut self.0 else {
            return false;
        };
        ui.label(format!("Bookmark generation {} as", exact(naming.generation)));
        let field = TextEdit::singleline(&mut naming.text)
            .char_limit(Bookmark::LONGEST_NAME)
            .hint_text("a name, then Enter")
            .desired_width(180.0);
        let field = ui.add(field).accessible_name("Bookmark name");
        if std::mem::take(&mut naming.is_new) {
            field.request_focus();
        } else if !field.has_focus() {
            if ui.input(|input| input.key_pressed(Key::Enter)) {
                let name = match naming.text.trim() {
                    "" => exact(naming.generation),
                    name => name.to_owned(),
                };
                let command = DocumentCommand::Bookmark(naming.generation, Some(name));
                commands.push(Command::For(naming.document, command));
            }
            self.0 = None;
            ui.ctx().request_repaint();
        }
        true
    }
}

pub fn menu(ui: &mut Ui, frame: &Frame, commands: &mut Vec<Command>) {
    let bookmarks = frame.revision.bookmarks();
    if bookmarks.is_empty() {
        return;
    }
    widgets::menu(ui, "Bookmarks", &mut |ui| {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for bookmark in bookmarks.iter() {
                ui.horizontal(|ui| {
                    let (name, generation) = (bookmark.name(), bookmark.generation);
                    let remove = ui.button("×").accessible_name(format!("Remove {name}"));
                    if remove.on_hover_text("Remove this bookmark").clicked() {
                        commands.push(DocumentCommand::Bookmark(generation, None).into());
                    }
                    let go =
                        Button::new(name).right_text(exact(generation)).min_size(vec2(180.0, 0.0));
                    if ui.add(go).accessible_name(format!("Go to {name}")).clicked() {
                        commands.push(DocumentCommand::Seek(generation).into());
                    }
                });
            }
        });
    });
}

/// Those that lie on the timeline.
pub fn on_axis(frame: &Frame) -> impl Iterator<Item = &Bookmark> {
    let all = frame.revision.bookmarks().iter();
    all.filter(|bookmark| (frame.start..=frame.end).contains(&bookmark.generation))
}

/// A name is left out where it would run into the one before.
pub fn paint_flags(ui: &Ui, frame: &Frame, axis: Axis) {
    let (painter, colour, mut taken) = (ui.painter(), ui.visuals().text_color(), f32::MIN);
    let top = axis.rect.top() - FLAGS_HEIGHT;
    for bookmark in on_axis(frame) {
        let x = axis.x(bookmark.generation);
        painter.vline(x, top..=axis.rect.bottom(), Stroke::new(1.0, colour.gamma_multiply(0.45)));
        let name =
            painter.layout_no_wrap(bookmark.name().to_owned(), FontId::proportional(11.0), colour);
        let fits = x + 9.0 + name.size().x <= axis.rect.right();
        let (left, tip) = if fits { (x + 9.0, 7.0) } else { (x - 9.0 - name.size().x, -7.0) };
        let flag = vec![pos2(x, top), pos2(x + tip, top + 4.0), pos2(x, top + 8.0)];
        painter.add(Shape::convex_polygon(flag, colour, Stroke::NONE));
        if left > taken {
            taken = left + name.size().x + 9.0;
            painter.galley(pos2(left, top - 2.0), name, colour);
        }
    }
}
