//! Cells as shapes on the screen: squares, or hexagons in slanting rows.

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, Mesh, Pos2, Shape, Stroke, TextureId, TextureOptions, Vec2, pos2, vec2,
};

use crate::app::state::Viewport;
use crate::simulation::{Camera, HEXAGON_ROW};
use crate::world::Rect as Cells;

/// Smaller hexagons than this, in pixels, cannot be told from slanted squares.
const LEAST_HEXAGON: u32 = 5;
/// An area of more hexagons than this is filled as one parallelogram.
const MOST_FILLED: u128 = 12_000;
/// The neighbour beyond each side of a hexagon, clockwise from the side after its top corner.
const BEYOND: [(i64, i64); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];

pub fn shows_hexagons(viewport: &Viewport) -> bool {
    viewport.camera.hexagonal && viewport.camera.pixels >= LEAST_HEXAGON
}

/// A hexagon's corners, clockwise from the top.
pub fn hexagon(viewport: &Viewport, cell: (i64, i64)) -> [Pos2; 6] {
    const THIRD: f32 = HEXAGON_ROW / 3.0;
    const CORNERS: [Vec2; 6] = [
        vec2(0.0, -2.0 * THIRD),
        vec2(0.5, -THIRD),
        vec2(0.5, THIRD),
        vec2(0.0, 2.0 * THIRD),
        vec2(-0.5, THIRD),
        vec2(-0.5, -THIRD),
    ];
    let (centre, side) = (viewport.centre_of(cell), viewport.cell_side());
    CORNERS.map(|corner| centre + corner * side)
}

fn add_polygon(mesh: &mut Mesh, corners: &[Pos2], colour: Color32) {
    let first = mesh.vertices.len() as u32;
    for &corner in corners {
        mesh.colored_vertex(corner, colour);
    }
    for next in 2..corners.len() as u32 {
        mesh.add_triangle(first, first + next - 1, first + next);
    }
}

/// Single cells, each in its colour.
pub fn cells(viewport: &Viewport, cells: impl IntoIterator<Item = ((i64, i64), Color32)>) -> Shape {
    let mut mesh = Mesh::default();
    for ((x, y), colour) in cells {
        if shows_hexagons(viewport) {
            add_polygon(&mut mesh, &hexagon(viewport, (x, y)), colour);
        } else {
            add_polygon(&mut mesh, &viewport.corners_of(Cells::new(x, y, 1, 1)), colour);
        }
    }
    mesh.into()
}

pub fn fill(viewport: &Viewport, area: Cells, colour: Color32) -> Shape {
    let mut mesh = Mesh::default();
    match viewport.near_view(area) {
        Some(near) if shows_hexagons(viewport) && near.cell_count() <= MOST_FILLED => {
            return cells(viewport, near.places().map(|cell| (cell, colour)));
        }
        Some(near) => add_polygon(&mut mesh, &viewport.corners_of(near), colour),
        None => {}
    }
    mesh.into()
}

/// The corners of an area, moved `margin` points out from it.
pub fn corners_round(viewport: &Viewport, area: Cells, margin: f32) -> [Pos2; 4] {
    let down = if viewport.camera.hexagonal { vec2(-0.5, HEXAGON_ROW) } else { Vec2::DOWN };
    let (corners, outwards) =
        (viewport.corners_of(area), [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]);
    std::array::from_fn(|i| {
        corners[i] + (Vec2::RIGHT * outwards[i].0 + down * outwards[i].1) * margin
    })
}

/// A line round an area: along the sides of its hexagons, or else `margin` points outside it.
pub fn outline(viewport: &Viewport, area: Cells, margin: f32, stroke: Stroke) -> Shape {
    let Some(near) = viewport.near_view(area) else {
        return Shape::Noop;
    };
    if !shows_hexagons(viewport) {
        return Shape::closed_line(corners_round(viewport, near, margin).into(), stroke);
    }
    let inner = Cells::new(
        near.x + 1,
        near.y + 1,
        near.width.saturating_sub(2),
        near.height.saturating_sub(2),
    );
    let sides = near.without(inner).into_iter().flat_map(Cells::places).flat_map(|(x, y)| {
        let corners = hexagon(viewport, (x, y));
        let is_outer = move |&side: &usize| !area.contains(x + BEYOND[side].0, y + BEYOND[side].1);
        (0..6).filter(is_outer).map(move |side| [corners[side], corners[(side + 1) % 6]])
    });
    Shape::Vec(sides.map(|ends| Shape::line_segment(ends, stroke)).collect())
}

/// Crisp, unless the picture is squeezed: its cells would then be of two sizes, or be left out.
pub fn filtering(camera: Camera) -> TextureOptions {
    if camera.is_squeezed() { TextureOptions::LINEAR } else { TextureOptions::NEAREST }
}

/// A texture over an area. `place` says where in the texture, from 0 to 1, each corner lies.
pub fn image(
    viewport: &Viewport,
    area: Cells,
    texture: TextureId,
    place: [Pos2; 4],
    color: Color32,
) -> Shape {
    let corners = viewport.corners_of(area).into_iter().zip(place);
    let vertices = corners.map(|(pos, uv)| Vertex { pos, uv, color }).collect();
    Mesh { indices: vec![0, 1, 2, 0, 2, 3], vertices, texture_id: texture }.into()
}

pub const UPRIGHT: [Pos2; 4] = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
