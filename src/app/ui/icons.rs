//! A rule's icons, in one texture.

use eframe::egui::{Color32, ColorImage, Context, Mesh, Rect, TextureHandle, TextureOptions, pos2};

use crate::rule::{Icons, Rule};

/// The side of the shapes that a rule can ask for by name.
const SIDE: usize = 31;
/// Icons along a side of the texture.
const ACROSS: usize = 16;

pub struct IconSheet {
    texture: TextureHandle,
    count: usize,
    side: usize,
    is_tinted: bool,
}

/// Keeps the sheet of the rule that was last asked about.
#[derive(Default)]
pub struct IconCache(Option<(Rule, Option<IconSheet>)>);

impl IconCache {
    pub fn of(&mut self, ctx: &Context, rule: Rule) -> Option<&IconSheet> {
        self.0.take_if(|(known, _)| *known != rule);
        self.0.get_or_insert_with(|| (rule, IconSheet::new(ctx, &rule.looks().icons))).1.as_ref()
    }
}

/// White where `is_inside`, which is given x and y from -1 to 1.
fn shape(is_inside: fn(f32, f32) -> bool) -> Vec<[u8; 4]> {
    let place = |pixel: usize| (2 * pixel + 1) as f32 / SIDE as f32 - 1.0;
    let pixel =
        |index| if is_inside(place(index % SIDE), place(index / SIDE)) { [255; 4] } else { [0; 4] };
    (0..SIDE * SIDE).map(pixel).collect()
}

impl IconSheet {
    fn new(ctx: &Context, icons: &Icons) -> Option<Self> {
        let named = |is_inside| Self::of_images(ctx, &[shape(is_inside)], SIDE, true);
        match icons {
            Icons::None => None,
            Icons::Circles => named(|x, y| x.hypot(y) < 0.95),
            Icons::Diamonds => named(|x, y| x.abs() + y.abs() < 1.0),
            Icons::Hexagons => named(|x, y| x.abs() < 0.85 && y.abs() + x.abs() * 0.58 < 0.98),
            Icons::Triangles => named(|x, y| y < 0.9 && x.abs() * 2.0 < y + 0.95),
            Icons::Images { side, rgba, is_tinted } => {
                Self::of_images(ctx, rgba, *side, *is_tinted)
            }
        }
    }

    fn of_images(
        ctx: &Context,
        images: &[Vec<[u8; 4]>],
        side: usize,
        is_tinted: bool,
    ) -> Option<Self> {
        // A clear pixel round each keeps its neighbours from showing at its edges.
        let (count, pitch) = (images.len().min(ACROSS * ACROSS), side + 2);
        let mut sheet = ColorImage::filled([ACROSS * pitch; 2], Color32::TRANSPARENT);
        for (index, image) in images[..count].iter().enumerate() {
            let (left, top) = (index % ACROSS * pitch + 1, index / ACROSS * pitch + 1);
            for (pixel, &[r, g, b, a]) in image.iter().enumerate() {
                sheet[(left + pixel % side, top + pixel / side)] =
                    Color32::from_rgba_unmultiplied(r, g, b, a);
            }
        }
        let texture = ctx.load_texture("icons", sheet, TextureOptions::LINEAR);
        (count > 0).then_some(Self { texture, count, side, is_tinted })
    }

    pub fn mesh(&self) -> Mesh {
        Mesh::with_texture(self.texture.id())
    }

    /// Adds the icon of a state above 0, whose colour is `colour`, to a [`Self::mesh`].
    pub fn add(&self, mesh: &mut Mesh, state: u8, rect: Rect, colour: Color32) {
        let (index, pitch) = (usize::from(state).clamp(1, self.count) - 1, self.side + 2);
        let share = |icon: usize, pixels: usize| {
            (icon * pitch + 1 + pixels) as f32 / (ACROSS * pitch) as f32
        };
        let corner = |pixels| pos2(share(index % ACROSS, pixels), share(index / ACROSS, pixels));
        let tint = if self.is_tinted { colour } else { Color32::WHITE };
        mesh.add_rect_with_uv(rect, Rect::from_min_max(corner(0), corner(self.side)), tint);
    }
}
