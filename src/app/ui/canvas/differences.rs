//! Colouring the cells in which two worlds differ.

use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Painter, TextureHandle};

use super::shapes::{self, UPRIGHT, shows_hexagons};
use crate::app::ui::view::View;
use crate::render::{BACKGROUND, difference_tint};
use crate::simulation::{Contrast, Scene};

/// The last texture, and what it was made from.
#[derive(Default)]
pub struct DifferencePainter(Option<(Arc<Contrast>, Arc<Scene>, TextureHandle)>);

impl DifferencePainter {
    pub fn paint(&mut self, painter: &Painter, view: &View, contrast: &Arc<Contrast>) {
        let (scene, viewport, picture) =
            (&view.frame().scene, &view.document.viewport, &contrast.picture);
        let differing = picture.inks.iter().enumerate().filter(|(_, ink)| **ink != BACKGROUND);
        let tinted = differing.map(|(index, _)| {
            let along = |start: i64, pixels: usize| start + ((pixels as i64) << picture.shrink);
            let (column, row) = (index % picture.width, index / picture.width);
            let cell = (along(picture.area.x, column), along(picture.area.y, row));
            let ([red, green, blue], share) = difference_tint(scene.state_at(cell) != 0);
            (index, cell, Color32::from_rgba_unmultiplied(red, green, blue, share))
        });
        if shows_hexagons(viewport) && picture.shrink == 0 {
            painter.add(shapes::cells(viewport, tinted.map(|(_, cell, colour)| (cell, colour))));
            return;
        }
        self.0.take_if(|old| !(Arc::ptr_eq(&old.0, contrast) && Arc::ptr_eq(&old.1, scene)));
        let (.., texture) = self.0.get_or_insert_with(|| {
            let size = [picture.width, picture.height].map(|side| side.max(1));
            let mut pixels = vec![Color32::TRANSPARENT; size[0] * size[1]];
            tinted.for_each(|(index, _, colour)| pixels[index] = colour);
            let image = ColorImage::new(size, pixels);
            let texture =
                painter.ctx().load_texture("differences", image, shapes::filtering(scene.camera));
            (Arc::clone(contrast), Arc::clone(scene), texture)
        });
        painter.add(shapes::image(viewport, picture.area, texture.id(), UPRIGHT, Color32::WHITE));
    }
}
