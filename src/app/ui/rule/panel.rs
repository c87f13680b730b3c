//! The rule's field, the named rules, and the controls of its family. All stay in step.

use eframe::egui::{Button, ComboBox, Key, TextEdit, Ui};

use super::counts::{CountControls, NewRule};
use super::family::{self, entering, title_of};
use super::far::{self, Sliders};
use super::isotropic::IsotropicControls;
use super::table::{self, MapControls};
use crate::app::command::{
    Command, DocumentCommand, FileCommand, Purpose, Source, Stamp, WorldAction,
};
use crate::app::ui::controls::{button, checkbox};
use crate::app::ui::view::View;
use crate::app::ui::widgets::{GestureTracker, error_text};
use crate::catalog;
use crate::history::Gesture;
use crate::rule::{Family, Kind, NAMED, NamedRule, Rule};
use crate::text::{counted, shortened};

/// Longer than any rule that people type or paste.
const LONGEST_TEXT: usize = 4000;

#[derive(Default)]
pub struct RulePanel {
    text: String,
    /// The rule that the text was last set from.
    shown: Option<Rule>,
    /// The text that was last sent to be read, and is not sent twice.
    sent: Option<String>,
    error: Option<String>,
    /// What to read again once its rule file has been found.
    missing: Option<Source>,
    /// A Life-like rule is isotropic too, so only the person can say which controls it gets.
    wants_arrangements: bool,
    isotropic: IsotropicControls,
    map: MapControls,
    shape: far::ShapePicture,
    gestures: GestureTracker,
}

impl RulePanel {
    pub fn refuse(&mut self, error: String, missing: Option<Source>) {
        (self.error, self.missing) = (Some(error), missing);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let rule = view.frame().rule;
        let mut chosen = None;
        ui.horizontal(|ui| {
            commands.extend(self.field(ui, rule));
            chosen = presets(ui, rule).map(Ok);
        });
        let mut wants_arrangements = chosen.is_some().then_some(false);
        commands.extend(self.complaint(ui));
        ui.horizontal(|ui| {
            let present = self.controls_for(rule);
            if let Some(other) = family::chooser(ui, present) {
                wants_arrangements = Some(other == Family::Isotropic);
                chosen = Some(entering(other, rule));
            }
            if view.is_enabled(WorldAction::History.into()) {
                checkbox(ui, WorldAction::History, view, commands);
            }
        });
        let mut gesture = None;
        let changed = self.controls(ui, rule, &mut gesture);
        self.wants_arrangements = wants_arrangements.unwrap_or(self.wants_arrangements);
        commands.extend(chosen.or(changed).map(|rule| {
            rule.map_or_else(Command::error, |rule| DocumentCommand::SetRule(rule, gesture).into())
        }));
        let can_explore = view.is_enabled(WorldAction::Explore.into());
        ui.horizontal_wrapped(|ui| {
            if can_explore {
                button(ui, WorldAction::Explore, view, commands);
            }
            button(ui, WorldAction::Compare, view, commands);
            commands.extend(patterns_to_try(ui, rule));
        });
    }

    fn controls_for(&mut self, rule: Rule) -> Family {
        // Turning on the last arrangement must not take the pictures away.
        self.wants_arrangements |= rule.family() == Family::Isotropic;
        match rule.family() {
            Family::Totalistic if self.wants_arrangements => Family::Isotropic,
            family => family,
        }
    }

    /// `gesture` is set if the change is a part of a drag.
    fn controls(&mut self, ui: &mut Ui, rule: Rule, gesture: &mut Option<Gesture>) -> NewRule {
        let family = self.controls_for(rule);
        let mut sliders = Sliders { gestures: &mut self.gestures, gesture };
        match family {
            Family::Totalistic | Family::Hexagonal | Family::VonNeumann => {
                CountControls { gestures: &mut self.gestures, gesture }.show(ui, rule)
            }
            Family::Isotropic => self.isotropic.show(ui, rule),
            Family::Map => self.map.show(ui, rule),
            Family::Wolfram => table::wolfram(ui, rule),
            Family::Generations | Family::History | Family::Super | Family::Investigator => {
                let states = if family == Family::Generations {
                    sliders.states(ui, rule.states())
                } else {
                    None
                };
                let base = self.controls(ui, rule.base()?, gesture);
                states
                    .map(|states| rule.with_states(states))
                    .or(base.map(|base| rule.with_base(base?)))
            }
            Family::LargerThanLife => match rule.kind() {
                Kind::Far(far) => far::show(ui, far, sliders, &mut self.shape),
                _ => None,
            },
            Family::Tree => {
                let states = counted(rule.states(), "state");
                ui.weak(format!(
                    "A table of {states}. Type the name of a rule file to use another."
                ));
                None
            }
        }
    }

    fn field(&mut self, ui: &mut Ui, rule: Rule) -> Option<Command> {
        if self.shown.replace(rule) != Some(rule) {
            (self.text, self.error) = (rule.to_string(), None);
        }
        let width = if self.text.len() > 12 { ui.available_width() - 98.0 } else { 98.0 };
        let field =
            TextEdit::singleline(&mut self.text).desired_width(width).char_limit(LONGEST_TEXT);
        let field = ui.add(field).accessible_name("Rule text");
        if field.changed() {
            self.error = None;
        }
        let tip = "Type a rule, such as B3/S23, B2-a/S12, 345/2/4 or WireWorld, and press Enter";
        if !field.on_hover_text(tip).lost_focus() {
            self.sent = None;
            return None;
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.shown = None;
        }
        // A rule that came inside a file could not be found again by its name.
        let is_new = self.shown.is_some() && self.text != rule.to_string();
        let is_unsent = self.sent.replace(self.text.clone()).is_none();
        self.wants_arrangements &= !is_new;
        (is_new && is_unsent).then(|| Command::Read(Source::TypeRule(self.text.clone())))
    }

    /// The text has been taken, though the rule that it names may be the same.
    pub fn accept(&mut self) {
        self.shown = None;
    }

    fn complaint(&self, ui: &mut Ui) -> Option<Command> {
        error_text(ui, self.error.as_ref()?);
        let then = self.missing.clone()?;
        let find = ui
            .button("Find the rule file…")
            .on_hover_text("Lichen keeps a copy, and finds it from then on");
        find.clicked().then(|| FileCommand::ChoosePath(Purpose::RuleFile { then }).into())
    }
}

fn presets(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let (present, mut chosen) = (NamedRule::of(rule), None);
    let menu = ComboBox::from_id_salt("presets")
        .selected_text(present.map_or("Custom", |named| named.name));
    let menu = menu.width(ui.available_width() - 4.0).height(420.0).truncate().show_ui(ui, |ui| {
        ui.set_min_width(300.0);
        for group in NAMED.chunk_by(|a, b| a.family() == b.family()) {
            ui.weak(title_of(group[0].family()));
            for named in group {
                let is_present = present.is_some_and(|present| present.name == named.name);
                let button = Button::selectable(is_present, named.name)
                    .shortcut_text(shortened(named.spelling));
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
            ui.end_row();
            ui.weak("Try");
        }
        if ui
            .link(entry.title.replace(' ', "\u{a0}"))
            .accessible_name(&entry.title)
            .on_hover_text(&entry.description)
            .clicked()
        {
            taken = Some(DocumentCommand::Take(Stamp::from_catalog(entry)).into());
        }
    }
    taken
}
