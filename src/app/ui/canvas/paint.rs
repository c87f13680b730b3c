//! Painting the cells, the grid and the edges.

use std::cell::LazyCell;
use std::sync::Arc;

use eframe::egui::{Color32, Painter, Rect, Shape, Stroke, TextureHandle, Ui, Vec2};

use super::shapes::{self, UPRIGHT, shows_hexagons};
use crate::app::ui::icons::IconCache;
use crate::app::ui::seams::{Scale, Side, paint_side};
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::app::ui::widgets::image;
use crate::render::{BACKGROUND, Shading};
use crate::simulation::Scene;
use crate::world::Rect as Cells;

/// Hexagons smaller than this, in points, would take too many lines.
const LEAST_LINED_HEXAGON: f32 = 9.0;
/// Icons smaller than this, in pixels, are only a dimmer colour.
const LEAST_ICON: u32 = 8;

/// Paints the empty world, and what lies round it.
pub fn ground(painter: &Painter, ui: &Ui, view: &View) {
    let (viewport, shading) = (&view.document.viewport, view.settings.shading);
    // The canvas is moved onto whole pixels, which can leave a sliver of the clip beside it.
    painter.rect_filled(viewport.rect.expand(1.0), 0.0, ui.visuals().faint_bg_color);
    painter.add(shapes::fill(
        viewport,
        view.frame().edges.region(),
        theme::colour(shading.background_for(view.frame().scene.rule)),
    ));
}

pub fn border(painter: &Painter, ui: &Ui, view: &View) {
    let (viewport, edges) = (&view.document.viewport, view.frame().edges);
    // Kept near the view, as the dashes of a vast torus would be too many to make. A side that
    // this cuts short lies off the screen.
    let Some(near) = viewport.near_view(edges.region()) else {
        return;
    };
    let points_of_hexagons =
        if shows_hexagons(viewport) { viewport.cell_side() / 5.0 } else { 0.0 };
    let corners = shapes::corners_round(viewport, near, 2.0 + points_of_hexagons);
    let scale = Scale { wall: 4.0, arrow: 6.5, cell: viewport.cell_side() };
    for side in Side::ALL {
        paint_side(painter, ui, edges.topology(), side, corners, scale);
    }
}

/// The last picture as a texture, and what that was made from.
struct Uploaded {
    scene: Arc<Scene>,
    shading: Shading,
    texture: TextureHandle,
}

#[derive(Default)]
pub struct CellPainter {
    uploaded: Option<Uploaded>,
    icons: IconCache,
}

impl CellPainter {
    /// The last picture is drawn where its cells now are, so panning never waits for the worker.
    pub fn paint(&mut self, painter: &Painter, view: &View) {
        let (scene, shading, viewport) =
            (&view.frame().scene, view.settings.shading, &view.document.viewport);
        let (picture, colours) =
            (&scene.picture, LazyCell::new(|| shading.colours_for(scene.rule)));
        let near = viewport.near_view(picture.area).into_iter().flat_map(Cells::places);
        let inked = near.filter_map(|(x, y)| {
            let index =
                picture.index_of(x, y).filter(|&index| picture.inks[index] != BACKGROUND)?;
            Some(((x, y), index, theme::colour(colours[usize::from(picture.inks[index])])))
        });
        let has_room_for_icons = viewport.camera.pixels >= LEAST_ICON && picture.shrink == 0;
        if let Some(icons) = self.icons.of(painter.ctx(), scene.rule).filter(|_| has_room_for_icons)
        {
            let (mut mesh, size) = (icons.mesh(), Vec2::splat(viewport.cell_side()));
            for (cell, index, colour) in inked {
                let rect = Rect::from_center_size(viewport.centre_of(cell), size);
                icons.add(&mut mesh, picture.state_at(index), rect, colour);
            }
            painter.add(mesh);
        } else if shows_hexagons(viewport) && picture.shrink == 0 {
            painter.add(shapes::cells(viewport, inked.map(|(cell, _, colour)| (cell, colour))));
        } else {
            let filtering = shapes::filtering(scene.camera);
            let uploaded = self.uploaded.get_or_insert_with(|| {
                let texture =
                    painter.ctx().load_texture("cells", image(picture, &colours), filtering);
                Uploaded { scene: Arc::clone(scene), shading, texture }
            });
            if !Arc::ptr_eq(&uploaded.scene, scene) || uploaded.shading != shading {
                uploaded.texture.set(image(picture, &colours), filtering);
                (uploaded.scene, uploaded.shading) = (Arc::clone(scene), shading);
            }
            painter.add(shapes::image(
                viewport,
                picture.area,
                uploaded.texture.id(),
                UPRIGHT,
                Color32::WHITE,
            ));
        }
        let colour = |state| theme::colour(shading.state_colour(scene.rule, state));
        let pending = view.document.editor.pending_cells.iter();
        painter.add(shapes::cells(viewport, pending.map(|&(cell, state)| (cell, colour(state)))));
    }
}

pub fn grid(painter: &Painter, view: &View) {
    let viewport = &view.document.viewport;
    let strength = ((viewport.cell_side() - 4.0) / 10.0).clamp(0.0, 1.0);
    let Some(near) = viewport.near_view(view.frame().edges.region()).filter(|_| strength > 0.0)
    else {
        return;
    };
    let colour = theme::colour(view.settings.shading.grid_for(view.frame().scene.rule))
        .gamma_multiply(strength);
    let width = 1.0 / viewport.density;
    if !viewport.camera.hexagonal {
        let [first, _, last, _] = viewport.corners_of(near);
        let along = |start: f32, cells: u64| {
            (0..cells).map(move |cell| start + cell as f32 * viewport.cell_side())
        };
        for x in along(first.x, near.width) {
            painter.rect_filled(
                Rect::from_x_y_ranges(x..=x + width, first.y..=last.y),
                0.0,
                colour,
            );
        }
        for y in along(first.y, near.height) {
            painter.rect_filled(
                Rect::from_x_y_ranges(first.x..=last.x, y..=y + width),
                0.0,
                colour,
            );
        }
    } else if viewport.cell_side() >= LEAST_LINED_HEXAGON {
        let (stroke, view) =
            (Stroke::new(width, colour), viewport.rect.expand(viewport.cell_side()));
        let hexagons = near.places().map(|cell| shapes::hexagon(viewport, cell));
        let in_view = hexagons.filter(|corners| view.contains(corners[0]));
        painter.extend(in_view.map(|corners| Shape::line(corners[..4].to_vec(), stroke)));
        painter.add(shapes::outline(viewport, near, 0.0, stroke));
    }
}
