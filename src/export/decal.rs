//! A small picture in any colours, in which badges and words are drawn with smooth edges.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont, point};

use super::bitmap::Bitmap;
use crate::render::{Badge, Rgb, mix};

/// The window's, so that a picture looks as the window does.
static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("a built-in font is valid")
});
/// The height of a figure, in a font of size 1.
const FIGURE_HEIGHT: f32 = 0.7;

fn font(size: f32) -> PxScaleFont<&'static FontRef<'static>> {
    let (font, em) = (&*FONT, FONT.units_per_em().unwrap_or(1000.0));
    font.into_scaled(size * font.height_unscaled() / em)
}

pub fn width_of(text: &str, size: f32) -> f32 {
    let font = font(size);
    text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
}

/// How far a point is from a polygon's outline: less than 0 inside it.
fn signed_distance([x, y]: [f32; 2], corners: &[[f32; 2]]) -> f32 {
    let (mut nearest, mut sign) = (f32::MAX, 1.0);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let ([dx, dy], [px, py]) = ([to[0] - from[0], to[1] - from[1]], [x - from[0], y - from[1]]);
        let along = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        nearest = nearest.min((px - along * dx).powi(2) + (py - along * dy).powi(2));
        if (from[1] > y) != (to[1] > y) && px < dx * py / dy {
            sign = -sign;
        }
    }
    sign * nearest.sqrt()
}

pub struct Decal {
    size: [usize; 2],
    ground: Rgb,
    pixels: Vec<Rgb>,
}

impl Decal {
    pub fn new(size: [usize; 2], ground: Rgb) -> Self {
        Self { size, ground, pixels: vec![ground; size[0] * size[1]] }
    }

    fn blend(&mut self, [x, y]: [i64; 2], colour: Rgb, share: f32) {
        let [x, y] = [x, y].map(|at| usize::try_from(at).unwrap_or(usize::MAX));
        if x < self.size[0] && y < self.size[1] {
            let pixel = &mut self.pixels[y * self.size[0] + x];
            *pixel = mix(*pixel, colour, share.clamp(0.0, 1.0));
        }
    }

    /// As it is drawn in a cell of `side` pixels.
    pub fn badge(&mut self, badge: &Badge, centre: [f32; 2], side: f32) {
        let half_line = (badge.line_width * side).max(1.0) / 2.0;
        let span =
            |axis: usize| (centre[axis] - side / 2.0) as i64..=(centre[axis] + side / 2.0) as i64;
        for pixel in span(1).flat_map(|y| span(0).map(move |x| [x, y])) {
            let point = [0, 1].map(|axis| (pixel[axis] as f32 + 0.5 - centre[axis]) / side);
            let distance = signed_distance(point, &badge.corners) * side;
            if let Some(fill) = badge.fill {
                self.blend(pixel, fill, 0.5 - distance);
            }
            self.blend(pixel, badge.line, half_line + 0.5 - distance.abs());
        }
    }

    /// A line of text that begins at `left`, with the middle of its figures at `middle`.
    pub fn write(&mut self, text: &str, [mut left, middle]: [f32; 2], size: f32, colour: Rgb) {
        let (font, baseline) = (font(size), (middle + size * FIGURE_HEIGHT / 2.0).round());
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            let glyph = id.with_scale_and_position(font.scale, point(left, baseline));
            left += font.h_advance(id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, share| {
                let pixel = [corner.x as i64 + i64::from(x), corner.y as i64 + i64::from(y)];
                // The font is light, and its strokes would otherwise be pale.
                self.blend(pixel, colour, 1.6 * share);
            });
        }
    }

    /// What has been drawn, in the colours of `bitmap`.
    pub fn imprint(&self, bitmap: &mut Bitmap) -> Imprint {
        let drawn = self.pixels.iter().enumerate().filter(|(_, colour)| **colour != self.ground);
        let place = |index: usize| [(index % self.size[0]) as i64, (index / self.size[0]) as i64];
        Imprint(drawn.map(|(index, &colour)| (place(index), bitmap.index_near(colour))).collect())
    }
}

pub struct Imprint(Vec<([i64; 2], u8)>);

impl Imprint {
    pub fn put(&self, bitmap: &mut Bitmap, [left, top]: [i64; 2]) {
        for &([x, y], index) in &self.0 {
            if let Some(place) = bitmap.place_of([left + x, top + y]) {
                bitmap.indices[place] = index;
            }
        }
    }
}
