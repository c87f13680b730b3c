//! Buttons and checkboxes for actions, each with its tooltip and key.

use eframe::egui::{Button, Rect, Response, Shape, Stroke, Ui, vec2};

use super::view::View;
use crate::app::command::{Action, Command, RunAction};

/// The icons are painted, as the fonts have no glyphs for them.
#[derive(Clone, Copy)]
pub enum Icon {
    Start,
    StepBack,
    Play,
    Pause,
    Step,
}

impl Icon {
    fn paint(self, ui: &Ui, rect: Rect, response: &Response) {
        let colour = ui.style().interact(response).fg_stroke.color;
        let colour = if response.enabled() { colour } else { colour.gamma_multiply(0.4) };
        let at = |x: f32, y: f32| rect.center() + vec2(x, y);
        let arrow = |base: f32, tip: f32| {
            Shape::convex_polygon(
                vec![at(base, -5.5), at(tip, 0.0), at(base, 5.5)],
                colour,
                Stroke::NONE,
            )
        };
        let bar = |left: f32, width: f32| {
            Shape::rect_filled(
                Rect::from_min_max(at(left, -5.5), at(left + width, 5.5)),
                0.0,
                colour,
            )
        };
        ui.painter().extend(match self {
            Self::Start => vec![bar(-8.0, 2.0), arrow(1.0, -6.0), arrow(8.0, 1.0)],
            Self::StepBack => vec![arrow(1.0, -6.0), bar(3.0, 2.0)],
            Self::Play => vec![arrow(-4.0, 6.0)],
            Self::Pause => vec![bar(-4.5, 3.0), bar(1.5, 3.0)],
            Self::Step => vec![bar(-5.0, 2.0), arrow(-1.0, 6.0)],
        });
    }
}

fn trigger(action: Action, response: Response, commands: &mut Vec<Command>) {
    if response.clicked() {
        commands.push(Command::Action(action));
    }
    let tooltip = action.tooltip(&response.ctx);
    response.on_hover_text(&tooltip).on_disabled_hover_text(tooltip);
}

pub fn button(ui: &mut Ui, action: impl Into<Action>, view: &View, commands: &mut Vec<Command>) {
    let action = action.into();
    button_named(ui, action, action.label(), view, commands);
}

pub fn button_named(
    ui: &mut Ui,
    action: impl Into<Action>,
    name: &str,
    view: &View,
    commands: &mut Vec<Command>,
) {
    let action = action.into();
    let button = Button::new(name).selected(view.is_on(action));
    trigger(action, ui.add_enabled(view.is_enabled(action), button), commands);
}

pub fn checkbox(ui: &mut Ui, action: impl Into<Action>, view: &View, commands: &mut Vec<Command>) {
    let action = action.into();
    trigger(action, ui.checkbox(&mut view.is_on(action), action.label()), commands);
}

pub fn icon_button(
    ui: &mut Ui,
    action: RunAction,
    icon: Icon,
    view: &View,
    commands: &mut Vec<Command>,
) {
    let (is_main, action) = (action == RunAction::Run, Action::Run(action));
    let mut button = Button::new("").min_size(vec2(if is_main { 44.0 } else { 30.0 }, 24.0));
    if is_main {
        button = button.fill(ui.visuals().selection.bg_fill);
    }
    let name = match icon {
        Icon::Play => "Play",
        Icon::Pause => "Pause",
        Icon::Start | Icon::StepBack | Icon::Step => action.label(),
    };
    let response = ui.add_enabled(view.is_enabled(action), button).accessible_name(name);
    icon.paint(ui, response.rect, &response);
    trigger(action, response, commands);
}
