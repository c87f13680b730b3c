//! A block of cells as a small picture to click.

use eframe::egui::{Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::rule::CENTRE;

/// The bit of a block for each cell, in reading order.
pub fn bit_at(row: u8, column: u8) -> u16 {
    0x100 >> (3 * row + column)
}

/// A switch that shows the cells of `block` that `shown` picks.
pub fn block_button(ui: &mut Ui, block: u16, shown: u16, name: &str, is_on: bool) -> Response {
    const CELL: f32 = 8.0;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(3.0 * CELL + 7.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, name));
    let (look, visuals) = (ui.style().interact_selectable(&response, is_on), ui.visuals());
    let border = if is_on { visuals.selection.stroke } else { look.bg_stroke };
    ui.painter().rect(rect, 4.0, look.weak_bg_fill, border, StrokeKind::Inside);
    let ink = if is_on {
        visuals.selection.stroke.color
    } else {
        visuals.weak_text_color().gamma_multiply(0.7)
    };
    for (row, column) in (0..9).map(|cell| (cell / 3, cell % 3)) {
        let corner = rect.min + Vec2::splat(4.0) + vec2(column.into(), row.into()) * CELL;
        let (cell, bit) =
            (Rect::from_min_size(corner, Vec2::splat(CELL - 1.0)), bit_at(row, column));
        let fill = if block & bit == 0 { visuals.extreme_bg_color } else { ink };
        // The cell whose fate it is, is round.
        if shown & bit != 0 {
            ui.painter().rect_filled(cell, if bit == CENTRE { CELL / 2.0 } else { 0.0 }, fill);
        }
    }
    response
}
