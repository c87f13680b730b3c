//! The figures that are always in view.

use eframe::egui::{Align, Label, Layout, ProgressBar, RichText, Sense, Ui};

use super::view::View;
use super::{engine, theme};
use crate::app::command::Command;
use crate::simulation::{Busy, Fate, Probe};
use crate::text::{brief, counted, exact, grouped, shortened};
use crate::world::KnownAge;

#[derive(Default)]
pub struct StatusLine {
    /// Whether large numbers are given with all their figures.
    in_full: bool,
}

impl StatusLine {
    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let frame = view.frame();
        ui.horizontal(|ui| {
            self.figure(ui, "generation", frame.generation.into());
            self.figure(ui, "population", frame.scene.population);
            ui.label(format!("{}, {}", shortened(frame.rule), frame.edges));
            ui.separator();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                engine::at_work(ui, view, commands);
                long_work(ui, view, commands);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(probe_text(view)).truncate())
                });
            });
        });
    }

    fn figure(&mut self, ui: &mut Ui, name: &str, number: u128) {
        let (short, full) = (brief(number), grouped(number));
        let text = RichText::new(format!("{name} {}", if self.in_full { &full } else { &short }));
        if short == full {
            ui.label(text.strong());
        } else {
            let label = ui.add(Label::new(text.strong()).selectable(false).sense(Sense::click()));
            let other = if self.in_full { "shorten" } else { "show all of" };
            let tip = format!("{full}\nClick to {other} these figures");
            self.in_full ^= label.on_hover_text(tip).clicked();
        }
        ui.separator();
    }
}

/// Each with its progress, from right to left.
pub fn long_work(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    let frame = view.frame();
    match (view.document.simulation.busy(), frame.goal) {
        (Some(busy), Some(goal)) => {
            let goal = std::cmp::min_by_key(exact(goal), brief(goal), String::len);
            progress(ui, busy, &format!("Going to {goal}"), commands);
        }
        (Some(busy), None) if busy.is_noticeable() => {
            progress(ui, busy, busy.label, commands);
        }
        _ => {}
    }
    let partner = view.partner().and_then(|partner| partner.simulation.busy());
    let others = partner.filter(|_| frame.goal.is_none()).into_iter();
    for busy in others.chain(view.jobs.running()).filter(|busy| busy.is_noticeable()) {
        progress(ui, busy, busy.label, commands);
    }
}

fn progress(ui: &mut Ui, busy: &Busy, text: &str, commands: &mut Vec<Command>) {
    if ui.small_button("Cancel").accessible_name(format!("Cancel {}", busy.label)).clicked() {
        commands.push(Command::CancelJob(busy.progress.clone()));
    }
    let bar = ProgressBar::new(busy.progress.fraction()).desired_width(80.0).desired_height(8.0);
    ui.add(bar);
    ui.label(text);
}

/// Thin spaces divide a long one, as a comma divides it from the other.
fn coordinate(at: i64, is_rough: bool) -> String {
    let (sign, size) = (if at < 0 { "-" } else { "" }, at.unsigned_abs());
    match size {
        ..100_000 => at.to_string(),
        1_000_000_000.. if is_rough => format!("{at:.3e}"),
        _ => format!("{sign}{}", grouped(size).replace(',', "\u{2009}")),
    }
}

pub fn probe_text(view: &View) -> String {
    let (viewport, scene) = (&view.document.viewport, &view.frame().scene);
    let Some(Probe { x, y, age, explanation }) =
        view.frame().probe.as_ref().filter(|_| viewport.pointed_cell().is_some())
    else {
        return String::new();
    };
    // From here the pointer stands for many cells, and nobody has aimed at this one.
    let is_rough = viewport.camera.shrink >= 4 && viewport.cursor.is_none();
    let place = format!("({}, {})", coordinate(*x, is_rough), coordinate(*y, is_rough));
    if is_rough {
        return format!("{place}, a pixel is {} cells wide", exact(1 << viewport.camera.shrink));
    }
    let time = match *age {
        KnownAge::Exactly(0) => None,
        KnownAge::Exactly(age) => Some(grouped(age)),
        KnownAge::AtLeast(age) => Some(format!("at least {}", grouped(age.max(1)))),
    };
    let state = match time {
        // With more states, the explanation begins with the name of this one.
        None if scene.rule.states() > 2 => return format!("{place} {explanation}"),
        None if scene.background => "alive, like the background".to_owned(),
        None => "dead".to_owned(),
        Some(time) if scene.background => format!("dead, unlike the background for {time}"),
        Some(time) => format!("age {time}"),
    };
    format!("{place} {state}, {explanation}")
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
        ui.add(Label::new(format!("{} gen/s", brief(speed.round() as u128))).truncate());
    }
    if let Some(fate) = fate {
        ui.add(Label::new(RichText::new(fate).color(theme::accent(ui))).truncate());
    }
}
