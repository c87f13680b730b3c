//! The choice of an engine, and the one that is at work.

use eframe::egui::{Button, Label, Popup, RichText, Ui};

use super::view::View;
use crate::app::command::{Command, SettingsCommand};
use crate::world::Engine;

const ENGINES: [(Engine, &str); 3] = [
    (Engine::Auto, "Use whichever is found to be faster. The results are the same"),
    (Engine::Direct, "Work out every generation: best for chaos, and for short steps"),
    (
        Engine::HashLife,
        "Remember what has happened before: best for long jumps of regular patterns",
    ),
];

fn name(engine: Engine) -> &'static str {
    match engine {
        Engine::Auto => "Automatic",
        Engine::Direct => "Direct",
        Engine::HashLife => "HashLife",
    }
}

/// The items of a menu.
pub fn choices(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    ui.set_max_width(240.0);
    for (engine, tip) in ENGINES {
        if ui.radio(view.engine == engine, name(engine)).on_hover_text(tip).clicked() {
            commands.push(SettingsCommand::Engine(engine).into());
        }
    }
    if let Some(reason) = view.frame().hashlife_obstacle {
        ui.separator();
        ui.add(Label::new(RichText::new(format!("{reason}.")).weak()).wrap());
    }
}

/// For the status line. Where there is no choice to make, and none was made, it says nothing.
pub fn at_work(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    let name = name(view.frame().engine);
    let (text, tip) = match (view.engine, view.frame().hashlife_obstacle) {
        (Engine::Auto, Some(_)) => return,
        (Engine::HashLife, Some(reason)) => (
            RichText::new("Direct, not HashLife").color(ui.visuals().warn_fg_color),
            format!("{reason}."),
        ),
        (Engine::Auto, _) => {
            (RichText::new(name).weak(), "The engine at work, chosen automatically".to_owned())
        }
        _ => (RichText::new(name), "The engine at work, as you have chosen".to_owned()),
    };
    let button = ui.add(Button::new(text).small().frame_when_inactive(false));
    let button = button.accessible_name(format!("Engine at work: {name}")).on_hover_text(tip);
    Popup::menu(&button).show(|ui| choices(ui, view, commands));
}
