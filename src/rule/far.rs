//! Larger than Life: rules that count the live cells far round a cell.

use std::ops::RangeInclusive;

use super::block::Half;
use super::error::Problem;
use super::far_shape::{FarShape, Tiling};
use super::generations;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FarRule {
    pub range: u32,
    /// With more than two, cells decay as in Generations.
    pub states: u16,
    /// `M1`. [`FarRule::weight`] allows for it.
    pub counts_itself: bool,
    /// Sorted, and neither overlapping nor touching.
    pub birth: Vec<RangeInclusive<u32>>,
    pub survival: Vec<RangeInclusive<u32>>,
    pub shape: FarShape,
    /// Printed with lists of counts, as `R2,C0,S2-4,7,B3`, even where one interval would do.
    pub is_hrot: bool,
}

impl FarRule {
    /// The farthest column that a cell reads. The farthest row is `range`.
    pub fn reach(&self) -> u32 {
        if self.shape == FarShape::Triangular { 2 * self.range } else { self.range }
    }

    /// What the cell at this offset adds to the count, for each unit of its state's weight.
    /// At (0, 0) it includes `counts_itself`, and out of reach it is 0.
    pub fn weight(&self, dx: i64, dy: i64, is_odd_cell: bool) -> i32 {
        let is_upside_down = is_odd_cell && self.shape.tiling() == Tiling::Triangles;
        let own = if (dx, dy) == (0, 0) { self.own_count() } else { 0 };
        self.shape.weight(self.range, dx, if is_upside_down { -dy } else { dy }) + own as i32
    }

    /// What `M1` adds for a live cell. Under `NW` the centre has only the weight that it is given.
    fn own_count(&self) -> u32 {
        u32::from(self.counts_itself && !matches!(self.shape, FarShape::Weighted { .. }))
    }

    /// Unless the rule weighs its states, only state 1 counts.
    pub fn state_weight(&self, state: u8) -> u32 {
        match &self.shape {
            FarShape::Weighted { state_weights, .. } if !state_weights.is_empty() => {
                state_weights.get(usize::from(state)).copied().unwrap_or_default().into()
            }
            _ => u32::from(state == 1),
        }
    }

    /// Every offset within reach, in reading order.
    pub fn offsets(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (across, down) = (i64::from(self.reach()), i64::from(self.range));
        (-down..=down).flat_map(move |dy| (-across..=across).map(move |dx| (dx, dy)))
    }

    /// The largest count. This visits every offset.
    pub fn most(&self) -> u32 {
        let weights = self.offsets().map(|(dx, dy)| self.weight(dx, dy, false).max(0) as u32);
        let heaviest = (0..self.states).map(|state| self.state_weight(state as u8)).max();
        weights.sum::<u32>() * heaviest.unwrap_or_default()
    }

    pub fn intervals(&self, half: Half) -> &[RangeInclusive<u32>] {
        match half {
            Half::Birth => &self.birth,
            Half::Survival => &self.survival,
        }
    }

    pub fn intervals_mut(&mut self, half: Half) -> &mut Vec<RangeInclusive<u32>> {
        match half {
            Half::Birth => &mut self.birth,
            Half::Survival => &mut self.survival,
        }
    }

    /// A negative count matches nothing.
    pub fn holds(&self, half: Half, count: i64) -> bool {
        let intervals = self.intervals(half);
        u32::try_from(count).is_ok_and(|count| {
            let first = intervals.partition_point(|interval| *interval.end() < count);
            intervals.get(first).is_some_and(|interval| interval.contains(&count))
        })
    }

    /// The count that a cell sees, from the states at offsets from it.
    pub fn count(&self, (x, y): (i64, i64), state_at: &dyn Fn(i64, i64) -> u8) -> i64 {
        let share = |(dx, dy)| match self.weight(dx, dy, (x ^ y) & 1 == 1) {
            0 => 0,
            weight => i64::from(weight) * i64::from(self.state_weight(state_at(dx, dy))),
        };
        self.offsets().map(share).sum()
    }

    pub fn next(&self, state: u8, count: i64) -> u8 {
        let half = if state == 0 { Half::Birth } else { Half::Survival };
        generations::next(state, self.states, self.holds(half, count))
    }

    /// Bit `n` is set if `n` neighbours, besides the cell itself, give a live cell.
    pub(super) fn small_counts(&self, half: Half) -> u16 {
        let own = if half == Half::Survival { i64::from(self.own_count()) } else { 0 };
        (0..=8).map(|count| u16::from(self.holds(half, count + own)) << count).sum()
    }

    /// Roughly the memory that this holds.
    pub(super) fn bytes(&self) -> usize {
        let shape = match &self.shape {
            FarShape::Custom { cells, .. } => cells.len(),
            FarShape::Weighted { weights, state_weights, .. } => {
                weights.len() + state_weights.len()
            }
            _ => 0,
        };
        size_of::<Self>() + size_of_val(&self.birth[..]) + size_of_val(&self.survival[..]) + shape
    }

    /// The same rule in the one form that it is printed in, if Golly would run it.
    pub(super) fn checked(mut self) -> Result<Self, Problem> {
        self.check_shape()?;
        let least_survival = u32::from(self.counts_itself);
        let most = self.most() + least_survival - self.own_count();
        for (half, least) in [(Half::Birth, 0), (Half::Survival, least_survival)] {
            for (start, end) in self.intervals(half).iter().cloned().map(RangeInclusive::into_inner)
            {
                if start > end {
                    return Err(Problem::Backwards { start, end });
                } else if start < least || end > most {
                    return Err(Problem::FarCount { half: half.name(), least, most });
                }
            }
            merge(self.intervals_mut(half));
        }
        self.is_hrot |= self.birth.len() != 1 || self.survival.len() != 1;
        if self.is_hrot {
            // That spelling has no M.
            let own = self.own_count();
            for interval in &mut self.survival {
                *interval = interval.start() - own..=interval.end() - own;
            }
            self.birth.retain(|interval| *interval.start() + least_survival <= most);
            if let Some(last) = self.birth.last_mut() {
                *last = *last.start()..=(*last.end()).min(most - least_survival);
            }
            self.counts_itself = false;
        }
        self.check_birth_0()?;
        Ok(self)
    }

    fn check_shape(&self) -> Result<(), Problem> {
        generations::check_states(self.states.into())?;
        if !(1..=self.shape.largest_range()).contains(&self.range) {
            return Err(Problem::Range(self.shape.largest_range()));
        }
        let area = (2 * self.range as usize + 1).pow(2);
        match &self.shape {
            FarShape::Custom { cells, .. } if cells.len() != area => {
                Err(Problem::CustomLength(area / 4))
            }
            FarShape::Weighted { weights, .. } if weights.len() != area => {
                Err(Problem::WeightsLength(area))
            }
            FarShape::Weighted { state_weights, .. }
                if ![0, self.states.into()].contains(&state_weights.len()) =>
            {
                Err(Problem::StateWeights(self.states))
            }
            _ => Ok(()),
        }
    }

    /// A background works only if an empty world counts 0 and a full one the most.
    fn check_birth_0(&self) -> Result<(), Problem> {
        let has_negative_weight = matches!(
            &self.shape,
            FarShape::Weighted { weights, .. } if weights.iter().any(|&weight| weight < 0)
        );
        let obstacle = if !self.holds(Half::Birth, 0) {
            return Ok(());
        } else if self.states > 2 {
            "more than two states"
        } else if self.counts_itself {
            "M1"
        } else if has_negative_weight || self.state_weight(0) != 0 {
            "a negative weight, or a weight for state 0"
        } else {
            return Ok(());
        };
        Err(Problem::Birth0(obstacle))
    }
}

/// Sorts intervals, and joins those that overlap or touch.
fn merge(intervals: &mut Vec<RangeInclusive<u32>>) {
    tiny_sort::stable::sort_by_key(intervals, |interval| *interval.start());
    intervals.dedup_by(|next, kept| {
        let touches = *next.start() <= kept.end() + 1;
        if touches {
            *kept = *kept.start()..=*kept.end().max(next.end());
        }
        touches
    });
}
