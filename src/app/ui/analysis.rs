//! Identify, and the census that it takes.

use std::sync::{Arc, Weak};

use eframe::egui::{Button, Rect, RichText, TextStyle, TextWrapMode, Ui, WidgetText, vec2};

use super::controls::button_named;
use super::thumbnail::Thumbnail;
use super::view::View;
use crate::analysis::CensusRow;
use crate::app::command::{
    Command, DocumentCommand, ExportRequest, FileCommand, Identified, Looped, Subject, WorldAction,
};
use crate::app::state::export_request;
use crate::export::{PictureKind, has_loop};
use crate::render::Shading;
use crate::text::{exact, grouped};

const MOST_ROWS: usize = 200;

/// The census's pictures, and what they were drawn from.
struct Thumbnails {
    found: Weak<Identified>,
    shading: Shading,
    rows: Vec<Thumbnail>,
}

#[derive(Default)]
pub struct AnalysisPanel {
    thumbnails: Option<Thumbnails>,
}

impl AnalysisPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let (document, shading) = (view.document, view.settings.shading);
        let has_selection = document.editor.selection.is_some();
        let name = if has_selection { "Identify the selection" } else { "Identify the world" };
        button_named(ui, WorldAction::Identify, name, view, commands);
        let Some(result) = &document.identified else {
            ui.weak("Finds a period or a speed, and counts the objects that are left.");
            return;
        };
        let Identified { identity, world, of_selection, is_lifted, revision } = &*result.found;
        let subject = if *of_selection { "The selection" } else { "The world" };
        let since = if *revision == view.frame().revision { "" } else { ", before the last edit" };
        let surface = if *is_lifted { ", on the plane" } else { "" };
        ui.weak(format!("{subject} at generation {}{since}{surface}:", exact(world.generation())));
        ui.label(identity.to_string());
        ui.horizontal_wrapped(|ui| {
            if !is_lifted && view.is_enabled(WorldAction::IdentifyOnPlane.into()) {
                button_named(ui, WorldAction::IdentifyOnPlane, "Try the plane", view, commands);
            }
            let tip = "Export one period, so that it loops without a seam";
            if has_loop(identity) && ui.button("Loop as a GIF…").on_hover_text(tip).clicked() {
                let gif = export_request(
                    PictureKind::Gif,
                    &document.simulation,
                    &document.viewport,
                    shading,
                );
                let looped = Some(Looped::Identified(Arc::clone(&result.found)));
                let request = ExportRequest { looped, subject: Subject::Whole, ..gif };
                commands.push(FileCommand::OfferExport(request).into());
            }
            if let Some(code) = &identity.apgcode
                && ui.button("Copy apgcode").on_hover_text(code).clicked()
            {
                commands.push(Command::CopyText(code.clone(), Vec::new()));
            }
        });
        let Some(census) = &identity.census else {
            return;
        };
        let (rows, found) =
            (&census.rows[..census.rows.len().min(MOST_ROWS)], Arc::downgrade(&result.found));
        self.thumbnails.take_if(|old| old.shading != shading || !old.found.ptr_eq(&found));
        let thumbnails = self.thumbnails.get_or_insert_with(|| {
            let pictures = rows
                .iter()
                .map(|row| Thumbnail::of_pattern(ui.ctx(), &row.pattern, world.rule(), shading));
            Thumbnails { found, shading, rows: pictures.collect() }
        });
        for (index, (row, thumbnail)) in rows.iter().zip(&thumbnails.rows).enumerate() {
            if census_row(ui, row, thumbnail, result.chosen == Some(index)) {
                commands.push(DocumentCommand::ChooseCensusRow(index).into());
            }
        }
        if rows.len() < census.rows.len() {
            ui.weak(format!("and {} rarer kinds", census.rows.len() - rows.len()));
        }
    }
}

/// Whether it was clicked.
fn census_row(ui: &mut Ui, row: &CensusRow, thumbnail: &Thumbnail, chosen: bool) -> bool {
    let title = format!("{} x {}", grouped(row.count), row.name.as_deref().unwrap_or("unnamed"));
    let response = ui
        .add(Button::selectable(chosen, "").min_size(vec2(ui.available_width(), 40.0)))
        .accessible_name(&title);
    let (rect, painter) = (response.rect, ui.painter_at(response.rect));
    thumbnail.paint(&painter, Rect::from_min_size(rect.min + vec2(2.0, 2.0), vec2(36.0, 36.0)));
    // A large object's code runs to thousands of characters.
    let code: String = row.apgcode.chars().take(400).collect();
    let lines = [
        (4.0, RichText::new(title).size(13.0)),
        (22.0, RichText::new(&code).monospace().size(10.5).weak()),
    ];
    for (top, line) in lines {
        let (cut, width) = (Some(TextWrapMode::Truncate), rect.width() - 48.0);
        let line = WidgetText::from(line).into_galley(ui, cut, width, TextStyle::Body);
        painter.galley(rect.min + vec2(46.0, top), line, ui.visuals().text_color());
    }
    response
        .on_hover_text(
            format!("{code}\nGo to the generation of the census, and mark these").trim_start(),
        )
        .clicked()
}
