//! A tree of files that lays out only the rows in view, and is worked with the arrow keys.

use std::path::PathBuf;

use eframe::egui::{
    Event, EventFilter, FocusDirection, Id, Key, Rangef, Rect, Role, ScrollArea, Sense, Ui,
    WidgetInfo, style::ScrollAnimation,
};

use super::row::{self, Click, RowView};
use super::sketches::Sketches;
use super::tree::{FileTree, Row};
use crate::app::command::{Command, FileCommand, Purpose};
use crate::app::ui::view::View;
use crate::catalog::Query;
use crate::formats::Listing;
use crate::text::{counted, grouped};

/// The keyboard is with the whole list, since a row is gone once it has scrolled out of view.
pub fn list_id() -> Id {
    Id::unique("the list of files")
}

/// What finds a row again when the rows have changed.
struct Anchor {
    route: Vec<String>,
    /// A file's, since two in Recent may have one name.
    path: Option<PathBuf>,
}

#[derive(Default)]
pub struct FileList {
    tree: FileTree,
    is_cut_short: bool,
    /// Where each row begins, and where the last ends.
    tops: Vec<f32>,
    /// The row that the keys go on from.
    cursor: Option<usize>,
    scroll_to: Option<usize>,
}

impl FileList {
    pub fn replace(&mut self, listing: Listing) {
        let anchor = self.anchor();
        self.tree.replace(listing.files);
        self.is_cut_short = !listing.is_whole;
        self.lay_out(anchor.as_ref());
    }

    pub fn take_keys(ui: &Ui) {
        ui.memory_mut(|memory| memory.request_focus(list_id()));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        query: Query,
        sketches: &mut Sketches,
        view: &View,
        commands: &mut Vec<Command>,
    ) {
        self.search(query);
        let files = counted(self.tree.files().len() as u64, "file");
        let files = if self.is_cut_short { format!("the first {files}") } else { files };
        ui.weak(match self.tree.rows().len() as u64 {
            found if self.tree.is_searched() => format!("{} of {files}", grouped(found)),
            _ => files,
        });
        let list = ui.interact(ui.available_rect_before_wrap(), list_id(), Sense::FOCUSABLE);
        list.widget_info(|| WidgetInfo::labeled(Role::Tree, true, "Files"));
        let has_keys = ui.memory(|memory| memory.has_focus(list_id()));
        if has_keys && view.questions.first().is_none() {
            commands.extend(self.read_keys(ui).map(Command::File));
        }
        let area = ScrollArea::vertical().id_salt("files").auto_shrink(false);
        let clicked = area.show_viewport(ui, |ui, viewport| {
            ui.set_height(self.tops.last().copied().unwrap_or_default());
            let (origin, across) = (ui.max_rect().top(), ui.max_rect().x_range());
            let rect_of = |at: usize| {
                let down = Rangef::new(origin + self.tops[at], origin + self.tops[at + 1]);
                Rect::from_x_y_ranges(across, down)
            };
            if let Some(at) = self.scroll_to.take().filter(|&at| at < self.tree.rows().len()) {
                ui.scroll_to_rect_animation(rect_of(at), None, ScrollAnimation::none());
            }
            let above = |y: f32| self.tops.partition_point(|&top| top <= y);
            let end = above(viewport.bottom()).min(self.tree.rows().len());
            let (mut in_view, mut clicked) = (Vec::new(), None);
            for at in above(viewport.top()).saturating_sub(1)..end {
                let row = self.tree.rows()[at];
                let path = (!row.is_folder()).then(|| self.tree.file(row).path.as_path());
                let shown = RowView {
                    tree: &self.tree,
                    row,
                    known: path.and_then(|path| sketches.get(path)),
                    is_open: path.is_some() && path == view.document.file.path.as_deref(),
                    is_cursor: self.cursor.unwrap_or(0) == at,
                    has_keys,
                };
                clicked = shown
                    .show(ui, rect_of(at), list_id().with(at))
                    .map(|click| (at, click))
                    .or(clicked);
                in_view.extend(path);
            }
            sketches.want(&in_view, view.settings.shading, commands);
            clicked
        });
        if let Some((at, click)) = clicked.inner {
            commands.extend(self.click(ui, at, click).map(Command::File));
        }
    }

    fn click(&mut self, ui: &Ui, at: usize, click: Click) -> Option<FileCommand> {
        let row = self.tree.rows()[at];
        let path = self.tree.file(row).path.clone();
        self.cursor = Some(at);
        ui.ctx().request_repaint();
        let purpose = match click {
            Click::Stamp => {
                // The arrows are for nudging it now.
                ui.memory_mut(|memory| memory.surrender_focus(list_id()));
                Purpose::Insert
            }
            Click::NewTab => Purpose::OpenInTab,
            Click::Open => {
                Self::take_keys(ui);
                if row.is_folder() {
                    self.toggle(row);
                }
                return (!row.is_folder()).then_some(FileCommand::Browse(path));
            }
        };
        Some(FileCommand::UsePath { purpose, path, confirmed: false })
    }

    /// Opens the file that the keys lead to, if they lead to one.
    fn read_keys(&mut self, ui: &Ui) -> Option<FileCommand> {
        let arrows =
            EventFilter { horizontal_arrows: true, vertical_arrows: true, ..<_>::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(list_id(), arrows));
        let before = self.cursor;
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Key { key, pressed: true, modifiers, .. } = event
                && modifiers.is_none()
                && self.press(key)
            {
                // The filter only holds from the second frame of the focus.
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                self.scroll_to = self.cursor;
            }
        }
        let row = self.tree.rows()[self.cursor.filter(|_| self.cursor != before)?];
        (!row.is_folder()).then(|| FileCommand::Browse(self.tree.file(row).path.clone()))
    }

    /// Whether it is one of the list's keys.
    fn press(&mut self, key: Key) -> bool {
        let rows = self.tree.rows();
        let at = self.cursor.unwrap_or(0);
        let Some(&row) = rows.get(at) else { return false };
        let (is_unfolded, next) = (self.tree.is_unfolded(row), (at + 1).min(rows.len() - 1));
        let is_outside = |&other: &Row| self.tree.depth(other) < self.tree.depth(row);
        self.cursor = Some(match key {
            Key::ArrowDown => self.cursor.map_or(0, |_| next),
            Key::ArrowUp => at.saturating_sub(1),
            Key::ArrowRight if is_unfolded => next,
            Key::ArrowLeft if !is_unfolded => rows[..at].iter().rposition(is_outside).unwrap_or(at),
            Key::ArrowLeft | Key::ArrowRight => {
                if row.is_folder() {
                    self.toggle(row);
                }
                at
            }
            _ => return false,
        });
        true
    }

    /// A search begins at its best match, and ends with the file that was chosen in view.
    fn search(&mut self, query: Query) {
        let anchor = self.anchor();
        if self.tree.search(query) {
            let anchor = anchor.filter(|_| !self.tree.is_searched());
            if let Some(anchor) = &anchor {
                self.tree.reveal(&anchor.route);
            }
            self.lay_out(anchor.as_ref());
            self.scroll_to = self.cursor.or(Some(0));
        }
    }

    fn toggle(&mut self, folder: Row) {
        let anchor = self.anchor();
        self.tree.toggle(folder);
        self.lay_out(anchor.as_ref());
    }

    fn anchor(&self) -> Option<Anchor> {
        let row = self.tree.rows()[self.cursor?];
        let path = (!row.is_folder()).then(|| self.tree.file(row).path.clone());
        Some(Anchor { route: self.tree.route(row).to_vec(), path })
    }

    fn lay_out(&mut self, anchor: Option<&Anchor>) {
        let (tree, mut top) = (&self.tree, 0.0);
        self.tops = vec![top];
        self.tops.extend(tree.rows().iter().map(|&row| {
            top += row::height(row);
            top
        }));
        self.cursor = anchor.and_then(|Anchor { route, path }| {
            let is_anchored = |&row: &Row| {
                tree.route(row) == route
                    && path.as_ref().is_none_or(|path| *path == tree.file(row).path)
            };
            tree.rows().iter().position(is_anchored)
        });
    }
}
