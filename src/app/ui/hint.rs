//! The line above the world, which says what a click will do, and at first offers things to try.

use eframe::egui::{Align, Label, Layout, Ui};

use super::controls::button_named;
use super::view::View;
use crate::app::command::{Action, Command, EditAction, Sample, ToolAction};
use crate::app::state::{Figure, Tool};
use crate::text::{brief, grouped};
use crate::world::Rect;

const SAMPLES: [(Sample, &str, &str); 4] = [
    (Sample::Soup, "a soup", "Run a world of random cells"),
    (Sample::Gun, "a gun", "Run a pattern that makes a glider every 30 generations"),
    (Sample::Acorn, "the acorn", "Run seven cells that take 5,206 generations to settle"),
    (
        Sample::AnotherRule,
        "another rule",
        "Run random cells under another rule; again for the next",
    ),
];
const FIRST_HINT: &str = "Drag to draw, or pick a pattern. Enter runs, Space steps, B goes back.";
/// In points. On a narrower line the samples come with a shorter hint.
const ROOM_FOR_BOTH: f32 = 740.0;

pub fn show(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    let (hint, actions) = hint(view);
    let is_drawing = view.is_on(ToolAction::Draw.into()) && !view.document.viewport.asks_why();
    let has_samples = is_drawing && actions.is_empty() && has_nothing_to_lose(view);
    let is_short = has_samples && hint == FIRST_HINT && ui.available_width() < ROOM_FOR_BOTH;
    let hint = if is_short { "Drag to draw. Enter runs.".to_owned() } else { hint };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if has_samples {
            for (sample, name, tip) in SAMPLES.into_iter().rev() {
                let button = ui.button(name).accessible_name(format!("Try {name}"));
                commands
                    .extend(button.on_hover_text(tip).clicked().then_some(Command::Try(sample)));
            }
            ui.weak("Try");
        }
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

/// A sample takes the world's place, so it is offered only until the person has one of their own.
fn has_nothing_to_lose(view: &View) -> bool {
    view.document.is_spare() && !view.tabs.has_several()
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
            && !viewport.asks_why() =>
        {
            "Birth 0 fills an endless world, so the cells that differ from the background are shown."
        }
        _ if viewport.asks_why() && view.frame().rule.states() > 2 => {
            "Point at a cell for the reason. Space steps."
        }
        _ if viewport.asks_why() => {
            "Numbers show the live neighbours. Point at a cell for the reason."
        }
        _ if view.document.step_on_key => "Space, Enter or any free key steps one generation.",
        Tool::Draw if viewport.camera.shrink > 0 && view.frame().edges.area().is_none() => {
            "Zoom in with the wheel to draw. O goes to the origin, and F shows it all."
        }
        Tool::Draw if viewport.camera.shrink > 0 => "Zoom in with the wheel to draw.",
        Tool::Draw => FIRST_HINT,
        Tool::Figure(Figure::Line) => "Drag to draw a line.",
        Tool::Figure(Figure::Rectangle) => "Drag to draw a rectangle.",
        Tool::Pick => "Click a cell to draw with its state.",
        Tool::Select => "Drag to select, then drag the selection to move it.",
        Tool::Pan => "Drag to move the view. The wheel zooms.",
    };
    (hint.to_owned(), &[])
}
