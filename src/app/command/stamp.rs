//! A pattern in hand.

use crate::catalog::Entry;
use crate::formats::Opened;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::text::printable;
use crate::world::{MOST_CELLS_WITH_AGES, Pattern, Rect, WorldError};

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

    pub fn from_file(
        opened: Opened,
        fallback_name: String,
        progress: &Progress,
    ) -> Result<Self, WorldError> {
        let (world, name) = (&opened.document.world, opened.document.info.name);
        let name = if name.is_empty() { fallback_name } else { printable(&name) };
        let is_vast = world.occupied_count() > MOST_CELLS_WITH_AGES.into();
        let block =
            opened.block.or_else(|| world.occupied_bounds()).unwrap_or(Rect::new(0, 0, 0, 0));
        Ok(Self {
            name: if is_vast { format!("{name}, as newborn cells") } else { name },
            pattern: Pattern::from_region_with(world, block, progress)?,
            needs_plane: world.rule().is_born(0) && world.edges().area().is_none(),
            rule: opened.names_rule.then(|| world.rule()),
        })
    }

    /// The block that it covers when held by its middle over a cell.
    pub fn block_at(&self, (x, y): (i64, i64)) -> Rect {
        let (width, height) = (self.pattern.width(), self.pattern.height());
        Rect::new(x - width as i64 / 2, y - height as i64 / 2, width, height)
    }
}
