//! The planes of a tile's stamps that every visit writes.

use crate::engine::tiles::bits::Plane;
use crate::engine::tiles::kernel::{VisitResult, load_plane, pack_two};
use crate::engine::vector::{Simd, Wide, each};

pub const LOW_BITS: usize = 5;
/// The low bits that tell apart the steps of a long visit.
pub const STEP_BITS: usize = 2;

/// A visit writes these six planes as nine wide vectors, each a line of the cache.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Low {
    pub bits: [Plane; LOW_BITS],
    /// The cells born in the stamps' own epoch, whose high planes are not written yet.
    pub recent: Plane,
}

/// The plane, and its vector, that is one half of a [`Low`]'s wide vector.
const fn place(wide: usize, half: usize) -> (usize, usize) {
    ((2 * wide + half) / 3, (2 * wide + half) % 3)
}

/// When a round of visits starts, and whether they are long.
pub struct Moment<S: Simd, const LONG: bool> {
    simd: S,
    /// The [`Low`] of a tile whose cells are all born in the first step.
    newborn: [Wide<S>; 9],
}

impl<S: Simd, const LONG: bool> Moment<S, LONG> {
    #[inline(always)]
    pub fn new(simd: S, now: u64) -> Self {
        let planes = now | 1 << LOW_BITS;
        let newborn = each!(9, |wide| simd
            .join(each!(2, |half| simd.all(planes >> place(wide, half).0 & 1 == 1))));
        Self { simd, newborn }
    }
}

impl Low {
    /// Stamps the cells that a visit bore.
    #[inline(always)]
    pub fn record<S: Simd, const LONG: bool>(
        &mut self,
        moment: &Moment<S, LONG>,
        visit: &VisitResult<S>,
    ) {
        let simd = moment.simd;
        let kept = pack_two(simd, visit.kept, visit.kept);
        let step = pack_two(simd, visit.step[0], visit.step[1]);
        let [ones, twos, fours, eights, sixteens] = &mut self.bits;
        let planes = [ones, twos, fours, eights, sixteens, &mut self.recent];
        each!(9, |wide| {
            let places = each!(2, |half| place(wide, half));
            let old = simd
                .join(each!(2, |half| load_plane(simd, planes[places[half].0])[places[half].1]));
            let new = simd.halves(if LONG && wide < 3 {
                old & kept[wide % 3] | !step[wide % 3]
            } else {
                kept[wide % 3].choose(old, moment.newborn[wide])
            });
            each!(2, |half| {
                planes[places[half].0].0.as_chunks_mut().0[places[half].1] = new[half].lanes();
            });
        });
    }
}
