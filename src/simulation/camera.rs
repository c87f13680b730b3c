//! Which cells are in view. Everything here is in the screen's own pixels, so cells stay crisp.

use crate::world::{MAX_COORDINATE, Rect};

/// The centre is kept in these parts of a cell; a float could not tell far cells apart.
const PARTS: i128 = 1024;
/// A square's side is kept in these parts of a pixel.
const WHOLE: u32 = 64;
/// Whole pixels are crisp, and are given up only where they would fill less than two thirds.
const MOST_SQUEEZED: u32 = WHOLE * 2 / 3;
const PIXEL_STEPS: [u32; 14] = [1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45, 64, 90, 128];
/// At this, the whole plane is about a hundred pixels wide.
const MOST_SHRINK: u32 = 55;
/// Ships fly this far from the origin.
const REACH: i128 = 2 * MAX_COORDINATE as i128;
/// The distance between rows of hexagons that are 1 wide.
pub const HEXAGON_ROW: f32 = 0.866_025_4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    centre: [i128; 2],
    /// Pixels along a cell; 1 whenever `shrink` is not 0.
    pub pixels: u32,
    /// A pixel is 2^`shrink` cells along.
    pub shrink: u32,
    /// The share of that size, out of [`WHOLE`], at which the picture is drawn.
    squeeze: u32,
    /// The view's width and height in pixels.
    pub size: [u32; 2],
    /// Whether each row is drawn half a cell left of the one above, so that a cell touches six.
    /// The camera works as if it were not, and slants what it gives about the middle of the view.
    pub hexagonal: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: [0; 2],
            pixels: 8,
            shrink: 0,
            squeeze: WHOLE,
            size: [640, 480],
            hexagonal: false,
        }
    }
}

impl Camera {
    /// The side of a square of 2^`shrink` cells, out of [`WHOLE`] to a pixel.
    fn side(self) -> i128 {
        (self.pixels * self.squeeze).into()
    }

    /// A cell's side in pixels.
    pub fn cell_side(self) -> f32 {
        self.side() as f32 / WHOLE as f32 / (self.shrink as f32).exp2()
    }

    /// Whether the picture falls between the screen's pixels, and so must be smoothed.
    pub fn is_squeezed(self) -> bool {
        self.squeeze < WHOLE
    }

    /// The most cells in a row that one pixel can touch, counted from [`Self::cell_at`].
    pub fn cells_in_a_pixel(self) -> u64 {
        let squares = if self.is_squeezed() && self.pixels == 1 { 3 } else { 1 };
        squares << self.shrink
    }

    fn parts(self, pixels: f32) -> i128 {
        let parts = (f64::from(pixels) * PARTS as f64) as i128;
        (parts << self.shrink) * i128::from(WHOLE) / self.side()
    }

    /// How far from the origin the view's first pixel lies along an axis, in pixels.
    fn corner(self, axis: usize) -> i128 {
        let centre = (self.centre[axis] * self.side()).div_euclid(PARTS * i128::from(WHOLE));
        (centre >> self.shrink) - i128::from(self.size[axis] / 2)
    }

    fn slanted(self, [x, y]: [f32; 2]) -> [f32; 2] {
        let middle = (self.size[1] / 2) as f32;
        if self.hexagonal {
            [x - (y - middle) / 2.0, middle + (y - middle) * HEXAGON_ROW]
        } else {
            [x, y]
        }
    }

    fn straightened(self, [x, y]: [f32; 2]) -> [f32; 2] {
        let middle = (self.size[1] / 2) as f32;
        let down = (y - middle) / HEXAGON_ROW;
        if self.hexagonal { [x + down / 2.0, middle + down] } else { [x, y] }
    }

    /// The cell under a pixel of the view.
    pub fn cell_at(self, pixel: [f32; 2]) -> (i64, i64) {
        let (x, y) = self.square_at(self.straightened(pixel));
        if !self.hexagonal || self.shrink > 0 {
            return (x, y);
        }
        let distance = |&(x, y): &(i64, i64)| {
            let [across, down] = self.centre_of(x, y);
            (across - pixel[0]).hypot(down - pixel[1])
        };
        let near = [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        near.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or((x, y))
    }

    fn square_at(self, pixel: [f32; 2]) -> (i64, i64) {
        let along = |axis: usize| {
            let pixel = self.corner(axis) + pixel[axis].floor() as i128;
            let square = (pixel * i128::from(WHOLE)).div_euclid(self.side());
            (square << self.shrink).clamp(-REACH, REACH) as i64
        };
        (along(0), along(1))
    }

    /// The pixel of a cell's top-left corner, which may be far outside the view.
    pub fn pixel_of(self, x: i64, y: i64) -> [f32; 2] {
        let along = |axis, cell: i64| {
            let start = i128::from(cell >> self.shrink) * self.side();
            let parts = start - self.corner(axis) * i128::from(WHOLE);
            parts.clamp(-1 << 26, 1 << 26) as f32 / WHOLE as f32
        };
        self.slanted([along(0, x), along(1, y)])
    }

    /// The pixel in the middle of a cell.
    pub fn centre_of(self, x: i64, y: i64) -> [f32; 2] {
        let (first, last) = (self.pixel_of(x, y), self.pixel_of(x + 1, y + 1));
        [0, 1].map(|axis| f32::midpoint(first[axis], last[axis]))
    }

    pub fn visible(self) -> Rect {
        let corner = |pixel| self.square_at(self.straightened(pixel));
        let corners = Rect::spanning(corner([0.0; 2]), corner(self.size.map(|side| side as f32)));
        corners.grown(self.hexagonal.into())
    }

    pub fn middle(self) -> (i64, i64) {
        self.cell_at(self.size.map(|side| side as f32 / 2.0))
    }

    /// Moves the view by this many pixels.
    pub fn pan(&mut self, pixels: [f32; 2]) {
        let limit = PARTS * REACH;
        let (from, to) = (self.straightened([0.0; 2]), self.straightened(pixels));
        let pixels = [to[0] - from[0], to[1] - from[1]];
        self.centre =
            [0, 1].map(|axis| (self.centre[axis] + self.parts(pixels[axis])).clamp(-limit, limit));
    }

    /// Zooms in or out one step, keeping what is under the pixel `anchor` there.
    pub fn zoom(&mut self, closer: bool, anchor: [f32; 2]) {
        let mut steps = PIXEL_STEPS.into_iter();
        let (pixels, shrink) = match (closer, self.pixels, self.shrink) {
            (true, now, shrink) if self.squeeze < WHOLE * 7 / 8 => (now, shrink),
            (true, now, 0) => (steps.find(|&step| step > now).unwrap_or(now), 0),
            (true, _, shrink) => (1, shrink - 1),
            (false, 1, shrink) => (1, MOST_SHRINK.min(shrink + 1)),
            (false, now, _) => (steps.rfind(|&step| step < now).unwrap_or(1), 0),
        };
        self.zoom_to(pixels, shrink, anchor);
    }

    pub fn zoom_to(&mut self, pixels: u32, shrink: u32, anchor: [f32; 2]) {
        let offset = [0, 1].map(|axis| anchor[axis] - self.size[axis] as f32 / 2.0);
        self.pan(offset);
        (self.pixels, self.shrink, self.squeeze) = (pixels, shrink, WHOLE);
        self.pan(offset.map(|pixels| -pixels));
    }

    /// How wide and high some cells look, in cells.
    fn span_of(self, rect: Rect) -> [u64; 2] {
        if !self.hexagonal {
            return [rect.width, rect.height];
        }
        [rect.width + rect.height.div_ceil(2), rect.height - rect.height / 8]
    }

    /// The pixels that cells may take up, inside a rim of this share of each side.
    fn room(self, rim: u32) -> [u64; 2] {
        self.size.map(|side| side.saturating_sub(side / rim + 8).max(1).into())
    }

    /// Shows all of `rect`, with cells of whole pixels, at most `most_pixels`.
    pub fn fit(&mut self, rect: Rect, most_pixels: u32) {
        let (room, sides) = (self.room(40), self.span_of(rect).map(|side| side.max(1)));
        self.pixels =
            (room[0] / sides[0]).min(room[1] / sides[1]).clamp(1, most_pixels.max(1).into()) as u32;
        let crowding = sides[0].div_ceil(room[0]).max(sides[1].div_ceil(room[1]));
        (self.shrink, self.squeeze) =
            (crowding.next_power_of_two().ilog2().min(MOST_SHRINK), WHOLE);
        let centre =
            |start: i64, side: u64| i128::from(start) * PARTS + i128::from(side) * PARTS / 2;
        self.centre = [centre(rect.x, rect.width), centre(rect.y, rect.height)];
    }

    /// As [`Self::fit`]. But at a pixel a cell or less, the next step of zoom is twice as close, so
    /// that may leave half the view empty. Then it takes that step, and squeezes the picture in.
    pub fn fill(&mut self, rect: Rect, most_pixels: u32, longest_picture: u32) {
        self.fit(rect, most_pixels);
        let (room, sides) = (self.room(40), self.span_of(rect));
        let (pixels, shrink) = self.shrink.checked_sub(1).map_or((2, 0), |shrink| (1, shrink));
        let share = |axis: usize| {
            let length = sides[axis].div_ceil(1 << shrink).max(1).saturating_mul(pixels.into());
            (room[axis] * u64::from(WHOLE) / length).min(WHOLE.into()) as u32
        };
        let closer = Self { pixels, shrink, squeeze: share(0).min(share(1)), ..*self };
        if self.pixels == 1
            && closer.squeeze > MOST_SQUEEZED
            && closer.has_picture_within(longest_picture)
        {
            *self = closer;
        }
    }

    /// Whether no side of its picture has more squares than this.
    pub fn has_picture_within(self, longest: u32) -> bool {
        let visible = self.visible();
        visible.width.max(visible.height) >> self.shrink <= longest.into()
    }

    /// Moves and zooms out no more than it must to hold `rect`, so an oscillator does not shake it.
    pub fn follow(&mut self, rect: Rect) {
        let (room, sides) =
            (self.room(80), self.span_of(rect).map(|side| i128::from(side) * PARTS));
        while self.shrink < MOST_SHRINK
            && (0..2).any(|axis| sides[axis] > self.parts(room[axis] as f32))
        {
            self.zoom(false, self.size.map(|side| side as f32 / 2.0));
        }
        let reach = self.size.map(|side| self.parts(0.46 * side as f32));
        let hold = |centre: i128, (start, end): (i128, i128), reach: i128| {
            let reach = reach.max((end - start) / 2);
            centre.max(end - reach).min(start + reach)
        };
        let [left, right, top, bottom] =
            [rect.x, rect.right(), rect.y, rect.bottom()].map(|cell| i128::from(cell) * PARTS);
        let y = hold(self.centre[1], (top, bottom), reach[1]);
        // Rows of hexagons lie further to the left the lower they are in the view.
        let lean = |row: i128| if self.hexagonal { (row - y) / 2 } else { 0 };
        self.centre = [hold(self.centre[0], (left - lean(bottom), right - lean(top)), reach[0]), y];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_a_far_cell_under_the_pointer() {
        let mut camera = Camera::default();
        camera.fit(Rect::new(-900_000_000_000_000_000, 77, 40, 30), 16);
        let pointer = [101.0, 399.0];
        let cell = camera.cell_at(pointer);
        for closer in [false; 20].into_iter().chain([true; 22]) {
            camera.zoom(closer, pointer);
        }
        assert_eq!(camera.cell_at(pointer), cell);
        assert_eq!(camera.cell_at(camera.pixel_of(cell.0, cell.1)), cell);
    }

    #[test]
    fn the_farthest_cell_can_be_panned_to_and_told_from_its_neighbour() {
        let (mut camera, far) = (Camera::default(), 2 * MAX_COORDINATE - 50);
        camera.fit(Rect::new(far, -far, 1, 1), 8);
        camera.pan([8.0, 0.0]);
        assert_eq!(camera.middle(), (far + 1, -far));
    }

    #[test]
    fn a_hexagon_holds_the_pixels_nearest_to_its_centre() {
        let mut camera = Camera { hexagonal: true, ..Camera::default() };
        camera.fit(Rect::new(1 << 50, -7, 9, 9), 40);
        let (x, y) = ((1 << 50) + 2, -4);
        let ([across, down], side) = (camera.centre_of(x, y), camera.pixels as f32);
        let neighbours = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];
        for (sixth, (dx, dy)) in (0u8..).zip(neighbours) {
            let (sin, cos) = (f32::from(sixth) * std::f32::consts::FRAC_PI_3).sin_cos();
            let at = |reach: f32| {
                camera.cell_at([across + cos * reach * side, down + sin * reach * side])
            };
            assert_eq!([at(0.48), at(0.52)], [(x, y), (x + dx, y + dy)]);
        }
    }

    #[test]
    fn filling_takes_most_of_the_view_at_any_size_and_following_keeps_it() {
        let sides = std::iter::successors(Some(4u64), |side| Some(side + side / 16 + 1));
        for (side, hexagonal) in sides.take(600).flat_map(|side| [(side, false), (side, true)]) {
            let rect = Rect::new(-77, 1 << 40, side, side);
            let mut camera = Camera { size: [1500, 700], hexagonal, ..Camera::default() };
            camera.fill(rect, 500, 8192);
            let [_, top] = camera.pixel_of(rect.x, rect.y);
            let [_, bottom] = camera.pixel_of(rect.x, rect.bottom());
            assert!(top >= 0.0 && bottom <= 700.0 && bottom - top > 0.62 * 700.0, "{side}");
            assert!(!camera.is_squeezed() || camera.cell_side() < 2.0);
            let filled = camera;
            camera.follow(rect);
            assert_eq!(camera.cell_side().to_bits(), filled.cell_side().to_bits(), "{side}");
            assert!(camera.visible().encloses(rect));
        }
    }

    #[test]
    fn fitting_and_following_hold_the_whole_pattern() {
        for rect in
            [Rect::new(5, 5, 3, 3), Rect::new(-9_000, 1 << 40, 1 << 33, 17), Rect::EVERYWHERE]
        {
            let (mut fitted, mut following) = (Camera::default(), Camera::default());
            fitted.fit(rect, 32);
            following.follow(rect);
            assert_eq!(fitted.visible().intersection(rect), Some(rect));
            assert_eq!(following.visible().intersection(rect), Some(rect));
        }
    }
}
