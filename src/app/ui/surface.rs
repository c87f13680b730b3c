//! Choosing the world's surface from small diagrams.

use eframe::egui::{
    Align2, DragValue, FontId, Grid, Popup, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::seams::{Scale, Side, paint_side};
use super::widgets::labelled;
use crate::rule::Rule;
use crate::topology::{Axis, Join, Topology};
use crate::world::{Edges, SurfaceKind};

/// The rest are behind a button, which keeps the first screen calm.
const USUAL: usize = 3;
const HEIGHT: f32 = 50.0;

fn title_and_tip(kind: SurfaceKind) -> (&'static str, &'static str) {
    match kind {
        SurfaceKind::Torus => ("Torus", "Each edge joins the opposite one"),
        SurfaceKind::Bounded => ("Bounded", "Walls, beyond which nothing lives"),
        SurfaceKind::Plane => ("Plane", "No edges at all"),
        SurfaceKind::Tube => ("Tube", "Two edges join, and the other way is endless"),
        SurfaceKind::Strip => ("Strip", "Two walls, and the other way is endless"),
        SurfaceKind::ShiftedTorus => ("Shifted", "A torus with one edge slid along the other"),
        SurfaceKind::Klein => (
            "Klein bottle",
            "A torus with one pair of edges reversed: what crosses comes back mirrored",
        ),
        SurfaceKind::Cross => ("Cross-surface", "Both pairs of edges are reversed"),
        SurfaceKind::Sphere => {
            ("Sphere", "A square whose top joins its left, and whose bottom joins its right")
        }
    }
}

/// A button with `name` under a diagram of `edges`, or under dots.
fn diagram_button(
    ui: &mut Ui,
    edges: Option<Edges>,
    name: &str,
    width: f32,
    selected: bool,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name));
    let (look, painter) = (ui.style().interact_selectable(&response, selected), ui.painter());
    painter.rect(rect, 4.0, look.weak_bg_fill, look.bg_stroke, StrokeKind::Inside);
    let (font, caption) = (FontId::proportional(11.0), rect.center_bottom() - vec2(0.0, 2.0));
    painter.text(caption, Align2::CENTER_BOTTOM, name, font, look.text_color());
    let centre = rect.center_top() + vec2(0.0, 19.0);
    let Some(topology) = edges.map(Edges::topology) else {
        for dot in [-8.0, 0.0, 8.0] {
            painter.circle_filled(centre + vec2(dot, 0.0), 2.0, look.text_color());
        }
        return response;
    };
    let side = |length: Option<u32>, endless: f32| length.map_or(endless, |_| 22.0);
    let ground =
        Rect::from_center_size(centre, vec2(side(topology.cols, 42.0), side(topology.rows, 30.0)));
    painter.rect_filled(ground, 0.0, ui.visuals().extreme_bg_color);
    // Any shift is drawn as one that can be seen.
    let join = match topology.join {
        Join::Torus { shift: Some((axis, by)) } => {
            Join::Torus { shift: Some((axis, by.signum() * 3)) }
        }
        join => join,
    };
    let corners =
        [ground.left_top(), ground.right_top(), ground.right_bottom(), ground.left_bottom()];
    for side in Side::ALL {
        paint_side(
            painter,
            ui,
            Topology { join, ..topology },
            side,
            corners,
            Scale { wall: 2.5, arrow: 4.0, cell: 2.0 },
        );
    }
    response
}

/// Gives the edges that were clicked, at the size `(rows, cols)`.
pub fn chooser(ui: &mut Ui, present: Edges, rule: Rule, (rows, cols): (u32, u32)) -> Option<Edges> {
    let mut chosen = None;
    let mut offer = |ui: &mut Ui, kind: SurfaceKind, width: f32| {
        let ((title, tip), is_present) = (title_and_tip(kind), kind == present.kind());
        let edges = if is_present { present } else { kind.sized(rows, cols).fitted_to(rule) };
        let refusal = edges.refusal(rule);
        let shown = ui.add_enabled_ui(refusal.is_none(), |ui| {
            diagram_button(ui, Some(edges), title, width, is_present)
        });
        let button = shown.inner.on_disabled_hover_text(refusal.unwrap_or_default());
        if button.on_hover_text(tip).clicked() && !is_present {
            chosen = Some(edges);
        }
    };
    let (usual, rare) = SurfaceKind::ALL.split_at(USUAL);
    let width = ((ui.available_width() - 12.0) / 4.0).floor();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for &kind in usual {
            offer(ui, kind, width);
        }
        let shown = Some(present).filter(|present| rare.contains(&present.kind()));
        let title = shown.and_then(|shown| title_and_tip(shown.kind()).0.split([' ', '-']).next());
        let more = diagram_button(ui, shown, title.unwrap_or("More"), width, shown.is_some());
        let more = more
            .accessible_name("More surfaces")
            .on_hover_text("Tubes, Klein bottles and other surfaces");
        Popup::menu(&more).show(|ui| {
            Grid::new("surfaces").spacing(Vec2::splat(3.0)).show(ui, |ui| {
                for row in rare.chunks(3) {
                    for &kind in row {
                        offer(ui, kind, 78.0);
                    }
                    ui.end_row();
                }
            });
        });
    });
    chosen
}

fn axis_choice(ui: &mut Ui, axis: &mut Axis, names: [&str; 2], tip: &str) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 4.0;
    for (value, name) in [Axis::X, Axis::Y].into_iter().zip(names) {
        ui.selectable_value(axis, value, name).on_hover_text(tip);
    }
}

/// Rows of a grid for what else this surface has to choose. Gives the edges as they are then.
pub fn options(ui: &mut Ui, present: Edges, (rows, cols): (u32, u32)) -> Edges {
    const PAIRS: [&str; 2] = ["Top, bottom", "Sides"];
    let mut topology = present.topology();
    match &mut topology.join {
        _ if topology.cols.is_some() != topology.rows.is_some() => {
            let mut axis = if topology.cols.is_none() { Axis::X } else { Axis::Y };
            labelled(ui, "Endless", |ui| {
                axis_choice(ui, &mut axis, ["Across", "Down"], "The way in which there is no edge");
            });
            topology.cols = (axis == Axis::Y).then_some(cols);
            topology.rows = (axis == Axis::X).then_some(rows);
        }
        Join::Torus { shift: Some((axis, by)) } => {
            labelled(ui, "Shifted", |ui| {
                axis_choice(ui, axis, PAIRS, "The pair of edges that is shifted");
            });
            labelled(ui, "By", |ui| {
                let (before, most) = (*by, if *axis == Axis::X { cols } else { rows } as i32 - 1);
                let number = DragValue::new(by)
                    .range(-most..=most)
                    .suffix(" cells")
                    .update_while_editing(false);
                ui.add(number)
                    .accessible_name("Shift")
                    .on_hover_text("How far one edge slides along the other");
                // No shift at all is the plain torus, which has no such field.
                if *by == 0 {
                    *by = -before.signum();
                }
            });
        }
        Join::Klein { twist, shifted } => {
            labelled(ui, "Reversed", |ui| {
                axis_choice(ui, twist, PAIRS, "The pair of edges that is reversed");
            });
            if if *twist == Axis::X { cols } else { rows } % 2 == 0 {
                labelled(ui, "", |ui| {
                    ui.checkbox(shifted, "Shifted by a cell")
                        .on_hover_text("Slide the reversed edges one cell along each other");
                });
            }
        }
        Join::Walls | Join::Torus { .. } | Join::Cross | Join::Sphere => {}
    }
    topology.into()
}
