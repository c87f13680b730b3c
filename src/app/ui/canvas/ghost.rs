//! A pattern that is not in the world, where it would fall. Only what is in view of it is drawn.

use eframe::egui::{Color32, ColorImage, Context, Painter, Pos2, TextureHandle, pos2};

use super::shapes;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::render::{BACKGROUND, Picture, Shading};
use crate::simulation::Camera;
use crate::world::{Pattern, Piece, Rect as Cells};

/// Pixels drawn beyond what is needed, so that the stamp can move a little before it is redrawn.
const SPARE_PIXELS: u64 = 40;

/// A picture of a part of a pattern.
struct Ghost {
    pattern: Pattern,
    picture: Picture,
    texture: TextureHandle,
}

impl Ghost {
    fn new(ctx: &Context, pattern: &Pattern, part: Cells, camera: Camera) -> Self {
        let block = Cells::new(0, 0, pattern.width(), pattern.height());
        let spare = (SPARE_PIXELS << camera.shrink) / u64::from(camera.pixels);
        let drawn = part.grown(spare).intersection(block).unwrap_or(part);
        let mut picture =
            Picture::ageless(pattern.world(), drawn, camera.shrink, Shading::default());
        picture.embolden();
        let colour = |&ink| if ink == BACKGROUND { Color32::TRANSPARENT } else { Color32::WHITE };
        let pixels = picture.inks.iter().map(colour).collect();
        let image = ColorImage::new([picture.width, picture.height], pixels);
        let texture = ctx.load_texture("ghost", image, shapes::filtering(camera));
        Self { pattern: pattern.clone(), picture, texture }
    }

    fn shows(&self, pattern: &Pattern, part: Cells, camera: Camera) -> bool {
        std::ptr::eq(self.pattern.world(), pattern.world())
            && self.picture.shrink == camera.shrink
            && self.picture.area.encloses(part)
    }

    fn has_cell_at(&self, (x, y): (i64, i64)) -> bool {
        self.picture.index_of(x, y).is_some_and(|index| self.picture.inks[index] != BACKGROUND)
    }

    /// Where the corners of a piece lie in the picture, from 0 to 1.
    fn corners_of(&self, piece: Piece) -> [Pos2; 4] {
        let (rect, area) = (piece.rect, self.picture.area);
        let (right, bottom) = (rect.right(), rect.bottom());
        [(rect.x, rect.y), (right, rect.y), (right, bottom), (rect.x, bottom)].map(|(x, y)| {
            // A corner lies between two cells that touch there, however they are turned.
            let (one, other) = (piece.to_block(x, y), piece.to_block(x - 1, y - 1));
            let share = |corner: i64, side: u64| (corner as f64 / side as f64) as f32;
            let (x, y) = (one.0.max(other.0) - area.x, one.1.max(other.1) - area.y);
            pos2(share(x, area.width), share(y, area.height))
        })
    }
}

/// Those of the last frame: one for each piece into which the seams cut the stamp.
#[derive(Default)]
pub struct Ghosts(Vec<Ghost>);

impl Ghosts {
    /// If it `veils` its block, what lies under that is dimmed.
    pub fn paint(
        &mut self,
        painter: &Painter,
        view: &View,
        (pattern, block): (&Pattern, Cells),
        colour: Color32,
        veils: bool,
    ) {
        let (viewport, mut old) = (&view.document.viewport, std::mem::take(&mut self.0));
        for piece in view.frame().edges.pieces(block) {
            let Some(rect) = viewport.near_view(piece.rect) else {
                continue;
            };
            if veils {
                let background =
                    theme::colour(view.settings.shading.background_for(view.frame().scene.rule));
                painter.add(shapes::fill(viewport, rect, background.gamma_multiply(0.7)));
            }
            let (piece, camera) = (piece.cut_to(rect), viewport.camera);
            let part = piece.block_rect();
            let ghost = (old.extract_if(.., |ghost| ghost.shows(pattern, part, camera)).next())
                .unwrap_or_else(|| Ghost::new(painter.ctx(), pattern, part, camera));
            painter.add(if shapes::shows_hexagons(viewport) {
                let cells = part.places().filter(|&cell| ghost.has_cell_at(cell));
                shapes::cells(viewport, cells.map(|(x, y)| (piece.to_world(x, y), colour)))
            } else {
                shapes::image(viewport, rect, ghost.texture.id(), ghost.corners_of(piece), colour)
            });
            self.0.push(ghost);
        }
    }
}
