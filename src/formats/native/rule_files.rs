//! The rule files that a `.lichen` file holds, so that it opens where they are not.

use super::fields::{FieldReader, FieldWriter, Fields};
use crate::formats::error::FormatError;
use crate::formats::limits::Allowance;
use crate::formats::timeline::Timeline;
use crate::rule::{Rule, RuleSource};
use crate::text::quoted;
use crate::world::{Edit, World};

/// The rules that the world and its timeline have.
pub fn used_by(world: &World, timeline: Option<&Timeline>) -> Vec<Rule> {
    let edits = timeline.iter().flat_map(|timeline| &timeline.edits);
    let of_edits = edits.filter_map(|timed| match &timed.edit {
        Edit::Rule(rule) | Edit::Restart { rule, .. } => Some(*rule),
        Edit::Place { pattern, .. } => Some(pattern.world().rule()),
        _ => None,
    });
    let origin = timeline.map(|timeline| timeline.origin.rule());
    [world.rule()].into_iter().chain(origin).chain(of_edits).collect()
}

pub fn write(rule: Rule, writer: &mut FieldWriter) -> Result<(), FormatError> {
    let text = rule.file_text().unwrap_or_default();
    Fields::default().number(u8::from(rule.is_embedded())).text(text).send(writer)
}

pub fn read(compressed: &[u8], allowance: &mut Allowance) -> Result<Rule, FormatError> {
    let mut reader = FieldReader::new(compressed);
    let is_embedded = reader.index(2, "a kind of rule file")? == 1;
    let source = RuleSource::new(&reader.text(allowance)?);
    reader.finish("a rule file")?;
    let source = source.map_err(|error| FormatError::new(format_args!("a rule file, {error}")))?;
    let name = quoted(source.name());
    Rule::from_source(source, is_embedded)
        .map_err(|error| FormatError::new(format_args!("the rule file of {name}, {error}")))
}
