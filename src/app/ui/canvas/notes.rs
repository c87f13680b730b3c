//! What is written in the cells: Why's marks and counts, or the ages.

use std::cell::LazyCell;

use eframe::egui::{Align2, FontId, Mesh, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::render::{BACKGROUND, Badge, Writing, writing_on};
use crate::simulation::Notes;
use crate::text::grouped;

/// In points.
const LARGEST_FONT: f32 = 64.0;
/// From one line of an age to the next, in a font of size 1.
const LINE: f32 = 0.95;

pub fn paint(painter: &Painter, view: &View) {
    let (viewport, scene, shading) =
        (&view.document.viewport, &view.frame().scene, view.settings.shading);
    let (side, colours) = (viewport.cell_side(), LazyCell::new(|| shading.colours_for(scene.rule)));
    let ink_at =
        |(x, y)| scene.picture.index_of(x, y).map_or(BACKGROUND, |i| scene.picture.inks[i]);
    let is_in_view = |centre: Pos2| viewport.rect.expand(side).contains(centre);
    match &scene.notes {
        Notes::Why(_, prospects) if viewport.shows_counts() => {
            let states: Vec<_> = (0..scene.rule.states())
                .map(|n| shading.state_colour(scene.rule, n as u8))
                .collect();
            for &(cell, prospect) in prospects {
                let (centre, ink) = (viewport.centre_of(cell), ink_at(cell));
                if !is_in_view(centre) {
                    continue;
                }
                if let Some(mark) = prospect.mark {
                    let next = states[usize::from(prospect.next)];
                    paint_badge(
                        painter,
                        &mark.badge(next, viewport.camera.hexagonal),
                        centre,
                        side,
                    );
                }
                let Some(text) = prospect.seen.map(|seen| seen.to_string()) else { continue };
                let Writing { size, rise, colour } = Writing::of(
                    text.len(),
                    prospect.mark,
                    colours[usize::from(ink)],
                    ink == BACKGROUND,
                );
                if size * side >= Writing::SMALLEST {
                    let (at, colour) = (centre - vec2(0.0, rise * side), theme::colour(colour));
                    painter.text(at, Align2::CENTER_CENTER, text, font(size * side), colour);
                }
            }
        }
        Notes::Ages(cells) if viewport.shows_age_numbers() && viewport.has_room_to_write() => {
            for cell in cells.iter().filter(|cell| is_in_view(viewport.centre_of((cell.x, cell.y))))
            {
                let (place, (lines, size)) = ((cell.x, cell.y), lines_of(cell.age, side));
                let colour = theme::colour(writing_on(colours[usize::from(ink_at(place))]));
                let above = (lines.len() - 1) as f32 / 2.0;
                for (row, line) in (0u8..).zip(lines) {
                    let at = viewport.centre_of(place)
                        + vec2(0.0, (f32::from(row) - above) * LINE * size);
                    painter.text(at, Align2::CENTER_CENTER, line, font(size), colour);
                }
            }
        }
        _ => {}
    }
}

/// Sizes are rounded, since each takes room in the fonts' texture.
fn font(size: f32) -> FontId {
    FontId::proportional((2.0 * size.min(LARGEST_FONT)).floor() / 2.0)
}

pub fn paint_badge(painter: &Painter, badge: &Badge, centre: Pos2, side: f32) {
    let corners: Vec<Pos2> =
        badge.corners.iter().map(|&at| centre + Vec2::from(at) * side).collect();
    if let Some(fill) = badge.fill {
        let (mut fan, count) = (Mesh::default(), corners.len() as u32);
        for &point in corners.iter().chain([&centre]) {
            fan.colored_vertex(point, theme::colour(fill));
        }
        (0..count).for_each(|corner| fan.add_triangle(count, corner, (corner + 1) % count));
        painter.add(fan);
    }
    let stroke = Stroke::new((badge.line_width * side).max(1.0), theme::colour(badge.line));
    painter.add(Shape::closed_line(corners, stroke));
}

/// An age in lines that fit a cell of this side, and the size of their font. It is broken at its
/// commas, and cut to its first figure only if it could not otherwise be read.
fn lines_of(age: u64, side: f32) -> (Vec<String>, f32) {
    let sized = |lines: Vec<String>| {
        let width = |line: &String| line.chars().map(|c| if c == ',' { 0.4 } else { 1.0 }).sum();
        let widest = lines.iter().map(width).fold(1.0, f32::max) * Writing::FIGURE_WIDTH;
        let size = side * (0.9 / widest).min(0.86 / (LINE * lines.len() as f32)).min(0.55);
        (lines, size)
    };
    if age < 10_000 {
        return sized(vec![age.to_string()]);
    }
    let text = grouped(age);
    let groups: Vec<_> = text.split_inclusive(',').collect();
    let [narrow, wide] =
        [1, 2].map(|n| sized(groups.rchunks(n).rev().map(<[_]>::concat).collect()));
    match if wide.1 > narrow.1 { wide } else { narrow } {
        exact if exact.1 >= Writing::SMALLEST => exact,
        _ => sized(vec!["≈".to_owned(), format!("{age:.0e}")]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_exact_wherever_it_can_be_read() {
        assert_eq!(lines_of(1234, 18.0).0, ["1234"]);
        assert_eq!(lines_of(123_456, 18.0).0, ["123,", "456"]);
        assert_eq!(lines_of(5_000_000_000_001, 18.0).0, ["≈", "5e12"]);
        for age in (0..20).map(|power| 10u64.pow(power) + 1).chain([u64::MAX]) {
            let (lines, size) = lines_of(age, 47.0);
            assert_eq!(lines.concat().replace(',', ""), age.to_string());
            assert!(size >= 10.0 && lines_of(age, 18.0).1 >= Writing::SMALLEST, "{age}");
        }
    }
}
