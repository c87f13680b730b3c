//! One row of a list of files: a folder, or a file with its thumbnail.

use eframe::egui::collapsing_header::paint_default_icon;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Align2, Button, Color32, FontId, Id, Layout, Rect, Response, Role, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::sketches::Known;
use super::tree::{FileTree, Row};
use crate::app::command::Sketch;
use crate::app::ui::theme;
use crate::app::ui::widgets::error_text;
use crate::text::{grouped, printable};

const INDENT: f32 = 10.0;
const FAULTY: &str = "Cannot be opened";

pub fn height(row: Row) -> f32 {
    if row.is_folder() { 23.0 } else { 44.0 }
}

#[derive(Clone, Copy)]
pub enum Click {
    Open,
    NewTab,
    Stamp,
}

pub struct RowView<'a> {
    pub tree: &'a FileTree,
    pub row: Row,
    pub known: Option<&'a Known>,
    /// Whether it is the file of the world on show.
    pub is_open: bool,
    /// Whether the keys go on from it, and whether the list has them.
    pub is_cursor: bool,
    pub has_keys: bool,
}

impl RowView<'_> {
    pub fn show(&self, ui: &mut Ui, rect: Rect, id: Id) -> Option<Click> {
        let response = ui.interact(rect, id, Sense::CLICK);
        if self.is_open || response.contains_pointer() {
            let visuals = ui.visuals();
            let fill =
                if self.is_open { visuals.selection.bg_fill } else { visuals.faint_bg_color };
            ui.painter().rect_filled(rect, 4.0, fill);
        }
        if self.is_cursor && self.has_keys {
            ui.painter().rect_stroke(
                rect,
                4.0,
                Stroke::new(1.5, theme::accent(ui)),
                StrokeKind::Inside,
            );
        }
        // However deep it lies, most of the row is left for its name.
        let indent = (self.tree.depth(self.row) as f32 * INDENT).min(rect.width() / 4.0);
        let inner = rect.with_min_x(rect.left() + indent).shrink(3.0);
        if self.row.is_folder() {
            self.folder(ui, inner, &response);
            return response.clicked().then_some(Click::Open);
        }
        if self.file(ui, inner, &response) {
            Some(Click::Stamp)
        } else if response.clicked_with_open_in_background() {
            Some(Click::NewTab)
        } else {
            response.clicked().then_some(Click::Open)
        }
    }

    fn name(&self) -> &str {
        self.tree.route(self.row).last().map_or("", |name| name)
    }

    fn folder(&self, ui: &mut Ui, rect: Rect, response: &Response) {
        let is_unfolded = self.tree.is_unfolded(self.row);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_unfolded, self.name()));
        let arrow = Rect::from_center_size(rect.left_center() + vec2(6.0, 0.0), Vec2::splat(10.0));
        paint_default_icon(ui, f32::from(is_unfolded), &response.clone().with_new_rect(arrow));
        let count = ui.painter().text(
            rect.right_center(),
            Align2::RIGHT_CENTER,
            grouped(self.row.files as u64),
            FontId::proportional(11.0),
            ui.visuals().weak_text_color(),
        );
        let room = rect.with_min_x(arrow.right() + 5.0).with_max_x(count.left() - 4.0);
        if !line(ui, room, self.name(), 13.0, ui.visuals().text_color()) {
            response.clone().on_hover_text(self.name());
        }
    }

    /// Whether its Stamp button was clicked.
    fn file(&self, ui: &mut Ui, rect: Rect, response: &Response) -> bool {
        let (picture, words) = rect.split_left_right_at_x(rect.left() + rect.height());
        let (upper, mut lower) =
            words.with_min_x(words.left() + 6.0).split_top_bottom_at_fraction(0.52);
        let (sketch, name) = (self.known.map(|known| &known.sketch), self.name());
        let is_faulty = matches!(sketch, Some(Sketch::Fault(_)));
        let facts = match sketch {
            Some(Sketch::Cells { facts, .. }) => facts,
            Some(Sketch::Undrawn(reason)) => *reason,
            Some(Sketch::Fault(_)) => FAULTY,
            None => "",
        };
        response.widget_info(|| {
            let label = if facts.is_empty() { name.to_owned() } else { format!("{name}: {facts}") };
            WidgetInfo::selected(Role::Button, true, self.is_open, label)
        });
        response.clone().on_hover_ui(|ui| self.tooltip(ui, sketch));
        self.picture(ui, picture, is_faulty);

        let is_stamped = !is_faulty && {
            let place = UiBuilder::new().scope_id(response.id.with("stamp")).max_rect(lower);
            let mut ui = ui.new_child(place.layout(Layout::right_to_left(Align::Center)));
            // On every row it would crowd the list, so it shows where the pointer or the keys are.
            let has_focus = ui.memory(|memory| memory.has_focus(ui.next_auto_id()));
            let is_shown = response.contains_pointer() || has_focus;
            ui.set_opacity(f32::from(is_shown));
            // Tab leads from the list to the button of the row that it is at, and to no other.
            let sense = if self.is_cursor { Sense::click() } else { Sense::CLICK };
            let button = ui.add(Button::new("Stamp").small().sense(sense));
            if is_shown {
                lower.set_right(button.rect.left() - 3.0);
            }
            button
                .accessible_name(format!("Stamp {name}"))
                .on_hover_text("Take it in hand")
                .clicked()
        };
        let visuals = ui.visuals();
        let (strong, weak) = match (is_faulty, self.is_open) {
            (true, _) => (visuals.weak_text_color(), visuals.error_fg_color),
            (_, true) => (visuals.selection.stroke.color, visuals.selection.stroke.color),
            _ => (visuals.text_color(), visuals.weak_text_color()),
        };
        line(ui, upper, name, 13.0, strong);
        // What a search finds is out of its folder, which tells more than its size does.
        match self.tree.route(self.row) {
            [.., folder, _] if self.tree.is_searched() && !is_faulty => {
                line(ui, lower, &format!("in {folder}"), 11.0, weak)
            }
            _ => line(ui, lower, facts, 11.0, weak),
        };
        is_stamped
    }

    fn picture(&self, ui: &Ui, rect: Rect, is_faulty: bool) {
        let (painter, visuals) = (ui.painter(), ui.visuals());
        if let Some(thumbnail) = self.known.and_then(|known| known.thumbnail.as_ref()) {
            thumbnail.paint(painter, rect);
        } else if is_faulty {
            let (cross, pen) = (rect.shrink(13.0), Stroke::new(2.0, visuals.error_fg_color));
            painter.line_segment([cross.left_top(), cross.right_bottom()], pen);
            painter.line_segment([cross.left_bottom(), cross.right_top()], pen);
        }
        painter.rect_stroke(
            rect,
            3.0,
            visuals.widgets.noninteractive.bg_stroke,
            StrokeKind::Inside,
        );
    }

    fn tooltip(&self, ui: &mut Ui, sketch: Option<&Sketch>) {
        ui.set_max_width(440.0);
        ui.strong(self.name());
        match sketch {
            Some(Sketch::Fault(error)) => return drop(error_text(ui, error)),
            Some(Sketch::Cells { facts, about, .. }) => {
                ui.label([facts.as_str(), about].join("\n").trim_end());
            }
            Some(Sketch::Undrawn(_)) | None => {}
        }
        ui.weak(printable(&self.tree.file(self.row).path.to_string_lossy()));
    }
}

/// Paints a text on one line, and says whether all of it fits.
fn line(ui: &Ui, rect: Rect, text: &str, size: f32, colour: Color32) -> bool {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let (place, fits) =
        (Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect), !galley.elided);
    ui.painter().galley(place.min, galley, colour);
    fits
}
