//! Running, speed and tools; and the line above the world that says what a click will do.

use std::time::Duration;

use eframe::egui::{Align, DragValue, Label, Layout, Slider, SliderClamping, Ui};

use super::controls::{Icon, button, button_named, checkbox, icon_button};
use super::view::View;
use super::widgets::count_field;
use crate::app::command::{
    Action, Command, DocumentCommand, EditAction, RunAction, ToolAction, ViewAction,
};
use crate::app::state::{Figure, Tool};
use crate::simulation::Playback;
use crate::text::{brief, grouped};
use crate::world::Rect;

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

pub fn hint_bar(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    let (hint, actions) = hint(view);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for &(action, name) in actions.iter().rev() {
            button_named(ui, action, name, view, commands);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let label = ui.add(Label::new(hint).truncate());
            if let Some(Rect { width, height, .. }) = view.document.editor.selection {
                label.on_hover_text(format!("{} x {} cells", grouped(width), grouped(height)));
            }
        });
    });
}

fn hint(view: &View) -> (String, &'static [(Action, &'static str)]) {
    const TURN: (Action, &str) = (Action::Edit(EditAction::RotateRight), "Rotate");
    const FLIP: (Action, &str) = (Action::Edit(EditAction::FlipX), "Flip");
    let search = view.document.workbench.placements.as_ref();
    if let Some(search) = search.filter(|search| !search.outcomes.all().is_empty()) {
        let hint = if search.chosen.is_some() {
            "Click near a dot to place the stamp there."
        } else {
            "Choose an outcome on the left."
        };
        return (hint.to_owned(), &[]);
    }
    if let Some(stamp) = &view.document.editor.stamp {
        let actions = &[
            TURN,
            FLIP,
            (Action::Edit(EditAction::AddOnPaste), "Add"),
            (Action::Tools(ToolAction::FindPlacements), "Placements"),
            (Action::Edit(EditAction::Cancel), "Put away"),
        ];
        return (format!("Click to place: {}", stamp.name), actions);
    }
    if let Some(selection) = view.document.editor.selection {
        let actions = &[
            (Action::Edit(EditAction::Copy), "Copy"),
            TURN,
            FLIP,
            (Action::Edit(EditAction::ClearInside), "Erase"),
            (Action::Edit(EditAction::Cancel), "Deselect"),
        ];
        return (
            format!("{} x {} selected", brief(selection.width), brief(selection.height)),
            actions,
        );
    }
    let viewport = &view.document.viewport;
    let hint = match view.document.editor.tool {
        _ if view.frame().scene.negative => {
            "Calm mode: most cells are alive, so the dead ones are shown."
        }
        _ if view.frame().rule.is_born(0)
            && view.frame().edges.area().is_none()
            && !viewport.why =>
        {
            "Birth 0 fills an endless world, so the cells that differ from the background are shown."
        }
        _ if viewport.why && !viewport.shows_counts() => {
            "Zoom in to see why each cell lives or dies."
        }
        _ if viewport.why && view.frame().rule.states() > 2 => {
            "A dot shows the state that a cell will take. Point at one for the reason."
        }
        _ if viewport.why && view.frame().rule.range() > 1 => {
            "A ring will be born; a cross will die. Point at a cell for the reason."
        }
        _ if viewport.why => "Numbers count neighbours. A ring will be born; a cross will die.",
        _ if view.document.step_on_key => "Space, Enter or any free key steps one generation.",
        Tool::Draw if viewport.camera.shrink > 0 && view.frame().edges.area().is_none() => {
            "Zoom in with the wheel to draw. O goes to the origin, and F shows it all."
        }
        Tool::Draw if viewport.camera.shrink > 0 => "Zoom in with the wheel to draw.",
        Tool::Draw => "Drag to draw, or pick a pattern. Enter runs, Space steps, B goes back.",
        Tool::Figure(Figure::Line) => "Drag to draw a line.",
        Tool::Figure(Figure::Rectangle) => "Drag to draw a rectangle.",
        Tool::Pick => "Click a cell to draw with its state.",
        Tool::Select => "Drag to select, then drag the selection to move it.",
        Tool::Pan => "Drag to move the view. The wheel zooms.",
    };
    (hint.to_owned(), &[])
}
