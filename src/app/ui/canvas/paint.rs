//! Painting the cells, the grid and the edges.

use std::sync::Arc;

use eframe::egui::{
    Color32, Painter, Rect, Shape, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
};

use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{WHOLE_TEXTURE, image, texture};
use crate::render::Shading;
use crate::simulation::Scene;
use crate::world::{Edges, Rect as Cells};

fn world_rect(view: &View) -> Rect {
    let viewport = &view.document.viewport;
    // The canvas is moved onto whole pixels, which can leave a sliver of the clip beside it.
    view.frame().edges.area().map_or(viewport.rect.expand(1.0), |area| viewport.rect_of(area))
}

/// Paints the empty world, and gives a painter that keeps within it.
pub fn ground(painter: &Painter, ui: &Ui, view: &View) -> Painter {
    let (world, palette) = (world_rect(view), view.settings.shading.palette);
    painter.rect_filled(view.document.viewport.rect.expand(1.0), 0.0, ui.visuals().faint_bg_color);
    painter.rect_filled(world, 0.0, theme::colour(palette.background()));
    painter.with_clip_rect(world)
}

pub fn border(painter: &Painter, ui: &Ui, view: &View) {
    // Kept near the view, as the dashes of a vast torus would be too many to make.
    let outline = world_rect(view).intersect(view.document.viewport.rect.expand(8.0));
    match view.frame().edges {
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

#[derive(Default)]
pub struct CellTexture(Option<(Arc<Scene>, Shading, TextureHandle)>);

impl CellTexture {
    /// The last picture is drawn where its cells now are, so panning never waits for the worker.
    pub fn paint(&mut self, painter: &Painter, view: &View) {
        let (scene, shading) = (&view.frame().scene, view.settings.shading);
        let (shown, shown_shading, texture) = self.0.get_or_insert_with(|| {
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
        painter.image(
            id,
            view.document.viewport.rect_of(scene.picture.area),
            WHOLE_TEXTURE,
            Color32::WHITE,
        );
        let palette = shading.palette;
        for &((x, y), alive) in &view.document.editor.pending_cells {
            let colour = if alive { palette.colour(0.0) } else { palette.background() };
            painter.rect_filled(
                view.document.viewport.rect_of(Cells::new(x, y, 1, 1)),
                0.0,
                theme::colour(colour),
            );
        }
    }
}

pub fn grid(painter: &Painter, view: &View) {
    let viewport = &view.document.viewport;
    let strength = ((viewport.cell_side() - 4.0) / 10.0).clamp(0.0, 1.0);
    if strength <= 0.0 {
        return;
    }
    let colour = theme::colour(view.settings.shading.palette.grid()).gamma_multiply(strength);
    let (visible, rect, width) = (viewport.camera.visible(), viewport.rect, 1.0 / viewport.density);
    let corner = |x, y| viewport.rect_of(Cells::new(x, y, 1, 1)).min;
    for x in (visible.x..visible.right()).map(|x| corner(x, visible.y).x) {
        painter.rect_filled(Rect::from_x_y_ranges(x..=x + width, rect.y_range()), 0.0, colour);
    }
    for y in (visible.y..visible.bottom()).map(|y| corner(visible.x, y).y) {
        painter.rect_filled(Rect::from_x_y_ranges(rect.x_range(), y..=y + width), 0.0, colour);
    }
}
