//! Painting the cells, the grid and the edges.

use std::sync::Arc;

use eframe::egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind, TextureOptions, Ui};

use crate::app::widgets::{WHOLE_TEXTURE, image, texture};
use crate::app::{App, theme};
use crate::world::{Edges, Rect as Cells};

impl App {
    pub(super) fn paint_world(&mut self, painter: &Painter, ui: &Ui) {
        let (palette, area) = (self.settings.shading.palette, self.frame.edges.area());
        // The canvas is moved onto whole pixels, which can leave a sliver of the clip beside it.
        let all = self.canvas.rect.expand(1.0);
        let world = area.map_or(all, |area| self.canvas.rect_of(area));
        painter.rect_filled(all, 0.0, ui.visuals().faint_bg_color);
        painter.rect_filled(world, 0.0, theme::colour(palette.background()));
        let inside = painter.with_clip_rect(world);
        self.paint_cells(&inside);
        if self.settings.grid {
            self.paint_grid(&inside);
        }
        self.paint_overlays(&inside, ui);
        // Kept near the view, as the dashes of a vast torus would be too many to make.
        let outline = world.intersect(self.canvas.rect.expand(8.0));
        match self.frame.edges {
            Edges::Bounded { .. } => {
                painter.rect_stroke(
                    outline,
                    0.0,
                    Stroke::new(4.0, ui.visuals().weak_text_color()),
                    StrokeKind::Outside,
                );
            }
            Edges::Torus { .. } if outline.is_positive() => {
                let ring = outline.expand(1.0);
                let corners = [
                    ring.left_top(),
                    ring.right_top(),
                    ring.right_bottom(),
                    ring.left_bottom(),
                    ring.left_top(),
                ];
                painter.extend(Shape::dashed_line(
                    &corners,
                    Stroke::new(1.5, theme::accent(ui)),
                    6.0,
                    4.0,
                ));
            }
            _ => {}
        }
    }

    /// The last picture is drawn where its cells now are, so panning never waits for the worker.
    fn paint_cells(&mut self, painter: &Painter) {
        let (scene, shading) = (&self.frame.scene, self.settings.shading);
        let (shown, shown_shading, texture) = self.canvas.world_texture.get_or_insert_with(|| {
            (
                Arc::clone(scene),
                shading,
                texture(painter.ctx(), &scene.picture, &shading.colours(), false),
            )
        });
        if !Arc::ptr_eq(shown, scene) || *shown_shading != shading {
            texture.set(image(&scene.picture, &shading.colours()), TextureOptions::NEAREST);
            (*shown, *shown_shading) = (Arc::clone(scene), shading);
        }
        let id = texture.id();
        painter.image(id, self.canvas.rect_of(scene.picture.area), WHOLE_TEXTURE, Color32::WHITE);
        let palette = shading.palette;
        for &((x, y), alive) in &self.editor.wet {
            let colour = if alive { palette.colour(0.0) } else { palette.background() };
            painter.rect_filled(
                self.canvas.rect_of(Cells::new(x, y, 1, 1)),
                0.0,
                theme::colour(colour),
            );
        }
    }

    fn paint_grid(&self, painter: &Painter) {
        let strength = ((self.canvas.cell_side() - 4.0) / 10.0).clamp(0.0, 1.0);
        if strength <= 0.0 {
            return;
        }
        let colour = theme::colour(self.settings.shading.palette.grid()).gamma_multiply(strength);
        let (visible, view, width) =
            (self.canvas.camera.visible(), self.canvas.rect, 1.0 / self.canvas.density);
        let corner = |x, y| self.canvas.rect_of(Cells::new(x, y, 1, 1)).min;
        for x in (visible.x..visible.right()).map(|x| corner(x, visible.y).x) {
            painter.rect_filled(Rect::from_x_y_ranges(x..=x + width, view.y_range()), 0.0, colour);
        }
        for y in (visible.y..visible.bottom()).map(|y| corner(visible.x, y).y) {
            painter.rect_filled(Rect::from_x_y_ranges(view.x_range(), y..=y + width), 0.0, colour);
        }
    }
}
