//! Random cells. A seed is a promise: it gives the same cells on every machine and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Cell, Rect, World, WorldError};
use crate::engine::ones;
use crate::progress::Progress;
use crate::rule::Rule;

/// The turns and reflections that leave a soup as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// Left mirrors right.
    Mirror,
    /// A turn of 180°.
    HalfTurn,
    /// A turn of 90°.
    QuarterTurn,
    /// All eight turns and reflections of a square.
    Full,
}

impl Symmetry {
    pub fn needs_square(self) -> bool {
        matches!(self, Self::QuarterTurn | Self::Full)
    }

    /// Where the cell (x, y) is repeated in a block whose last column and row are given.
    fn images(
        self,
        x: i64,
        y: i64,
        right: i64,
        bottom: i64,
    ) -> impl Iterator<Item = (i64, i64)> + Clone {
        let (u, v) = (right - x, bottom - y);
        let all = [(u, y), (x, y), (u, v), (v, x), (y, u), (x, v), (y, x), (v, u)];
        let chosen = match self {
            Self::None => 1..2,
            Self::Mirror => 0..2,
            Self::HalfTurn => 1..3,
            Self::QuarterTurn => 1..5,
            Self::Full => 0..8,
        };
        chosen.map(move |index| all[index])
    }
}

/// A recipe for random cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    pub seed: u64,
    pub symmetry: Symmetry,
}

impl Soup {
    pub const DEFAULT_DENSITY: f64 = 0.1;

    /// Words whose bits are each set with a chance of `density`, to 24 binary places. For each
    /// place, from the last, a fair word is joined in: by OR for a one and by AND for a zero.
    fn words(self) -> impl FnMut() -> u64 {
        const PLACES: u32 = 24;
        let chance = (self.density.clamp(0.0, 1.0) * f64::from(1 << PLACES)).round() as u32;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        move || {
            let certain = u64::from(chance >> PLACES).wrapping_neg();
            (chance.trailing_zeros()..PLACES).fold(certain, |word, place| {
                match chance >> place & 1 {
                    1 => word | random.next_u64(),
                    _ => word & random.next_u64(),
                }
            })
        }
    }

    /// A state for each live cell in turn, unless the rule's newborns are all in state 1.
    fn states(self, rule: Rule) -> Option<impl FnMut() -> u8> {
        let live_states = u64::from(rule.states() - 1);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!self.seed);
        rule.has_opaque_states().then_some(move || 1 + (random.next_u64() % live_states) as u8)
    }
}

impl World {
    /// Replaces the cells of `rect` with newborns, each alive with a chance of `density` (from 0
    /// to 1). A seed gives the same cells on every machine. Under a rule file, which has no state
    /// for newborns, they get any live state.
    ///
    /// # Errors
    /// If the rectangle would not fit the memory budget.
    pub fn fill_random(&mut self, rect: Rect, density: f64, seed: u64) -> Result<(), WorldError> {
        let soup = Soup { density, seed, symmetry: Symmetry::None };
        self.fill_soup(rect, soup, &Progress::default())
    }

    /// A symmetry that needs a square fills the largest in the middle of `rect`.
    pub(crate) fn fill_soup(
        &mut self,
        rect: Rect,
        soup: Soup,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        let pieces = self.edges.pieces(rect);
        self.check_room(pieces.iter().map(|piece| piece.rect.cell_count()).sum())?;
        self.clear(rect);
        if soup.symmetry != Symmetry::None {
            return self.fill_symmetric(rect, soup, progress);
        }
        let (mut words, mut done) = (soup.words(), 0);
        let total = rect.width.div_ceil(64).saturating_mul(rect.height);
        let mut mix = soup.states(self.rule());
        self.fill_with(rect, |world, x, y, inside| {
            done += 1;
            progress.report(done, total)?;
            let bits = words() & inside;
            match &mut mix {
                Some(mix) => {
                    ones(bits).try_for_each(|bit| world.set_state(x + bit as i64, y, mix(), 1))
                }
                None => world.set_bits(x, y, bits, 1),
            }
        })
    }

    fn fill_symmetric(
        &mut self,
        mut rect: Rect,
        soup: Soup,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        if soup.symmetry.needs_square() {
            let side = rect.width.min(rect.height);
            let margin = |length: u64| ((length - side) / 2) as i64;
            let square = Rect::new(rect.x, rect.y, side, side);
            rect = square.moved(margin(rect.width), margin(rect.height));
        }
        let mut plain = self.blank_holder();
        let symmetry = Symmetry::None;
        plain.fill_soup(Rect { x: 0, y: 0, ..rect }, Soup { symmetry, ..soup }, progress)?;
        for Cell { x, y, state, .. } in plain.cells() {
            progress.report(y as u64, rect.height)?;
            let mut images =
                soup.symmetry.images(x, y, rect.width as i64 - 1, rect.height as i64 - 1);
            // The first cell of each set of images decides for them all, which keeps the density.
            if images.clone().all(|image| (x, y) <= image) {
                images.try_for_each(|(x, y)| {
                    self.set_state(rect.x.saturating_add(x), rect.y.saturating_add(y), state, 1)
                })?;
            }
        }
        Ok(())
    }
}
