//! What is about to become of each cell, and why: Why's marks, for the window and a picture alike.

use std::fmt;
use std::ops::RangeInclusive;

use super::mark::{Legend, Mark};
use crate::rule::{Arrangement, CENTRE, Family, FarRule, FarShape, Half, Kind, Rule};

/// How far up a block its top row lies.
pub(super) const TOP_ROW: u16 = 6;

/// What a rule sees round a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seen {
    Count(i64),
    Arrangement(Arrangement),
    /// The three cells above.
    Row(u16),
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Arrangement(arrangement) => arrangement.fmt(f),
            Self::Row(row) => write!(f, "{row:03b}"),
        }
    }
}

/// One cell's future. Its states are the true ones, whatever the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prospect {
    pub next: u8,
    /// `None` if it stays as it is.
    pub mark: Option<Mark>,
    /// `None` where no count decides.
    pub seen: Option<Seen>,
}

/// A rule, with what it takes to tell its ways of dying apart.
pub struct Reasons {
    rule: Rule,
    /// The counts that survive in some arrangement, in order.
    surviving: Vec<RangeInclusive<i64>>,
    /// Whether a higher count means more live neighbours.
    measures_crowd: bool,
}

/// The blocks round a live cell.
fn live_blocks() -> impl Iterator<Item = u16> {
    (0..512).filter(|block| block & CENTRE != 0)
}

fn measures_crowd(far: &FarRule) -> bool {
    !matches!(far.shape, FarShape::Weighted { .. })
        || (far.state_weight(0) == 0 && far.offsets().all(|(x, y)| far.weight(x, y, false) >= 0))
}

impl Reasons {
    pub fn of(rule: Rule) -> Self {
        let (surviving, measures_crowd) = match rule.kind() {
            Kind::Tree(_) => (Vec::new(), false),
            Kind::Far(far) => {
                let intervals = far.intervals(Half::Survival).iter();
                let widened = intervals.map(|at| i64::from(*at.start())..=i64::from(*at.end()));
                (widened.collect(), measures_crowd(far))
            }
            _ => {
                let (neighbourhood, blocks) = (rule.neighbourhood(), live_blocks());
                let counts = (blocks.filter(|&block| rule.next(block)))
                    .fold(0u16, |counts, block| counts | 1 << neighbourhood.count(block));
                ((0..=8).filter(|n| counts >> n & 1 == 1).map(|n| n..=n).collect(), true)
            }
        };
        Self { rule, surviving, measures_crowd }
    }

    /// Why a live cell with this count dies, given that it does.
    fn death(&self, count: i64) -> Mark {
        match (self.surviving.first(), self.surviving.last()) {
            (None, _) => Mark::NoSurvival,
            _ if !self.measures_crowd => Mark::WrongCount,
            (Some(fewest), _) if count < *fewest.start() => Mark::Loneliness,
            (_, Some(most)) if count > *most.end() => Mark::Overcrowding,
            _ if self.surviving.iter().any(|at| at.contains(&count)) => Mark::WrongArrangement,
            _ => Mark::WrongCount,
        }
    }

    pub fn legend(&self) -> Legend {
        let rule = self.rule;
        let mut marks: Vec<Mark> = match rule.kind() {
            Kind::Tree(_) if rule.states() > 2 => Vec::new(),
            Kind::Tree(_) => vec![Mark::Birth, Mark::ByTable],
            Kind::Far(far) => {
                let own = i64::from(far.weight(0, 0, false)) * i64::from(far.state_weight(1));
                let most = i64::from(far.most());
                let past_each = self.surviving.iter().map(|at| at.end() + 1).filter(|&n| n <= most);
                let least = if self.measures_crowd { own } else { -1 };
                let fatal = past_each.chain([least]).filter(|&n| !far.holds(Half::Survival, n));
                fatal.map(|count| self.death(count)).chain([Mark::Birth]).collect()
            }
            _ => {
                let (neighbourhood, blocks) = (rule.neighbourhood(), live_blocks());
                let fatal = blocks.filter(|&block| !rule.next(block));
                let deaths = fatal.map(|block| self.death(neighbourhood.count(block).into()));
                deaths.chain([Mark::Birth]).collect()
            }
        };
        marks.extend((rule.states() > 2).then_some(Mark::Change));
        marks.into_iter().collect()
    }

    /// From the true states at offsets from the cell.
    pub fn prospect(&self, cell: (i64, i64), state_at: &dyn Fn(i64, i64) -> u8) -> Prospect {
        let (rule, now) = (self.rule, state_at(0, 0));
        let (next, decider) = match rule.kind() {
            Kind::Far(far) if now <= 1 => {
                let count = far.count(cell, state_at);
                (far.next(now, count), Some(Seen::Count(count)))
            }
            _ => (rule.next_state(cell, state_at), self.deciding_block(state_at)),
        };
        let mark = (next != now).then(|| match decider {
            None if rule.states() > 2 => Mark::Change,
            _ if !rule.is_live(now) && rule.is_live(next) => Mark::Birth,
            _ if !rule.is_live(now) => Mark::Change,
            Some(Seen::Count(count)) => self.death(count),
            Some(Seen::Arrangement(arrangement)) => self.death(arrangement.count().into()),
            None | Some(Seen::Row(_)) => Mark::ByTable,
        });
        Prospect { next, mark, seen: decider.filter(|_| mark != Some(Mark::Change)) }
    }

    /// What the rule sees of the 3 x 3 block, unless the states decide by themselves.
    fn deciding_block(&self, state_at: &dyn Fn(i64, i64) -> u8) -> Option<Seen> {
        let (rule, now) = (self.rule, state_at(0, 0));
        let is_decided_by_block = match (rule.kind(), rule.layer()) {
            (Kind::Tree(_) | Kind::Far(_), _) => false,
            (_, Some(layer)) => {
                let present = rule.present(state_at);
                layer.next(now, present, false) != layer.next(now, present, true)
            }
            _ => now <= 1,
        };
        let block = is_decided_by_block.then(|| rule.block(state_at))?;
        match rule.base().unwrap_or(rule).family() {
            Family::Wolfram if rule.states() == 2 => {
                (now == 0).then_some(Seen::Row(block >> TOP_ROW))
            }
            Family::Isotropic => Some(Seen::Arrangement(Arrangement::of(block))),
            _ => Some(Seen::Count(rule.neighbourhood().count(block).into())),
        }
    }
}
