//! The middle of the window: one world, or two side by side.

use eframe::egui::{
    Align, Button, Label, Layout, Rect, RichText, Stroke, TextStyle, Ui, UiBuilder, Vec2, vec2,
};

use super::canvas::{Canvas, DifferencePainter};
use super::controls::checkbox;
use super::theme;
use super::view::View;
use crate::app::command::{
    Command, DocumentCommand, DocumentId, FileCommand, PointerCommand, Way, WorldAction,
};
use crate::app::state::OpenDocument;
use crate::render::difference_tint;
use crate::rule::NamedRule;
use crate::text::{brief, shortened};

const GAP: f32 = 6.0;
const LINE: f32 = 27.0;
/// How much larger a side's heading is in a presentation.
const PRESENTED: f32 = 1.6;

struct Pane {
    document: DocumentId,
    canvas: Canvas,
    differences: DifferencePainter,
}

/// Only a document that is on show has a pane, and so any textures.
#[derive(Default)]
pub struct Panes(Vec<Pane>);

impl Panes {
    fn canvas(&mut self, document: DocumentId) -> &mut Canvas {
        let place = self.0.iter().position(|pane| pane.document == document).unwrap_or_else(|| {
            self.0.push(Pane { document, canvas: <_>::default(), differences: <_>::default() });
            self.0.len() - 1
        });
        &mut self.0[place].canvas
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View,
        is_listening: bool,
        commands: &mut Vec<Command>,
    ) {
        let (front, partner) = (view.document, view.partner());
        let is_shown = |id| id == front.id || partner.is_some_and(|partner| partner.id == id);
        self.0.retain(|pane| is_shown(pane.document));
        let Some(partner) = partner else {
            let mut own = Vec::new();
            self.canvas(front.id).show(ui, view, is_listening, &mut own);
            return commands.extend(own.into_iter().map(|command| command.addressed_to(front.id)));
        };
        let room = ui.available_rect_before_wrap();
        let (room, foot) = room.split_top_bottom_at_y(room.bottom() - LINE);
        let size =
            vec2(((room.width() - GAP) / 2.0).floor().max(1.0), room.height().max(2.0 * LINE));
        let shift = Vec2::RIGHT * (size.x + GAP);
        let (sides, to_front) = if view.tabs.is_left(front.id) {
            ([front, partner], -shift)
        } else {
            ([partner, front], shift)
        };
        ui.painter().rect_filled(room.union(foot), 0.0, ui.visuals().panel_fill);
        let divider = Stroke::new(2.0, ui.visuals().weak_text_color());
        ui.painter().vline(room.left() + size.x + GAP / 2.0, room.y_range(), divider);
        for (document, corner) in sides.into_iter().zip([room.min, room.min + shift]) {
            let rect = Rect::from_min_size(corner, size);
            let (head, body) = rect.split_top_bottom_at_y(rect.top() + LINE * heading_scale(view));
            let is_front = document.id == front.id;
            let child = |ui: &mut Ui, rect| ui.new_child(UiBuilder::new().max_rect(rect));
            heading(&mut child(ui, head), document, is_front, view, commands);
            let mut own = Vec::new();
            let side = View { document, ..*view };
            self.canvas(document.id).show(&mut child(ui, body), &side, is_listening, &mut own);
            for command in own {
                if is_front {
                    commands.push(command.addressed_to(front.id));
                } else if let Command::Document(DocumentCommand::Pointer(command)) = command {
                    let pointer = ui.input(|input| input.pointer.hover_pos());
                    let anchor = PointerCommand::Hover(pointer.map(|point| point + to_front));
                    commands.extend(from_behind(command, document.id, anchor));
                }
            }
        }
        let row = UiBuilder::new().max_rect(foot.shrink2(vec2(8.0, 0.0)));
        summary(
            &mut ui.new_child(row.layout(Layout::right_to_left(Align::Center))),
            view,
            commands,
        );
    }

    pub fn paint(&mut self, ui: &Ui, view: &View) {
        let is_coloured = view.is_on(WorldAction::Differences.into());
        let contrast =
            view.contrast().and_then(|found| found.as_ref().ok()).filter(|_| is_coloured);
        for Pane { document, canvas, differences } in &mut self.0 {
            let Some(document) =
                view.tabs.documents(view.document).find(|open| open.id == *document)
            else {
                continue;
            };
            let side = View { document, ..*view };
            canvas.paint(ui, &side, |painter| {
                if let Some(contrast) = contrast {
                    differences.paint(painter, &side, contrast);
                }
            });
        }
    }
}

/// The side that is behind moves the one camera. A click on it only brings it to the front.
fn from_behind(command: PointerCommand, id: DocumentId, anchor: PointerCommand) -> Vec<Command> {
    match command {
        PointerCommand::Layout { .. } => vec![Command::from(command).addressed_to(id)],
        PointerCommand::Pan(_) => vec![command.into()],
        PointerCommand::Zoom { .. } => {
            [anchor, command, PointerCommand::Hover(None)].map(Command::from).into()
        }
        PointerCommand::Press(_) => vec![Command::Choose(id)],
        _ => Vec::new(),
    }
}

fn heading_scale(view: &View) -> f32 {
    if view.screen.is_presenting() { PRESENTED } else { 1.0 }
}

fn heading(
    ui: &mut Ui,
    document: &OpenDocument,
    is_front: bool,
    view: &View,
    commands: &mut Vec<Command>,
) {
    let (rect, frame) = (ui.max_rect(), document.frame());
    let side = if view.tabs.is_left(document.id) { "left" } else { "right" };
    if is_front {
        ui.painter().rect_filled(rect, 0.0, ui.visuals().selection.bg_fill);
    }
    let rule = shortened(NamedRule::title_of(frame.rule));
    let mark = if document.has_unsaved_edits() { " *" } else { "" };
    let text = format!("{rule}{mark}, population {}", brief(frame.scene.population));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let close = ui.add(Button::new("×").frame_when_inactive(false));
        let name = format!("Close the {side} world");
        if close.accessible_name(&name).on_hover_text(name).clicked() {
            commands.push(FileCommand::leave(Way::Close(vec![document.id])).into());
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let size = TextStyle::Button.resolve(ui.style()).size * heading_scale(view);
            let title =
                Button::new(RichText::new(text).strong().size(size)).frame_when_inactive(false);
            let title = ui.add(title.truncate()).accessible_name(format!("The {side} world"));
            let tip = if is_front {
                "The panels and the tools act on this world"
            } else {
                "Click to change this world"
            };
            if title.on_hover_text(tip).clicked() {
                commands.push(Command::Choose(document.id));
            }
        });
    });
}

fn summary(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    checkbox(ui, WorldAction::Differences, view, commands);
    let has_same_rule = view.partner().is_some_and(|other| other.frame().rule == view.frame().rule);
    let text = match view.contrast() {
        Some(Ok(contrast)) if contrast.count == 0 => RichText::new(if has_same_rule {
            "No cells differ. Change a rule or a cell, and run."
        } else {
            "No cells differ in this generation."
        }),
        Some(Ok(contrast)) => {
            let verb = if contrast.count == 1 { "cell differs" } else { "cells differ" };
            let text = RichText::new(format!("{} {verb}", brief(contrast.count)));
            text.strong().color(theme::colour(difference_tint(true).0))
        }
        Some(Err(reason)) => RichText::new(format!("No count: {reason}.")),
        None => RichText::new("Cells are compared once both are at one generation.").weak(),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
}
