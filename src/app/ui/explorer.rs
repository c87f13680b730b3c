//! The rule explorer's previews.

use std::sync::Arc;

use eframe::egui::{Context, Grid, TextureHandle, Ui, Window, vec2};

use super::view::View;
use super::widgets::{NO_BIRTH_ZERO, picture_button, texture};
use crate::app::command::{Command, DocumentCommand, WorldAction};
use crate::app::state::Previews;

const COLUMNS: usize = 6;

#[derive(Default)]
pub struct ExplorerWindow {
    /// What the textures were made from.
    previews: Previews,
    textures: Vec<TextureHandle>,
}

impl ExplorerWindow {
    pub fn show(&mut self, ctx: &Context, view: &View, commands: &mut Vec<Command>) {
        let Some(explorer) = &view.document.explorer else {
            return;
        };
        if !Arc::ptr_eq(&self.previews, &explorer.previews) {
            let (previews, colours) = (&explorer.previews, view.settings.shading.colours());
            let textures =
                previews.iter().map(|(_, picture)| texture(ctx, picture, &colours, true));
            *self = Self { previews: Arc::clone(previews), textures: textures.collect() };
        }
        let mut open = true;
        let window = Window::new("What if?").open(&mut open).collapsible(false).resizable(false);
        window.default_pos(view.document.viewport.rect.left_top()).show(ctx, |ui| {
            ui.label(format!(
                "The view under each rule that differs from {} by one count. Click one to take it.",
                view.frame().rule
            ));
            Grid::new("variants")
                .spacing([4.0, 4.0])
                .show(ui, |ui| self.buttons(ui, view, commands));
        });
        if !open {
            commands.push(Command::action(WorldAction::Explore));
        }
    }

    fn buttons(&self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let width = (ui.ctx().content_rect().width() / 9.0).clamp(96.0, 132.0);
        let (size, shading) = (vec2(width, width * 0.7 + 20.0), view.settings.shading);
        for (index, ((variant, _), texture)) in self.previews.iter().zip(&self.textures).enumerate()
        {
            ui.add_enabled_ui(view.frame().edges.supports(variant.rule), |ui| {
                let button = picture_button(ui, texture, shading, &variant.change, size, false);
                let button = button.on_hover_text(variant.rule.to_string());
                if button.on_disabled_hover_text(NO_BIRTH_ZERO).clicked() {
                    commands.push(DocumentCommand::SetRule(variant.rule, None).into());
                }
            });
            if (index + 1) % COLUMNS == 0 {
                ui.end_row();
            }
        }
    }
}
