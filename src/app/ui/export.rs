//! The form for exporting a PNG or a GIF.

use std::time::Duration;

use eframe::egui::{
    Button, Color32, ColorImage, Context, DragValue, Grid, Image, Rect, Sense, Spinner,
    TextureHandle, TextureOptions, Ui, UiBuilder, Vec2, Window, vec2,
};

use super::theme;
use super::view::View;
use super::widgets::{count_field, error_text, labelled};
use crate::app::command::{
    AfterSave, Command, ExportRequest, FileCommand, Looped, Purpose, Subject,
};
use crate::app::state::{ExportPreview, Shot, framed};
use crate::export::{Export, LEAST_SCALE_FOR_WHY, Layout, PictureKind};
use crate::text::{counted, exact};

/// Fifty generations, with both ends.
const DEFAULT_FRAMES: u64 = 51;
/// The same whatever it shows, so that the fields below it stay under the pointer.
const PREVIEW: Vec2 = vec2(350.0, 220.0);

#[derive(Default)]
pub struct ExportWindow(Option<Form>);

struct Form {
    request: ExportRequest,
    preview: ExportPreview,
    /// The preview's last frame and what the file will hold, or why there can be no file.
    shown: Option<Result<(TextureHandle, Export), String>>,
}

impl ExportWindow {
    pub fn open(&mut self, mut request: ExportRequest) {
        request.export.frames = DEFAULT_FRAMES;
        self.0 = Some(Form { request, preview: ExportPreview::default(), shown: None });
    }

    /// Whether it was open.
    pub fn close(&mut self) -> bool {
        self.0.take().is_some()
    }

    pub fn show(&mut self, ctx: &Context, view: &View, commands: &mut Vec<Command>) {
        let Some(mut form) = self.0.take() else {
            return;
        };
        let (mut open, mut accepted) = (true, false);
        let window =
            Window::new("Export a picture").open(&mut open).collapsible(false).resizable(false);
        let corner = view.document.viewport.rect.left_top() + vec2(16.0, 8.0);
        window.default_pos(corner).show(ctx, |ui| accepted = form.show(ui, view, commands));
        if accepted {
            let purpose = Purpose::Picture { request: form.request, then: AfterSave::Stay };
            commands.push(FileCommand::ChoosePath(purpose).into());
        } else if open {
            self.0 = Some(form);
        }
    }
}

impl Form {
    /// Whether it was accepted.
    fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) -> bool {
        ui.set_width(PREVIEW.x);
        let (screen, _) = ui.allocate_exact_size(PREVIEW, Sense::hover());
        let request = &mut self.request;
        request.export.shading = view.settings.shading;
        // Only the preview knows how a loop or a whole world comes to be framed.
        let known = self.shown.iter().flatten().next().map(|(_, export)| *export);
        let export = known.unwrap_or_else(|| frame_of(request, view));
        Grid::new("export").num_columns(2).show(ui, |ui| {
            if !matches!(request.looped, Some(Looped::Identified(_))) {
                subject_fields(ui, request, view, commands);
            }
            looks_fields(ui, request, export);
        });
        self.play(ui.ctx(), view, screen.size());
        self.paint(ui, screen);
        let (kind, is_pending) = (self.request.kind, self.preview.is_pending());
        let size = match &self.shown {
            Some(Err(error)) if !is_pending => {
                error_text(ui, error);
                None
            }
            _ => Some(export.check(kind).ok().filter(|_| !is_pending)),
        };
        let button = ui.horizontal(|ui| {
            let button = ui.add_enabled(size.is_some(), Button::new("Export…"));
            if let Some((width, height)) = size.flatten() {
                ui.weak(format!("{width} x {height} pixels, {}", counted(export.frames, "frame")));
            }
            button
        });
        button.inner.clicked()
    }

    fn play(&mut self, ctx: &Context, view: &View, room: Vec2) {
        let (request, mut sides) = (&self.request, vec![view.document]);
        if let Some(partner) = view.partner().filter(|_| request.export.layout != Layout::Single) {
            sides.insert(view.tabs.is_left(view.document.id).into(), partner);
        }
        let room = <[f32; 2]>::from(room * ctx.pixels_per_point()).map(|side| side as u32);
        if let Some(wait) = self.preview.update(request, frame_of(request, view), &sides, room) {
            ctx.request_repaint_after(wait);
        }
        if let Some(shot) = self.preview.next(request.export.delay) {
            self.shown = Some(shot.map(|Shot { export, size, pixels }| {
                let image = ColorImage::new(size, pixels.into_iter().map(theme::colour).collect());
                (ctx.load_texture("export", image, TextureOptions::LINEAR), export)
            }));
            ctx.request_repaint();
        }
        // A frame that comes later than this wakes the window itself.
        let wait = self.preview.wait(request.export.delay);
        if request.kind == PictureKind::Gif && !wait.is_zero() {
            ctx.request_repaint_after(wait);
        }
    }

    fn paint(&self, ui: &mut Ui, screen: Rect) {
        ui.painter().rect_filled(screen, 4.0, Color32::GRAY.gamma_multiply(0.3));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(screen));
        if let Some(Ok((texture, _))) = &self.shown {
            let size = texture.resolution_vec2() / ui.pixels_per_point();
            let size = size * ((screen.size() - Vec2::splat(8.0)) / size).min_elem().min(1.0);
            let image = Image::new((texture.id(), size)).alt_text("Preview");
            ui.put(Rect::from_center_size(screen.center(), size), image);
        }
        if self.preview.is_pending() {
            ui.put(
                Rect::from_center_size(screen.center(), Vec2::splat(24.0)),
                Spinner::new().size(24.0),
            );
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

fn subject_fields(
    ui: &mut Ui,
    request: &mut ExportRequest,
    view: &View,
    commands: &mut Vec<Command>,
) {
    labelled(ui, "Kind", |ui| {
        ui.selectable_value(&mut request.kind, PictureKind::Png, "PNG");
        ui.selectable_value(&mut request.kind, PictureKind::Gif, "Looping GIF");
        if request.kind == PictureKind::Gif && request.export.layout == Layout::Single {
            let mut is_looped = request.looped.is_some();
            ui.checkbox(&mut is_looped, "One period").on_hover_text(
                "Find the period of an oscillator, a ship or a gun, and loop it with no seam",
            );
            request.looped = is_looped.then_some(Looped::Subject);
        }
    });
    if view.comparison().is_some() {
        labelled(ui, "Worlds", |ui| layout_fields(ui, &mut request.export.layout));
    } else {
        request.export.layout = Layout::Single;
    }
    let (is_looped, has_selection) =
        (request.looped().is_some(), view.document.editor.selection.is_some());
    let choices = [
        (Subject::Whole, "Whole world", true),
        (Subject::View, "View", !is_looped),
        (Subject::Selection, "Selection", has_selection),
    ];
    labelled(ui, "Area", |ui| {
        for (subject, name, is_possible) in choices {
            if !is_possible && request.subject == subject {
                request.subject = Subject::Whole;
            }
            ui.add_enabled_ui(is_possible, |ui| {
                ui.selectable_value(&mut request.subject, subject, name)
            });
        }
    });
    labelled(ui, "Generation", |ui| {
        count_field(ui, &mut request.first, view.frame().start..=u64::MAX, commands)
            .accessible_name("First generation");
        if request.kind == PictureKind::Gif && !is_looped {
            let mut last = request.first.saturating_add(request.export.frames - 1);
            ui.label("to");
            count_field(ui, &mut last, request.first..=u64::MAX, commands)
                .accessible_name("Last generation");
            request.export.frames = last.saturating_sub(request.first).saturating_add(1);
        }
    });
}

fn looks_fields(ui: &mut Ui, request: &mut ExportRequest, Export { scale, shrink, .. }: Export) {
    labelled(ui, "Show", |ui| {
        ui.checkbox(&mut request.export.grid, "Grid lines");
        ui.checkbox(&mut request.why, "Why, with its key")
            .on_hover_text("Mark the cells that will be born or die, and count their neighbours");
    });
    labelled(ui, "Scale", |ui| {
        let least = if request.why { LEAST_SCALE_FOR_WHY } else { 1 };
        request.scale.take_if(|chosen| *chosen < least);
        let mut scale = request.scale.unwrap_or(scale);
        let suffix = match shrink {
            0 => " px a cell".to_owned(),
            _ => format!(" px for {} cells", exact(1 << shrink)),
        };
        let field = DragValue::new(&mut scale).range(least..=256).clamp_existing_to_range(false);
        if ui.add(field.suffix(suffix)).accessible_name("Scale").changed() {
            request.scale = Some(scale);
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
