//! The pattern browser: the built-in library, recent files, and a folder of the person's own.

use std::path::PathBuf;

use eframe::egui::{Align, Button, Key, Label, Layout, RichText, TextEdit, Ui};

use super::built_in::BuiltIn;
use super::files::{FileList, Sketches};
use super::view::View;
use crate::app::command::{Action, Command, FileAction, FileCommand};
use crate::app::state::file_name;
use crate::catalog::Query;
use crate::formats::{Listing, PatternFile};
use crate::text::printable;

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
    built_in: BuiltIn,
    recent: FileList,
    /// What `recent` lists, sorted. Opening one of these must not move it from under the arrow keys.
    recent_paths: Vec<PathBuf>,
    /// Once it has been listed.
    folder: Option<FileList>,
    pub sketches: Sketches,
    /// Whether the files on disk may have changed.
    is_stale: bool,
}

impl Browser {
    pub fn list(&mut self, listing: Listing) {
        self.folder.get_or_insert_default().replace(listing);
    }

    pub fn show_new_folder(&mut self) {
        (self.tab, self.folder) = (Tab::Folder, None);
        self.search.clear();
    }

    pub fn refresh(&mut self) {
        self.is_stale = true;
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for (tab, name, tip) in [
                (Tab::Library, "Patterns", "The built-in patterns"),
                (Tab::Recent, "Recent", "Files opened or saved lately"),
                (Tab::Folder, "Mine", "A folder of your own. Click to list it again"),
            ] {
                self.is_stale |=
                    ui.selectable_value(&mut self.tab, tab, name).on_hover_text(tip).clicked();
            }
        });
        if std::mem::take(&mut self.is_stale) {
            self.sketches.doubt_all();
            self.recent_paths.clear();
            commands.extend((self.tab == Tab::Folder).then(|| FileCommand::ListFolder.into()));
        }
        let field =
            TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Search patterns");
        let query = Query::new(&self.search);
        let list = match self.tab {
            Tab::Library => return self.built_in.show(ui, &query, view, commands),
            Tab::Recent => {
                self.follow_recent(&view.settings.recent);
                Some(&mut self.recent)
            }
            Tab::Folder => {
                folder_heading(ui, view, commands);
                self.folder.as_mut()
            }
        };
        if let Some(list) = list {
            if field.has_focus() && ui.input(|input| input.key_pressed(Key::ArrowDown)) {
                FileList::take_keys(ui);
            }
            list.show(ui, query, &mut self.sketches, view, commands);
        }
    }

    fn follow_recent(&mut self, recent: &[PathBuf]) {
        let mut paths = recent.to_vec();
        tiny_sort::stable::sort(&mut paths);
        if self.recent_paths != paths {
            let file =
                |path: &PathBuf| PatternFile { route: vec![file_name(path)], path: path.clone() };
            self.recent
                .replace(Listing { files: recent.iter().map(file).collect(), is_whole: true });
            self.recent_paths = paths;
        }
    }
}

fn folder_heading(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    let choose = Action::File(FileAction::ChooseFolder);
    let tip = choose.tooltip(ui.ctx());
    let button = if let Some(folder) = &view.settings.folder {
        let row = |ui: &mut Ui| {
            let button = ui.add(Button::new("Change…")).accessible_name(choose.label());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = RichText::new(file_name(folder)).strong();
                ui.add(Label::new(name).truncate().show_tooltip_when_elided(false))
                    .on_hover_text(printable(&folder.to_string_lossy()));
            });
            button
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row)).inner.inner
    } else {
        ui.weak("Browse a folder of pattern files here, with the folders and zips in it.");
        ui.button(choose.label())
    };
    if button.on_hover_text(tip).clicked() {
        commands.push(Command::Action(choose));
    }
}
