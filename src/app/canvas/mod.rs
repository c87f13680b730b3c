//! The world on screen: where the camera points, and what the pointer does there.

mod overlay;
mod paint;

use std::sync::Arc;

use eframe::egui::{
    CursorIcon, Event, PointerButton, Pos2, Rect, Response, Role, Sense, TextureHandle, Ui,
    WidgetInfo, vec2,
};

use super::App;
use super::action::Action;
use super::camera::Camera;
use super::editor::Tool;
use super::worker::{Frame, Request, Scene, View};
use crate::render::{Palette, Shading};
use crate::world::{Edges, Pattern, Rect as Cells};

/// With smaller cells than this, in points, the neighbour counts cannot be read.
pub const LEAST_FOR_COUNTS: f32 = 14.0;
const KEY_PAN_PIXELS: f32 = 48.0;
/// Scrolling, in points, for one step of zoom: a notch of a wheel.
const SCROLL_PER_STEP: f32 = 36.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Framing {
    /// Where the person put it.
    Free,
    /// On the whole world, whatever size the window is given.
    Fitted,
    /// To be fitted as soon as the next world is known.
    Awaiting,
}

pub struct Canvas {
    pub camera: Camera,
    pub rect: Rect,
    /// Pixels a point.
    density: f32,
    framing: Framing,
    pub follow: bool,
    pub why: bool,
    pub calm: Option<bool>,
    pointer: Option<Pos2>,
    /// The cell that the keyboard points at, until the mouse moves.
    pub cursor: Option<(i64, i64)>,
    unspent_zoom: f32,
    /// What the worker was last told, and how many requests it had been sent by then.
    told: (Option<View>, Option<(i64, i64)>, u64),
    world_texture: Option<(Arc<Scene>, Shading, TextureHandle)>,
    ghost_texture: Option<(Pattern, u32, Cells, TextureHandle)>,
}

impl Canvas {
    pub fn new(frame: &Frame) -> Self {
        Self {
            camera: Camera::default(),
            rect: Rect::ZERO,
            density: 1.0,
            framing: Framing::Fitted,
            follow: frame.edges == Edges::Plane,
            why: false,
            calm: None,
            pointer: None,
            cursor: None,
            unspent_zoom: 0.0,
            told: (None, None, 0),
            world_texture: None,
            ghost_texture: None,
        }
    }

    pub fn show_new_world(&mut self) {
        self.framing = Framing::Awaiting;
    }

    pub fn receive(&mut self, old: &Frame, new: &Frame) {
        let reshaped = old.edges.area() != new.edges.area();
        if self.framing == Framing::Awaiting || (reshaped && new.edges != Edges::Plane) {
            self.follow = new.edges == Edges::Plane;
            self.fit(new);
        } else if reshaped {
            self.follow = true;
        } else if self.follow && new.generation < old.generation && self.is_too_far_from(new) {
            self.fit(new);
        } else if let (true, Some(told)) =
            (self.follow && new.handled >= self.told.2, &mut self.told.0)
            && told.camera == self.camera
        {
            (self.camera, told.camera) = (new.scene.camera, new.scene.camera);
        }
    }

    /// Following only zooms out, so going back in time would leave the pattern a speck.
    fn is_too_far_from(&self, frame: &Frame) -> bool {
        let view = self.camera.visible();
        let is_small =
            |cells: Cells| cells.width < view.width / 4 && cells.height < view.height / 4;
        self.cell_side() < 4.0
            && frame.edges == Edges::Plane
            && frame.scene.bounds.is_some_and(is_small)
    }

    fn fit(&mut self, frame: &Frame) {
        let (rect, most_points) = match (frame.edges.area(), frame.scene.bounds) {
            (Some(area), _) => (area, 48.0),
            (None, Some(bounds)) => (bounds.grown(4 + bounds.width.max(bounds.height) / 16), 16.0),
            (None, None) => (Cells::new(-30, -20, 60, 40), 16.0),
        };
        self.camera.fit(rect, (most_points * self.density) as u32);
        self.framing = Framing::Fitted;
    }

    /// The camera, for the person to move.
    fn take_over(&mut self) -> &mut Camera {
        (self.framing, self.follow) = (Framing::Free, false);
        &mut self.camera
    }

    fn pixel(&self, point: Pos2) -> [f32; 2] {
        ((point - self.rect.min) * self.density).into()
    }

    pub fn pointed_cell(&self) -> Option<(i64, i64)> {
        self.cursor.or(self.pointer.map(|point| self.camera.cell_at(self.pixel(point))))
    }

    /// A cell's side in points.
    pub fn cell_side(&self) -> f32 {
        self.camera.pixels as f32 / self.density / (self.camera.shrink as f32).exp2()
    }

    /// Where some cells are on the screen.
    pub fn rect_of(&self, cells: Cells) -> Rect {
        let point = |x, y| {
            self.rect.min + eframe::egui::Vec2::from(self.camera.pixel_of(x, y)) / self.density
        };
        let last = (1 << self.camera.shrink) - 1;
        Rect::from_min_max(
            point(cells.x, cells.y),
            point(cells.right().saturating_add(last), cells.bottom().saturating_add(last)),
        )
    }

    fn zoom(&mut self, closer: bool) {
        let anchor = self.pixel(self.pointer.unwrap_or(self.rect.center()));
        self.take_over().zoom(closer, anchor);
    }

    /// Comes close enough to read the counts, on the live cells if they are few.
    fn approach_for_counts(&mut self, frame: &Frame) {
        if self.cell_side() >= LEAST_FOR_COUNTS {
            return;
        }
        let mut near = self.camera;
        if let Some(bounds) = frame.scene.bounds {
            near.fit(bounds.grown(3), (32.0 * self.density) as u32);
            if near.pixels as f32 >= LEAST_FOR_COUNTS * self.density {
                *self.take_over() = near;
            }
        }
        while self.cell_side() < LEAST_FOR_COUNTS {
            self.zoom(true);
        }
    }
}

impl App {
    pub(super) fn act_on_view(&mut self, action: Action) {
        let (canvas, settings) = (&mut self.canvas, &mut self.settings);
        let pan = KEY_PAN_PIXELS * canvas.density;
        match action {
            Action::ZoomIn | Action::ZoomOut => canvas.zoom(action == Action::ZoomIn),
            Action::Fit => canvas.fit(&self.frame),
            Action::Follow => canvas.follow ^= true,
            Action::PanLeft => canvas.take_over().pan([-pan, 0.0]),
            Action::PanRight => canvas.take_over().pan([pan, 0.0]),
            Action::PanUp => canvas.take_over().pan([0.0, -pan]),
            Action::PanDown => canvas.take_over().pan([0.0, pan]),
            Action::CursorLeft => self.move_cursor(-1, 0),
            Action::CursorRight => self.move_cursor(1, 0),
            Action::CursorUp => self.move_cursor(0, -1),
            Action::CursorDown => self.move_cursor(0, 1),
            Action::Why => {
                canvas.why ^= true;
                if canvas.why {
                    canvas.approach_for_counts(&self.frame);
                }
            }
            Action::Grid => settings.grid ^= true,
            Action::Calm => canvas.calm = Some(!canvas.calm.unwrap_or(self.frame.rule.is_born(0))),
            Action::DarkTheme => {
                settings.dark ^= true;
                settings.shading.palette = match (settings.shading.palette, settings.dark) {
                    (Palette::Age, true) => Palette::Dark,
                    (Palette::Dark, false) => Palette::Age,
                    (palette, _) => palette,
                };
            }
            Action::PatternsPanel => settings.left_panel ^= true,
            Action::SettingsPanel => settings.right_panel ^= true,
            _ => {}
        }
    }

    fn move_cursor(&mut self, dx: i64, dy: i64) {
        let (x, y) = self.canvas.pointed_cell().unwrap_or(self.canvas.camera.middle());
        let cell = (x + dx, y + dy);
        if !self.canvas.camera.visible().contains(cell.0 + dx, cell.1 + dy) {
            self.canvas.take_over().follow(Cells::new(cell.0, cell.1, 1, 1));
        }
        self.canvas.cursor = Some(cell);
        self.drag_to(cell);
    }

    pub(super) fn world_canvas(&mut self, ui: &mut Ui) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "The world"));
        let (canvas, density) = (&mut self.canvas, ui.ctx().pixels_per_point());
        // A texture has a largest side, and the picture is a little larger than the view.
        let largest = ui.input(|input| input.max_texture_side) as f32 - 128.0;
        let size = (rect.size() * density).clamp(vec2(1.0, 1.0), vec2(largest, largest));
        let resized = std::mem::replace(&mut canvas.camera.size, [size.x as u32, size.y as u32])
            != canvas.camera.size;
        canvas.rect = Rect::from_min_size(
            ((rect.min.to_vec2() * density).round() / density).to_pos2(),
            rect.size(),
        );
        canvas.density = density;
        if resized && canvas.framing == Framing::Fitted {
            canvas.fit(&self.frame);
        }
        self.steer(ui, &response);
        self.use_pointer(ui, &response);
        self.paint_world(&ui.painter_at(rect), ui);
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let (canvas, in_hand) = (&mut self.canvas, self.editor.stamp.is_some());
        canvas.pointer = response.hover_pos().or(response.interact_pointer_pos());
        let left_pans = self.editor.tool == Tool::Pan && !in_hand;
        if response.dragged() && (left_pans || !response.dragged_by(PointerButton::Primary)) {
            let moved = -response.drag_delta() * canvas.density;
            canvas.take_over().pan(moved.into());
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if response.hovered() {
            let over_selection = canvas.pointed_cell().is_some_and(|cell| self.is_selected(cell));
            ui.ctx().set_cursor_icon(match self.editor.tool {
                Tool::Pan if !in_hand => CursorIcon::Grab,
                Tool::Select if !in_hand && over_selection => CursorIcon::Move,
                _ => CursorIcon::Crosshair,
            });
        }
        if response.hovered() {
            let canvas = &mut self.canvas;
            canvas.unspent_zoom += ui.input(|input| {
                input.smooth_scroll_delta().y / SCROLL_PER_STEP + 2.0 * input.zoom_delta().log2()
            });
            while canvas.unspent_zoom.abs() >= 0.75 {
                canvas.zoom(canvas.unspent_zoom > 0.0);
                canvas.unspent_zoom -= canvas.unspent_zoom.signum();
            }
        }
    }

    /// Goes by the events, not the frame's last position, so a quick stroke keeps its bends.
    fn use_pointer(&mut self, ui: &Ui, response: &Response) {
        let is_ours =
            response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        for event in ui.input(|input| input.events.clone()) {
            let cell = |point| self.canvas.camera.cell_at(self.canvas.pixel(point));
            match event {
                Event::PointerButton {
                    pos, button: PointerButton::Primary, pressed: true, ..
                } if is_ours && !self.menu_was_open => {
                    self.press(cell(pos));
                }
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                    self.release();
                }
                Event::PointerMoved(pos) => {
                    self.drag_to(cell(pos));
                    self.canvas.cursor = None;
                }
                _ => {}
            }
        }
    }

    /// Tells the worker what to draw, if that has changed.
    pub(super) fn send_view(&mut self) {
        let canvas = &self.canvas;
        let view = View {
            camera: canvas.camera,
            follow: canvas.follow && self.editor.drag.is_none(),
            shading: self.settings.shading,
            calm: canvas.calm,
            counts: canvas.why && canvas.cell_side() >= LEAST_FOR_COUNTS,
        };
        if self.canvas.told.0.replace(view) != Some(view) {
            self.worker.send(Request::View(view));
            self.canvas.told.2 = self.worker.sent;
        }
        let pointed = self.canvas.pointed_cell();
        if std::mem::replace(&mut self.canvas.told.1, pointed) != pointed {
            self.worker.send(Request::Hover(pointed));
        }
    }
}
