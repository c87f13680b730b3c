//! The rule, as text, toggles and sliders that stay in step.

use eframe::egui::{Button, ComboBox, Grid, Slider, TextEdit, Ui, vec2};

use super::controls::button;
use super::view::View;
use super::widgets::{GestureTracker, NO_BIRTH_ZERO, error_text};
use crate::app::command::{Command, DocumentCommand, WorldAction};
use crate::catalog::RULES;
use crate::formats::RuleSpec;
use crate::history::Gesture;
use crate::rule::Rule;

#[derive(Default)]
pub struct RulePanel {
    gestures: GestureTracker,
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

fn set_rule(rule: Rule, gesture: Option<Gesture>) -> Command {
    DocumentCommand::SetRule(rule, gesture).into()
}

impl RulePanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            self.field(ui, view, commands);
            Self::presets(ui, view, commands);
        });
        if let Some(error) = &self.error {
            error_text(ui, error);
        }
        for half in [Half::Birth, Half::Survival] {
            ui.label(if half == Half::Birth {
                "Birth: neighbours that bring a cell to life"
            } else {
                "Survival: neighbours that keep it alive"
            });
            Self::toggles(ui, half, view, commands);
            ui.spacing_mut().slider_width = ui.available_width() - 80.0;
            Grid::new(half.name())
                .min_col_width(0.0)
                .spacing([6.0, 0.0])
                .show(ui, |ui| self.sliders(ui, half, view, commands));
        }
        button(ui, WorldAction::Explore, view, commands);
    }

    fn field(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        if self.shown.replace(view.frame().rule) != Some(view.frame().rule) {
            (self.text, self.error) = (view.frame().rule.to_string(), None);
        }
        let field = ui
            .add(TextEdit::singleline(&mut self.text).desired_width(98.0).char_limit(200))
            .accessible_name("Rule text");
        if field.changed() {
            self.error = None;
        }
        if !field
            .on_hover_text("Type a rule such as B3/S23, S23/B3 or 23/3, and press Enter")
            .lost_focus()
        {
            return;
        }
        if ui.input(|input| input.key_pressed(eframe::egui::Key::Escape)) {
            self.shown = None;
            return;
        }
        match self.text.parse::<RuleSpec>() {
            Ok(spec) if !spec.edges.unwrap_or(view.frame().edges).supports(spec.rule) => {
                self.error = Some(format!("{NO_BIRTH_ZERO}."));
            }
            Ok(spec) => {
                self.shown = None;
                commands.extend(
                    spec.edges
                        .filter(|&edges| edges != view.frame().edges)
                        .map(|edges| DocumentCommand::SetEdges(edges).into()),
                );
                commands.push(set_rule(spec.rule, None));
            }
            Err(error) => self.error = Some(error.to_string()),
        }
    }

    fn presets(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let present = RULES.iter().find(|named| named.rule == view.frame().rule);
        let menu = ComboBox::from_id_salt("presets")
            .selected_text(present.map_or("Custom", |named| named.name));
        let menu =
            menu.width(ui.available_width() - 4.0).height(420.0).truncate().show_ui(ui, |ui| {
                for named in RULES {
                    let possible = view.frame().edges.supports(named.rule);
                    let button = Button::selectable(named.rule == view.frame().rule, named.name)
                        .shortcut_text(named.rule.to_string());
                    if ui
                        .add_enabled(possible, button)
                        .on_hover_text(named.description)
                        .on_disabled_hover_text(NO_BIRTH_ZERO)
                        .clicked()
                    {
                        commands.push(set_rule(named.rule, None));
                    }
                }
            });
        menu.response
            .accessible_name("Named rules")
            .on_hover_text(present.map_or("Choose a named rule", |named| named.description));
    }

    /// The lowest count that can be switched on here.
    fn least_count(half: Half, view: &View) -> u32 {
        u32::from(!view.frame().edges.supports(half.with(view.frame().rule, 1)))
    }

    fn toggles(ui: &mut Ui, half: Half, view: &View, commands: &mut Vec<Command>) {
        let (rule, width) = (view.frame().rule, ((ui.available_width() - 20.0) / 9.0).floor());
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
                let response = ui
                    .add_enabled(count >= Self::least_count(half, view), button)
                    .accessible_name(&name);
                if response.on_hover_text(name).on_disabled_hover_text(NO_BIRTH_ZERO).clicked() {
                    commands.push(set_rule(half.with(rule, half.counts(rule) ^ 1 << count), None));
                }
            }
        });
    }

    fn sliders(&mut self, ui: &mut Ui, half: Half, view: &View, commands: &mut Vec<Command>) {
        let (rule, least) = (view.frame().rule, Self::least_count(half, view));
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
            let (gesture, count) = (self.gestures.of(&slider), count.max(least));
            if slider.changed() {
                let (lowest, highest) = ends.unwrap_or((count, count));
                let (lowest, highest) = if is_lowest {
                    (count, highest.max(count))
                } else {
                    (lowest.min(count), count)
                };
                commands.push(set_rule(
                    half.with(rule, with_ends(half.counts(rule), lowest, highest)),
                    Some(gesture),
                ));
            }
        }
    }
}
