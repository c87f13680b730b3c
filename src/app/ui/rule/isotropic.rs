//! An isotropic rule's counts, each of which opens into its arrangements.

use eframe::egui::{Rect, Stroke, StrokeKind, Ui, vec2};

use super::counts::{NewRule, count_row, name_of};
use super::picture::block_button;
use crate::app::ui::theme;
use crate::rule::{Arrangement, CENTRE, Half, Rule, describe};

pub struct IsotropicControls {
    /// The count that is open, for birth and for survival.
    open: [u8; 2],
}

impl Default for IsotropicControls {
    fn default() -> Self {
        Self { open: [3, 2] }
    }
}

impl IsotropicControls {
    pub fn show(&mut self, ui: &mut Ui, rule: Rule) -> NewRule {
        let mut new = None;
        for (half, open) in Half::BOTH.into_iter().zip(&mut self.open) {
            count_row(ui, half, 8, rule.counts(half), |ui, count, button| {
                if button.clicked() {
                    *open = count;
                }
                mark(ui, button.rect, share_of(rule, half, count), *open == count);
            });
            new = new.take().or(arrangements(ui, rule, half, *open));
        }
        new
    }
}

/// How much of a count's arrangements the rule has, from 0 to 1.
fn share_of(rule: Rule, half: Half, count: u8) -> f32 {
    let had = Arrangement::all(count).filter(|&arrangement| rule.has(half, arrangement));
    had.count() as f32 / Arrangement::all(count).count() as f32
}

/// A bar under a count that is partly on, and a ring round the one that is open.
fn mark(ui: &Ui, button: Rect, share: f32, is_open: bool) {
    let accent = theme::accent(ui);
    if share > 0.0 && share < 1.0 {
        let bar = vec2((button.width() - 6.0) * share.max(0.2), 3.0);
        ui.painter().rect_filled(
            Rect::from_min_size(button.left_bottom() + vec2(3.0, -5.0), bar),
            1.0,
            accent,
        );
    }
    if is_open {
        ui.painter().rect_stroke(button, 4.0, Stroke::new(1.5, accent), StrokeKind::Inside);
    }
}

fn arrangements(ui: &mut Ui, rule: Rule, half: Half, count: u8) -> NewRule {
    let (mut new, own) = (None, if half == Half::Survival { CENTRE } else { 0 });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for arrangement in Arrangement::all(count) {
            let (name, is_on) =
                (format!("{} on {arrangement}", name_of(half)), rule.has(half, arrangement));
            let button =
                block_button(ui, arrangement.block() & !CENTRE | own, u16::MAX, &name, is_on);
            let tip = format!("{name}: {}, however turned or mirrored", describe(arrangement));
            if button.on_hover_text(tip).clicked() {
                new = Some(rule.with_arrangement(half, arrangement, !is_on));
            }
        }
        let turns_on = share_of(rule, half, count) < 1.0;
        let (label, name) = (
            if turns_on { "All" } else { "None" },
            format!("Every {} on {count}", name_of(half).to_lowercase()),
        );
        if (1..8).contains(&count)
            && ui.button(label).accessible_name(&name).on_hover_text(name).clicked()
        {
            let set = |rule: Rule, arrangement| rule.with_arrangement(half, arrangement, turns_on);
            new = Some(Arrangement::all(count).try_fold(rule, set));
        }
    });
    new
}
