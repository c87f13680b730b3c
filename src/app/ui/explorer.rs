//! The rule explorer's previews.

use std::sync::Arc;

use eframe::egui::{Button, Context, Grid, Ui, Window, vec2};

use super::thumbnail::Thumbnail;
use super::view::View;
use crate::app::command::{Command, DocumentCommand, WorldAction};
use crate::app::state::Previews;
use crate::text::shortened;

const COLUMNS: usize = 6;

#[derive(Default)]
pub struct ExplorerWindow {
    /// What the thumbnails were made from.
    previews: Previews,
    thumbnails: Vec<Thumbnail>,
}

impl ExplorerWindow {
    pub fn show(&mut self, ctx: &Context, view: &View, commands: &mut Vec<Command>) {
        let Some(explorer) = &view.document.explorer else {
            return;
        };
        if !Arc::ptr_eq(&self.previews, &explorer.previews) {
            let (previews, shading) = (&explorer.previews, view.settings.shading);
            let thumbnails = previews.iter().map(|(variant, picture)| {
                Thumbnail::new(ctx, picture, &shading.colours_for(variant.rule), variant.rule)
            });
            *self = Self { previews: Arc::clone(previews), thumbnails: thumbnails.collect() };
        }
        let mut open = true;
        let window = Window::new("What if?").open(&mut open).collapsible(false).resizable(false);
        window.default_pos(view.document.viewport.rect.left_top()).show(ctx, |ui| {
            ui.label(format!(
                "The view under each rule that differs from {} by one change. Click one to take it.",
                shortened(view.frame().rule)
            ));
            Grid::new("variants")
                .spacing([4.0, 4.0])
                .show(ui, |ui| self.buttons(ui, commands));
            if explorer.pages > 1 {
                ui.horizontal(|ui| commands.extend(pager(ui, explorer.page, explorer.pages)));
            }
        });
        if !open {
            commands.push(Command::action(WorldAction::Explore));
        }
    }

    fn buttons(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let width = (ui.ctx().content_rect().width() / 9.0).clamp(96.0, 132.0);
        let size = vec2(width, width * 0.7 + 20.0);
        for (index, ((variant, _), thumbnail)) in
            self.previews.iter().zip(&self.thumbnails).enumerate()
        {
            let button = thumbnail.button(ui, &variant.change, size, false);
            if button.on_hover_text(variant.rule.to_string()).clicked() {
                commands.push(DocumentCommand::SetRule(variant.rule, None).into());
            }
            if (index + 1) % COLUMNS == 0 {
                ui.end_row();
            }
        }
    }
}

fn pager(ui: &mut Ui, page: usize, pages: usize) -> Option<Command> {
    let earlier = ui.add_enabled(page > 0, Button::new("Previous")).clicked();
    let later = ui.add_enabled(page + 1 < pages, Button::new("Next")).clicked();
    ui.weak(format!("page {} of {pages}", page + 1));
    let page = if earlier { Some(page - 1) } else { later.then_some(page + 1) };
    page.map(|page| DocumentCommand::ExplorePage(page).into())
}
