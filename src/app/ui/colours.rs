//! The palette, the shading by age, and their legend.

use eframe::egui::{Grid, Rect, Sense, Slider, SliderClamping, Ui, vec2};

use super::controls::checkbox;
use super::theme;
use super::view::View;
use super::widgets::{count_field, labelled};
use crate::app::command::{Command, SettingsCommand, ViewAction};
use crate::render::{Palette, Shading};
use crate::text::brief;

const LEGEND_STEPS: u8 = 24;

pub fn show(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    let mut shading = view.settings.shading;
    Grid::new("colours").num_columns(2).show(ui, |ui| {
        labelled(ui, "Palette", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut shading.palette, Palette::Age, "By age")
                .on_hover_text("Cells darken with age, on white");
            ui.selectable_value(&mut shading.palette, Palette::Plain, "Plain")
                .on_hover_text("Black on white");
            ui.selectable_value(&mut shading.palette, Palette::Dark, "Dark")
                .on_hover_text("Cells dim with age, on black");
        });
        labelled(ui, "Age cap", |ui| {
            let tip = "Cells this old or older look alike. Their ages are still counted exactly";
            ui.spacing_mut().slider_width = 96.0;
            let mut cap = shading.cap;
            let slider = Slider::new(&mut cap, 2..=100_000)
                .logarithmic(true)
                .clamping(SliderClamping::Never);
            let slider = ui.add(slider.show_value(false)).accessible_name("Age cap");
            if slider.on_hover_text(tip).changed() {
                shading.cap = cap;
            }
            count_field(ui, &mut shading.cap, 2..=u64::MAX, commands)
                .accessible_name("Age cap in generations")
                .on_hover_text(tip);
        });
        labelled(ui, "Shading", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut shading.logarithmic, false, "Linear")
                .on_hover_text("Shades spread evenly up to the cap");
            ui.selectable_value(&mut shading.logarithmic, true, "Logarithmic")
                .on_hover_text("More shades for the young");
        });
    });
    if view.frame().rule.states() > 2 {
        ui.checkbox(&mut shading.ages_over_states, "Shade the states by age")
            .on_hover_text("Lay each cell's age over the colour of its state");
    }
    if shading != view.settings.shading {
        commands.push(SettingsCommand::Shading(shading).into());
    }
    ui.horizontal(|ui| {
        checkbox(ui, ViewAction::Grid, view, commands);
        checkbox(ui, ViewAction::Calm, view, commands);
    });
}

/// For a layout that runs from right to left.
pub fn legend(ui: &mut Ui, shading: Shading) {
    if shading.palette == Palette::Plain {
        return;
    }
    ui.weak(format!("{}+", brief(shading.cap)));
    let (bar, response) =
        ui.allocate_exact_size(vec2(4.0 * f32::from(LEGEND_STEPS), 11.0), Sense::hover());
    for step in 0..LEGEND_STEPS {
        let swatch = Rect::from_min_size(
            bar.min + vec2(4.0 * f32::from(step), 0.0),
            vec2(4.0, bar.height()),
        );
        let colour = shading.palette.colour(f64::from(step) / f64::from(LEGEND_STEPS - 1));
        ui.painter().rect_filled(swatch, 0.0, theme::colour(colour));
    }
    if let Some(pointer) = response.hover_pos() {
        let age = shading.age_at(((pointer.x - bar.left()) / bar.width()).clamp(0.0, 1.0).into());
        response.on_hover_text_at_pointer(format!("age {}", brief(age.round() as u64)));
    }
    ui.weak("age 1");
}
