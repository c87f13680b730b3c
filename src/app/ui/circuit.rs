//! A diagram of a reflector or a conduit, with what goes in and what comes out.

use eframe::egui::{Rect, Sense, Ui, Vec2, pos2};

use super::theme;
use crate::catalog::Circuit;
use crate::world::Pattern;

/// The most points along a side.
const ROOM: f32 = 250.0;

pub fn show(ui: &mut Ui, part: &Pattern, circuit: &Circuit) {
    let Circuit { input, output, delay, repeat } = circuit;
    let (coming, going) = (theme::accent(ui), ui.visuals().error_fg_color);
    let cells: Vec<_> = (part.cells().map(|cell| ((cell.x, cell.y), ui.visuals().text_color())))
        .chain(input.cells().map(|cell| (cell, coming)))
        .chain(output.cells().map(|cell| (cell, going)))
        .map(|((x, y), colour)| (pos2(x as f32, y as f32), colour))
        .collect();
    let bounds = cells.iter().fold(Rect::NOTHING, |all, &(at, _)| all | Rect::from_pos(at));
    let bounds = Rect::from_min_max(bounds.min, bounds.max + Vec2::splat(1.0)).expand(2.0);
    let side = (ROOM / bounds.size().max_elem()).floor().min(6.0);
    let (rect, _) = ui.allocate_exact_size(bounds.size() * side, Sense::hover());
    ui.painter().rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    for (at, colour) in cells {
        let corner = rect.min + (at - bounds.min) * side;
        ui.painter().rect_filled(Rect::from_min_size(corner, Vec2::splat(side)), 0.0, colour);
    }
    ui.colored_label(coming, format!("In at ({}, {}) from its top-left", input.x, input.y));
    ui.colored_label(
        going,
        format!("Out at ({}, {}), {delay} generations later", output.x, output.y),
    );
    ui.label(format!("It can take one every {repeat} generations."));
}
