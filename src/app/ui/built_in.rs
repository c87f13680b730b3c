//! The built-in patterns, as thumbnails by group or in the order that a search finds them.

use std::collections::{HashMap, HashSet};

use eframe::egui::{Align, Layout, ScrollArea, Ui, Vec2, vec2};

use super::circuit;
use super::thumbnail::Thumbnail;
use super::view::View;
use crate::app::command::{Command, DocumentCommand, EditAction, Stamp};
use crate::catalog::{self, Entry, Query};
use crate::render::Palette;
use crate::text::counted;

/// So that several groups are in view at once.
const FIRST_SHOWN: usize = 6;

#[derive(Default)]
pub struct BuiltIn {
    /// The groups that are shown whole.
    unfolded: HashSet<&'static str>,
    thumbnails: HashMap<&'static str, Thumbnail>,
    /// What the thumbnails were drawn in.
    palette: Palette,
}

impl BuiltIn {
    pub fn show(&mut self, ui: &mut Ui, query: &Query, view: &View, commands: &mut Vec<Command>) {
        let shading = view.settings.shading;
        if self.palette != shading.palette {
            (self.palette, self.thumbnails) = (shading.palette, HashMap::new());
        }
        let found = catalog::search(query);
        // A search begins at its best match, and the groups keep their place meanwhile.
        ScrollArea::vertical().id_salt(found.len()).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            let room = ui.available_width() - 4.0;
            let columns = (room / 62.0).max(1.0) as usize;
            let size = vec2(((room + 4.0) / columns as f32 - 4.0).floor(), 66.0);
            for group in found.chunk_by(|a, b| a.group == b.group || !query.is_empty()) {
                let shown = if query.is_empty() {
                    self.heading(ui, group, FIRST_SHOWN.next_multiple_of(columns))
                } else {
                    ui.weak(counted(group.len() as u64, "pattern"));
                    group.len()
                };
                for row in group[..shown].chunks(columns) {
                    ui.horizontal(|ui| {
                        for entry in row {
                            commands.extend(self.button(ui, entry, size, view));
                        }
                    });
                }
            }
            if found.is_empty() {
                ui.weak("No pattern matches.");
            }
        });
    }

    /// How many of the group to show.
    fn heading(&mut self, ui: &mut Ui, group: &[&Entry], few: usize) -> usize {
        let title = group[0].group;
        let is_whole = self.unfolded.contains(title);
        ui.horizontal(|ui| {
            ui.strong(title);
            if group.len() > few {
                let text =
                    if is_whole { "fewer".to_owned() } else { format!("all {}", group.len()) };
                let link = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.link(&text).accessible_name(format!("{title}: show {text}"))
                });
                if link.inner.clicked() && !self.unfolded.remove(title) {
                    self.unfolded.insert(title);
                }
            }
        });
        if is_whole { group.len() } else { few.min(group.len()) }
    }

    fn button(&mut self, ui: &mut Ui, entry: &Entry, size: Vec2, view: &View) -> Option<Command> {
        let shading = view.settings.shading;
        let thumbnail = self.thumbnails.entry(entry.name).or_insert_with(|| {
            Thumbnail::of_pattern(ui.ctx(), &entry.pattern, entry.rule, shading)
        });
        let in_hand =
            view.document.editor.stamp.as_ref().is_some_and(|stamp| stamp.name == entry.title);
        let response = thumbnail.button(ui, entry.name, size, in_hand).on_hover_ui(|ui| {
            ui.set_max_width(280.0);
            ui.strong(&entry.title);
            ui.label(&entry.description);
            let credit = entry
                .discoverer
                .as_ref()
                .map(|name| format!("\nFound by {name}"))
                .unwrap_or_default();
            ui.weak(format!("{}, under {}{credit}", entry.behaviour, entry.rule));
            if let Some(circuit) = &entry.circuit {
                circuit::show(ui, &entry.pattern, circuit);
            }
        });
        response.clicked().then(|| {
            if in_hand {
                Command::action(EditAction::Cancel)
            } else {
                DocumentCommand::Take(Stamp::from_catalog(entry)).into()
            }
        })
    }
}
