//! The timeline under the world, drawn as the population plot.

use eframe::egui::{
    Align, Align2, Color32, Context, EventFilter, FontId, Id, Key, Label, Layout, Mesh, Pos2, Rect,
    Response, RichText, Role, Sense, Shape, Stroke, TextEdit, Ui, WidgetInfo, pos2, vec2,
};

use super::axis::Axis;
use super::bookmarks::{self, BookmarkControls, FLAGS_HEIGHT};
use super::view::View;
use super::{colours, status, theme};
use crate::app::command::{Action, Command, DocumentCommand, RunAction};
use crate::app::state::Comparison;
use crate::render::difference_tint;
use crate::simulation::Frame;
use crate::text::{brief, exact, grouped, parse_count};

const GO_TO: &str = "go to";
const HEIGHT: f32 = 42.0;
/// The room left of the plot, for what it shows; and under it, for the ticks.
const CAPTION_WIDTH: f32 = 76.0;
const TICKS_HEIGHT: f32 = 15.0;
const SMALL: FontId = FontId::proportional(10.5);
/// On a shorter timeline than this, a logarithmic scale has nothing to add.
const LEAST_FOR_LOGARITHM: u64 = 10_000;

pub fn focus_go_to(ctx: &Context) {
    ctx.memory_mut(|memory| memory.request_focus(Id::unique(GO_TO)));
}

#[derive(Default)]
pub struct TimelinePanel {
    go_to: String,
    /// What is wrong with it.
    error: Option<String>,
    logarithmic: bool,
    pub bookmarks: BookmarkControls,
}

impl TimelinePanel {
    pub fn is_typed_in(&self, ctx: &Context) -> bool {
        self.bookmarks.is_naming() || ctx.memory(|memory| memory.has_focus(Id::unique(GO_TO)))
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let frame = view.frame();
        let Frame { start, end, .. } = *frame;
        let is_long = end - start >= LEAST_FOR_LOGARITHM;
        ui.horizontal(|ui| {
            if self.bookmarks.field(ui, commands) {
                return;
            }
            ui.label("Go to");
            commands.extend(self.go_to_field(ui, frame));
            if let Some(error) = &self.error {
                ui.add(
                    Label::new(RichText::new(error).color(ui.visuals().error_fg_color)).truncate(),
                );
                return;
            }
            bookmarks::menu(ui, frame, commands);
            if is_long {
                ui.checkbox(&mut self.logarithmic, "Log scale")
                    .on_hover_text("Give each tenfold of time, and of population, the same room");
                ui.add_space(8.0);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if frame.scene.lacks_ages {
                    ui.weak(match (frame.running, frame.goal) {
                        (Some(_), _) => "pause to see ages",
                        (None, Some(_)) => "ages come on arrival",
                        (None, None) => "finding ages…",
                    });
                } else if frame.rule.states() == 2 {
                    colours::legend(ui, view.settings.shading);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    status::run_news(ui, view);
                });
            });
        });
        if !frame.revision.bookmarks().is_empty() {
            ui.add_space(FLAGS_HEIGHT);
        }
        let (id, all) = ui.allocate_space(vec2(ui.available_width(), HEIGHT + TICKS_HEIGHT));
        let (caption, rect) = all.split_left_right_at_x(all.left() + CAPTION_WIDTH);
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let rect = rect.with_max_y(rect.top() + HEIGHT);
        response.widget_info(|| WidgetInfo {
            value: Some(frame.generation as f64),
            ..WidgetInfo::labeled(Role::Slider, true, "Timeline")
        });
        let (rect, logarithmic) = (rect.shrink2(vec2(6.0, 2.0)), self.logarithmic && is_long);
        let axis = Axis { rect, start, length: end - start, logarithmic };
        let peak = paint_plot(ui, frame, axis, response.has_focus());
        paint_ticks(ui, axis);
        bookmarks::paint_flags(ui, frame, axis);
        let differences = view.comparison().map(Comparison::samples).unwrap_or_default();
        let differences = &differences[..differences.partition_point(|sample| sample.0 <= end)];
        let (most_differing, tint) = paint_differences(ui, differences, axis);
        let (upper, lower) = caption.split_top_bottom_at_fraction(0.5);
        paint_caption(ui, upper, "population", peak, theme::accent(ui));
        if most_differing > 0 {
            paint_caption(ui, lower, "differing", most_differing, tint);
        }
        scrub(ui, frame, axis, differences, response, commands);
    }

    fn go_to_field(&mut self, ui: &mut Ui, frame: &Frame) -> Option<Command> {
        let field = TextEdit::singleline(&mut self.go_to)
            .id(Id::unique(GO_TO))
            .hint_text("generation")
            .desired_width(92.0);
        let action = Action::Run(RunAction::GoTo);
        let field =
            ui.add(field).accessible_name(action.label()).on_hover_text(action.tooltip(ui.ctx()));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !is_entered {
            let is_left = !field.has_focus() && !self.go_to.is_empty();
            if is_left {
                self.go_to.clear();
            }
            self.error.take_if(|_| is_left || field.changed());
            return None;
        }
        let generation = match parse_count(&self.go_to) {
            _ if self.go_to.is_empty() => return None,
            Ok(generation) if generation < frame.start => {
                Err(format!("This world begins at generation {}", exact(frame.start)))
            }
            read => read,
        };
        self.error = generation.clone().err();
        if self.error.is_some() {
            // The text stays, to be mended.
            field.request_focus();
        } else {
            self.go_to.clear();
        }
        generation.ok().map(|generation| DocumentCommand::Seek(generation).into())
    }
}

fn scrub(
    ui: &Ui,
    frame: &Frame,
    axis: Axis,
    differences: &[(u64, u128)],
    response: Response,
    commands: &mut Vec<Command>,
) {
    let marked_near = |x: f32| {
        bookmarks::on_axis(frame).find(|bookmark| (axis.x(bookmark.generation) - x).abs() < 4.0)
    };
    let mut target = response.interact_pointer_pos().map(|pointer| {
        marked_near(pointer.x).map_or(axis.generation(pointer.x), |bookmark| bookmark.generation)
    });
    if response.has_focus() {
        let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let now = frame.generation;
        let beside =
            |fiftieths: f32| axis.generation(axis.x(now) + fiftieths * axis.rect.width() / 50.0);
        if ui.input(|input| input.key_pressed(Key::ArrowLeft)) {
            target = Some(beside(-1.0).min(now.saturating_sub(1)));
        } else if ui.input(|input| input.key_pressed(Key::ArrowRight)) {
            target = Some(beside(1.0).max(now.saturating_add(1)).min(frame.end));
        }
    }
    let moved = ui.input(|input| input.pointer.any_pressed() || input.pointer.delta().x != 0.0)
        || response.has_focus();
    if let Some(target) = target.filter(|_| moved) {
        commands.push(DocumentCommand::Seek(target).into());
    }
    let Some(pointer) = response.hover_pos() else {
        return;
    };
    ui.painter().vline(
        pointer.x,
        axis.rect.y_range(),
        Stroke::new(1.0, ui.visuals().weak_text_color()),
    );
    let sample = if response.is_pointer_button_down_on() {
        Some((frame.generation, frame.scene.population))
    } else {
        frame.plot.near(axis.generation(pointer.x))
    };
    let value = sample.map(|(generation, cells)| {
        format!("generation {}: population {}", exact(generation), grouped(cells))
    });
    let near =
        frame.edits.iter().filter(|edit| (axis.x(edit.generation) - pointer.x).abs() < 5.0).take(3);
    let edits = near.map(|edit| format!("{} at {}", edit.name, exact(edit.generation)));
    let differing = sample.and_then(|(generation, _)| {
        let (at, count) = differences.iter().min_by_key(|near| near.0.abs_diff(generation))?;
        Some(format!("generation {}: {} differing", exact(*at), grouped(*count)))
    });
    let name = marked_near(pointer.x).map(|bookmark| bookmark.name().to_owned());
    let lines = name.into_iter().chain(value).chain(differing).chain(edits);
    response.on_hover_text_at_pointer(lines.collect::<Vec<_>>().join("\n"));
}

/// The points of a curve that is scaled to its own peak, and that peak.
fn curve(samples: &[(u64, u128)], axis: Axis) -> (Vec<Pos2>, u128) {
    let (rect, peak) = (axis.rect, samples.iter().map(|sample| sample.1).max().unwrap_or(0));
    let y =
        |count: u128| rect.bottom() - (rect.height() - 3.0) * axis.share(count as f64, peak as f64);
    let mut points: Vec<Pos2> =
        samples.iter().map(|&(generation, count)| pos2(axis.x(generation), y(count))).collect();
    // A line of shorter pieces comes out ragged.
    points.dedup_by(|next, last| next.distance(*last) < 2.0);
    (points, peak)
}

fn segments(points: &[Pos2], stroke: Stroke) -> impl Iterator<Item = Shape> {
    points.windows(2).map(move |pair| Shape::line_segment([pair[0], pair[1]], stroke))
}

/// Gives the peak, and the curve's colour.
fn paint_differences(ui: &Ui, samples: &[(u64, u128)], axis: Axis) -> (u128, Color32) {
    let ((points, peak), colour) = (curve(samples, axis), theme::colour(difference_tint(true).0));
    if peak > 0 {
        ui.painter().extend(segments(&points, Stroke::new(1.4, colour)));
    }
    (peak, colour)
}

fn paint_caption(ui: &Ui, room: Rect, name: &str, peak: u128, colour: Color32) {
    let peak = if peak < 1_000_000 { grouped(peak) } else { format!("{peak:.1e}") };
    let text = format!("{name}\nup to {peak}");
    ui.painter().text(room.left_top(), Align2::LEFT_TOP, text, SMALL, colour);
}

/// The two ends always have their numbers, and a tick between has its own where there is room.
fn paint_ticks(ui: &Ui, axis: Axis) {
    let (painter, colour, top) = (ui.painter(), ui.visuals().weak_text_color(), axis.rect.bottom());
    let ends = [axis.start, axis.start + axis.length].map(|end| (end, brief(end)));
    let mut taken: Vec<Rect> = Vec::new();
    for (generation, label) in ends.into_iter().chain(axis.ticks()) {
        let (x, text) = (axis.x(generation), painter.layout_no_wrap(label, SMALL, colour));
        let left = (x - text.size().x / 2.0).min(axis.rect.right() + 6.0 - text.size().x);
        let room =
            Rect::from_min_size(pos2(left.max(axis.rect.left() - 6.0), top + 6.0), text.size());
        painter.vline(x, top + 2.0..=top + 6.0, Stroke::new(1.0, colour));
        if !taken.iter().any(|other| other.expand(8.0).intersects(room)) {
            painter.galley(room.min, text, colour);
            taken.push(room);
        }
    }
}

/// Gives the peak.
fn paint_plot(ui: &Ui, frame: &Frame, axis: Axis, focused: bool) -> u128 {
    let (painter, accent, rect) = (ui.painter(), theme::accent(ui), axis.rect);
    let border = if focused {
        Stroke::new(1.0, accent)
    } else {
        ui.visuals().widgets.noninteractive.bg_stroke
    };
    painter.rect(
        rect.expand2(vec2(6.0, 2.0)),
        4.0,
        ui.visuals().extreme_bg_color,
        border,
        eframe::egui::StrokeKind::Inside,
    );
    // On the way of a jump the samples lag behind the world.
    let (sampled, present) = (frame.plot.samples(), (frame.generation, frame.scene.population));
    let is_ahead = sampled.last().is_some_and(|last| last.0 < present.0);
    let samples: Vec<_> = sampled.iter().copied().chain(is_ahead.then_some(present)).collect();
    let (points, peak) = curve(&samples, axis);
    let mut fill = Mesh::default();
    for (index, &point) in (0u32..).step_by(2).zip(&points) {
        fill.colored_vertex(point, accent.gamma_multiply(0.18));
        fill.colored_vertex(pos2(point.x, rect.bottom()), accent.gamma_multiply(0.18));
        if index > 0 {
            fill.add_triangle(index - 2, index - 1, index);
            fill.add_triangle(index - 1, index, index + 1);
        }
    }
    painter.add(fill);
    painter.extend(segments(&points, Stroke::new(1.2, accent)));
    for edit in &frame.edits {
        let foot = pos2(axis.x(edit.generation), rect.bottom());
        let corners = vec![foot + vec2(-4.0, 0.0), foot + vec2(0.0, -7.0), foot + vec2(4.0, 0.0)];
        painter.add(Shape::convex_polygon(corners, ui.visuals().warn_fg_color, Stroke::NONE));
    }
    let (now, ink) = (axis.x(frame.generation), ui.visuals().text_color());
    painter.vline(now, rect.y_range(), Stroke::new(2.0, ink));
    painter.circle_filled(pos2(now, rect.center().y), 4.5, ink);
    peak
}
