//! Where the world is on the screen, and where the camera points.

use eframe::egui::{Pos2, Rect, Vec2, vec2};

use crate::render::{BACKGROUND, Shading, flashes};
use crate::rule::Neighbourhood;
use crate::simulation::{Camera, Frame, SceneOptions, Simulation, Topic};
use crate::world::{Edges, Rect as Cells};

/// With smaller cells than this, in points, the neighbour counts cannot be read.
const LEAST_FOR_COUNTS: f32 = 14.0;
/// Nor can ages of up to six figures.
const LEAST_FOR_AGES: f32 = 18.0;
/// The least and the greatest side of a cell, in points, to come close for.
const CLOSE: [f32; 2] = [22.0, 48.0];
/// A small pattern on an endless world is not fitted with larger cells than this, in points.
const LARGEST_FITTED: f32 = 96.0;
const ROUND_ORIGIN: Cells = Cells::new(-30, -20, 60, 40);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Framing {
    /// Where the person put it.
    Free,
    /// On the whole world, whatever size the window is given.
    Fitted,
}

/// A view to go back to.
#[derive(Clone, Copy)]
struct Earlier {
    camera: Camera,
    framing: Framing,
    follow: bool,
}

/// What the simulation was last told to show.
#[derive(Clone, Copy, Default)]
struct Sent {
    options: Option<SceneOptions>,
    /// The number of the message that held the options.
    number: u64,
    hover: Option<(i64, i64)>,
}

pub struct Viewport {
    pub camera: Camera,
    pub rect: Rect,
    /// Pixels a point.
    pub density: f32,
    /// The most squares along a side of the picture.
    longest_picture: u32,
    framing: Framing,
    /// From before it came close to write in the cells, until the view is next moved.
    earlier: Option<Earlier>,
    pub follow: bool,
    /// What is to be written in the cells, which have room for only one thing.
    topic: Option<Topic>,
    /// `None` leaves it to the rule.
    calm: Option<bool>,
    pub pointer: Option<Pos2>,
    /// The cell that the keyboard points at, until the mouse moves.
    pub cursor: Option<(i64, i64)>,
    /// Round the cells of the world that this is compared with, which are to be in view too.
    beside: Option<Cells>,
    sent: Sent,
}

fn is_hexagonal(frame: &Frame) -> bool {
    frame.rule.neighbourhood() == Neighbourhood::Hexagonal
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            rect: Rect::ZERO,
            density: 1.0,
            longest_picture: u32::MAX,
            framing: Framing::Fitted,
            earlier: None,
            follow: false,
            topic: None,
            calm: None,
            pointer: None,
            cursor: None,
            beside: None,
            sent: Sent::default(),
        }
    }
}

impl Viewport {
    /// Turns to the first frame of a simulation.
    pub fn begin(&mut self, frame: &Frame) {
        (self.follow, self.sent) = (frame.edges.area().is_none(), Sent::default());
        self.camera.hexagonal = is_hexagonal(frame);
        self.fit(frame);
    }

    pub fn lay_out(&mut self, rect: Rect, density: f32, longest_side: usize, frame: &Frame) {
        // A texture has a largest side, and the picture is a little larger than the view.
        let largest = longest_side as f32 - 128.0;
        let size = (rect.size() * density).clamp(vec2(1.0, 1.0), vec2(largest, largest));
        let size = [size.x as u32, size.y as u32];
        let corner = (rect.min.to_vec2() * density).round() / density;
        (self.rect, self.density) = (Rect::from_min_size(corner.to_pos2(), rect.size()), density);
        self.longest_picture = largest as u32 - 64;
        let is_resized = std::mem::replace(&mut self.camera.size, size) != size;
        if is_resized && self.framing == Framing::Fitted {
            self.fit(frame);
        }
        self.keep_picture_small();
    }

    /// A squeezed picture is larger than the view, so a larger view can make it too large.
    fn keep_picture_small(&mut self) {
        if self.camera.is_squeezed() && !self.camera.has_picture_within(self.longest_picture) {
            self.camera.zoom(false, self.pixel(self.rect.center()));
        }
    }

    pub fn receive(&mut self, old: &Frame, new: &Frame) {
        let reshaped = old.edges.region() != new.edges.region();
        let is_slanted_anew = self.camera.hexagonal != is_hexagonal(new);
        self.camera.hexagonal = is_hexagonal(new);
        if reshaped {
            self.follow = new.edges.area().is_none();
            if new.edges != Edges::Plane {
                self.fit(new);
            }
        } else if (is_slanted_anew && self.framing == Framing::Fitted)
            || (self.follow && new.generation < old.generation && self.is_too_far_from(new))
        {
            self.fit(new);
        } else if let Some(sent) = &mut self.sent.options
            && self.follow
            && new.handled.views >= self.sent.number
            && sent.camera == self.camera
        {
            (self.camera, sent.camera) = (new.scene.camera, new.scene.camera);
        }
    }

    /// Tells the simulation what to draw, if that has changed.
    pub fn send(
        &mut self,
        simulation: &mut Simulation,
        shading: Shading,
        is_dragging: bool,
        compared: bool,
    ) {
        self.beside.take_if(|_| !compared);
        let options = SceneOptions {
            camera: self.camera,
            follow: self.follow && !is_dragging,
            shading,
            calm: self.calm,
            topic: self.topic().filter(|_| self.has_room_to_write()),
            compared,
        };
        if self.sent.options.replace(options) != Some(options) {
            simulation.show(options);
            self.sent.number = simulation.sent().views;
        }
        let pointed = self.pointed_cell();
        if std::mem::replace(&mut self.sent.hover, pointed) != pointed {
            simulation.hover(pointed);
        }
    }

    /// Tells the simulation to draw nothing until the next [`Self::send`].
    pub fn hide(&mut self, simulation: &mut Simulation) {
        (self.pointer, self.sent.hover) = (None, None);
        if self.sent.options.take().is_some() {
            simulation.hide();
        }
    }

    /// Keeps the cells of a second world in view as well as its own.
    pub fn include(&mut self, beside: Option<Cells>, own: &Frame, is_dragging: bool) {
        self.beside = beside.filter(|_| own.edges.area().is_none());
        if self.follow
            && !is_dragging
            && let Some(both) = self.beside.and(self.cells_to_show(own))
        {
            self.camera.follow(both);
        }
    }

    fn cells_to_show(&self, frame: &Frame) -> Option<Cells> {
        frame.scene.bounds.into_iter().chain(self.beside).reduce(Cells::union)
    }

    /// Looks where `other` does, from its own place on the screen.
    pub fn mirror(&mut self, other: &Self) {
        let hexagonal = self.camera.hexagonal;
        self.camera = other.camera;
        self.camera.hexagonal = hexagonal;
        (self.framing, self.earlier, self.follow) = (other.framing, other.earlier, false);
        self.topic = other.topic;
        (self.pointer, self.cursor) = (None, None);
    }

    pub fn topic(&self) -> Option<Topic> {
        self.topic
    }

    pub fn asks_why(&self) -> bool {
        self.topic == Some(Topic::Why)
    }

    pub fn shows_counts(&self) -> bool {
        self.asks_why() && self.has_room_to_write()
    }

    pub fn has_room_to_write(&self) -> bool {
        self.cell_side() >= if self.asks_why() { LEAST_FOR_COUNTS } else { LEAST_FOR_AGES }
    }

    pub fn shows_age_numbers(&self) -> bool {
        self.topic == Some(Topic::Ages)
    }

    pub fn toggle_age_numbers(&mut self, frame: &Frame) {
        self.topic = (!self.shows_age_numbers()).then_some(Topic::Ages);
        // Few cells are older than their world, and each three figures take a line.
        let lines = frame.generation.saturating_add(1).ilog10() / 3 + 1;
        self.suit_zoom_to_topic(frame, CLOSE[0].max(9.5 * lines.min(5) as f32));
    }

    pub fn is_calm(&self, frame: &Frame) -> bool {
        self.calm.unwrap_or(flashes(frame.rule, frame.edges))
    }

    pub fn toggle_calm(&mut self, frame: &Frame) {
        self.calm = Some(!self.is_calm(frame));
    }

    /// Following only zooms out, so going back in time would leave the pattern a speck.
    fn is_too_far_from(&self, frame: &Frame) -> bool {
        let view = self.camera.visible();
        let is_small =
            |cells: Cells| cells.width < view.width / 4 && cells.height < view.height / 4;
        self.cell_side() < 4.0
            && frame.edges.area().is_none()
            && frame.scene.bounds.is_some_and(is_small)
    }

    pub fn fit(&mut self, frame: &Frame) {
        // Room for an oscillator's other phases, so that following has no need to zoom out.
        let margin = |live: Cells| if live.width.max(live.height) < 8 { 1 } else { 2 };
        let live = self.cells_to_show(frame).map(|live| live.grown(margin(live)));
        self.fill(frame.edges.region_within(live.unwrap_or(ROUND_ORIGIN)), frame.edges);
    }

    /// Fills the view with these cells.
    pub fn fill(&mut self, cells: Cells, edges: Edges) {
        let most = if edges.area().is_some() { f32::MAX } else { LARGEST_FITTED * self.density };
        self.camera.fill(cells, most as u32, self.longest_picture);
        (self.framing, self.earlier) = (Framing::Fitted, None);
    }

    /// Zooms out, if it must, to show these cells too.
    pub fn bring_into_view(&mut self, cells: Cells) {
        let (view, pixels) = (self.camera.visible(), self.camera.pixels);
        if !view.encloses(cells) {
            self.take_over().fit(view.union(cells.grown(2)), pixels);
        }
    }

    /// From afar it would take fifty steps of zoom, each well aimed.
    pub fn show_origin(&mut self) {
        let most_pixels = (8.0 * self.density) as u32;
        self.take_over().fit(ROUND_ORIGIN, most_pixels);
    }

    /// The camera, for the person to move.
    fn take_over(&mut self) -> &mut Camera {
        (self.framing, self.follow, self.earlier) = (Framing::Free, false, None);
        &mut self.camera
    }

    fn pixel(&self, point: Pos2) -> [f32; 2] {
        ((point - self.rect.min) * self.density).into()
    }

    pub fn cell_at(&self, point: Pos2) -> (i64, i64) {
        self.camera.cell_at(self.pixel(point))
    }

    pub fn pointed_cell(&self) -> Option<(i64, i64)> {
        self.cursor.or(self.pointer.map(|point| self.cell_at(point)))
    }

    /// A cell's side in points.
    pub fn cell_side(&self) -> f32 {
        self.camera.cell_side() / self.density
    }

    fn point(&self, pixel: [f32; 2]) -> Pos2 {
        self.rect.min + Vec2::from(pixel) / self.density
    }

    /// Where the corners of some cells are on the screen, clockwise from the top-left.
    pub fn corners_of(&self, cells: Cells) -> [Pos2; 4] {
        let last = (1 << self.camera.shrink) - 1;
        let (right, bottom) =
            (cells.right().saturating_add(last), cells.bottom().saturating_add(last));
        [(cells.x, cells.y), (right, cells.y), (right, bottom), (cells.x, bottom)]
            .map(|(x, y)| self.point(self.camera.pixel_of(x, y)))
    }

    pub fn centre_of(&self, (x, y): (i64, i64)) -> Pos2 {
        self.point(self.camera.centre_of(x, y))
    }

    /// The part of `cells` in view or just outside it, which is all that is worth painting.
    pub fn near_view(&self, cells: Cells) -> Option<Cells> {
        let margin = (16 << self.camera.shrink) / u64::from(self.camera.pixels) + 1;
        cells.intersection(self.camera.visible().grown(margin))
    }

    pub fn pan(&mut self, points: Vec2) {
        let pixels = points * self.density;
        self.take_over().pan(pixels.into());
    }

    pub fn zoom(&mut self, closer: bool) {
        let anchor = self.pixel(self.pointer.unwrap_or(self.rect.center()));
        self.take_over().zoom(closer, anchor);
    }

    /// Moves the keyboard's cursor, and the view with it, and gives the cell that it is on.
    pub fn move_cursor(&mut self, dx: i64, dy: i64) -> (i64, i64) {
        let (x, y) = self.pointed_cell().unwrap_or(self.camera.middle());
        let (x, y) = (x + dx, y + dy);
        if !self.camera.visible().contains(x + dx, y + dy) {
            self.take_over().follow(Cells::new(x, y, 1, 1));
        }
        *self.cursor.insert((x, y))
    }

    pub fn toggle_why(&mut self, frame: &Frame) {
        self.topic = (!self.asks_why()).then_some(Topic::Why);
        self.suit_zoom_to_topic(frame, CLOSE[0]);
    }

    /// Comes close if there is something to write and cells are under `least` points, and goes back
    /// when there is nothing.
    fn suit_zoom_to_topic(&mut self, frame: &Frame, least: f32) {
        if self.topic().is_none() {
            self.go_back(frame);
        } else if self.cell_side() < least {
            let now = Earlier { camera: self.camera, framing: self.framing, follow: self.follow };
            let earlier = self.earlier.unwrap_or(now);
            *self.take_over() = self.close_camera(frame, least);
            self.earlier = Some(earlier);
        }
    }

    /// On all the live cells if they are few, or else on the pointer or the nearest to the middle.
    fn close_camera(&self, frame: &Frame, least: f32) -> Camera {
        let (mut camera, least) = (self.camera, (least * self.density).ceil() as u32);
        if let Some(cells) = self.cells_to_show(frame) {
            camera.fit(cells.grown(2), least.max((CLOSE[1] * self.density) as u32));
            if camera.pixels >= least {
                return camera;
            }
        }
        camera = self.camera;
        match (self.pointer, self.cursor.or_else(|| nearest_shown(frame, camera.middle()))) {
            (None, Some((x, y))) => camera.fit(Cells::new(x, y, 1, 1), least),
            (pointer, _) => {
                camera.zoom_to(least, 0, self.pixel(pointer.unwrap_or(self.rect.center())));
            }
        }
        camera
    }

    fn go_back(&mut self, frame: &Frame) {
        let Some(Earlier { camera, framing, follow }) = self.earlier.take() else {
            return;
        };
        let (size, hexagonal) = (self.camera.size, self.camera.hexagonal);
        (self.camera, self.framing, self.follow) = (camera, framing, follow || self.follow);
        (self.camera.size, self.camera.hexagonal) = (size, hexagonal);
        if self.camera != camera && framing == Framing::Fitted {
            self.fit(frame);
        }
        self.keep_picture_small();
    }
}

/// The first cell of the inked pixel that is nearest to a cell.
fn nearest_shown(frame: &Frame, (x, y): (i64, i64)) -> Option<(i64, i64)> {
    let picture = &frame.scene.picture;
    let inked = picture.inks.iter().enumerate().filter(|(_, ink)| **ink != BACKGROUND);
    let along = |start: i64, pixels: usize| start + ((pixels as i64) << picture.shrink);
    let cells = inked.map(|(index, _)| {
        (along(picture.area.x, index % picture.width), along(picture.area.y, index / picture.width))
    });
    cells.min_by_key(|cell| cell.0.abs_diff(x).max(cell.1.abs_diff(y)))
}
