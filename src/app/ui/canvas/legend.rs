//! The key to what is written in the cells, over a corner of the world.

use eframe::egui::{
    FontId, Id, Painter, Pos2, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::notes::paint_badge;
use crate::app::ui::view::View;
use crate::rule::Mark;
use crate::simulation::{Notes, Topic};

const ROW: f32 = 21.0;
const PADDING: Vec2 = vec2(7.0, 3.0);
/// Between entries, and from the edge of the view.
const GAP: f32 = 8.0;

fn entries(view: &View) -> Vec<(Option<Mark>, &'static str)> {
    let (viewport, scene) = (&view.document.viewport, &view.frame().scene);
    let remark = match (viewport.topic(), &scene.notes) {
        (Some(Topic::Why), _) if !viewport.has_room_to_write() => "Zoom in to see the marks",
        (Some(Topic::Ages), _) if !viewport.has_room_to_write() => "Zoom in to read the ages",
        (Some(Topic::Why), Notes::Why(legend, _)) => {
            return legend.marks().map(|mark| (Some(mark), mark.meaning())).collect();
        }
        (Some(Topic::Why), Notes::TooWide) => {
            "Too many neighbours to count: zoom in, or point at a cell"
        }
        (Some(Topic::Ages), Notes::Ages(_)) => "Numbers are ages, in generations",
        (Some(Topic::Ages), Notes::AgesSought) if view.frame().is_moving() => {
            "Pause to read the ages"
        }
        (Some(Topic::Ages), Notes::AgesSought) => "Finding the ages…",
        _ => return Vec::new(),
    };
    vec![(None, remark)]
}

pub fn paint(painter: &Painter, ui: &Ui, view: &View) {
    let (entries, room) = (entries(view), view.document.viewport.rect.shrink(GAP));
    if entries.is_empty() {
        return;
    }
    let (visuals, widest) = (ui.visuals(), room.width() - 2.0 * PADDING.x);
    let (mut placed, mut next, mut size) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
    for &(mark, words) in &entries {
        let indent = if mark.is_some() { ROW + 2.0 } else { 0.0 };
        let font = FontId::proportional(13.0);
        let text = painter.layout(words.to_owned(), font, visuals.text_color(), widest - indent);
        let own = vec2(indent + text.size().x, text.size().y.max(ROW));
        if next.x + own.x > widest {
            next = vec2(0.0, size.y);
        }
        size = size.max(next + own);
        placed.push((Rect::from_min_size(next.to_pos2(), own), mark, text));
        next.x += own.x + 1.5 * GAP;
    }
    let size = size + 2.0 * PADDING;
    let rect = Rect::from_min_size(Pos2::new(room.left(), room.bottom() - size.y), size);
    let outline = visuals.widgets.noninteractive.bg_stroke;
    painter.rect(rect, 5.0, visuals.panel_fill, outline, StrokeKind::Inside);
    let alive = view.settings.shading.state_colour(view.frame().scene.rule, 1);
    for (place, mark, text) in placed {
        let place = place.translate(rect.min.to_vec2() + PADDING);
        if let Some(mark) = mark {
            let centre = place.left_center() + vec2(ROW / 2.0, 0.0);
            paint_badge(painter, &mark.badge(alive, false), centre, ROW - 2.0);
        }
        let corner = place.right_center() - vec2(text.size().x, text.size().y / 2.0);
        painter.galley(corner, text, visuals.text_color());
    }
    let words: Vec<_> = entries.into_iter().map(|(_, words)| words).collect();
    ui.interact(rect, Id::unique(("legend", view.document.id.0)), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, words.join("; ")));
}
