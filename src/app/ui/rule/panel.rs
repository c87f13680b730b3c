//! The rule's field, the named rules, and the choice of family. All stay in step.

use eframe::egui::{Button, ComboBox, Key, TextEdit, Ui};

use super::counts::CountControls;
use super::isotropic::IsotropicControls;
use super::table::{self, MapControls};
use crate::app::command::{Command, DocumentCommand, Stamp, WorldAction};
use crate::app::ui::controls::button;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{GestureTracker, error_text, rule_name};
use crate::catalog;
use crate::formats::RuleSpec;
use crate::rule::{Family, Half, NAMED, NamedRule, Neighbourhood, Rule, RuleError};

const FAMILIES: [(Family, &str, &str); 6] = [
    (Family::Totalistic, "Life-like", "Only the number of live neighbours matters"),
    (Family::Isotropic, "Isotropic", "Their arrangement matters too, however it is turned"),
    (Family::Hexagonal, "Hexagonal", "Each cell has six neighbours"),
    (Family::VonNeumann, "Von Neumann", "Each cell has four neighbours, at its sides"),
    (Family::Wolfram, "Wolfram", "One row grows downwards into its own history"),
    (Family::Map, "MAP", "Each block of cells has an outcome of its own"),
];
/// Longer than any rule that can be spelled out.
const LONGEST_TEXT: usize = 4000;

#[derive(Default)]
pub struct RulePanel {
    text: String,
    /// The rule that the text was last set from.
    shown: Option<Rule>,
    error: Option<String>,
    /// A Life-like rule is isotropic too, so only the person can say which controls it gets.
    wants_arrangements: bool,
    isotropic: IsotropicControls,
    map: MapControls,
    gestures: GestureTracker,
}

/// The rule to begin a family with: the present one, as far as that family can say it.
fn entering(family: Family, rule: Rule) -> Result<Rule, RuleError> {
    let first_named = || NAMED.iter().map(NamedRule::rule).find(|rule| rule.family() == family);
    match (family, rule.family()) {
        (Family::Totalistic | Family::Isotropic, Family::Totalistic | Family::Isotropic) => {
            Rule::counting(
                Neighbourhood::Moore,
                rule.counts(Half::Birth),
                rule.counts(Half::Survival),
            )
        }
        (Family::Map, _) => rule.as_map(),
        _ => Ok(first_named().unwrap_or_default()),
    }
}

impl RulePanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let rule = view.frame().rule;
        let mut chosen = None;
        ui.horizontal(|ui| {
            self.field(ui, view, commands);
            chosen = presets(ui, rule).map(Ok);
        });
        self.wants_arrangements &= chosen.is_none();
        if let Some(error) = &self.error {
            error_text(ui, error);
        }
        let family = match rule.family() {
            Family::Totalistic if self.wants_arrangements => Family::Isotropic,
            family => family,
        };
        self.wants_arrangements = family == Family::Isotropic;
        if let Some(other) = family_chooser(ui, family) {
            self.wants_arrangements = other == Family::Isotropic;
            chosen = Some(entering(other, rule));
        }
        let mut gesture = None;
        let changed = match family {
            Family::Totalistic | Family::Hexagonal | Family::VonNeumann => {
                CountControls { gestures: &mut self.gestures, gesture: &mut gesture }.show(ui, rule)
            }
            Family::Isotropic => self.isotropic.show(ui, rule),
            Family::Map => self.map.show(ui, rule),
            Family::Wolfram => table::wolfram(ui, rule),
        };
        commands.extend(chosen.or(changed).map(|rule| {
            rule.map_or_else(Command::error, |rule| DocumentCommand::SetRule(rule, gesture).into())
        }));
        ui.horizontal_wrapped(|ui| {
            button(ui, WorldAction::Explore, view, commands);
            commands.extend(patterns_to_try(ui, rule));
        });
    }

    fn field(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let frame = view.frame();
        if self.shown.replace(frame.rule) != Some(frame.rule) {
            (self.text, self.error) = (frame.rule.to_string(), None);
        }
        let width = if self.text.len() > 12 { ui.available_width() - 98.0 } else { 98.0 };
        let field =
            TextEdit::singleline(&mut self.text).desired_width(width).char_limit(LONGEST_TEXT);
        let field = ui.add(field).accessible_name("Rule text");
        if field.changed() {
            self.error = None;
        }
        let tip = "Type a rule, such as B3/S23, B2-a/S12, B2/S34H or HighLife, and press Enter";
        if !field.on_hover_text(tip).lost_focus() {
            return;
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.shown = None;
            return;
        }
        match self.text.parse::<RuleSpec>() {
            Ok(spec) => {
                self.shown = None;
                self.wants_arrangements &= spec.rule == frame.rule;
                let edges = spec.edges.filter(|&edges| edges != frame.edges);
                commands.extend(edges.map(|edges| DocumentCommand::SetEdges(edges).into()));
                commands.push(DocumentCommand::SetRule(spec.rule, None).into());
            }
            Err(error) => self.error = Some(error.to_string()),
        }
    }
}

fn title_of(family: Family) -> &'static str {
    FAMILIES.iter().find(|row| row.0 == family).map_or("", |row| row.1)
}

/// Gives a family other than the present one, if one was clicked.
fn family_chooser(ui: &mut Ui, present: Family) -> Option<Family> {
    let mut chosen = present;
    ui.horizontal(|ui| {
        ui.label("Family");
        let menu = ComboBox::from_id_salt("family").selected_text(title_of(present)).height(420.0);
        let menu = menu.show_ui(ui, |ui| {
            for (family, title, tip) in FAMILIES {
                ui.selectable_value(&mut chosen, family, title).on_hover_text(tip);
            }
        });
        menu.response
            .accessible_name("Family of rule")
            .on_hover_text("The kind of rule, and so its controls");
    });
    (chosen != present).then_some(chosen)
}

fn presets(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let (present, mut chosen) = (NAMED.iter().find(|named| named.rule() == rule), None);
    let menu = ComboBox::from_id_salt("presets")
        .selected_text(present.map_or("Custom", |named| named.name));
    let menu = menu.width(ui.available_width() - 4.0).height(420.0).truncate().show_ui(ui, |ui| {
        ui.set_min_width(300.0);
        for group in NAMED.chunk_by(|a, b| a.rule().family() == b.rule().family()) {
            ui.weak(title_of(group[0].rule().family()));
            for named in group {
                let button = Button::selectable(named.rule() == rule, named.name)
                    .shortcut_text(rule_name(named.rule()));
                if ui.add(button).on_hover_text(named.description).clicked() {
                    chosen = Some(named.rule());
                }
            }
        }
    });
    let tip = present.map_or("Choose a named rule", |named| named.description);
    menu.response.accessible_name("Named rules").on_hover_text(tip);
    chosen
}

/// Life's own patterns fill the panel on the left.
fn patterns_to_try(ui: &mut Ui, rule: Rule) -> Option<Command> {
    let mut taken = None;
    for (index, entry) in catalog::made_for(rule).filter(|_| rule != Rule::LIFE).take(2).enumerate()
    {
        if index == 0 {
            ui.weak("Try");
        }
        if ui.link(&entry.title).on_hover_text(&entry.description).clicked() {
            taken = Some(DocumentCommand::Take(Stamp::from_catalog(entry)).into());
        }
    }
    taken
}
