//! Running, speed and tools; and the line above the world that says what a click will do.

use std::time::Duration;

use eframe::egui::{Align, DragValue, Label, Layout, Slider, SliderClamping, Ui};

use crate::app::App;
use crate::app::action::Action;
use crate::app::canvas::LEAST_FOR_COUNTS;
use crate::app::editor::Tool;
use crate::app::playing::MOST_PER_FRAME;
use crate::app::widgets::Icon;
use crate::text::grouped;

impl App {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.icon_button(ui, Action::Rewind, Icon::Start, Action::Rewind.label());
            self.icon_button(ui, Action::StepBack, Icon::StepBack, Action::StepBack.label());
            let (icon, name) = if self.frame.running.is_some() {
                (Icon::Pause, "Pause")
            } else {
                (Icon::Play, "Play")
            };
            self.icon_button(ui, Action::Run, icon, name);
            self.icon_button(ui, Action::Step, Icon::Step, Action::Step.label());
            ui.separator();
            self.speed_controls(ui);
            self.button(ui, Action::FlatOut);
            ui.separator();
            for action in [Action::DrawTool, Action::SelectTool, Action::PanTool] {
                self.button(ui, action);
            }
            ui.separator();
            for action in [Action::Fit, Action::Follow, Action::Why] {
                self.button(ui, action);
            }
        });
    }

    fn speed_controls(&mut self, ui: &mut Ui) {
        let (paced, mut delay) = (!self.playback.flat_out, self.playback.delay.as_millis() as u64);
        let tip = "The time between frames; at 0 every generation is still shown (+ and -)";
        ui.spacing_mut().slider_width = 76.0;
        ui.label("Delay");
        let slider = Slider::new(&mut delay, 0..=2000)
            .logarithmic(true)
            .clamping(SliderClamping::Never)
            .show_value(false);
        ui.add_enabled(paced, slider).accessible_name("Frame delay").on_hover_text(tip);
        let number = DragValue::new(&mut delay).range(0..=3_600_000).suffix(" ms");
        ui.add_enabled(paced, number)
            .accessible_name("Frame delay in milliseconds")
            .on_hover_text(tip);
        self.playback.delay = Duration::from_millis(delay);
        ui.label("Step by");
        let step = DragValue::new(&mut self.playback.generations_per_frame)
            .range(1..=MOST_PER_FRAME)
            .speed(0.1);
        ui.add(step)
            .accessible_name("Generations per frame")
            .on_hover_text("Generations in each frame and each step");
    }

    pub(super) fn run_section(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let mut limited = self.playback.stop_after.is_some();
            let switch = ui
                .checkbox(&mut limited, "Stop after")
                .on_hover_text("Pause by itself once this many more generations have passed");
            let number = ui.add(
                DragValue::new(&mut self.forms.stop_after)
                    .range(1..=u64::MAX)
                    .clamp_existing_to_range(false),
            );
            if switch.changed() || number.accessible_name("Generations before stopping").changed() {
                self.playback.stop_after = limited.then_some(self.forms.stop_after.max(1));
            }
            ui.label("generations");
        });
        self.checkbox(ui, Action::PauseOnRepeat);
        self.checkbox(ui, Action::StepOnKey);
    }

    pub(super) fn hint_bar(&mut self, ui: &mut Ui) {
        let (hint, actions) = self.hint();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for &(action, name) in actions.iter().rev() {
                self.button_named(ui, action, name);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(hint).truncate())
            });
        });
    }

    fn hint(&self) -> (String, &'static [(Action, &'static str)]) {
        const TURN: (Action, &str) = (Action::RotateRight, "Rotate");
        const FLIP: (Action, &str) = (Action::FlipX, "Flip");
        if let Some(stamp) = &self.editor.stamp {
            let actions = &[TURN, FLIP, (Action::AddOnPaste, "Add"), (Action::Cancel, "Put away")];
            return (format!("Click to place: {}", stamp.name), actions);
        }
        if let Some(selection) = self.editor.selection {
            let actions = &[
                (Action::Copy, "Copy"),
                TURN,
                FLIP,
                (Action::ClearInside, "Erase"),
                (Action::Cancel, "Deselect"),
            ];
            return (
                format!("{} x {} selected", grouped(selection.width), grouped(selection.height)),
                actions,
            );
        }
        let hint = match self.editor.tool {
            _ if self.frame.scene.negative => {
                "Calm mode: most cells are alive, so the dead ones are shown."
            }
            _ if self.canvas.why && self.canvas.cell_side() < LEAST_FOR_COUNTS => {
                "Zoom in to see why each cell lives or dies."
            }
            _ if self.canvas.why => {
                "Numbers count neighbours. A ring will be born; a cross will die."
            }
            _ if self.step_on_key => "Space, Enter or any free key steps one generation.",
            Tool::Draw => "Drag to draw, or pick a pattern. Enter runs, Space steps, B goes back.",
            Tool::Select => "Drag to select, then drag the selection to move it.",
            Tool::Pan => "Drag to move the view. The wheel zooms.",
        };
        (hint.to_owned(), &[])
    }
}
