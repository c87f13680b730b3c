//! The timeline under the world, drawn as the population plot.

use eframe::egui::{
    Align, Align2, Context, EventFilter, FontId, Id, Key, Layout, Mesh, Pos2, Rect, Response, Role,
    Sense, Shape, Stroke, TextEdit, Ui, WidgetInfo, pos2, vec2,
};

use super::view::View;
use super::{colours, status, theme};
use crate::app::command::{Action, Command, DocumentCommand, RunAction};
use crate::simulation::Frame;
use crate::text::grouped;

const GO_TO: &str = "go to";
const HEIGHT: f32 = 50.0;

/// Maps generations to places along the plot.
#[derive(Clone, Copy)]
struct Axis {
    rect: Rect,
    start: u64,
    length: u64,
}

impl Axis {
    fn x(self, generation: u64) -> f32 {
        let share = generation.saturating_sub(self.start) as f64 / self.length.max(1) as f64;
        self.rect.left() + self.rect.width() * share.min(1.0) as f32
    }

    fn generation(self, x: f32) -> u64 {
        let share = f64::from((x - self.rect.left()) / self.rect.width().max(1.0)).clamp(0.0, 1.0);
        self.start + ((share * self.length as f64).round() as u64).min(self.length)
    }
}

pub fn focus_go_to(ctx: &Context) {
    ctx.memory_mut(|memory| memory.request_focus(Id::unique(GO_TO)));
}

#[derive(Default)]
pub struct TimelinePanel {
    go_to: String,
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let frame = view.frame();
        ui.horizontal(|ui| {
            ui.label("Go to");
            commands.extend(self.go_to_field(ui, frame));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if frame.rule.states() == 2 {
                    colours::legend(ui, view.settings.shading);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    status::run_news(ui, view);
                });
            });
        });
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo {
            value: Some(frame.generation as f64),
            ..WidgetInfo::labeled(Role::Slider, true, "Timeline")
        });
        let Frame { start, end, .. } = *frame;
        let axis = Axis { rect: rect.shrink2(vec2(6.0, 2.0)), start, length: end - start };
        paint_plot(ui, frame, axis, response.has_focus());
        scrub(ui, frame, axis, response, commands);
    }

    fn go_to_field(&mut self, ui: &mut Ui, frame: &Frame) -> Option<Command> {
        let field = TextEdit::singleline(&mut self.go_to)
            .id(Id::unique(GO_TO))
            .hint_text("generation")
            .desired_width(92.0);
        let action = Action::Run(RunAction::GoTo);
        let field =
            ui.add(field).accessible_name(action.label()).on_hover_text(action.tooltip(ui.ctx()));
        let text = field.lost_focus().then(|| std::mem::take(&mut self.go_to))?;
        if text.is_empty() || !ui.input(|input| input.key_pressed(Key::Enter)) {
            return None;
        }
        Some(match text.replace([',', '_', ' '], "").parse::<u64>() {
            Ok(generation) if generation >= frame.start => DocumentCommand::Seek(generation).into(),
            Ok(_) => Command::notice(format!(
                "This world begins at generation {}.",
                grouped(frame.start)
            )),
            Err(_) => Command::notice(format!(
                "A generation is a whole number below 2^64, not \"{text}\"."
            )),
        })
    }
}

fn scrub(ui: &Ui, frame: &Frame, axis: Axis, response: Response, commands: &mut Vec<Command>) {
    let mut target = response.interact_pointer_pos().map(|pointer| axis.generation(pointer.x));
    if response.has_focus() {
        let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let (now, stride) = (frame.generation, (axis.length / 50).max(1));
        if ui.input(|input| input.key_pressed(Key::ArrowLeft)) {
            target = Some(now.saturating_sub(stride));
        } else if ui.input(|input| input.key_pressed(Key::ArrowRight)) {
            target = Some(now.saturating_add(stride).min(frame.end));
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
        format!("generation {}: population {}", grouped(generation), grouped(cells))
    });
    let near =
        frame.edits.iter().filter(|edit| (axis.x(edit.generation) - pointer.x).abs() < 5.0).take(3);
    let edits = near.map(|edit| format!("{} at {}", edit.name, grouped(edit.generation)));
    response
        .on_hover_text_at_pointer(value.into_iter().chain(edits).collect::<Vec<_>>().join("\n"));
}

fn paint_plot(ui: &Ui, frame: &Frame, axis: Axis, focused: bool) {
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
    let samples = frame.plot.samples();
    let peak = samples.iter().map(|sample| sample.1).max().unwrap_or(0);
    let y = |population: u64| {
        rect.bottom() - (rect.height() - 13.0) * population as f32 / peak.max(1) as f32
    };
    let points: Vec<Pos2> = samples
        .iter()
        .map(|&(generation, population)| pos2(axis.x(generation), y(population)))
        .collect();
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
    painter.extend(
        points
            .windows(2)
            .map(|pair| Shape::line_segment([pair[0], pair[1]], Stroke::new(1.2, accent))),
    );
    for edit in &frame.edits {
        let foot = pos2(axis.x(edit.generation), rect.bottom());
        let corners = vec![foot + vec2(-4.0, 0.0), foot + vec2(0.0, -7.0), foot + vec2(4.0, 0.0)];
        painter.add(Shape::convex_polygon(corners, ui.visuals().warn_fg_color, Stroke::NONE));
    }
    let (font, weak) = (FontId::proportional(10.5), ui.visuals().weak_text_color());
    let caption =
        format!("population from generation {}, at most {}", grouped(axis.start), grouped(peak));
    painter.text(rect.left_top() + vec2(7.0, 0.0), Align2::LEFT_TOP, caption, font.clone(), weak);
    painter.text(
        rect.right_top() - vec2(7.0, 0.0),
        Align2::RIGHT_TOP,
        grouped(frame.end),
        font,
        weak,
    );
    let (now, ink) = (axis.x(frame.generation), ui.visuals().text_color());
    painter.vline(now, rect.y_range(), Stroke::new(2.0, ink));
    painter.circle_filled(pos2(now, rect.center().y), 4.5, ink);
}
