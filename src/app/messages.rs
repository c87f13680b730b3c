//! Notices, errors and offers, shown over the top of the world without stopping anybody.

use std::fmt::Display;
use std::time::{Duration, Instant};

use eframe::egui::{Align2, Area, Frame, Id, Label, Order, Rect, Stroke, Ui, vec2};

use super::command::Command;
use super::theme;
use crate::text::printable;

const MOST_SHOWN: usize = 4;

pub struct Message {
    text: String,
    is_error: bool,
    /// When it goes by itself. Errors and offers wait for the person.
    until: Option<Instant>,
    offers: Vec<(String, Command)>,
    /// A message replaces an earlier one on the same topic.
    topic: &'static str,
}

impl Message {
    pub fn notice(text: impl Display) -> Self {
        let text = text.to_string().lines().map(printable).collect::<Vec<_>>().join("\n");
        let reading_time = Duration::from_millis(2500 + 60 * text.len() as u64);
        Self {
            text,
            is_error: false,
            until: Some(Instant::now() + reading_time),
            offers: Vec::new(),
            topic: "",
        }
    }

    pub fn error(text: impl Display) -> Self {
        Self { is_error: true, until: None, topic: "error", ..Self::notice(text) }
    }

    pub fn offering(mut self, label: impl Into<String>, command: impl Into<Command>) -> Self {
        self.offers.push((label.into(), command.into()));
        self.until = None;
        self
    }

    pub fn about(self, topic: &'static str) -> Self {
        Self { topic, ..self }
    }
}

#[derive(Default)]
pub struct Messages(Vec<Message>);

impl Messages {
    pub fn add(&mut self, message: Message) {
        self.0.retain(|old| old.text != message.text);
        self.withdraw(message.topic);
        self.0.push(message);
    }

    pub fn withdraw(&mut self, topic: &str) {
        self.0.retain(|old| topic.is_empty() || old.topic != topic);
    }

    /// Shows them at the top of `over`, and gives the command of an offer that was taken.
    pub fn show(&mut self, ui: &Ui, over: Rect) -> Option<Command> {
        let now = Instant::now();
        self.0.retain(|message| message.until.is_none_or(|until| until > now));
        if let Some(soonest) = self.0.iter().filter_map(|message| message.until).min() {
            ui.ctx().request_repaint_after(soonest - now);
        }
        let first = self.0.len().checked_sub(1)?.saturating_sub(MOST_SHOWN - 1);
        let area =
            Area::new(Id::unique("messages")).order(Order::Middle).accessible_name("Messages");
        let area = area.pivot(Align2::CENTER_TOP).fixed_pos(over.center_top() + vec2(0.0, 8.0));
        let mut answer = None;
        area.show(ui.ctx(), |ui| {
            ui.set_width((over.width() - 24.0).clamp(200.0, 520.0));
            for (index, message) in self.0.iter().enumerate().skip(first) {
                answer = answer.or(card(ui, message).map(|offer| (index, offer)));
            }
        });
        let (index, offer) = answer?;
        self.0.remove(index).offers.into_iter().nth(offer).map(|(_, command)| command)
    }
}

/// The index of the button that was clicked; the one past the offers closes.
fn card(ui: &mut Ui, message: &Message) -> Option<usize> {
    let colour = if message.is_error { ui.visuals().error_fg_color } else { theme::accent(ui) };
    let frame = Frame::popup(ui.style()).stroke(Stroke::new(1.5, colour)).inner_margin(8);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(&message.text).wrap());
        if message.until.is_some() {
            return None;
        }
        let labels = message.offers.iter().map(|(label, _)| label.as_str()).chain(["Dismiss"]);
        let clicks = ui.horizontal_wrapped(|ui| {
            labels.map(|label| ui.button(label).clicked()).collect::<Vec<_>>()
        });
        clicks.inner.iter().position(|&clicked| clicked)
    });
    shown.inner
}
