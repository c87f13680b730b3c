//! The canvas's place in the window, and what the pointer does there.

use eframe::egui::{
    CursorIcon, Event, Painter, PointerButton, Response, Role, Sense, Ui, WidgetInfo,
};

use super::legend;
use super::overlay::Overlays;
use super::paint::{self, CellPainter};
use crate::app::command::{Command, PointerCommand};
use crate::app::state::Tool;
use crate::app::ui::view::View;

/// Scrolling, in points, for one step of zoom: a notch of a wheel.
const SCROLL_PER_STEP: f32 = 36.0;

#[derive(Default)]
pub struct Canvas {
    /// From [`Self::show`] until [`Self::paint`].
    painter: Option<Painter>,
    layout: Option<PointerCommand>,
    unspent_zoom: f32,
    cells: CellPainter,
    overlays: Overlays,
}

impl Canvas {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View,
        is_listening: bool,
        commands: &mut Vec<Command>,
    ) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "The world"));
        self.painter = Some(ui.painter_at(rect));
        let mut emit = |command: PointerCommand| commands.push(command.into());
        let (density, longest_side) =
            (ui.pixels_per_point(), ui.input(|input| input.max_texture_side));
        let layout = PointerCommand::Layout { rect, density, longest_side };
        if self.layout.replace(layout) != Some(layout) {
            emit(layout);
        }
        self.steer(ui, &response, view, &mut emit);

        // Going by the events, not the frame's last position, keeps a quick stroke's bends.
        let is_ours =
            response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    if !pressed {
                        emit(PointerCommand::Release);
                    } else if is_ours && is_listening {
                        emit(PointerCommand::Press(pos));
                    }
                }
                Event::PointerMoved(pos) if is_listening => emit(PointerCommand::Move(pos)),
                _ => {}
            }
        }
    }

    fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: &View,
        emit: &mut impl FnMut(PointerCommand),
    ) {
        let (editor, viewport) = (&view.document.editor, &view.document.viewport);
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        if pointer != viewport.pointer {
            emit(PointerCommand::Hover(pointer));
        }
        let tool = Some(editor.tool).filter(|_| editor.stamp.is_none());
        if response.dragged()
            && (tool == Some(Tool::Pan) || !response.dragged_by(PointerButton::Primary))
        {
            emit(PointerCommand::Pan(-response.drag_delta()));
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if response.hovered() {
            let is_selected = |cell| editor.is_selected(cell, view.frame().edges);
            ui.ctx().set_cursor_icon(match tool {
                Some(Tool::Pan) => CursorIcon::Grab,
                Some(Tool::Select) if viewport.pointed_cell().is_some_and(is_selected) => {
                    CursorIcon::Move
                }
                _ => CursorIcon::Crosshair,
            });
        }
        if response.hovered() {
            self.unspent_zoom += ui.input(|input| {
                input.smooth_scroll_delta().y / SCROLL_PER_STEP + 2.0 * input.zoom_delta().log2()
            });
            while self.unspent_zoom.abs() >= 0.75 {
                emit(PointerCommand::Zoom { closer: self.unspent_zoom > 0.0 });
                self.unspent_zoom -= self.unspent_zoom.signum();
            }
        }
    }

    /// `over_cells` paints between the cells and the grid.
    pub fn paint(&mut self, ui: &Ui, view: &View, over_cells: impl FnOnce(&Painter)) {
        let Some(painter) = self.painter.take() else {
            return;
        };
        paint::ground(&painter, ui, view);
        self.cells.paint(&painter, view);
        over_cells(&painter);
        if view.settings.grid {
            paint::grid(&painter, view);
        }
        self.overlays.paint(&painter, ui, view);
        paint::border(&painter, ui, view);
        legend::paint(&painter, ui, view);
    }
}
