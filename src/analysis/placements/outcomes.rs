//! Collisions, grouped by what they leave.

use super::sweep::Meeting;
use crate::analysis::identity::{Identity, Kind};

/// The placements that come to the same end.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// That of the first placement.
    pub identity: Identity,
    pub meetings: Vec<Meeting>,
    /// That of its first collision, in the order in which they meet. No other outcome has it.
    pub number: usize,
}

/// What the collisions of one outcome share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    /// The kind, the period and each row of the census.
    Census,
    /// The [phrase](Identity::phrase), which is the same for a gun with an eater near it or far off.
    #[default]
    Phrase,
}

impl Outcome {
    /// What two outcomes must share, in an order that puts the simplest first.
    fn rank(&self, grouping: Grouping) -> impl Ord + '_ {
        let Identity { kind, period, dx, dy, census, .. } = &self.identity;
        let rows = census.iter().flat_map(|census| &census.rows);
        let mut rows: Vec<_> = rows.map(|row| (&row.apgcode, &row.name, row.count)).collect();
        tiny_sort::stable::sort(&mut rows);
        let objects: u64 = rows.iter().map(|row| row.2).sum();
        let exactly = (grouping == Grouping::Census).then_some((rows, period, kind.name(), dx, dy));
        (*kind == Kind::Unknown, *kind == Kind::Grows, objects, self.identity.phrase(), exactly)
    }
}

/// Simplest first. The order in which they are added changes only that of an outcome's later
/// placements.
#[derive(Clone, Debug, Default)]
pub struct Outcomes {
    grouping: Grouping,
    all: Vec<Outcome>,
}

impl Outcomes {
    pub fn new(grouping: Grouping) -> Self {
        Self { grouping, all: Vec::new() }
    }

    pub fn add(&mut self, mut new: Outcome) {
        match self.all.binary_search_by(|old| old.rank(self.grouping).cmp(&new.rank(self.grouping)))
        {
            Ok(index) => {
                let old = &mut self.all[index];
                if new.number < old.number {
                    std::mem::swap(old, &mut new);
                }
                old.meetings.append(&mut new.meetings);
            }
            Err(index) => self.all.insert(index, new),
        }
    }

    /// Puts each outcome's later placements in reading order.
    pub fn sort(&mut self) {
        for outcome in &mut self.all {
            outcome.meetings[1..].sort_by_cached_key(|meeting| {
                let cells: Vec<_> =
                    meeting.pose.cells().map(|cell| (cell.y, cell.x, cell.state)).collect();
                (meeting.y, meeting.x, cells)
            });
        }
    }

    pub fn all(&self) -> &[Outcome] {
        &self.all
    }
}
