//! The timeline under the world, drawn as the population plot.

use eframe::egui::{
    Align, Align2, EventFilter, FontId, Id, Key, Layout, Mesh, Pos2, Rect, Response, Role, Sense,
    Shape, Stroke, TextEdit, Ui, WidgetInfo, pos2, vec2,
};

use crate::app::action::Action;
use crate::app::command::Command;
use crate::app::messages::Message;
use crate::app::worker::Request;
use crate::app::{App, theme};
use crate::text::grouped;

pub const GO_TO: &str = "go to";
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

impl App {
    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Go to");
            self.go_to_field(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.legend(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.run_news(ui));
            });
        });
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo {
            value: Some(self.frame.generation as f64),
            ..WidgetInfo::labeled(Role::Slider, true, "Timeline")
        });
        let (start, end) = self.frame.span;
        let axis = Axis { rect: rect.shrink2(vec2(6.0, 2.0)), start, length: end - start };
        self.paint_plot(ui, axis, response.has_focus());
        self.scrub(ui, axis, response);
    }

    fn go_to_field(&mut self, ui: &mut Ui) {
        let mut text = self.forms.go_to.take().unwrap_or_default();
        let field = TextEdit::singleline(&mut text)
            .id(Id::unique(GO_TO))
            .hint_text("generation")
            .desired_width(92.0);
        let field = ui
            .add(field)
            .accessible_name(Action::GoTo.label())
            .on_hover_text(Action::GoTo.tooltip(ui.ctx()));
        if !field.lost_focus() {
            self.forms.go_to = Some(text);
        } else if ui.input(|input| input.key_pressed(Key::Enter)) && !text.is_empty() {
            let start = self.frame.span.0;
            self.queue.push_back(match text.replace([',', '_', ' '], "").parse::<u64>() {
                Ok(generation) if generation >= start => Command::Worker(Request::Seek(generation)),
                Ok(_) => Command::Say(Message::notice(format!(
                    "This world begins at generation {}.",
                    grouped(start)
                ))),
                Err(_) => Command::Say(Message::notice(format!(
                    "A generation is a whole number below 2^64, not \"{text}\"."
                ))),
            });
        }
    }

    fn scrub(&mut self, ui: &Ui, axis: Axis, response: Response) {
        let mut target = response.interact_pointer_pos().map(|pointer| axis.generation(pointer.x));
        if response.has_focus() {
            let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
            let (now, stride) = (self.frame.generation, (axis.length / 50).max(1));
            if ui.input(|input| input.key_pressed(Key::ArrowLeft)) {
                target = Some(now.saturating_sub(stride));
            } else if ui.input(|input| input.key_pressed(Key::ArrowRight)) {
                target = Some(now.saturating_add(stride).min(self.frame.span.1));
            }
        }
        let moved = ui.input(|input| input.pointer.any_pressed() || input.pointer.delta().x != 0.0)
            || response.has_focus();
        if let Some(target) = target.filter(|_| moved) {
            self.queue.push_back(Command::Worker(Request::Seek(target)));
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
            Some((self.frame.generation, self.frame.scene.population))
        } else {
            self.frame.plot.near(axis.generation(pointer.x))
        };
        let value = sample.map(|(generation, cells)| {
            format!("generation {}: population {}", grouped(generation), grouped(cells))
        });
        let near =
            self.frame.marks.iter().filter(|mark| (axis.x(mark.0) - pointer.x).abs() < 5.0).take(3);
        let edits = near.map(|(generation, name)| format!("{name} at {}", grouped(*generation)));
        response.on_hover_text_at_pointer(
            value.into_iter().chain(edits).collect::<Vec<_>>().join("\n"),
        );
    }

    fn paint_plot(&self, ui: &Ui, axis: Axis, focused: bool) {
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
        let samples = self.frame.plot.samples();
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
        for (generation, _) in &self.frame.marks {
            let foot = pos2(axis.x(*generation), rect.bottom());
            let corners =
                vec![foot + vec2(-4.0, 0.0), foot + vec2(0.0, -7.0), foot + vec2(4.0, 0.0)];
            painter.add(Shape::convex_polygon(corners, ui.visuals().warn_fg_color, Stroke::NONE));
        }
        let (font, weak) = (FontId::proportional(10.5), ui.visuals().weak_text_color());
        let caption = format!(
            "population from generation {}, at most {}",
            grouped(axis.start),
            grouped(peak)
        );
        painter.text(
            rect.left_top() + vec2(7.0, 0.0),
            Align2::LEFT_TOP,
            caption,
            font.clone(),
            weak,
        );
        painter.text(
            rect.right_top() - vec2(7.0, 0.0),
            Align2::RIGHT_TOP,
            grouped(self.frame.span.1),
            font,
            weak,
        );
        let (now, ink) = (axis.x(self.frame.generation), ui.visuals().text_color());
        painter.vline(now, rect.y_range(), Stroke::new(2.0, ink));
        painter.circle_filled(pos2(now, rect.center().y), 4.5, ink);
    }
}
