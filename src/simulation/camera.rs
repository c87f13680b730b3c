//! Which cells are in view. Everything here is in the screen's own pixels, so cells stay crisp.

use crate::world::{MAX_COORDINATE, Rect};

/// The centre is kept in these parts of a cell; a float could not tell far cells apart.
const PARTS: i128 = 1024;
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
    /// The view's width and height in pixels.
    pub size: [u32; 2],
    /// Whether each row is drawn half a cell left of the one above, so that a cell touches six.
    /// The camera works as if it were not, and slants what it gives about the middle of the view.
    pub hexagonal: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: [0; 2], pixels: 8, shrink: 0, size: [640, 480], hexagonal: false }
    }
}

impl Camera {
    fn parts(self, pixels: f32) -> i128 {
        (((f64::from(pixels) * PARTS as f64) as i128) << self.shrink) / i128::from(self.pixels)
    }

    /// How far from the origin the view's first pixel lies along an axis, in pixels.
    fn corner(self, axis: usize) -> i128 {
        let centre = (self.centre[axis] * i128::from(self.pixels)).div_euclid(PARTS) >> self.shrink;
        centre - i128::from(self.size[axis] / 2)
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
            (pixel.div_euclid(self.pixels.into()) << self.shrink).clamp(-REACH, REACH) as i64
        };
        (along(0), along(1))
    }

    /// The pixel of a cell's top-left corner, which may be far outside the view.
    pub fn pixel_of(self, x: i64, y: i64) -> [f32; 2] {
        let along = |axis, cell: i64| {
            let pixel =
                i128::from(cell >> self.shrink) * i128::from(self.pixels) - self.corner(axis);
            pixel.clamp(-1 << 20, 1 << 20) as f32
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
        let offset = [0, 1].map(|axis| anchor[axis] - self.size[axis] as f32 / 2.0);
        self.pan(offset);
        let mut steps = PIXEL_STEPS.into_iter();
        match (closer, self.pixels, self.shrink) {
            (true, now, 0) => self.pixels = steps.find(|&step| step > now).unwrap_or(now),
            (true, _, _) => self.shrink -= 1,
            (false, 1, shrink) => self.shrink = MOST_SHRINK.min(shrink + 1),
            (false, now, _) => self.pixels = steps.rfind(|&step| step < now).unwrap_or(1),
        }
        self.pan(offset.map(|pixels| -pixels));
    }

    /// How wide and high some cells look, in cells.
    fn span_of(self, rect: Rect) -> [u64; 2] {
        if !self.hexagonal {
            return [rect.width, rect.height];
        }
        [rect.width + rect.height.div_ceil(2), rect.height - rect.height / 8]
    }

    /// Shows all of `rect`, with cells of at most `most_pixels`.
    pub fn fit(&mut self, rect: Rect, most_pixels: u32) {
        let room = self.size.map(|side| u64::from(side.saturating_sub(16).max(1)));
        let sides = self.span_of(rect).map(|side| side.max(1));
        self.pixels =
            (room[0] / sides[0]).min(room[1] / sides[1]).clamp(1, most_pixels.into()) as u32;
        let crowding = sides[0].div_ceil(room[0]).max(sides[1].div_ceil(room[1]));
        self.shrink = crowding.next_power_of_two().ilog2().min(MOST_SHRINK);
        let centre =
            |start: i64, side: u64| i128::from(start) * PARTS + i128::from(side) * PARTS / 2;
        self.centre = [centre(rect.x, rect.width), centre(rect.y, rect.height)];
    }

    /// Moves and zooms out no more than it must to hold `rect`, so an oscillator does not shake it.
    pub fn follow(&mut self, rect: Rect) {
        let ends = [(rect.x, rect.right()), (rect.y, rect.bottom())];
        let ends = ends.map(|(start, end)| (i128::from(start) * PARTS, i128::from(end) * PARTS));
        let reach = |camera: Self, axis: usize| {
            let [width, height] = camera.size.map(|side| side as f32);
            // The cells that are wholly in view make a parallelogram, which needs room to lean.
            let room = if camera.hexagonal {
                let height = (height / HEXAGON_ROW).min(width);
                [width - height / 2.0, height]
            } else {
                [width, height]
            };
            camera.parts(0.46 * room[axis])
        };
        while self.shrink < MOST_SHRINK
            && (0..2).any(|axis| ends[axis].1 - ends[axis].0 > 2 * reach(*self, axis))
        {
            self.zoom(false, self.size.map(|side| side as f32 / 2.0));
        }
        for (axis, (start, end)) in ends.into_iter().enumerate() {
            self.centre[axis] =
                self.centre[axis].max(end - reach(*self, axis)).min(start + reach(*self, axis));
        }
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
