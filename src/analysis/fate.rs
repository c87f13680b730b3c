//! What a world comes to, in a few words and as cells.

use super::census::CensusRow;
use super::error::Result;
use super::identity::{Identity, Kind};
use crate::progress::Progress;
use crate::text::grouped;
use crate::world::{Pattern, Rect, World};

/// More kinds than this are counted, not listed.
const MOST_KINDS_NAMED: usize = 4;
/// How long a world that never settles is run, to show what it is like.
const GLIMPSE: u64 = 240;

impl Identity {
    /// Such as "makes a pond", "nothing is left" or "settles, period 30".
    pub fn phrase(&self) -> String {
        let period =
            self.period.filter(|&period| period > 1).map(|period| format!(", period {period}"));
        let period = period.unwrap_or_default();
        let rows = self.census.as_ref().map_or(&[][..], |census| &census.rows);
        let is_named =
            (1..=MOST_KINDS_NAMED).contains(&rows.len()) && rows.iter().all(|row| row.is_named);
        match (self.kind, rows.iter().map(|row| row.count).sum()) {
            (Kind::Dies, _) => "nothing is left".to_owned(),
            (Kind::Grows, _) => format!("grows for ever{period}"),
            (Kind::Unknown, _) => "has not settled".to_owned(),
            (Kind::Settles, _) if is_named => format!("makes {}", listed(rows)),
            _ if is_named => format!("stays {}", listed(rows)),
            (_, 0..=1u64) => format!("settles{period}"),
            (_, objects) => format!("settles{period}, as {} objects", grouped(objects)),
        }
    }

    /// The cells of the world of which this is the identity, and where they lie, once it has settled
    /// or else after a while.
    pub fn remains_of(&self, mut world: World, progress: &Progress) -> Result<(Pattern, Rect)> {
        let generations = match (self.kind, self.settles_at) {
            (Kind::Grows | Kind::Unknown, _) => GLIMPSE,
            (_, end) => end.map_or(0, |end| end.saturating_sub(world.generation())),
        };
        world.step_with(generations, |_| progress.check().is_ok())?;
        progress.check()?;
        let block = world.bounds().unwrap_or(Rect::new(0, 0, 0, 0));
        Ok((Pattern::newborn_from_region(&world, block)?, block))
    }
}

/// "2 blocks, a loaf and an eater".
fn listed(rows: &[CensusRow]) -> String {
    let mut items: Vec<_> = rows
        .iter()
        .map(|row| so_many(row.count, row.name.as_deref().unwrap_or_default()))
        .collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn so_many(count: u64, name: &str) -> String {
    // The ships that are named by their initials are read as letters.
    let has_vowel = name.starts_with(['a', 'e', 'i', 'o', 'u']) || name.ends_with("wss");
    match (count, name.strip_suffix("loaf")) {
        (1, _) => format!("{} {name}", if has_vowel { "an" } else { "a" }),
        (_, Some(start)) => format!("{} {start}loaves", grouped(count)),
        _ => format!("{} {name}{}", grouped(count), if name.ends_with('s') { "" } else { "s" }),
    }
}
