//! What a worker adds to its frames while its world is compared with another.

use std::sync::Arc;

use crate::history::History;
use crate::render::{Picture, Shading};
use crate::world::{CellTree, Incomparable, Rect, World};

/// How two worlds differ at one generation.
pub struct Contrast {
    pub count: u128,
    /// The cells in view that differ.
    pub picture: Picture,
}

/// Keeps its results, so that a change of view only draws again.
#[derive(Default)]
pub struct Contrasting {
    /// The world's own cells, and the mark that they follow.
    own: Option<(usize, Arc<CellTree>)>,
    other: Option<Arc<CellTree>>,
    difference: Option<Result<(u128, World), Incomparable>>,
}

impl Contrasting {
    pub fn set_other(&mut self, other: Option<Arc<CellTree>>) {
        (self.other, self.difference) = (other, None);
    }

    pub fn cells(&mut self, history: &History) -> Arc<CellTree> {
        let now = (history.current_node(), history.generation());
        if self.own.take_if(|(mark, cells)| (*mark, cells.generation) != now).is_some() {
            self.difference = None;
        }
        let make = || (now.0, Arc::new(CellTree::of(history.world())));
        Arc::clone(&self.own.get_or_insert_with(make).1)
    }

    /// `None` unless the other world's cells are of the same generation.
    pub fn draw(
        &mut self,
        history: &History,
        area: Rect,
        shrink: u32,
    ) -> Option<Result<Arc<Contrast>, Incomparable>> {
        let other = self.other.clone().filter(|other| other.generation == history.generation())?;
        let own = self.cells(history);
        let difference = self.difference.get_or_insert_with(|| {
            let difference = own.difference(&other)?;
            Ok((difference.count(), difference.into_world()?))
        });
        Some(difference.as_ref().map_err(|&error| error).map(|(count, cells)| {
            let mut picture = Picture::ageless(cells, area, shrink, Shading::default());
            picture.embolden();
            Arc::new(Contrast { count: *count, picture })
        }))
    }
}
