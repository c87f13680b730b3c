//! The rule, as text, toggles and sliders that stay in step.

use eframe::egui::{Button, ComboBox, Grid, Slider, TextEdit, Ui, vec2};

use super::NO_BIRTH_ZERO;
use crate::app::App;
use crate::app::action::Action;
use crate::app::command::Command;
use crate::app::widgets::error_text;
use crate::catalog::RULES;
use crate::formats::RuleSpec;
use crate::rule::Rule;
use crate::world::Edges;

#[derive(Default)]
pub struct RuleForm {
    text: String,
    /// The rule that the text was last set from.
    shown: Option<Rule>,
    error: Option<String>,
}

/// Half a rule: its births or its survivals.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Half {
    Birth,
    Survival,
}

impl Half {
    fn name(self) -> &'static str {
        if self == Self::Birth { "Birth" } else { "Survival" }
    }

    fn counts(self, rule: Rule) -> u16 {
        if self == Self::Birth { rule.birth_mask() } else { rule.survival_mask() }
    }

    fn with(self, rule: Rule, counts: u16) -> Rule {
        match self {
            Self::Birth => Rule::from_masks(counts, rule.survival_mask()),
            Self::Survival => Rule::from_masks(rule.birth_mask(), counts),
        }
    }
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

impl App {
    pub(super) fn rule_section(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.rule_field(ui);
            self.presets(ui);
        });
        if let Some(error) = &self.forms.rule.error {
            error_text(ui, error);
        }
        for half in [Half::Birth, Half::Survival] {
            ui.label(if half == Half::Birth {
                "Birth: neighbours that bring a cell to life"
            } else {
                "Survival: neighbours that keep it alive"
            });
            self.toggles(ui, half);
            ui.spacing_mut().slider_width = ui.available_width() - 80.0;
            Grid::new(half.name())
                .min_col_width(0.0)
                .spacing([6.0, 0.0])
                .show(ui, |ui| self.sliders(ui, half));
        }
        self.button(ui, Action::Explore);
    }

    fn rule_field(&mut self, ui: &mut Ui) {
        let form = &mut self.forms.rule;
        if form.shown.replace(self.frame.rule) != Some(self.frame.rule) {
            (form.text, form.error) = (self.frame.rule.to_string(), None);
        }
        let field = ui
            .add(TextEdit::singleline(&mut form.text).desired_width(98.0).char_limit(200))
            .accessible_name("Rule text");
        if field.changed() {
            form.error = None;
        }
        if !field
            .on_hover_text("Type a rule such as B3/S23, S23/B3 or 23/3, and press Enter")
            .lost_focus()
        {
            return;
        }
        if ui.input(|input| input.key_pressed(eframe::egui::Key::Escape)) {
            form.shown = None;
            return;
        }
        match form.text.parse::<RuleSpec>() {
            Ok(spec)
                if spec.rule.is_born(0)
                    && spec.edges.unwrap_or(self.frame.edges) == Edges::Plane =>
            {
                form.error = Some(format!("{NO_BIRTH_ZERO}."));
            }
            Ok(spec) => {
                form.shown = None;
                self.queue.extend(
                    spec.edges.filter(|&edges| edges != self.frame.edges).map(Command::SetEdges),
                );
                self.queue.push_back(Command::SetRule(spec.rule, None));
            }
            Err(error) => form.error = Some(error.to_string()),
        }
    }

    fn presets(&mut self, ui: &mut Ui) {
        let present = RULES.iter().find(|named| named.rule == self.frame.rule);
        let menu = ComboBox::from_id_salt("presets")
            .selected_text(present.map_or("Custom", |named| named.name));
        let menu =
            menu.width(ui.available_width() - 4.0).height(420.0).truncate().show_ui(ui, |ui| {
                for named in RULES {
                    let possible = !(named.rule.is_born(0) && self.frame.edges == Edges::Plane);
                    let button = Button::selectable(named.rule == self.frame.rule, named.name)
                        .shortcut_text(named.rule.to_string());
                    if ui
                        .add_enabled(possible, button)
                        .on_hover_text(named.description)
                        .on_disabled_hover_text(NO_BIRTH_ZERO)
                        .clicked()
                    {
                        self.queue.push_back(Command::SetRule(named.rule, None));
                    }
                }
            });
        menu.response
            .accessible_name("Named rules")
            .on_hover_text(present.map_or("Choose a named rule", |named| named.description));
    }

    /// The lowest count that can be switched on here.
    fn least_count(&self, half: Half) -> u32 {
        u32::from(half == Half::Birth && self.frame.edges == Edges::Plane)
    }

    fn toggles(&mut self, ui: &mut Ui, half: Half) {
        let (rule, width) = (self.frame.rule, ((ui.available_width() - 20.0) / 9.0).floor());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 0.0;
            for count in 0..=8 {
                let label =
                    (eframe::egui::Atom::grow(), count.to_string(), eframe::egui::Atom::grow());
                let button = Button::new(label)
                    .selected(half.counts(rule) >> count & 1 == 1)
                    .min_size(vec2(width, 22.0));
                let name = format!("{} {count}", half.name());
                let response =
                    ui.add_enabled(count >= self.least_count(half), button).accessible_name(&name);
                if response.on_hover_text(name).on_disabled_hover_text(NO_BIRTH_ZERO).clicked() {
                    self.queue.push_back(Command::SetRule(
                        half.with(rule, half.counts(rule) ^ 1 << count),
                        None,
                    ));
                }
            }
        });
    }

    fn sliders(&mut self, ui: &mut Ui, half: Half) {
        let (rule, least) = (self.frame.rule, self.least_count(half));
        let ends = ends(half.counts(rule));
        for (label, is_lowest) in [("lowest", true), ("highest", false)] {
            let mut count = ends.map_or(least, |ends| if is_lowest { ends.0 } else { ends.1 });
            ui.weak(label);
            let slider = ui.add(Slider::new(&mut count, 0..=8).show_value(false).smart_aim(false));
            let name = format!("{} {label}", half.name());
            let slider = slider
                .accessible_name(&name)
                .on_hover_text(format!("The {label} count for {}", half.name().to_lowercase()));
            ui.label(ends.map_or("-".to_owned(), |_| count.to_string()));
            ui.end_row();
            let (gesture, count) = (self.gesture_of(&slider), count.max(least));
            if slider.changed() {
                let (lowest, highest) = ends.unwrap_or((count, count));
                let (lowest, highest) = if is_lowest {
                    (count, highest.max(count))
                } else {
                    (lowest.min(count), count)
                };
                self.queue.push_back(Command::SetRule(
                    half.with(rule, with_ends(half.counts(rule), lowest, highest)),
                    Some(gesture),
                ));
            }
        }
    }
}
