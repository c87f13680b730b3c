//! How a neighbourhood is counted in few additions.
//!
//! Down a column of running sums, a run of equal weights is one sum less another. So a shape costs
//! about two taps for each of its columns, not one for each of its cells. All arithmetic wraps,
//! which is exact as long as the count itself fits a word.

use crate::rule::{FarRule, FarShape, Tiling};

/// Rows of zeros above the running sums, from which they start.
pub const LEAD: usize = 2;

/// What the running sum at a cell adds to the cell's own weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Running {
    /// For thin shapes and irregular weights.
    Nothing,
    Above,
    /// For checkerboards.
    TwoAbove,
    /// Twice the sum above less the one above that, which sums the sums: for weights that slope.
    Slope,
}

impl Running {
    const ALL: [Self; 4] = [Self::Nothing, Self::Above, Self::TwoAbove, Self::Slope];

    /// The multiples of the sums one and two rows up.
    const fn factors(self) -> [i32; 2] {
        match self {
            Self::Nothing => [0, 0],
            Self::Above => [1, 0],
            Self::TwoAbove => [0, 1],
            Self::Slope => [2, -1],
        }
    }
}

/// One term of a sum. Its offsets are from the top left of the halo, and of the [`LEAD`] over it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tap {
    /// 0 for the running sums, and `n` for what the `n`th pass made, which has no other rows.
    pub source: u8,
    pub column: u16,
    pub row: u16,
    pub factor: i32,
}

/// Sums some taps at every cell.
#[derive(PartialEq, Eq)]
pub struct Pass {
    /// By factor: 1, then -1, then the rest.
    pub taps: Vec<Tap>,
    pub added: usize,
    pub subtracted: usize,
}

impl Pass {
    fn new(mut taps: Vec<Tap>) -> Self {
        tiny_sort::stable::sort_by_key(&mut taps, |tap| (tap.factor != 1, tap.factor != -1));
        let count = |factor| taps.iter().filter(|tap| tap.factor == factor).count();
        Self { added: count(1), subtracted: count(-1), taps }
    }
}

#[derive(PartialEq, Eq)]
pub struct Plan {
    /// The halo's width, and its height.
    pub reach: usize,
    pub range: usize,
    /// What each state adds to a count, unless only state 1 does.
    pub state_weights: Option<[u8; 256]>,
    pub running: Running,
    pub passes: Vec<Pass>,
    /// How many of the last passes give counts: two for triangles, the even cells' first.
    pub parities: usize,
    /// What a live cell adds to its own count, beyond what the rule says.
    pub excess: u32,
    /// The largest count that the rule knows.
    pub most: u32,
    /// The size of a sum.
    pub word_bytes: usize,
}

impl Plan {
    pub fn new(rule: &FarRule) -> Self {
        let (reach, range) = (rule.reach() as usize, rule.range as usize);
        let by_state: [u8; 256] = std::array::from_fn(|state| rule.state_weight(state as u8) as u8);
        let heaviest = by_state.into_iter().max().map_or(0, u32::from);
        let is_plain = by_state == std::array::from_fn(|state| u8::from(state == 1));
        let state_weights = (!is_plain).then_some(by_state);
        let (running, passes, parities, excess, most, spread);
        if rule.shape == FarShape::Moore {
            (running, passes, parities) = (Running::Above, box_passes(2 * range + 1), 1);
            (spread, excess) = ((2 * rule.range + 1).pow(2), u32::from(!rule.counts_itself));
            most = spread - excess;
        } else {
            let mut columns = Columns::of(rule);
            let weights = || columns.weights.iter().flatten();
            most = heaviest * weights().map(|&weight| weight.max(0) as u32).sum::<u32>();
            // A negative count wraps to above the largest, and so matches nothing.
            spread = heaviest * weights().map(|weight| weight.unsigned_abs()).sum::<u32>();
            let cheapest = Running::ALL.into_iter().min_by_key(|&way| columns.taps(way).count());
            running = cheapest.unwrap_or(Running::Nothing);
            let mut by_parity = vec![Pass::new(columns.taps(running).collect())];
            if rule.shape.tiling() == Tiling::Triangles {
                columns.weights.iter_mut().for_each(|column| column.reverse());
                by_parity.push(Pass::new(columns.taps(running).collect()));
            }
            (parities, passes, excess) = (by_parity.len(), by_parity, 0);
        }
        let multiplies = passes.iter().any(|pass| pass.added + pass.subtracted < pass.taps.len());
        let word_bytes = match spread {
            ..0xff if !multiplies => 1,
            ..0xffff => 2,
            _ => 4,
        };
        Self { reach, range, state_weights, running, passes, parities, excess, most, word_bytes }
    }

    /// The vectors that are read to count a row of a chunk.
    pub fn cost(&self) -> usize {
        self.word_bytes * self.passes.iter().map(|pass| pass.taps.len()).sum::<usize>()
    }
}

/// A box is summed down, and then across in lengths of 4, 16, 64 and so on.
fn box_passes(side: usize) -> Vec<Pass> {
    let down = |row: usize, factor| Tap { source: 0, column: 0, row: row as u16, factor };
    let across = |source: usize, column: usize| Tap {
        source: source as u8,
        column: column as u16,
        row: 0,
        factor: 1,
    };
    let mut passes = vec![Pass::new(vec![down(LEAD + side - 1, 1), down(LEAD - 1, -1)])];
    let mut length = 1;
    while side / length >= 6 {
        passes.push(Pass::new((0..4).map(|part| across(passes.len(), part * length)).collect()));
        length *= 4;
    }
    let (mut taps, mut covered) = (Vec::new(), 0);
    for source in (1..=passes.len()).rev() {
        while covered + length <= side {
            taps.push(across(source, covered));
            covered += length;
        }
        length /= 4;
    }
    passes.push(Pass::new(taps));
    passes
}

/// An even cell's weights, a column at a time.
struct Columns {
    weights: Vec<Vec<i32>>,
}

impl Columns {
    fn of(rule: &FarRule) -> Self {
        let (reach, range) = (i64::from(rule.reach()), i64::from(rule.range));
        let column = |dx| (-range..=range).map(|dy| rule.weight(dx, dy, false)).collect();
        Self { weights: (-reach..=reach).map(column).collect() }
    }

    /// A cell is its running sum less what that took from above, so each sum is wanted as much as
    /// its own cell is, less what it gave to the two below.
    fn taps(&self, running: Running) -> impl Iterator<Item = Tap> {
        let [first, second] = running.factors();
        (0..).zip(&self.weights).flat_map(move |(column, weights)| {
            let weight = |row: usize| weights.get(row.wrapping_sub(LEAD)).copied().unwrap_or(0);
            (0..LEAD + weights.len()).filter_map(move |row| {
                let factor = weight(row) - first * weight(row + 1) - second * weight(row + 2);
                (factor != 0).then_some(Tap { source: 0, column, row: row as u16, factor })
            })
        })
    }
}
