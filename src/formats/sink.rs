//! Where a reader puts its cells.
//!
//! A few bytes can describe more cells than memory holds, so a reader's first painting only
//! measures, and meets any fault in the file. The world is then filled from a record of that
//! painting or, if the record would have been large, by a second one. Cells that are too
//! scattered for the budget may yet fit it as a tree, which counts its memory as it grows.

use super::error::FormatError;
use super::limits::MAX_SCATTERED_CELLS;
use crate::progress::Progress;
use crate::text::counted;
use crate::topology::Topology;
use crate::world::{Edges, Engine, Footprint, Rect, World, WorldError};

/// 16 MiB, which holds a soup of 5,000 cells a side.
const MAX_RECORDED_BYTES: u64 = 16 << 20;

/// Up to 64 cells of one state and age in a row: bit `i` is the cell at `x + i`.
#[derive(Clone, Copy, Default)]
struct Word {
    x: i64,
    y: i64,
    bits: u64,
    state: u8,
    age: u64,
}

pub struct CellSink<'a> {
    world: &'a mut World,
    progress: &'a Progress,
    /// Where the file's (0, 0) lies in the world.
    origin: (i64, i64),
    /// Where the format allows a cell.
    reach: Rect,
    /// Cells come a few at a time, and are gathered here to enter the world together.
    pending: Word,
    /// Present while measuring.
    survey: Option<Survey>,
    dropped: u128,
}

/// Fills `world` with what `paint` paints, and returns how many cells fell outside its edges.
pub fn fill(
    world: &mut World,
    origin: (i64, i64),
    reach: Rect,
    progress: &Progress,
    mut paint: impl FnMut(&mut CellSink) -> Result<(), FormatError>,
) -> Result<u128, FormatError> {
    let most_words = MAX_RECORDED_BYTES.min(world.memory_budget() / 4) as usize / size_of::<Word>();
    let footprint = Some(world.footprint());
    let survey = Some(Survey { record: Some(Vec::new()), most_words, footprint, cells: 0 });
    let pending = Word::default();
    let mut sink = CellSink { world, progress, origin, reach, pending, survey, dropped: 0 };
    paint(&mut sink)?;
    sink.flush()?;
    let dropped = sink.dropped;
    let survey = sink.survey.take();
    if survey.as_ref().is_some_and(|survey| survey.footprint.is_none()) {
        sink.world.hold_sparsely();
    }
    if let Some(record) = survey.and_then(|survey| survey.record) {
        for (done, word) in record.iter().enumerate() {
            sink.report(record.len() - done - 1, record.len())?;
            sink.write(*word)?;
        }
    } else {
        paint(&mut sink)?;
        sink.flush()?;
    }
    Ok(dropped)
}

pub fn dropped_notice(dropped: u128, edges: Edges) -> Option<String> {
    let Topology { cols, rows, .. } = edges.topology();
    let sides = [cols.map(|cols| format!("{cols} wide")), rows.map(|rows| format!("{rows} high"))];
    let size = sides.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    (dropped > 0)
        .then(|| format!("Dropped {} outside the grid, which is {size}.", counted(dropped, "cell")))
}

impl CellSink<'_> {
    /// Records how much of the file is left to paint, and fails if the work should stop.
    pub fn report(&self, remaining: usize, total: usize) -> Result<(), FormatError> {
        let first_pass = if self.survey.is_some() { 0 } else { total };
        let done = first_pass.saturating_add(total - remaining);
        Ok(self.progress.report(done as u64, total.saturating_mul(2) as u64)?)
    }

    /// Fails if an occupied area of this many cells cannot fit in the world's memory.
    pub fn check_room(&self, cells: u128) -> Result<(), FormatError> {
        Ok(self.world.check_room(cells)?)
    }

    /// Gives state 1 and `age` to the cell at `x + i` for each set bit `i`.
    #[inline]
    pub fn bits(&mut self, x: i64, y: i64, bits: u64, age: u64) -> Result<(), FormatError> {
        self.state_bits(x, y, bits, 1, age)
    }

    /// The same, for any state but 0.
    #[inline]
    pub fn state_bits(
        &mut self,
        x: i64,
        y: i64,
        bits: u64,
        state: u8,
        age: u64,
    ) -> Result<(), FormatError> {
        if bits == 0 {
            return Ok(());
        }
        let pending = &mut self.pending;
        let offset = x.saturating_sub(pending.x) as u64;
        if (y, state, age) == (pending.y, pending.state, pending.age)
            && offset <= u64::from(bits.leading_zeros())
        {
            pending.bits |= bits << offset;
            return Ok(());
        }
        self.flush()?;
        self.check_reach(x, y)?;
        self.pending = Word { x, y, bits, state, age };
        Ok(())
    }

    /// Paints `len` cells in a row, which have just come into `state`.
    #[inline]
    pub fn state_run(&mut self, x: i64, y: i64, len: i64, state: u8) -> Result<(), FormatError> {
        match len {
            1..=64 => self.state_bits(x, y, u64::MAX >> (64 - len), state, 1),
            _ => self.long_run(x, y, len, state),
        }
    }

    fn long_run(&mut self, x: i64, y: i64, len: i64, state: u8) -> Result<(), FormatError> {
        self.check_reach(x, y)?;
        self.check_reach(x.saturating_add(len - 1), y)?;
        let (x, y) = (x + self.origin.0, y + self.origin.1);
        let (start, end) = self.clip(x, x + len, y);
        self.dropped += (len - (end - start)) as u128;
        match &mut self.survey {
            _ if start == end => Ok(()),
            Some(survey) => {
                survey.record = None;
                let cells = end.abs_diff(start);
                self.world.check_footprint(&self.world.footprint().of_row(cells))?;
                survey.touch(start, end - 1, y, cells, self.world)
            }
            None => Ok(self.world.set_state_run(start, y, (end - start) as u64, state, 1)?),
        }
    }

    fn flush(&mut self) -> Result<(), FormatError> {
        let word = std::mem::take(&mut self.pending);
        let (x, y) = (word.x + self.origin.0, word.y + self.origin.1);
        let (start, end) = self.clip(x, x + 64, y);
        let bits = match end - start {
            0 => 0,
            inside => (word.bits >> (start - x)) & (u64::MAX >> (64 - inside)),
        };
        self.dropped += u128::from(word.bits.count_ones() - bits.count_ones());
        if bits == 0 {
            return Ok(());
        }
        let first = start + i64::from(bits.trailing_zeros());
        let last = start + i64::from(bits.ilog2());
        self.check_reach(last, y)?;
        let word = Word { x: start, y, bits, ..word };
        match &mut self.survey {
            Some(survey) => {
                match &mut survey.record {
                    Some(record) if record.len() < survey.most_words => record.push(word),
                    record => *record = None,
                }
                survey.touch(first, last, y, bits.count_ones().into(), self.world)
            }
            None => self.write(word),
        }
    }

    fn write(&mut self, Word { x, y, bits, state, age }: Word) -> Result<(), FormatError> {
        Ok(self.world.set_state_bits_within(self.reach, x, y, bits, state, age)?)
    }

    #[inline]
    fn check_reach(&self, x: i64, y: i64) -> Result<(), FormatError> {
        if self.reach.contains(x, y) { Ok(()) } else { Err(too_far()) }
    }

    /// The part of `start..end` in row `y` that is within the edges. Even a torus drops the rest.
    fn clip(&self, start: i64, end: i64, y: i64) -> (i64, i64) {
        let Topology { cols, rows, .. } = self.world.edges().topology();
        if rows.is_some_and(|rows| !(0..rows.into()).contains(&y)) {
            return (0, 0);
        }
        cols.map_or((start, end), |cols| (start.clamp(0, cols.into()), end.clamp(0, cols.into())))
    }
}

pub fn too_far() -> FormatError {
    FormatError::new("a cell lies beyond the limit of 10^18 cells from the origin")
}

struct Survey {
    /// All that was painted, clipped and in the world's coordinates, while it is a few words.
    record: Option<Vec<Word>>,
    most_words: usize,
    /// Until it passes the budget.
    footprint: Option<Footprint>,
    cells: u64,
}

impl Survey {
    fn touch(
        &mut self,
        first_x: i64,
        last_x: i64,
        y: i64,
        cells: u64,
        world: &World,
    ) -> Result<(), FormatError> {
        self.cells = self.cells.saturating_add(cells);
        if let Some(footprint) = &mut self.footprint {
            footprint.add(first_x, last_x, y);
            if world.check_footprint(footprint).is_ok() {
                return Ok(());
            }
            self.footprint = None;
        }
        let may_be_tree =
            world.tuning().engine != Engine::Direct && world.hashlife_obstacle().is_none();
        if may_be_tree && self.cells <= MAX_SCATTERED_CELLS {
            return Ok(());
        }
        Err(WorldError::Memory { budget: world.memory_budget() }.into())
    }
}
