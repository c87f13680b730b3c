//! Running, speed and tools.

use std::time::Duration;

use eframe::egui::{DragValue, Slider, SliderClamping, Ui};

use super::controls::{Icon, button, checkbox, icon_button};
use super::view::View;
use super::widgets::count_field;
use crate::app::command::{Command, DocumentCommand, RunAction, ToolAction, ViewAction};
use crate::simulation::Playback;

pub fn show(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let run = if view.frame().is_moving() { Icon::Pause } else { Icon::Play };
        for (action, icon) in [
            (RunAction::Rewind, Icon::Start),
            (RunAction::StepBack, Icon::StepBack),
            (RunAction::Run, run),
            (RunAction::Step, Icon::Step),
        ] {
            icon_button(ui, action, icon, view, commands);
        }
        ui.separator();
        let playback = view.document.simulation.playback();
        let changed = speed_controls(ui, playback, view.frame().elapsed(), commands);
        let changed = Some(changed).filter(|&new| new != playback);
        commands.extend(changed.map(|new| DocumentCommand::SetPlayback(new).into()));
        button(ui, RunAction::FlatOut, view, commands);
        ui.separator();
        for action in [ToolAction::Draw, ToolAction::Select, ToolAction::Pan] {
            button(ui, action, view, commands);
        }
        ui.separator();
        for action in [ViewAction::Fit, ViewAction::Follow, ViewAction::Why] {
            button(ui, action, view, commands);
        }
    });
}

fn speed_controls(
    ui: &mut Ui,
    mut playback: Playback,
    elapsed: u64,
    commands: &mut Vec<Command>,
) -> Playback {
    let (paced, mut delay) = (!playback.flat_out, playback.delay.as_millis() as u64);
    let tip = "The time between frames; at 0 every generation is still shown (+ and -)";
    ui.spacing_mut().slider_width = 76.0;
    ui.label("Delay");
    let slider = Slider::new(&mut delay, 0..=2000)
        .logarithmic(true)
        .clamping(SliderClamping::Never)
        .show_value(false);
    ui.add_enabled(paced, slider).accessible_name("Frame delay").on_hover_text(tip);
    let number = DragValue::new(&mut delay).range(0..=3_600_000).suffix(" ms");
    ui.add_enabled(paced, number).accessible_name("Frame delay in milliseconds").on_hover_text(tip);
    playback.delay = Duration::from_millis(delay);
    ui.label(if playback.growing { "Growing step" } else { "Step by" });
    let mut step = playback.step(elapsed);
    let field = count_field(ui, &mut step, 1..=u64::MAX, commands)
        .accessible_name("Generations per frame")
        .on_hover_text("Generations in each frame and each step ({ and })");
    if field.changed() { playback.stepping_by(step) } else { playback }
}

#[derive(Default)]
pub struct RunPanel {
    pub stop_after: u64,
}

impl RunPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let playback = view.document.simulation.playback();
        ui.horizontal(|ui| {
            let mut limited = playback.stop_after.is_some();
            let switch = ui
                .checkbox(&mut limited, "Stop after")
                .on_hover_text("Pause by itself once this many more generations have passed");
            let number = count_field(ui, &mut self.stop_after, 1..=u64::MAX, commands);
            if switch.changed() || number.accessible_name("Generations before stopping").changed() {
                let stop_after = limited.then_some(self.stop_after.max(1));
                commands
                    .push(DocumentCommand::SetPlayback(Playback { stop_after, ..playback }).into());
            }
            ui.label("generations");
        });
        checkbox(ui, RunAction::PauseOnRepeat, view, commands);
        checkbox(ui, RunAction::StepOnKey, view, commands);
    }
}
