//! Golly's conventions, which RLE, Life 1.0x and macrocell files share.
//!
//! The origin is in the middle of each side that has an end, and under Birth 0 a file holds the
//! cells that differ from the background.

use std::borrow::Cow;

use super::comments::Remarks;
use super::error::FormatError;
use super::lines::Line;
use super::rule_search::{EmbeddedRule, RuleSearch};
use super::sink::{self, CellSink};
use super::{Document, Format, Opened, ReadOptions, RuleSpec};
use crate::rule::{Rule, RuleError};
use crate::world::{Edges, Rect, World};

/// All that a file says besides its cells.
#[derive(Default)]
pub struct Preamble<'a> {
    /// The rule's text, and the line that gives it.
    pub rule: Option<(&'a str, Line<'a>)>,
    /// Edges that are given apart from the rule, in place of its suffix.
    pub edges: Option<Edges>,
    /// Whether the cells are written as numbered states.
    pub has_states: bool,
    pub embedded_rule: Option<EmbeddedRule<'a>>,
    pub generation: u64,
    pub remarks: Remarks,
}

impl Preamble<'_> {
    /// The file's own rule, with the edges that the world will have.
    pub fn spec(&self, options: &ReadOptions) -> Result<RuleSpec, FormatError> {
        let stand_in = options.rule_will_change.then(|| self.stand_in()).transpose()?;
        let search = RuleSearch { embedded: self.embedded_rule, options, is_for_pattern: true };
        let rule_named = |name: &str| search.rule(name).or_else(|fault| stand_in.ok_or(fault));
        let mut spec = match self.rule {
            Some((text, line)) => {
                RuleSpec::parse_with(text, rule_named).map_err(|fault| fault.at(line.number))?
            }
            None => RuleSpec::default(),
        };
        spec.edges = self.edges.map(|edges| edges.fitted_to(spec.rule)).or(spec.edges);
        let fills_plane = spec.rule.is_born(0) || !Edges::Plane.supports(spec.rule);
        if fills_plane && matches!(spec.edges, None | Some(Edges::Plane)) {
            spec.edges = options.edges_for_birth_0.filter(|edges| edges.area().is_some());
            spec.edges = spec.edges.map(|edges| edges.fitted_to(spec.rule));
        }
        Ok(spec)
    }

    /// Holds the cells of a rule that Lichen lacks, until the caller replaces it.
    fn stand_in(&self) -> Result<Rule, RuleError> {
        if self.has_states { Rule::LIFE.with_states(256) } else { Ok(Rule::LIFE) }
    }

    /// Makes the world from the cells that `paint` gives in Golly's coordinates.
    pub fn build(
        self,
        format: Format,
        options: &ReadOptions,
        paint: impl FnMut(&mut CellSink) -> Result<(), FormatError>,
    ) -> Result<Opened, FormatError> {
        self.build_with(format, options, |world| {
            sink::fill(world, origin(world.edges()), Rect::PLACEABLE, &options.progress, paint)
        })
    }

    /// Makes an empty world for `fill`, which returns how many cells fell outside its edges.
    pub fn build_with(
        self,
        format: Format,
        options: &ReadOptions,
        fill: impl FnOnce(&mut World) -> Result<u128, FormatError>,
    ) -> Result<Opened, FormatError> {
        let spec = self.spec(options)?;
        let edges = spec.edges.unwrap_or(Edges::Plane);
        let world = options.empty_world(spec.rule, edges, self.generation);
        let mut world = world.map_err(|fault| match self.rule {
            Some((_, line)) => fault.at(line.number),
            None => fault,
        })?;
        let dropped = fill(&mut world)?;
        let Remarks { info, mut notices, .. } = self.remarks;
        if let Some(area) = inverted_area(&world) {
            world.invert(area)?;
        }
        notices.extend(sink::dropped_notice(dropped, edges));
        notices.extend(walls_notice(&world));
        Ok(Opened {
            document: Document { world, info },
            format,
            notices,
            block: None,
            names_rule: self.rule.is_some(),
            timeline: None,
        })
    }
}

/// Where Golly's (0, 0) lies in a world.
pub fn origin(edges: Edges) -> (i64, i64) {
    let middle = |side: Option<u32>| side.map_or(0, |side| i64::from(side / 2));
    (middle(edges.topology().cols), middle(edges.topology().rows))
}

/// Golly lets a live background in through the walls of a bounded world.
pub fn walls_notice(world: &World) -> Option<String> {
    (world.rule().is_born(0) && matches!(world.edges(), Edges::Bounded { .. })).then(|| {
        "Under Birth 0, the edge of a bounded world will run differently from Golly's: \
         Lichen's walls stay dead, and Golly's follow the background."
            .to_owned()
    })
}

/// Fails if a reader would not put the cells back, and gives a notice if Golly would misplace them.
pub fn check_position(world: &World, format: Format) -> Result<Option<String>, FormatError> {
    /// Golly reads a position into 32 bits, unless it is a place in a tree.
    const GOLLY_REACH: Rect = Rect::new(i32::MIN as i64, i32::MIN as i64, 1 << 32, 1 << 32);
    match world.occupied_bounds() {
        // A ship that starts near the limit can fly past it.
        Some(bounds) if !Rect::PLACEABLE.encloses(bounds) => Err(FormatError::new(format_args!(
            "a cell lies more than 10^18 cells from the origin, which is the limit of the {} \
             format; a .lichen file can hold any world",
            format.name()
        ))),
        Some(bounds) if format != Format::Macrocell && !GOLLY_REACH.encloses(bounds) => Ok(Some(
            "Some cells lie beyond 2^31 from the origin, so Golly will open them at the wrong place."
                .to_owned(),
        )),
        _ => Ok(None),
    }
}

/// Where a file holds the negative of a world. One with an endless side already holds what a file
/// does, but a finite one holds the true cells.
pub fn inverted_area(world: &World) -> Option<Rect> {
    world.edges().area().filter(|_| world.rule().background(world.generation()))
}

/// The cells as Golly's files hold them.
pub fn foreground(world: &World) -> Result<Cow<'_, World>, FormatError> {
    let mut cells = Cow::Borrowed(world);
    if let Some(area) = inverted_area(world) {
        cells.to_mut().invert(area)?;
    }
    Ok(cells)
}

/// Fails if the rule has no such state.
pub fn checked_state(state: u64, rule: Rule) -> Result<u8, FormatError> {
    if state < rule.states().into() {
        return Ok(state as u8);
    }
    Err(FormatError::new(format_args!(
        "a cell has state {state}, but the highest state of the rule is {}",
        rule.states() - 1
    )))
}
