//! The rule explorer's previews, in the place of the patterns.

use std::sync::Arc;

use eframe::egui::{Button, ScrollArea, Ui, vec2};

use super::thumbnail::Thumbnail;
use super::view::View;
use super::widgets::list_title;
use crate::app::command::{Command, DocumentCommand, WorldAction};
use crate::app::state::{Explorer, Previews};
use crate::text::shortened;

const LEAST_WIDTH: f32 = 90.0;

#[derive(Default)]
pub struct ExplorerPanel {
    /// What the thumbnails were made from.
    previews: Previews,
    thumbnails: Vec<Thumbnail>,
}

impl ExplorerPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View,
        explorer: &Explorer,
        commands: &mut Vec<Command>,
    ) {
        let ctx = ui.ctx();
        if !Arc::ptr_eq(&self.previews, &explorer.previews) {
            let (previews, shading) = (&explorer.previews, view.settings.shading);
            let thumbnails = previews.iter().map(|(variant, picture)| {
                Thumbnail::new(ctx, picture, &shading.colours_for(variant.rule), variant.rule)
            });
            *self = Self { previews: Arc::clone(previews), thumbnails: thumbnails.collect() };
        }
        if list_title(ui, "What if?", "Close the other rules") {
            commands.push(Command::action(WorldAction::Explore));
        }
        let rule = shortened(view.frame().rule);
        ui.weak(format!("The view under each rule one change from {rule}. Click one to take it."));
        if explorer.pages > 1 {
            ui.horizontal_wrapped(|ui| commands.extend(pager(ui, explorer.page, explorer.pages)));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.buttons(ui, commands));
    }

    fn buttons(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let gap = ui.spacing().item_spacing.x;
        let room = ui.available_width() + gap;
        let width = (room / (room / (LEAST_WIDTH + gap)).floor().max(1.0) - gap).floor();
        let size = vec2(width, width * 0.7 + 20.0);
        ui.horizontal_wrapped(|ui| {
            for ((variant, _), thumbnail) in self.previews.iter().zip(&self.thumbnails) {
                let button = thumbnail.button(ui, &variant.change, size, false);
                let tip = format!("{}: {}", variant.change, variant.rule);
                if button.on_hover_text(tip).clicked() {
                    commands.push(DocumentCommand::SetRule(variant.rule, None).into());
                }
            }
        });
    }
}

fn pager(ui: &mut Ui, page: usize, pages: usize) -> Option<Command> {
    let earlier = ui.add_enabled(page > 0, Button::new("Previous")).clicked();
    let later = ui.add_enabled(page + 1 < pages, Button::new("Next")).clicked();
    ui.weak(format!("{} of {pages}", page + 1));
    let page = if earlier { Some(page - 1) } else { later.then_some(page + 1) };
    page.map(|page| DocumentCommand::ExplorePage(page).into())
}
