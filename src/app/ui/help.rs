//! Every action with its keys, from the same table as the menus.

use eframe::egui::{Align2, Context, Grid, RichText, ScrollArea, Window};

use super::theme;
use crate::app::command::MENUS;

#[derive(Default)]
pub struct HelpWindow {
    pub is_open: bool,
}

impl HelpWindow {
    pub fn show(&mut self, ctx: &Context) {
        let screen = ctx.content_rect();
        let window = Window::new("Keys and actions")
            .open(&mut self.is_open)
            .collapsible(false)
            .resizable(false);
        window.pivot(Align2::CENTER_CENTER).default_pos(screen.center()).show(ctx, |ui| {
            ui.label("The left button uses the tool, the right button pans, and the wheel zooms.");
            ui.label("Tab reaches each control, Enter or the arrows work it, and Esc leaves it.");
            ScrollArea::vertical()
                .min_scrolled_height(screen.height() - 190.0)
                .max_height(screen.height() - 190.0)
                .show(ui, |ui| {
                    Grid::new("keys").spacing([14.0, 0.0]).show(ui, |ui| {
                        for menu in MENUS {
                            ui.label(RichText::new(menu.title).size(15.0).color(theme::accent(ui)));
                            ui.end_row();
                            for action in menu.groups.concat() {
                                ui.label(action.label());
                                ui.strong(action.keys(ctx));
                                ui.weak(action.description());
                                ui.end_row();
                            }
                        }
                    });
                });
        });
    }
}
