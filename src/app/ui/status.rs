//! The figures that are always in view.

use eframe::egui::{Align, Label, Layout, ProgressBar, RichText, Ui};

use super::theme;
use super::view::View;
use crate::app::command::Command;
use crate::simulation::Fate;
use crate::text::{counted, grouped, shortened};

pub fn show(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    let frame = view.frame();
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("generation {}", grouped(frame.generation))).strong());
        ui.separator();
        ui.label(RichText::new(format!("population {}", grouped(frame.scene.population))).strong());
        ui.separator();
        ui.label(format!("{}, {}", shortened(frame.rule), frame.edges));
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for busy in view.busy().filter(|busy| busy.is_noticeable()) {
                if ui
                    .small_button("Cancel")
                    .accessible_name(format!("Cancel {}", busy.label))
                    .clicked()
                {
                    commands.push(Command::CancelJob(busy.progress.clone()));
                }
                ui.add(
                    ProgressBar::new(busy.progress.fraction())
                        .desired_width(170.0)
                        .text(busy.label),
                );
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(probe_text(view)).truncate())
            });
        });
    });
}

fn probe_text(view: &View) -> String {
    let Some(probe) =
        view.frame().probe.as_ref().filter(|_| view.document.viewport.pointed_cell().is_some())
    else {
        return String::new();
    };
    let rule = view.frame().scene.rule;
    let state = match probe.age {
        // With more states, the explanation begins with the name of this one.
        0 if rule.states() > 2 => {
            return format!("({}, {}) {}", probe.x, probe.y, probe.explanation);
        }
        0 if view.frame().scene.background => "alive, like the background".to_owned(),
        0 => "dead".to_owned(),
        age if view.frame().scene.background => {
            format!("dead, unlike the background for {}", grouped(age))
        }
        age => format!("age {}", grouped(age)),
    };
    format!("({}, {}) {state}, {}", probe.x, probe.y, probe.explanation)
}

/// How fast the run is, and what has become of the world.
pub fn run_news(ui: &mut Ui, view: &View) {
    let fate = view.frame().fate.map(|fate| match fate {
        Fate::Died => "all cells have died".to_owned(),
        Fate::Repeats(1) => "no longer changes".to_owned(),
        Fate::Repeats(period) => format!("repeats every {}", counted(period, "generation")),
    });
    if let Some(speed) =
        view.frame().generations_per_second.filter(|_| view.document.simulation.playback().flat_out)
    {
        ui.add(Label::new(format!("{} gen/s", grouped(speed.round() as u64))).truncate());
    }
    if let Some(fate) = fate {
        ui.add(Label::new(RichText::new(fate).color(theme::accent(ui))).truncate());
    }
}
