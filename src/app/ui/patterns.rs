//! The pattern browser: the built-in library, recent files, and a folder of the person's own.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use eframe::egui::{Align, Button, Layout, ScrollArea, TextEdit, Ui, Vec2, vec2};

use super::controls::button_named;
use super::thumbnail::Thumbnail;
use super::view::View;
use crate::app::command::{
    Action, Command, DocumentCommand, EditAction, FileAction, FileCommand, Purpose, Stamp,
};
use crate::app::state::file_name;
use crate::catalog::{self, Entry};
use crate::render::Palette;
use crate::text::{counted, printable};

/// So that several groups are in view at once.
const FIRST_SHOWN: usize = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Library,
    Recent,
    Folder,
}

#[derive(Default)]
pub struct Browser {
    tab: Tab,
    search: String,
    /// The groups that are shown whole.
    unfolded: HashSet<&'static str>,
    thumbnails: HashMap<&'static str, Thumbnail>,
    /// What the thumbnails were drawn in.
    palette: Palette,
    /// The folder's files, each after its name in lower case for the search.
    files: Vec<(String, PathBuf)>,
}

fn matches(entry: &Entry, search: &str) -> bool {
    let texts = [entry.name, &entry.title, entry.group, &entry.behaviour, &entry.description];
    search.is_empty() || texts.iter().any(|text| text.to_lowercase().contains(search))
}

impl Browser {
    pub fn list(&mut self, paths: Vec<PathBuf>) {
        self.files =
            paths.into_iter().map(|path| (file_name(&path).to_lowercase(), path)).collect();
    }

    pub fn show_folder(&mut self) {
        self.tab = Tab::Folder;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            ui.selectable_value(&mut self.tab, Tab::Library, "Patterns")
                .on_hover_text("The built-in patterns");
            ui.selectable_value(&mut self.tab, Tab::Recent, "Recent")
                .on_hover_text("Files opened or saved lately");
            if ui
                .selectable_value(&mut self.tab, Tab::Folder, "Mine")
                .on_hover_text("A folder of your own")
                .clicked()
            {
                commands.push(FileCommand::ListFolder.into());
            }
        });
        let field =
            TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY);
        ui.add(field).accessible_name("Search patterns");
        let search = self.search.trim().to_lowercase();
        let command = match self.tab {
            Tab::Library => {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.library(ui, &search, view, commands));
                None
            }
            Tab::Recent => {
                let found = view
                    .settings
                    .recent
                    .iter()
                    .filter(|path| file_name(path).to_lowercase().contains(&search));
                file_list(ui, &found.collect::<Vec<_>>())
            }
            Tab::Folder => {
                let name = view.settings.folder.as_deref().map(|folder| {
                    format!("Folder: {}…", file_name(folder).chars().take(16).collect::<String>())
                });
                let choose = Action::File(FileAction::ChooseFolder);
                button_named(ui, choose, name.as_deref().unwrap_or(choose.label()), view, commands);
                let found = self.files.iter().filter(|file| file.0.contains(&search));
                file_list(ui, &found.map(|file| &file.1).collect::<Vec<_>>())
            }
        };
        commands.extend(command.map(Command::File));
    }

    fn library(&mut self, ui: &mut Ui, search: &str, view: &View, commands: &mut Vec<Command>) {
        let shading = view.settings.shading;
        if self.palette != shading.palette {
            (self.palette, self.thumbnails) = (shading.palette, HashMap::new());
        }
        let found: Vec<&Entry> =
            catalog::entries().iter().filter(|entry| matches(entry, search)).collect();
        if found.is_empty() {
            ui.weak("No pattern matches.");
        }
        let room = ui.available_width() - 4.0;
        let columns = (room / 62.0).floor().max(1.0);
        let size = vec2(((room + 4.0) / columns - 4.0).floor(), 66.0);
        for group in found.chunk_by(|a, b| a.group == b.group) {
            let (title, few) = (group[0].group, FIRST_SHOWN.next_multiple_of(columns as usize));
            let is_whole = !search.is_empty() || self.unfolded.contains(title);
            ui.horizontal(|ui| {
                ui.strong(title);
                if search.is_empty() && group.len() > few {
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
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            let shown = if is_whole { group } else { &group[..few.min(group.len())] };
            for row in shown.chunks(columns as usize) {
                ui.horizontal(|ui| {
                    for entry in row {
                        commands.extend(self.entry_button(ui, entry, size, view));
                    }
                });
            }
        }
    }

    fn entry_button(
        &mut self,
        ui: &mut Ui,
        entry: &Entry,
        size: Vec2,
        view: &View,
    ) -> Option<Command> {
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

/// Lays out only the rows in view.
fn file_list(ui: &mut Ui, paths: &[&PathBuf]) -> Option<FileCommand> {
    ui.weak(counted(paths.len() as u64, "file"));
    let mut command = None;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ui.spacing().interact_size.y,
        paths.len(),
        |ui, rows| {
            for &path in &paths[rows] {
                let (name, size) = (
                    file_name(path),
                    vec2(ui.available_width() - 6.0, ui.spacing().interact_size.y),
                );
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    if ui
                        .small_button("Stamp")
                        .accessible_name(format!("Stamp {name}"))
                        .on_hover_text("Take it in hand")
                        .clicked()
                    {
                        command = Some(FileCommand::UsePath {
                            purpose: Purpose::Insert,
                            path: path.clone(),
                            confirmed: false,
                        });
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let open = ui.add(Button::selectable(false, name).truncate());
                        if open
                            .on_hover_text(format!("Open {}", printable(&path.to_string_lossy())))
                            .clicked()
                        {
                            command = Some(FileCommand::open(path.clone()));
                        }
                    });
                });
            }
        },
    );
    command
}
