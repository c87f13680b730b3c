//! The world's edges and size, and random cells.

use eframe::egui::{ComboBox, DragValue, Grid, Response, Slider, SliderClamping, TextEdit, Ui};

use super::controls::button;
use super::surface;
use super::view::View;
use super::widgets::labelled;
use crate::app::command::{Command, DocumentCommand, SoupRecipe, WorldAction};
use crate::world::{Edges, MAX_SIDE, Symmetry};

const SYMMETRIES: [(Symmetry, &str); 5] = [
    (Symmetry::None, "None"),
    (Symmetry::Mirror, "Mirror"),
    (Symmetry::HalfTurn, "180° turn"),
    (Symmetry::QuarterTurn, "90° turn"),
    (Symmetry::Full, "All eight"),
];

#[derive(Default)]
pub struct WorldPanel {
    /// The rows and columns being set, until the world has taken or refused them.
    size: Option<(u32, u32)>,
    /// What was last asked for. A field says that it has lost the focus twice over.
    asked: Option<Edges>,
}

/// Whether a number has been let go of, and is not merely passing through a value.
fn is_settled(number: &Response) -> bool {
    number.drag_stopped() || number.lost_focus()
}

impl WorldPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let mut recipe = view.document.recipe;
        let present = view.frame().edges;
        let mut chosen = surface::chooser(ui, present, view.frame().rule, recipe.size);
        Grid::new("world").num_columns(2).show(ui, |ui| {
            chosen = chosen
                .or(Some(surface::options(ui, present, recipe.size)).filter(|&new| new != present));
            labelled(ui, "Size", |ui| chosen = chosen.or(self.size_fields(ui, view, &mut recipe)));
            Self::soup_fields(ui, &mut recipe);
        });
        commands.extend(chosen.map(|edges| DocumentCommand::SetEdges(edges).into()));
        if recipe != view.document.recipe {
            commands.push(DocumentCommand::SetSoup(recipe).into());
        }
        ui.horizontal(|ui| {
            button(ui, WorldAction::Random, view, commands);
            button(ui, WorldAction::Clear, view, commands);
        });
    }

    fn size_fields(&mut self, ui: &mut Ui, view: &View, recipe: &mut SoupRecipe) -> Option<Edges> {
        let (mut size, present) = (self.size.take().unwrap_or(recipe.size), view.frame().edges);
        let topology = present.topology();
        let mut side = |cells: &mut u32, length: Option<u32>, name: &str, suffix: &str| {
            let what = if length.is_some() { "of the world" } else { "that Random fills" };
            let number = DragValue::new(cells)
                .range(1..=MAX_SIDE)
                .suffix(suffix)
                .update_while_editing(false);
            ui.add(number).accessible_name(name).on_hover_text(format!("{name} {what}"))
        };
        let fields = [
            side(&mut size.0, topology.rows, "Rows", " rows"),
            side(&mut size.1, topology.cols, "Columns", " cols"),
        ];
        let edges = present.resized(size.0, size.1);
        if edges == present {
            recipe.size = size;
            return None;
        }
        let is_settled = fields.iter().any(is_settled);
        let is_undecided = fields.iter().any(|field| field.dragged() || field.has_focus())
            || view.document.simulation.is_behind()
            || view.questions.first().is_some();
        self.size = (is_settled || is_undecided).then_some(size);
        let was_asked = std::mem::replace(&mut self.asked, is_settled.then_some(edges));
        (is_settled && was_asked != Some(edges)).then_some(edges)
    }

    fn soup_fields(ui: &mut Ui, form: &mut SoupRecipe) {
        labelled(ui, "Density", |ui| {
            let mut percent = form.soup.density * 100.0;
            ui.spacing_mut().slider_width = 96.0;
            let slider = ui
                .add(
                    Slider::new(&mut percent, 0.0..=100.0)
                        .show_value(false)
                        .step_by(1.0)
                        .clamping(SliderClamping::Edits),
                )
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
