//! Why: each cell's neighbour count, a ring where one will be born, and a cross where one will die.
//! With more states, a dot in the colour of the next.

use eframe::egui::{Align2, Color32, FontId, Painter, Stroke, vec2};

use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::render::BACKGROUND;
use crate::rule::{Arrangement, CENTRE, Family, Rule};
use crate::simulation::Prospect;

/// Blue and orange stay apart in every kind of colour blindness.
const BIRTH: Color32 = Color32::from_rgb(30, 120, 230);
pub const DEATH: Color32 = Color32::from_rgb(255, 110, 20);

/// What decides the fate of the cell in the middle of `block`: a count, or an arrangement.
fn label(rule: Rule, block: u16) -> String {
    match rule.family() {
        Family::Isotropic => Arrangement::of(block).to_string(),
        _ => (block & rule.neighbourhood().mask()).count_ones().to_string(),
    }
}

pub fn paint(painter: &Painter, view: &View) {
    let (viewport, frame) = (&view.document.viewport, view.frame());
    let (scene, rule, side) = (&frame.scene, frame.scene.rule, viewport.cell_side());
    let (picture, colours) = (&scene.picture, view.settings.shading.colours_for(rule));
    let font = FontId::proportional((side * 0.5).min(30.0));
    let (read, width) = (rule.neighbourhood().mask() | CENTRE, (side / 12.0).max(1.5));
    // An endless background has its own fate, which need not be told of each of its cells.
    let quiet = (!rule.is_born(0) || frame.edges.area().is_none()).then_some(if scene.background {
        read
    } else {
        0
    });
    let prospects = picture.area.places().zip(&scene.prospects).zip(&picture.inks);
    for ((cell, &Prospect { now, next, block }), &ink) in prospects {
        let (centre, is_narrow) = (viewport.centre_of(cell), rule.range() == 1);
        if rule.states() > 2 {
            if now != next {
                let colour = theme::colour(view.settings.shading.state_colour(rule, next));
                painter.circle(centre, side * 0.22, colour, Stroke::new(1.0, Color32::GRAY));
            }
            continue;
        }
        if Some(block & read) == quiet && (is_narrow || now == next || rule.is_born(0)) {
            continue;
        }
        match (now != 0, next != 0) {
            // Only the cross's ends, which leaves the count clear.
            (true, false) => {
                let reach = if viewport.camera.hexagonal { 0.36 } else { 0.45 };
                for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                    let ends = [0.22, reach].map(|reach| centre + arm * side * reach);
                    painter.line_segment(ends, Stroke::new(width + 2.0, Color32::WHITE));
                    painter.line_segment(ends, Stroke::new(width, DEATH));
                }
            }
            (false, true) => {
                painter.circle_stroke(centre, side * 0.38, Stroke::new(width, BIRTH));
            }
            _ => {}
        }
        if !is_narrow {
            continue;
        }
        let is_light = theme::colour(colours[usize::from(ink)]).intensity() > 0.55;
        let text = if is_light { Color32::BLACK } else { Color32::WHITE };
        let text = if ink == BACKGROUND { text.gamma_multiply(0.7) } else { text };
        painter.text(centre, Align2::CENTER_CENTER, label(rule, block), font.clone(), text);
    }
}
