//! A surface's edges as lines and arrows, for the world's border and the chooser's diagrams alike.

use eframe::egui::{Painter, Pos2, Shape, Stroke, Ui, Vec2};

use super::theme;
use crate::topology::{Axis, Join, Topology};

#[derive(Clone, Copy)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    /// What it runs along.
    fn axis(self) -> Axis {
        match self {
            Self::Top | Self::Bottom => Axis::X,
            Self::Left | Self::Right => Axis::Y,
        }
    }

    /// Its ends, rightwards or downwards, among corners that go clockwise from the top-left.
    fn ends(self, [top_left, top_right, bottom_right, bottom_left]: [Pos2; 4]) -> [Pos2; 2] {
        match self {
            Self::Top => [top_left, top_right],
            Self::Right => [top_right, bottom_right],
            Self::Bottom => [bottom_left, bottom_right],
            Self::Left => [top_left, bottom_left],
        }
    }
}

/// Two sides whose arrows have as many heads are joined so that the arrows lie on one another.
#[derive(Debug, PartialEq, Eq)]
struct Arrow {
    heads: u8,
    is_reversed: bool,
    /// Cells from the middle of its side.
    shift: i32,
}

fn arrow(join: Join, side: Side) -> Option<Arrow> {
    let is_far = matches!(side, Side::Bottom | Side::Right);
    let plain =
        Arrow { heads: if side.axis() == Axis::X { 1 } else { 2 }, is_reversed: false, shift: 0 };
    Some(match join {
        Join::Walls => return None,
        Join::Torus { shift: Some((axis, by)) } if axis == side.axis() && is_far => {
            Arrow { shift: -by, ..plain }
        }
        Join::Klein { twist, shifted } if twist == side.axis() && is_far => {
            Arrow { is_reversed: true, shift: -i32::from(shifted), ..plain }
        }
        Join::Torus { .. } | Join::Klein { .. } => plain,
        Join::Cross => Arrow { is_reversed: is_far, ..plain },
        Join::Sphere => Arrow { heads: if is_far { 2 } else { 1 }, ..plain },
    })
}

/// The size at which edges are drawn, in points.
#[derive(Clone, Copy)]
pub struct Scale {
    pub wall: f32,
    pub arrow: f32,
    pub cell: f32,
}

/// Paints one side of the shape with these corners, unless the surface has no edge there.
pub fn paint_side(
    painter: &Painter,
    ui: &Ui,
    topology: Topology,
    side: Side,
    corners: [Pos2; 4],
    scale: Scale,
) {
    let across = if side.axis() == Axis::X { topology.rows } else { topology.cols };
    if across.is_none() {
        return;
    }
    let [from, to] = side.ends(corners);
    let (along, length) = ((to - from).normalized(), from.distance(to));
    let Some(arrow) = arrow(topology.join, side) else {
        let ends = [from - along * scale.wall / 2.0, to + along * scale.wall / 2.0];
        painter.line_segment(ends, Stroke::new(scale.wall, ui.visuals().weak_text_color()));
        return;
    };
    let (accent, dash) = (theme::accent(ui), scale.arrow);
    painter.extend(Shape::dashed_line(
        &[from, to],
        Stroke::new(scale.wall / 2.5, accent),
        dash,
        dash * 0.67,
    ));
    let middle =
        from + along * (length / 2.0 + arrow.shift as f32 * scale.cell).rem_euclid(length.max(1.0));
    let forwards = along * if arrow.is_reversed { -scale.arrow } else { scale.arrow };
    let sideways: Vec2 = forwards.rot90() * 0.85;
    for head in 0..arrow.heads {
        let base = middle + forwards * 1.4 * (f32::from(head) - f32::from(arrow.heads) / 2.0);
        let points = vec![base + sideways, base + forwards * 1.4, base - sideways];
        painter.add(Shape::convex_polygon(points, accent, Stroke::NONE));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each arrow is drawn beside the cells that really are joined to its partner's.
    #[test]
    fn arrows_agree_with_the_topology() {
        for suffix in ["T8,8", "T8+3,8", "T8,8-2", "K8*,8", "K8,8*+1", "C8,8", "S8"] {
            let topology: Topology = suffix.parse().unwrap();
            // The cell under an arrow's tip, `depth` cells inside the world.
            let under = |side: Side, depth: i64| {
                let Arrow { is_reversed, shift, .. } = arrow(topology.join, side).unwrap();
                let along = (if is_reversed { 3 } else { 4 } + i64::from(shift)).rem_euclid(8);
                match side {
                    Side::Top => (along, depth),
                    Side::Bottom => (along, 7 - depth),
                    Side::Left => (depth, along),
                    Side::Right => (7 - depth, along),
                }
            };
            for heads in [1, 2] {
                let has_heads = |side: &Side| arrow(topology.join, *side).unwrap().heads == heads;
                let pair: Vec<Side> = Side::ALL.into_iter().filter(has_heads).collect();
                let (x, y) = under(pair[0], -1);
                assert_eq!(topology.locate(x, y), Some(under(pair[1], 0)), "{suffix}");
            }
        }
    }
}
