//! A pattern in hand.

use crate::analysis::decode_apgcode;
use crate::app::jobs::Failure;
use crate::catalog::Entry;
use crate::formats::{self, Opened, ReadOptions};
use crate::rule::Rule;
use crate::text::printable;
use crate::world::{Pattern, Rect, WorldError};

#[derive(Clone)]
pub struct Stamp {
    pub name: String,
    pub pattern: Pattern,
    /// The rule that it was made for, if it says.
    pub rule: Option<Rule>,
}

impl Stamp {
    pub fn from_catalog(entry: &Entry) -> Self {
        Self { name: entry.title.clone(), pattern: entry.pattern.clone(), rule: Some(entry.rule) }
    }

    pub fn from_file(opened: Opened, fallback_name: String) -> Result<Self, WorldError> {
        let (world, name) = (&opened.document.world, opened.document.info.name);
        Ok(Self {
            name: if name.is_empty() { fallback_name } else { printable(&name) },
            pattern: Pattern::from_world(world)?,
            rule: opened.names_rule.then(|| world.rule()),
        })
    }

    pub fn from_clipboard(text: &str, options: &ReadOptions) -> Result<Self, Failure> {
        if let Some(pattern) = decode_apgcode(text.trim()) {
            return Ok(Self { name: printable(text.trim()), pattern: pattern?, rule: None });
        }
        let opened = formats::read(text.as_bytes(), "the clipboard", options)?;
        Ok(Self::from_file(opened, "The pasted pattern".to_owned())?)
    }

    /// The block that it covers when held by its middle over a cell.
    pub fn block_at(&self, (x, y): (i64, i64)) -> Rect {
        let (width, height) = (self.pattern.width(), self.pattern.height());
        Rect::new(x - width as i64 / 2, y - height as i64 / 2, width, height)
    }
}
