//! The figures that are always in view.

use eframe::egui::{Align, Label, Layout, ProgressBar, RichText, Ui};

use crate::analysis::explain;
use crate::app::worker::Fate;
use crate::app::{App, theme};
use crate::text::{counted, grouped};

impl App {
    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        let frame = &self.frame;
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("generation {}", grouped(frame.generation))).strong());
            ui.separator();
            ui.label(
                RichText::new(format!("population {}", grouped(frame.scene.population))).strong(),
            );
            ui.separator();
            ui.label(format!("{}, {}", frame.rule, frame.edges));
            ui.separator();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for busy in self.jobs.noticeable() {
                    if ui
                        .small_button("Cancel")
                        .accessible_name(format!("Cancel {}", busy.label))
                        .clicked()
                    {
                        busy.progress.cancel();
                    }
                    ui.add(
                        ProgressBar::new(busy.progress.fraction())
                            .desired_width(170.0)
                            .text(&busy.label),
                    );
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(self.probe_text()).truncate())
                });
            });
        });
    }

    fn probe_text(&self) -> String {
        let Some(probe) = self.frame.probe.filter(|_| self.canvas.pointed_cell().is_some()) else {
            return String::new();
        };
        let state =
            if probe.age == 0 { "dead".to_owned() } else { format!("age {}", grouped(probe.age)) };
        format!(
            "({}, {}) {state}, {}",
            probe.x,
            probe.y,
            explain(self.frame.rule, probe.age > 0, probe.neighbours)
        )
    }

    /// How fast the run is, and what has become of the world.
    pub(super) fn run_news(&self, ui: &mut Ui) {
        let fate = self.frame.fate.map(|fate| match fate {
            Fate::Died => "all cells have died".to_owned(),
            Fate::Repeats(1) => "no longer changes".to_owned(),
            Fate::Repeats(period) => format!("repeats every {}", counted(period, "generation")),
        });
        if let Some(speed) = self.frame.generations_per_second.filter(|_| self.playback.flat_out) {
            ui.add(Label::new(format!("{} gen/s", grouped(speed.round() as u64))).truncate());
        }
        if let Some(fate) = fate {
            ui.add(Label::new(RichText::new(fate).color(theme::accent(ui))).truncate());
        }
    }
}
