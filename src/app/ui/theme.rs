//! The window's look: quiet greys and one accent.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{Color32, Context, CornerRadius, IconData, Theme, Ui, vec2};

use crate::render::{Palette, Rgb};

pub fn accent(ui: &Ui) -> Color32 {
    ui.visuals().hyperlink_color
}

pub fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn install_theme(ctx: &Context) {
    for theme in [Theme::Light, Theme::Dark] {
        let pick = |light: Rgb, dark: Rgb| colour(if theme == Theme::Light { light } else { dark });
        ctx.style_mut_of(theme, |style| {
            style.spacing.item_spacing = vec2(6.0, 5.0);
            style.spacing.button_padding = vec2(7.0, 3.0);
            style.spacing.interact_size.y = 21.0;
            // A bar that shows only on hover would hide that there is more.
            style.spacing.scroll = ScrollStyle { bar_width: 6.0, ..ScrollStyle::solid() };
            style.interaction.selectable_labels = false;
            let visuals = &mut style.visuals;
            visuals.hyperlink_color = pick([16, 122, 104], [84, 204, 176]);
            visuals.selection.bg_fill = pick([178, 226, 214], [22, 96, 84]);
            visuals.selection.stroke.color = pick([6, 72, 60], [210, 246, 236]);
            visuals.error_fg_color = pick([186, 36, 30], [255, 128, 116]);
            visuals.panel_fill = pick([246, 247, 246], [29, 31, 33]);
            visuals.faint_bg_color = pick([226, 229, 228], [40, 43, 46]);
            visuals.weak_text_color = Some(pick([96, 102, 100], [152, 158, 156]));
            visuals.slider_trailing_fill = false;
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.fg_stroke.color = pick([28, 32, 31], [214, 218, 216]);
            widgets.inactive.fg_stroke.color = pick([22, 26, 25], [222, 226, 224]);
            widgets.inactive.bg_fill = pick([214, 218, 217], [62, 66, 68]);
            for state in [
                &mut widgets.inactive,
                &mut widgets.hovered,
                &mut widgets.active,
                &mut widgets.open,
            ] {
                state.corner_radius = CornerRadius::same(4);
            }
        });
    }
}

/// A glider, shaded by age.
pub fn icon() -> IconData {
    const SIDE: u32 = 64;
    const GLIDER: [[Option<f64>; 3]; 3] =
        [[None, Some(0.0), None], [None, None, Some(0.6)], [Some(0.0), Some(0.3), Some(1.0)]];
    let cell =
        |pixel: u32| (pixel.wrapping_sub(6) % 18 < 16).then(|| pixel.wrapping_sub(6) as usize / 18);
    let pixel = |index: u32| {
        let age = cell(index / SIDE)
            .zip(cell(index % SIDE))
            .and_then(|(row, column)| *GLIDER.get(row)?.get(column)?);
        colour(age.map_or([255; 3], |age| Palette::Age.colour(age))).to_array()
    };
    IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}
