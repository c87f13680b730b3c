//! The outcomes of a search for placements.

use std::collections::HashMap;

use eframe::egui::{
    Button, ProgressBar, Rect, RichText, ScrollArea, TextEdit, TextStyle, TextWrapMode, Ui,
    WidgetText, vec2,
};

use super::thumbnail::Thumbnail;
use super::view::View;
use super::widgets::{error_text, list_title};
use crate::analysis::Outcome;
use crate::app::command::{Command, DocumentCommand, ToolAction};
use crate::app::state::Placements;
use crate::render::Shading;
use crate::text::{counted, grouped};

const ROW_HEIGHT: f32 = 56.0;

#[derive(Default)]
pub struct PlacementsPanel {
    search: String,
    /// By the phrase, and what they were drawn with.
    thumbnails: HashMap<String, (Shading, Thumbnail)>,
}

/// Whether each word is in its phrase, or names something that it leaves.
fn matches(outcome: &Outcome, search: &str) -> bool {
    let rows = outcome.identity.census.iter().flat_map(|census| &census.rows);
    let names: Vec<_> = rows.filter_map(|row| row.name.as_deref()).collect();
    let text = format!("{} {}", outcome.identity.phrase(), names.join(" "));
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

impl PlacementsPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View,
        search: &Placements,
        commands: &mut Vec<Command>,
    ) {
        if list_title(ui, "Placements", "Close the placements") {
            commands.push(Command::action(ToolAction::FindPlacements));
        }
        summary(ui, search);
        if search.outcomes.all().is_empty() {
            return;
        }
        let field = TextEdit::singleline(&mut self.search).hint_text("Search, such as pond");
        ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search outcomes");
        let outcomes: Vec<_> =
            search.outcomes.all().iter().filter(|outcome| matches(outcome, &self.search)).collect();
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            outcomes.len(),
            |ui, rows| {
                for outcome in &outcomes[rows] {
                    let phrase = outcome.identity.phrase();
                    let is_chosen = search.chosen.as_ref() == Some(&phrase);
                    let thumbnail = self.thumbnail(ui, view, search, &phrase);
                    if row(ui, &phrase, outcome.meetings.len(), thumbnail, is_chosen) {
                        commands.push(
                            DocumentCommand::ChooseOutcome((!is_chosen).then_some(phrase)).into(),
                        );
                    }
                }
            },
        );
    }

    fn thumbnail(
        &mut self,
        ui: &Ui,
        view: &View,
        search: &Placements,
        phrase: &str,
    ) -> Option<&Thumbnail> {
        let (pattern, shading) = (search.pictures.get(phrase)?, view.settings.shading);
        if self.thumbnails.get(phrase).is_none_or(|(drawn, _)| *drawn != shading) {
            let thumbnail = Thumbnail::of_pattern(ui.ctx(), pattern, view.frame().rule, shading);
            self.thumbnails.insert(phrase.to_owned(), (shading, thumbnail));
        }
        self.thumbnails.get(phrase).map(|(_, thumbnail)| thumbnail)
    }
}

fn summary(ui: &mut Ui, search: &Placements) {
    let count: usize = search.outcomes.all().iter().map(|outcome| outcome.meetings.len()).sum();
    let place = if search.is_within_selection { " in the selection" } else { "" };
    match &search.ending {
        None => ui.add(ProgressBar::new(search.progress.fraction()).desired_height(8.0)),
        Some(Err(error)) => error_text(ui, error),
        Some(Ok(ahead)) if count == 0 => ui.label(format!(
            "From no place{place} does the stamp meet the pattern within {} generations.",
            grouped(*ahead)
        )),
        Some(Ok(_)) => ui.weak(format!("{}{place}", counted(count as u64, "placement"))),
    };
}

/// Whether it was clicked.
fn row(
    ui: &mut Ui,
    phrase: &str,
    count: usize,
    thumbnail: Option<&Thumbnail>,
    is_chosen: bool,
) -> bool {
    let button = Button::selectable(is_chosen, "").min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.add(button).accessible_name(phrase);
    let (rect, painter, side) = (response.rect, ui.painter_at(response.rect), ROW_HEIGHT - 4.0);
    if let Some(thumbnail) = thumbnail {
        thumbnail.paint(&painter, Rect::from_min_size(rect.min + vec2(2.0, 2.0), vec2(side, side)));
    }
    let lines = [
        RichText::new(phrase).size(12.0),
        RichText::new(counted(count as u64, "way")).size(11.0).weak(),
    ];
    let mut corner = rect.min + vec2(ROW_HEIGHT + 4.0, 3.0);
    for line in lines {
        let (wrap, width) = (Some(TextWrapMode::Wrap), rect.right() - corner.x - 2.0);
        let line = WidgetText::from(line).into_galley(ui, wrap, width, TextStyle::Body);
        painter.galley(corner, line.clone(), ui.visuals().text_color());
        corner.y += line.size().y;
    }
    response.on_hover_text(phrase).clicked()
}
