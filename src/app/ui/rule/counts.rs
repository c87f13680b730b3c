//! Toggles and sliders, for a rule that only counts its neighbours.

use eframe::egui::{Atom, Button, Grid, Response, Slider, Ui, vec2};

use crate::app::ui::widgets::GestureTracker;
use crate::history::Gesture;
use crate::rule::{Half, Rule, RuleError};

/// The rule that a control was changed to, if one was.
pub type NewRule = Option<Result<Rule, RuleError>>;

pub fn name_of(half: Half) -> &'static str {
    match half {
        Half::Birth => "Birth",
        Half::Survival => "Survival",
    }
}

/// A half's heading, and a button for each count from 0 to `most`, which `respond` is given.
pub fn count_row(
    ui: &mut Ui,
    half: Half,
    most: u8,
    on: u16,
    mut respond: impl FnMut(&Ui, u8, Response),
) {
    ui.label(match half {
        Half::Birth => "Birth: neighbours that bring a cell to life",
        Half::Survival => "Survival: neighbours that keep it alive",
    });
    let width = ((ui.available_width() - 20.0) / 9.0).floor();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 0.0;
        for count in 0..=most {
            let button = Button::new((Atom::grow(), count.to_string(), Atom::grow()));
            let button = ui.add(button.selected(on >> count & 1 == 1).min_size(vec2(width, 22.0)));
            let name = format!("{} {count}", name_of(half));
            respond(ui, count, button.accessible_name(&name).on_hover_text(name));
        }
    });
}

fn ends(counts: u16) -> Option<(u32, u32)> {
    Some((counts.trailing_zeros(), counts.checked_ilog2()?))
}

/// The counts once their lowest and highest have been moved. Gaps between the old ends stay.
fn with_ends(counts: u16, lowest: u32, highest: u32) -> u16 {
    let range = |lowest: u32, highest: u32| (2u16 << highest) - (1 << lowest);
    let gaps = ends(counts).map_or(0, |(lowest, highest)| range(lowest, highest) & !counts);
    range(lowest, highest) & !gaps | 1 << lowest | 1 << highest
}

pub struct CountControls<'a> {
    pub gestures: &'a mut GestureTracker,
    /// Set if the change is a part of a drag.
    pub gesture: &'a mut Option<Gesture>,
}

impl CountControls<'_> {
    pub fn show(mut self, ui: &mut Ui, rule: Rule) -> NewRule {
        let (most, mut new) = (rule.neighbourhood().size(), None);
        for half in Half::BOTH {
            let (before, mut counts) = (rule.counts(half), rule.counts(half));
            count_row(ui, half, most, before, |_, count, button| {
                counts ^= u16::from(button.clicked()) << count;
            });
            ui.spacing_mut().slider_width = ui.available_width() - 80.0;
            let grid = Grid::new(name_of(half)).min_col_width(0.0).spacing([6.0, 0.0]);
            grid.show(ui, |ui| self.sliders(ui, half, most, &mut counts));
            if counts != before {
                new = Some(rule.with_counts(half, counts));
            }
        }
        new
    }

    fn sliders(&mut self, ui: &mut Ui, half: Half, most: u8, counts: &mut u16) {
        let (ends, half) = (ends(*counts), name_of(half));
        for (label, is_lowest) in [("lowest", true), ("highest", false)] {
            let mut count = ends.map_or(0, |ends| if is_lowest { ends.0 } else { ends.1 });
            ui.weak(label);
            let slider =
                ui.add(Slider::new(&mut count, 0..=most.into()).show_value(false).smart_aim(false));
            let tip = format!("The {label} count for {}", half.to_lowercase());
            let slider = slider.accessible_name(format!("{half} {label}")).on_hover_text(tip);
            ui.label(ends.map_or("-".to_owned(), |_| count.to_string()));
            ui.end_row();
            let gesture = self.gestures.of(&slider);
            if slider.changed() {
                let (lowest, highest) = ends.unwrap_or((count, count));
                let (lowest, highest) = if is_lowest {
                    (count, highest.max(count))
                } else {
                    (lowest.min(count), count)
                };
                (*counts, *self.gesture) = (with_ends(*counts, lowest, highest), Some(gesture));
            }
        }
    }
}
