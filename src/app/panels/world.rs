//! The world's edges and size, and random cells.

use eframe::egui::{Button, ComboBox, DragValue, Grid, Response, Slider, TextEdit, Ui};

use super::NO_BIRTH_ZERO;
use crate::app::App;
use crate::app::action::Action;
use crate::app::command::Command;
use crate::app::widgets::labelled;
use crate::world::{Edges, MAX_SIDE, Soup, Symmetry};

const SYMMETRIES: [(Symmetry, &str); 5] = [
    (Symmetry::None, "None"),
    (Symmetry::Mirror, "Mirror"),
    (Symmetry::HalfTurn, "180° turn"),
    (Symmetry::QuarterTurn, "90° turn"),
    (Symmetry::Full, "All eight"),
];

pub struct WorldForm {
    /// Rows and columns: of a finite world, or of the soup on the plane.
    pub size: (u32, u32),
    pub soup: Soup,
    pub keep_seed: bool,
}

/// Whether a number has been let go of, and is not merely passing through a value.
fn is_settled(number: &Response) -> bool {
    number.drag_stopped() || number.lost_focus()
}

impl App {
    pub(super) fn world_section(&mut self, ui: &mut Ui) {
        Grid::new("world").num_columns(2).show(ui, |ui| {
            labelled(ui, "Edges", |ui| self.edge_choice(ui));
            labelled(ui, "Size", |ui| self.size_fields(ui));
            self.soup_fields(ui);
        });
        ui.horizontal(|ui| {
            self.button(ui, Action::Random);
            self.button(ui, Action::Clear);
        });
    }

    fn edge_choice(&mut self, ui: &mut Ui) {
        let (rows, cols) = self.forms.world.size;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (edges, name, tip) in [
            (Edges::Torus { rows, cols }, "Torus", "Each edge joins the opposite one"),
            (Edges::Bounded { rows, cols }, "Bounded", "Walls, beyond which nothing lives"),
            (Edges::Plane, "Plane", "No edges at all"),
        ] {
            let (chosen, possible) = (
                edges.name() == self.frame.edges.name(),
                edges != Edges::Plane || !self.frame.rule.is_born(0),
            );
            let button = ui.add_enabled(possible, Button::new(name).selected(chosen));
            if button.on_hover_text(tip).on_disabled_hover_text(NO_BIRTH_ZERO).clicked() && !chosen
            {
                self.queue.push_back(Command::SetEdges(edges));
            }
        }
    }

    fn size_fields(&mut self, ui: &mut Ui) {
        let (size, present) = (&mut self.forms.world.size, self.frame.edges);
        let what = if present == Edges::Plane { "that Random fills" } else { "of the world" };
        let mut side = |cells: &mut u32, name: &str, suffix: &str| {
            let number = DragValue::new(cells)
                .range(1..=MAX_SIDE)
                .suffix(suffix)
                .update_while_editing(false);
            ui.add(number).accessible_name(name).on_hover_text(format!("{name} {what}"))
        };
        let fields = [side(&mut size.0, "Rows", " rows"), side(&mut size.1, "Columns", " cols")];
        let (rows, cols) = *size;
        let edges = if present.wraps() {
            Edges::Torus { rows, cols }
        } else {
            Edges::Bounded { rows, cols }
        };
        if present == Edges::Plane || edges == present {
            return;
        }
        if fields.iter().any(is_settled) {
            self.queue.push_back(Command::SetEdges(edges));
        } else if !fields.iter().any(|field| field.dragged() || field.has_focus())
            && self.frame.handled >= self.awaited
            && self.question.is_none()
        {
            // The change was declined or refused.
            *size = present.size().unwrap_or(*size);
        }
    }

    fn soup_fields(&mut self, ui: &mut Ui) {
        let form = &mut self.forms.world;
        labelled(ui, "Density", |ui| {
            let mut percent = form.soup.density * 100.0;
            ui.spacing_mut().slider_width = 96.0;
            let slider = ui
                .add(Slider::new(&mut percent, 0.0..=100.0).show_value(false).step_by(1.0))
                .accessible_name("Density");
            let number =
                ui.add(DragValue::new(&mut percent).range(0..=100).suffix("%").max_decimals(2));
            let tip = "The share of cells that Random brings to life";
            if slider.on_hover_text(tip).changed()
                | number.accessible_name("Density in percent").on_hover_text(tip).changed()
            {
                form.soup.density = percent / 100.0;
            }
        });
        labelled(ui, "Seed", |ui| {
            // As text, since a float cannot hold every seed.
            let mut text = form.soup.seed.to_string();
            let field =
                ui.add(TextEdit::singleline(&mut text).desired_width(96.0)).accessible_name("Seed");
            if field.on_hover_text("The same seed always gives the same soup").changed() {
                form.soup.seed =
                    if text.is_empty() { 0 } else { text.parse().unwrap_or(form.soup.seed) };
                form.keep_seed = true;
            }
            ui.checkbox(&mut form.keep_seed, "Keep")
                .on_hover_text("Use this seed again, and not a new one each time");
        });
        labelled(ui, "Symmetry", |ui| {
            let chosen = SYMMETRIES
                .iter()
                .find(|(symmetry, _)| *symmetry == form.soup.symmetry)
                .map_or("", |named| named.1);
            let menu = ComboBox::from_id_salt("symmetry").selected_text(chosen).show_ui(ui, |ui| {
                for (symmetry, name) in SYMMETRIES {
                    ui.selectable_value(&mut form.soup.symmetry, symmetry, name);
                }
            });
            menu.response
                .accessible_name("Symmetry")
                .on_hover_text("90° and all eight fill the largest square that fits");
        });
    }
}
