//! The form for exporting a PNG or a GIF.

use std::time::Duration;

use eframe::egui::{Button, Context, DragValue, Grid, Ui, Window, vec2};

use super::view::View;
use super::widgets::{count_field, error_text, labelled};
use crate::app::command::{AfterSave, Command, ExportRequest, FileCommand, Purpose, Subject};
use crate::app::state::framed;
use crate::export::{Export, Layout, PictureKind};
use crate::text::{counted, exact};

/// Fifty generations, with both ends.
const DEFAULT_FRAMES: u64 = 51;

#[derive(Default)]
pub struct ExportWindow {
    request: Option<ExportRequest>,
}

impl ExportWindow {
    pub fn open(&mut self, request: ExportRequest) {
        self.request.insert(request).export.frames = DEFAULT_FRAMES;
    }

    /// Whether it was open.
    pub fn close(&mut self) -> bool {
        self.request.take().is_some()
    }

    pub fn show(&mut self, ctx: &Context, view: &View, commands: &mut Vec<Command>) {
        let Some(mut request) = self.request.take() else {
            return;
        };
        let (mut open, mut accepted) = (true, false);
        let window =
            Window::new("Export a picture").open(&mut open).collapsible(false).resizable(false);
        window.default_pos(view.document.viewport.rect.left_top() + vec2(24.0, 24.0)).show(
            ctx,
            |ui| {
                ui.set_width(310.0);
                Grid::new("export")
                    .num_columns(2)
                    .show(ui, |ui| fields(ui, &mut request, view, commands));
                let export = frame_of(&request, view);
                let (size, frames) = (export.check(request.kind), counted(export.frames, "frame"));
                match &size {
                    Ok((width, height)) => ui.weak(format!("{width} x {height} pixels, {frames}")),
                    Err(error) => error_text(ui, error),
                };
                accepted = ui.add_enabled(size.is_ok(), Button::new("Export…")).clicked();
            },
        );
        if accepted {
            let purpose = Purpose::Picture { request, then: AfterSave::Stay };
            commands.push(FileCommand::ChoosePath(purpose).into());
        } else if open {
            self.request = Some(request);
        }
    }
}

fn frame_of(request: &ExportRequest, view: &View) -> Export {
    framed(request, view.frame(), &view.document.viewport, view.document.editor.selection)
}

fn layout_fields(ui: &mut Ui, layout: &mut Layout) {
    ui.selectable_value(layout, Layout::Single, "This one");
    if ui.selectable_label(*layout != Layout::Single, "Both").clicked() && *layout == Layout::Single
    {
        *layout = Layout::Pair { colours_differences: false };
    }
    if let Layout::Pair { colours_differences } = layout {
        ui.checkbox(colours_differences, "Differences")
            .on_hover_text("Colour the cells that differ");
    }
}

fn fields(ui: &mut Ui, request: &mut ExportRequest, view: &View, commands: &mut Vec<Command>) {
    labelled(ui, "Kind", |ui| {
        ui.selectable_value(&mut request.kind, PictureKind::Png, "PNG");
        ui.selectable_value(&mut request.kind, PictureKind::Gif, "Looping GIF");
    });
    if view.comparison().is_some() {
        labelled(ui, "Worlds", |ui| layout_fields(ui, &mut request.export.layout));
    } else {
        request.export.layout = Layout::Single;
    }
    labelled(ui, "Area", |ui| {
        ui.selectable_value(&mut request.subject, Subject::Whole, "Whole world");
        ui.selectable_value(&mut request.subject, Subject::View, "View");
        ui.add_enabled_ui(view.document.editor.selection.is_some(), |ui| {
            ui.selectable_value(&mut request.subject, Subject::Selection, "Selection")
        });
    });
    labelled(ui, "Scale", |ui| {
        let Export { mut scale, shrink, .. } = frame_of(request, view);
        let suffix = match shrink {
            0 => " px a cell".to_owned(),
            _ => format!(" px for {} cells", exact(1 << shrink)),
        };
        if ui
            .add(DragValue::new(&mut scale).range(1..=256).suffix(suffix))
            .accessible_name("Scale")
            .changed()
        {
            request.scale = Some(scale);
        }
        ui.checkbox(&mut request.export.grid, "Grid lines");
    });
    labelled(ui, "Generation", |ui| {
        count_field(ui, &mut request.first, view.frame().start..=u64::MAX, commands)
            .accessible_name("First generation");
        if request.kind == PictureKind::Gif {
            let mut last = request.first.saturating_add(request.export.frames - 1);
            ui.label("to");
            count_field(ui, &mut last, request.first..=u64::MAX, commands)
                .accessible_name("Last generation");
            request.export.frames = last.saturating_sub(request.first).saturating_add(1);
        }
    });
    if request.kind == PictureKind::Gif {
        labelled(ui, "Delay", |ui| {
            let mut delay = request.export.delay.as_millis() as u64;
            ui.add(DragValue::new(&mut delay).range(20..=60_000).suffix(" ms"))
                .accessible_name("Delay between frames");
            request.export.delay = Duration::from_millis(delay);
        });
    }
}
