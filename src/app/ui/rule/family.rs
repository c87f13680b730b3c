//! Choosing a family of rule.

use eframe::egui::{ComboBox, Ui};

use crate::rule::{Family, Half, NAMED, NamedRule, Neighbourhood, Rule, RuleError};

const FAMILIES: [(Family, &str, &str); 12] = [
    (Family::Totalistic, "Life-like", "Only the number of live neighbours matters"),
    (Family::Isotropic, "Isotropic", "Their arrangement matters too, however it is turned"),
    (Family::Hexagonal, "Hexagonal", "Each cell has six neighbours"),
    (Family::VonNeumann, "Von Neumann", "Each cell has four neighbours, at its sides"),
    (Family::Wolfram, "Wolfram", "One row grows downwards into its own history"),
    (Family::Map, "MAP", "Each block of cells has an outcome of its own"),
    (
        Family::Generations,
        "Generations",
        "A cell that does not survive takes some generations to die",
    ),
    (Family::LargerThanLife, "Larger than Life", "Neighbours are counted over a wide range"),
    (Family::History, "History", "A two-state rule that leaves a trail, with marks and walls"),
    (Family::Super, "Super", "History, with more kinds of mark"),
    (
        Family::Investigator,
        "Investigator",
        "A two-state rule with fixed cells that act on their neighbours",
    ),
    (Family::Tree, "Rule table", "Any states and any changes, from a rule file"),
];
/// The rule to begin a family with: the present one, as far as that family can say it.
pub fn entering(family: Family, rule: Rule) -> Result<Rule, RuleError> {
    let first_named = || NAMED.iter().find(|named| named.family() == family).map(NamedRule::rule);
    let base = rule.base().unwrap_or(rule);
    let is_plain = base.states() == 2 && base.range() == 1 && base.family() != Family::Tree;
    let base = if is_plain { base } else { Rule::LIFE };
    match (family, base.family()) {
        (Family::Isotropic, Family::Isotropic) => Ok(base),
        (Family::Totalistic | Family::Isotropic, Family::Totalistic | Family::Isotropic) => {
            Rule::counting(
                Neighbourhood::Moore,
                base.counts(Half::Birth),
                base.counts(Half::Survival),
            )
        }
        (Family::Map, _) => base.as_map(),
        (Family::History | Family::Super | Family::Investigator, _) => {
            base.layered(family).or_else(|_| Rule::LIFE.layered(family))
        }
        (wanted, own) if wanted == own => Ok(base),
        _ => Ok(first_named().unwrap_or_default()),
    }
}

pub fn title_of(family: Family) -> &'static str {
    FAMILIES.iter().find(|row| row.0 == family).map_or("", |row| row.1)
}

/// Gives a family other than the present one, if one was clicked.
pub fn chooser(ui: &mut Ui, present: Family) -> Option<Family> {
    let mut chosen = present;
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
    (chosen != present).then_some(chosen)
}
