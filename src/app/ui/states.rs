//! The palette of states, for a rule that has more than two.

use eframe::egui::{Atom, Button, IdSalt, Response, ScrollArea, Stroke, StrokeKind, Ui, Vec2};

use super::controls::button_named;
use super::icons::IconCache;
use super::theme;
use super::view::View;
use crate::app::command::{Command, DocumentCommand, ToolAction};

/// With more states than this, only the chosen one has room for its name.
const MOST_NAMED: u16 = 6;

#[derive(Default)]
pub struct StatePalette {
    icons: IconCache,
    /// The chosen state that has been scrolled to.
    shown: Option<u8>,
}

impl StatePalette {
    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let rule = view.frame().rule;
        let chosen = view.document.editor.drawing_state(rule);
        ui.horizontal(|ui| {
            button_named(ui, ToolAction::Pick, "Pick", view, commands);
            ui.separator();
            ScrollArea::horizontal().show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 3.0;
                for state in (0..rule.states()).map(|state| state as u8) {
                    let swatch = self.swatch(ui, view, state, state == chosen);
                    if state == chosen && self.shown.replace(chosen) != Some(chosen) {
                        swatch.scroll_to_me(None);
                    }
                    commands
                        .extend(swatch.clicked().then(|| DocumentCommand::DrawWith(state).into()));
                }
            });
        });
    }

    fn swatch(&mut self, ui: &mut Ui, view: &View, state: u8, is_chosen: bool) -> Response {
        let (rule, shading, id) = (view.frame().rule, view.settings.shading, IdSalt::new("swatch"));
        let (name, room) = (rule.state_name(state), Atom::custom(id, Vec2::splat(16.0)));
        let button = if is_chosen || rule.states() <= MOST_NAMED {
            Button::selectable(is_chosen, (room, name.chars().take(24).collect::<String>()))
        } else {
            Button::selectable(false, room)
        };
        let shown = button.atom_ui(ui);
        if let Some(rect) = shown.rect(id).filter(|&rect| ui.is_rect_visible(rect)) {
            let colour = theme::colour(shading.state_colour(rule, state));
            let icons = self.icons.of(ui.ctx(), rule).filter(|_| state > 0);
            let ground = icons.map_or(colour, |_| theme::colour(shading.background_for(rule)));
            let edge = Stroke::new(1.0, ui.visuals().weak_text_color());
            ui.painter().rect(rect, 2.0, ground, edge, StrokeKind::Outside);
            if let Some(icons) = icons {
                let mut mesh = icons.mesh();
                icons.add(&mut mesh, state, rect, colour);
                ui.painter().add(mesh);
            }
        }
        shown
            .response
            .accessible_name(format!("State {state}"))
            .on_hover_text(format!("Draw with {state}: {name}"))
    }
}
