//! Identify, and the census that it takes.

use std::sync::Arc;

use eframe::egui::{
    Button, Rect, RichText, TextStyle, TextWrapMode, TextureHandle, Ui, WidgetText, vec2,
};

use crate::analysis::{self, CensusRow, Identity, Kind};
use crate::app::App;
use crate::app::action::Action;
use crate::app::command::Command;
use crate::app::files::Purpose;
use crate::app::widgets::{paint_fitted, thumbnail};
use crate::app::worker::Request;
use crate::history::Revision;
use crate::render::Shading;
use crate::text::grouped;
use crate::world::{Rect as Cells, World};

pub const TITLE: &str = "Analysis";
const JOB: &str = "Identifying";
const MOST_ROWS: usize = 200;

/// What Identify found, and the world that it looked at.
pub struct Finding {
    found: Arc<(Identity, World)>,
    of_selection: bool,
    revision: Revision,
    thumbnails: (Shading, Vec<TextureHandle>),
    chosen: Option<usize>,
}

impl App {
    pub(in crate::app) fn identify(&mut self) {
        let (selection, copy) = (self.editor.selection, self.worker.copy_world());
        self.jobs.cancel(JOB);
        self.jobs.spawn(JOB, move |progress| {
            let mut world = copy.recv()?;
            if let Some(selection) = selection {
                world.clear_outside(selection)?;
            }
            let identity = analysis::identify(&world, analysis::DEFAULT_MAX_GENERATIONS, progress)?;
            Ok(Command::Identified(Box::new((identity, world)), selection))
        });
    }

    pub(in crate::app) fn identified(
        &mut self,
        identity: Identity,
        world: World,
        selection: Option<Cells>,
    ) {
        self.finding = Some(Finding {
            found: Arc::new((identity, world)),
            of_selection: selection.is_some(),
            revision: self.frame.revision.clone(),
            thumbnails: (self.settings.shading, Vec::new()),
            chosen: None,
        });
        self.settings.right_panel = true;
        self.forms.reveal = Some(TITLE);
    }

    /// The objects of the chosen row, while the world is as the census saw it.
    pub(in crate::app) fn highlights(&self) -> &[Cells] {
        let places = self.finding.as_ref().and_then(|finding| {
            let census = finding.found.0.census.as_ref()?;
            let is_current = census.generation == self.frame.generation
                && finding.revision == self.frame.revision;
            Some(&census.rows[finding.chosen.filter(|_| is_current)?].places[..])
        });
        places.unwrap_or_default()
    }

    pub(super) fn analysis_section(&mut self, ui: &mut Ui) {
        let subject = if self.editor.selection.is_some() {
            "Identify the selection"
        } else {
            "Identify the world"
        };
        self.button_named(ui, Action::Identify, subject);
        let Some(mut finding) = self.finding.take() else {
            ui.weak("Finds a period or a speed, and counts the objects that are left.");
            return;
        };
        let found = Arc::clone(&finding.found);
        let (identity, world) = &*found;
        let subject = if finding.of_selection { "The selection" } else { "The world" };
        let since =
            if finding.revision == self.frame.revision { "" } else { ", before the last edit" };
        ui.weak(format!("{subject} at generation {}{since}:", grouped(world.generation())));
        ui.label(identity.to_string());
        ui.horizontal_wrapped(|ui| {
            if matches!(identity.kind, Kind::Oscillator | Kind::Spaceship)
                && ui
                    .button("Loop as a GIF…")
                    .on_hover_text("Export one period, so that it loops without a seam")
                    .clicked()
            {
                self.choose_path(Purpose::Picture(self.loop_order(Arc::clone(&found))));
            }
            if let Some(code) = &identity.apgcode
                && ui.button("Copy apgcode").on_hover_text(code).clicked()
            {
                self.queue.push_back(Command::Copied(code.clone(), None));
            }
        });
        if let Some(census) = &identity.census {
            let (rows, shading) =
                (&census.rows[..census.rows.len().min(MOST_ROWS)], self.settings.shading);
            if finding.thumbnails.0 != shading || finding.thumbnails.1.len() != rows.len() {
                finding.thumbnails = (
                    shading,
                    rows.iter().map(|row| thumbnail(ui.ctx(), &row.pattern, shading)).collect(),
                );
            }
            for (index, (row, texture)) in rows.iter().zip(&finding.thumbnails.1).enumerate() {
                if census_row(ui, row, texture, shading, finding.chosen == Some(index)) {
                    finding.chosen = (finding.chosen != Some(index)
                        || census.generation != self.frame.generation)
                        .then_some(index);
                    self.queue.push_back(Command::Worker(Request::Seek(census.generation)));
                }
            }
            if rows.len() < census.rows.len() {
                ui.weak(format!("and {} rarer kinds", census.rows.len() - rows.len()));
            }
        }
        self.finding = Some(finding);
    }
}

/// Whether it was clicked.
fn census_row(
    ui: &mut Ui,
    row: &CensusRow,
    texture: &TextureHandle,
    shading: Shading,
    chosen: bool,
) -> bool {
    let title = format!("{} x {}", grouped(row.count), row.name.as_deref().unwrap_or("unnamed"));
    let response = ui
        .add(Button::selectable(chosen, "").min_size(vec2(ui.available_width(), 40.0)))
        .accessible_name(&title);
    let (rect, painter) = (response.rect, ui.painter_at(response.rect));
    paint_fitted(
        &painter,
        texture,
        shading,
        Rect::from_min_size(rect.min + vec2(2.0, 2.0), vec2(36.0, 36.0)),
    );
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
        .on_hover_text(format!("{code}\nGo to the generation of the census, and mark these"))
        .clicked()
}
