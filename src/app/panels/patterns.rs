//! The pattern browser: the built-in library, recent files, and a folder of the person's own.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use eframe::egui::{Align, Button, Layout, ScrollArea, TextEdit, TextureHandle, Ui, vec2};

use crate::app::App;
use crate::app::action::Action;
use crate::app::command::Command;
use crate::app::editor::Stamp;
use crate::app::files::{FileCommand, Leaving, Purpose, file_name};
use crate::app::widgets::{thumbnail, tile};
use crate::catalog::{self, Entry};
use crate::progress::Progress;
use crate::render::Palette;
use crate::text::{counted, printable};

/// So that several groups are in view at once.
const FIRST_SHOWN: usize = 6;
const MOST_FILES: usize = 100_000;
const PATTERN_EXTENSIONS: [&str; 10] =
    ["rle", "cells", "lif", "life", "mc", "gz", "lichen", "ca", "txt", "dat"];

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
    thumbnails: (Palette, HashMap<&'static str, TextureHandle>),
    /// The folder's files, each after its name in lower case for the search.
    files: Vec<(String, PathBuf)>,
}

impl Browser {
    pub fn list(&mut self, paths: Vec<PathBuf>) {
        self.files =
            paths.into_iter().map(|path| (file_name(&path).to_lowercase(), path)).collect();
    }
}

/// The pattern files in a folder and those below it. None is opened, so thousands are quick.
fn pattern_files(folder: &Path, progress: &Progress) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut listings) = (Vec::new(), vec![std::fs::read_dir(folder)?]);
    while let (Some(listing), true) =
        (listings.last_mut(), files.len() < MOST_FILES && progress.check().is_ok())
    {
        let Some(entry) = listing.find_map(Result::ok) else {
            listings.pop();
            continue;
        };
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            listings.extend(
                std::fs::read_dir(path)
                    .ok()
                    .filter(|_| !entry.file_name().as_encoded_bytes().starts_with(b".")),
            );
        } else if path.extension().is_some_and(|found| {
            PATTERN_EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known))
        }) {
            files.push(path);
        }
    }
    files.sort_by_cached_key(|path| file_name(path).to_lowercase());
    Ok(files)
}

fn matches(entry: &Entry, search: &str) -> bool {
    let texts = [entry.name, &entry.title, entry.group, &entry.behaviour, &entry.description];
    search.is_empty() || texts.iter().any(|text| text.to_lowercase().contains(search))
}

impl App {
    pub(in crate::app) fn show_folder(&mut self) {
        self.browser.tab = Tab::Folder;
        if let Some(folder) = self.settings.folder.clone() {
            self.jobs.cancel("Listing");
            self.jobs.spawn("Listing", move |progress| match pattern_files(&folder, progress) {
                Ok(files) => Ok(progress.check().map(|()| Command::Listed(files))?),
                Err(error) => Err(format!("cannot list {}: {error}", folder.display()).into()),
            });
        }
    }

    pub(super) fn patterns_panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            ui.selectable_value(&mut self.browser.tab, Tab::Library, "Patterns")
                .on_hover_text("The built-in patterns");
            ui.selectable_value(&mut self.browser.tab, Tab::Recent, "Recent")
                .on_hover_text("Files opened or saved lately");
            if ui
                .selectable_value(&mut self.browser.tab, Tab::Folder, "Mine")
                .on_hover_text("A folder of your own")
                .clicked()
            {
                self.show_folder();
            }
        });
        let field = TextEdit::singleline(&mut self.browser.search)
            .hint_text("Search")
            .desired_width(f32::INFINITY);
        ui.add(field).accessible_name("Search patterns");
        let search = self.browser.search.trim().to_lowercase();
        let command = match self.browser.tab {
            Tab::Library => {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.library(ui, &search));
                None
            }
            Tab::Recent => {
                let found = self
                    .settings
                    .recent
                    .iter()
                    .filter(|path| file_name(path).to_lowercase().contains(&search));
                file_list(ui, &found.collect::<Vec<_>>())
            }
            Tab::Folder => {
                let name = self.settings.folder.as_deref().map(|folder| {
                    format!("Folder: {}…", file_name(folder).chars().take(16).collect::<String>())
                });
                self.button_named(
                    ui,
                    Action::ChooseFolder,
                    name.as_deref().unwrap_or(Action::ChooseFolder.label()),
                );
                let found = self.browser.files.iter().filter(|file| file.0.contains(&search));
                file_list(ui, &found.map(|file| &file.1).collect::<Vec<_>>())
            }
        };
        self.queue.extend(command.map(Command::File));
    }

    fn library(&mut self, ui: &mut Ui, search: &str) {
        let shading = self.settings.shading;
        if self.browser.thumbnails.0 != shading.palette {
            self.browser.thumbnails = (shading.palette, HashMap::new());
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
            let is_whole = !search.is_empty() || self.browser.unfolded.contains(title);
            ui.horizontal(|ui| {
                ui.strong(title);
                if search.is_empty() && group.len() > few {
                    let text =
                        if is_whole { "fewer".to_owned() } else { format!("all {}", group.len()) };
                    let link = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.link(&text).accessible_name(format!("{title}: show {text}"))
                    });
                    if link.inner.clicked() && !self.browser.unfolded.remove(title) {
                        self.browser.unfolded.insert(title);
                    }
                }
            });
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            let shown = if is_whole { group } else { &group[..few.min(group.len())] };
            for row in shown.chunks(columns as usize) {
                ui.horizontal(|ui| {
                    for entry in row {
                        self.library_tile(ui, entry, size);
                    }
                });
            }
        }
    }

    fn library_tile(&mut self, ui: &mut Ui, entry: &Entry, size: eframe::egui::Vec2) {
        let shading = self.settings.shading;
        let texture = self
            .browser
            .thumbnails
            .1
            .entry(entry.name)
            .or_insert_with(|| thumbnail(ui.ctx(), &entry.pattern, shading));
        let in_hand = self.editor.stamp.as_ref().is_some_and(|stamp| stamp.name == entry.title);
        let response = tile(ui, texture, shading, entry.name, size, in_hand).on_hover_ui(|ui| {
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
        if response.clicked() {
            self.queue.push_back(if in_hand {
                Action::Cancel.into()
            } else {
                Command::Take(Stamp::from_catalog(entry))
            });
        }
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
                        command = Some(FileCommand::Chosen {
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
                            command = Some(FileCommand::Leave(Leaving::Open(path.clone())));
                        }
                    });
                });
            }
        },
    );
    command
}
