//! Exporting PNG and GIF from the window.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Button, Context, DragValue, Grid, Ui, Window};

use super::App;
use super::command::Command;
use super::files::{FileCommand, Purpose, file_name};
use super::messages::Message;
use super::widgets::{error_text, labelled};
use super::worker::Request;
use crate::analysis::Identity;
use crate::export::{self, Export, PictureKind};
use crate::text::counted;
use crate::world::{Rect, World};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    View,
    Selection,
    Whole,
}

/// A picture that has been asked for.
#[derive(Clone)]
pub struct Order {
    pub kind: PictureKind,
    part: Part,
    first: u64,
    /// `None` leaves it to the size of the area.
    scale: Option<u32>,
    export: Export,
    /// An oscillator or a ship to loop for one period, in place of the part and the generations.
    looped: Option<Arc<(Identity, World)>>,
}

impl App {
    fn order(&self, kind: PictureKind, first: u64, frames: u64) -> Order {
        let export = Export {
            shading: self.settings.shading,
            calm: self.canvas.calm.unwrap_or(self.frame.rule.is_born(0)),
            frames,
            delay: self.playback.delay.max(Duration::from_millis(20)),
            ..Export::of(Rect::new(0, 0, 1, 1))
        };
        Order { kind, part: Part::Whole, first, scale: None, export, looped: None }
    }

    pub(super) fn scripted_picture(&self, kind: PictureKind, generations: u64) -> Order {
        let start = self.frame.span.0;
        let order = match kind {
            PictureKind::Png => self.order(kind, start.saturating_add(generations), 1),
            PictureKind::Gif => self.order(kind, start, generations.saturating_add(1)),
        };
        Order { scale: self.script.as_ref().and_then(|script| script.scale), ..order }
    }

    pub(super) fn loop_order(&self, found: Arc<(Identity, World)>) -> Order {
        Order { looped: Some(found), ..self.order(PictureKind::Gif, self.frame.generation, 1) }
    }

    pub(super) fn open_export(&mut self) {
        let part = if self.editor.selection.is_some() { Part::Selection } else { Part::Whole };
        self.request(Request::Play(None));
        self.export_form =
            Some(Order { part, ..self.order(PictureKind::Png, self.frame.generation, 51) });
    }

    /// The order's picture of what is on screen now.
    fn framed(&self, order: &Order) -> Export {
        let (camera, area) = (self.canvas.camera, self.frame.edges.area());
        let (rect, shrink) = match order.part {
            Part::View => {
                (camera.visible().intersection(area.unwrap_or(Rect::EVERYWHERE)), camera.shrink)
            }
            Part::Selection => (self.editor.selection, 0),
            Part::Whole => (area.or(self.frame.scene.bounds), 0),
        };
        let area = rect.unwrap_or(Rect::new(0, 0, 1, 1));
        let frames = if order.kind == PictureKind::Gif { order.export.frames } else { 1 };
        let calm = order.export.calm && order.kind == PictureKind::Gif;
        Export {
            area,
            shrink,
            frames,
            calm,
            scale: order.scale.unwrap_or(export::default_scale(area)),
            ..order.export
        }
    }

    pub(super) fn export(&mut self, order: Order, path: PathBuf) {
        let Some(kind) = PictureKind::for_path(&path) else {
            return self.messages.add(Message::error(format!(
                "{}: a picture's name ends in .png or .gif",
                file_name(&path)
            )));
        };
        let order = Order { kind, ..order };
        let (mut export, present) = (self.framed(&order), self.frame.generation);
        self.request(Request::Seek(order.first));
        let start = self.worker.look(|history| {
            let later =
                history.edits().filter(|(generation, _)| *generation > history.generation());
            (
                history.world().clone(),
                later.map(|(generation, edit)| (generation, edit.clone())).collect::<Vec<_>>(),
            )
        });
        self.request(Request::Seek(present));
        let mailbox = self.jobs.mailbox.clone();
        self.jobs.spawn("Exporting", move |progress| {
            let (mut world, mut edits) = start.recv()?;
            let mut found = None;
            if let Some(looped) = &order.looped {
                let period = export::one_period(&looped.1, &looped.0, progress)?
                    .ok_or("this has no period to loop")?;
                (world, found, edits) = (period.0, Some(period.1), Vec::new());
            } else if order.part == Part::Whole {
                found = Some(Export::whole(&world, kind, export.frames, progress)?);
            }
            if let Some(Export { area, frames, drift, scale, .. }) = found {
                export =
                    Export { area, frames, drift, scale: order.scale.unwrap_or(scale), ..export };
            }
            if kind == PictureKind::Png {
                export::save(&mut world, &export, kind, &path, progress)?;
            } else {
                // The film follows the timeline, edits and changes of rule included.
                let (first, mut edits) = (world.generation(), edits.into_iter().peekable());
                export::save_gif::<Box<dyn Error>>(&mut world, &export, &path, |world| {
                    progress.report(world.generation() - first, export.frames)?;
                    world.step(1)?;
                    while let Some((_, edit)) = edits.next_if(|edit| edit.0 == world.generation()) {
                        edit.apply(world, progress)?;
                    }
                    Ok(true)
                })?;
            }
            mailbox.send(Command::Say(Message::notice(format!("Exported {}.", file_name(&path)))));
            Ok(FileCommand::Written.into())
        });
    }

    pub(super) fn export_window(&mut self, ctx: &Context) {
        let Some(mut order) = self.export_form.take() else {
            return;
        };
        let (mut open, mut accepted) = (true, false);
        let window =
            Window::new("Export a picture").open(&mut open).collapsible(false).resizable(false);
        window.default_pos(self.canvas.rect.left_top() + [24.0, 24.0].into()).show(ctx, |ui| {
            ui.set_width(310.0);
            Grid::new("export").num_columns(2).show(ui, |ui| self.export_fields(ui, &mut order));
            let export = self.framed(&order);
            let size = export.check(order.kind);
            match &size {
                Ok((width, height)) => ui.weak(format!(
                    "{width} x {height} pixels, {}",
                    counted(export.frames, "frame")
                )),
                Err(error) => error_text(ui, error),
            };
            accepted = ui.add_enabled(size.is_ok(), Button::new("Export…")).clicked();
        });
        if accepted {
            self.choose_path(Purpose::Picture(order));
        } else if open {
            self.export_form = Some(order);
        }
    }

    fn export_fields(&self, ui: &mut Ui, order: &mut Order) {
        labelled(ui, "Kind", |ui| {
            ui.selectable_value(&mut order.kind, PictureKind::Png, "PNG");
            ui.selectable_value(&mut order.kind, PictureKind::Gif, "Looping GIF");
        });
        labelled(ui, "Area", |ui| {
            ui.selectable_value(&mut order.part, Part::Whole, "Whole world");
            ui.selectable_value(&mut order.part, Part::View, "View");
            ui.add_enabled_ui(self.editor.selection.is_some(), |ui| {
                ui.selectable_value(&mut order.part, Part::Selection, "Selection")
            });
        });
        labelled(ui, "Scale", |ui| {
            let mut scale = self.framed(order).scale;
            if ui
                .add(DragValue::new(&mut scale).range(1..=256).suffix(" px a cell"))
                .accessible_name("Scale")
                .changed()
            {
                order.scale = Some(scale);
            }
            ui.checkbox(&mut order.export.grid, "Grid lines");
        });
        labelled(ui, "Generation", |ui| {
            ui.add(DragValue::new(&mut order.first).range(self.frame.span.0..=u64::MAX))
                .accessible_name("First generation");
            if order.kind == PictureKind::Gif {
                let mut last = order.first.saturating_add(order.export.frames - 1);
                ui.label("to");
                ui.add(DragValue::new(&mut last).range(order.first..=u64::MAX))
                    .accessible_name("Last generation");
                order.export.frames = last.saturating_sub(order.first).saturating_add(1);
            }
        });
        if order.kind == PictureKind::Gif {
            labelled(ui, "Delay", |ui| {
                let mut delay = order.export.delay.as_millis() as u64;
                ui.add(DragValue::new(&mut delay).range(20..=60_000).suffix(" ms"))
                    .accessible_name("Delay between frames");
                order.export.delay = Duration::from_millis(delay);
            });
        }
    }
}
