//! A pattern in hand.

use crate::catalog::Entry;
use crate::formats::Opened;
use crate::rule::Rule;
use crate::text::printable;
use crate::world::{Pattern, Rect, World, WorldError};

#[derive(Clone)]
pub struct Stamp {
    pub name: String,
    pub pattern: Pattern,
    /// The rule that it was made for, if it says.
    pub rule: Option<Rule>,
    /// Whether its cells are those that differ from a live background, as only the plane has them.
    pub needs_plane: bool,
}

impl Stamp {
    pub fn from_catalog(entry: &Entry) -> Self {
        Self {
            name: entry.title.clone(),
            pattern: entry.pattern.clone(),
            rule: Some(entry.rule),
            needs_plane: entry.needs_plane(),
        }
    }

    pub fn from_file(opened: Opened, fallback_name: String) -> Result<Self, WorldError> {
        let (world, name) = (&opened.document.world, opened.document.info.name);
        let name = if name.is_empty() { fallback_name } else { printable(&name) };
        let rule = opened.names_rule.then(|| world.rule());
        Ok(Self { rule, ..Self::from_world(world, name)? })
    }

    pub fn from_world(world: &World, name: String) -> Result<Self, WorldError> {
        Ok(Self {
            name,
            pattern: Pattern::from_world(world)?,
            needs_plane: world.rule().is_born(0) && world.edges().area().is_none(),
            rule: Some(world.rule()),
        })
    }

    /// The block that it covers when held by its middle over a cell.
    pub fn block_at(&self, (x, y): (i64, i64)) -> Rect {
        let (width, height) = (self.pattern.width(), self.pattern.height());
        Rect::new(x - width as i64 / 2, y - height as i64 / 2, width, height)
    }
}
