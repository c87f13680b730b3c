//! The ages of a tile's cells, kept as the times of their births.
//!
//! A cell's stamp is the engine's clock just before it was born, so its age is the clock less its
//! stamp and a survivor needs no update. Stamps are bit-sliced, a [`Plane`] a bit. A visit writes
//! only the low planes and notes the cell as recent. The rest of the stamp, its epoch, is folded
//! into the high planes when the tile first finds itself in a later epoch.

mod compact;
mod eldest;
mod low;
mod oldest;

pub use compact::Compact;
pub use low::Moment;

use super::bits::{HALO, Plane, Window};
use super::kernel::{Packed, VisitResult, any, load_plane, load_vectors, pack, store_plane};
use crate::engine::vector::{Simd, each};
use eldest::Eldest;
use low::{LOW_BITS, Low, STEP_BITS};

/// Room is made at once for the high planes of the first thousand generations. They come so quickly
/// that, one by one, the allocator would take a tenth of the time.
const FIRST_PLANES: usize = 6;

/// The stamps of one tile, in one line of the cache but for the planes. Those of dead cells are noise.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Stamps {
    /// Absent while all the cells share one stamp, which keeps a new or loaded world small.
    pub low: Option<Box<Low>>,
    /// Epochs less `origin`, in two's complement: the last plane is the sign.
    high: Vec<Plane>,
    origin: i64,
    epoch: i64,
    eldest: Eldest,
    /// The low bits of the shared stamp, while `low` is absent.
    shared: u8,
    /// When the tile was last visited or edited.
    pub clock: u64,
    /// Whether that was a long visit. If so, a sleeping tile repeats it, and the cells born in it
    /// are born again in each repeat: a blinker's tips stay young.
    pub repeats: bool,
    /// Whether the tile has been left alone since the last snapshot.
    pub is_frozen: bool,
}

fn epoch_of(stamp: i128) -> i64 {
    (stamp >> LOW_BITS) as i64
}

/// The planes that hold `value` in two's complement.
fn signed_width(value: i64) -> usize {
    match value {
        0 => 0,
        _ => 65 - (value ^ (value >> 63)).leading_zeros() as usize,
    }
}

/// Writes the bits of `value` into the cells of `mask`, a bit a plane.
#[inline(always)]
fn write<S: Simd>(planes: &mut [Plane], mask: Packed<S>, value: i64) {
    let simd = mask[0].simd;
    for (bit, plane) in planes.iter_mut().enumerate() {
        let new = simd.all(value >> bit & 1 == 1);
        let old = load_plane(simd, plane);
        store_plane(plane, each!(3, |v| old[v] ^ ((old[v] ^ new) & mask[v])));
    }
}

impl Stamps {
    /// The memory of a tile's stamps without the high planes.
    pub const FIXED_BYTES: u64 = (size_of::<Self>() + size_of::<Low>()) as u64;

    pub fn high_bytes(&self) -> u64 {
        size_of_val(&*self.high) as u64
    }

    /// The most memory that a tile's stamps take when no cell is older than `oldest`.
    pub fn bytes(oldest: u64) -> u64 {
        let high = signed_width((oldest >> LOW_BITS) as i64 + 1).max(FIRST_PLANES);
        Self::FIXED_BYTES + (high * size_of::<Plane>()) as u64
    }

    /// Gives every cell the age `age` at `now`.
    pub fn reset(&mut self, age: u64, now: u64) {
        let stamp = i128::from(now) - i128::from(age);
        *self = Self {
            origin: epoch_of(stamp),
            epoch: epoch_of(i128::from(now) - 1),
            shared: stamp as u8 % (1 << LOW_BITS),
            clock: now,
            ..Self::default()
        };
    }

    /// For a tile with no cells. Its planes are kept, since ships use up tiles all the time.
    pub fn recycle(&mut self, now: u64) {
        (self.clock, self.repeats, self.is_frozen) = (now, false, false);
    }

    #[cold]
    fn unshare(shared: u8) -> Box<Low> {
        Box::new(Low {
            bits: std::array::from_fn(|bit| Plane::filled(shared >> bit & 1 == 1)),
            recent: Plane::default(),
        })
    }

    #[cold]
    fn widen(high: &mut Vec<Plane>, width: usize) {
        high.reserve_exact(width.max(FIRST_PLANES) - high.len());
        high.resize(width, high.last().copied().unwrap_or_default());
    }

    /// Starts bringing the low planes into the cache, and perhaps the high ones.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, high_too: bool) {
        if let Some(low) = &self.low {
            simd.prefetch(&**low);
        }
        if high_too {
            simd.prefetch(&self.high[..]);
        }
    }

    /// Whether a visit at `now` will write the high planes.
    #[inline(always)]
    pub fn folds_at(&self, now: u64) -> bool {
        (now >> LOW_BITS) as i64 != self.epoch
    }

    /// Moves on to the end of a visit that starts from `cells`, but for its births, which
    /// [`Self::record`] must then be given.
    #[inline(always)]
    pub fn begin_visit<S: Simd, const LONG: bool>(&mut self, simd: S, cells: &Window, now: u64) {
        if self.clock != now {
            self.catch_up(simd, cells, now);
        }
        self.clock = now + if LONG { HALO as u64 } else { 1 };
        (self.repeats, self.is_frozen) = (LONG, false);
        self.enter_epoch(simd, cells, now);
    }

    #[inline(always)]
    pub fn record<S: Simd, const LONG: bool>(
        &mut self,
        moment: &Moment<S, LONG>,
        visit: &VisitResult<S>,
    ) {
        let low = self.low.as_mut().expect("the visit has begun");
        low.record(moment, visit);
        if self.eldest.is_known() {
            self.eldest.forget_if_among(&low.recent);
        }
    }

    /// Brings a tile that has slept up to `now`, as if it had repeated its last visit all along.
    #[inline(always)]
    pub fn catch_up<S: Simd>(&mut self, simd: S, cells: &Window, now: u64) {
        let slept_from = std::mem::replace(&mut self.clock, now);
        let (true, Some(low)) = (self.repeats && slept_from != now, &self.low) else {
            return;
        };
        let (alive, recent) = (pack(load_vectors(simd, cells)), load_plane(simd, &low.recent));
        let mut young = each!(3, |v| alive[v] & recent[v]);
        for bit in STEP_BITS..LOW_BITS {
            let differs = simd.all((slept_from - 1) >> bit & 1 == 0);
            let plane = load_plane(simd, &low.bits[bit]);
            young = each!(3, |v| young[v] & (plane[v] ^ differs));
        }
        let low = self.enter_epoch(simd, cells, now - 1);
        write(&mut low.bits[STEP_BITS..], young, ((now - 1) >> STEP_BITS) as i64);
        write(std::slice::from_mut(&mut low.recent), young, 1);
    }

    /// Makes the recent cells those of `stamp`'s epoch, folding away those of an earlier one.
    #[inline(always)]
    fn enter_epoch<S: Simd>(&mut self, simd: S, cells: &Window, stamp: u64) -> &mut Low {
        let low = self.low.get_or_insert_with(|| Self::unshare(self.shared));
        let epoch = (stamp >> LOW_BITS) as i64;
        if epoch == self.epoch {
            return low;
        }
        let (alive, recent) = (pack(load_vectors(simd, cells)), load_plane(simd, &low.recent));
        let folded = each!(3, |v| alive[v] & recent[v]);
        if !any(each!(3, |v| alive[v] & !recent[v])) {
            self.high.clear();
            self.origin = self.epoch;
        } else if any(folded) {
            let value = self.epoch - self.origin;
            if self.high.len() < signed_width(value) {
                Self::widen(&mut self.high, signed_width(value));
            }
            write(&mut self.high, folded, value);
        }
        store_plane(&mut low.recent, each!(3, |v| recent[v] & !alive[v]));
        self.epoch = epoch;
        low
    }

    /// Gives the cells `mask` of a [`Plane`]'s word the age `age` at the tile's own clock.
    ///
    /// The young are left recent, as a run leaves them, so that a blinker beside an ancient block
    /// takes no more planes when it is read from a file than it did before it was saved.
    pub fn set(&mut self, cells: &Window, word: usize, mask: u32, age: u64) {
        let stamp = i128::from(self.clock) - i128::from(age);
        let epoch = epoch_of(stamp);
        self.eldest = Eldest::default();
        if self.low.is_none()
            && (epoch, stamp as u8 % (1 << LOW_BITS)) == (self.origin, self.shared)
        {
            return;
        }
        let write = |planes: &mut [Plane], value: i64| {
            for (bit, plane) in planes.iter_mut().enumerate() {
                let new = ((value >> bit) as u32 & 1).wrapping_neg();
                plane.0[word] = plane.0[word] & !mask | new & mask;
            }
        };
        let low = self.low.get_or_insert_with(|| {
            let mut low = Self::unshare(self.shared);
            low.recent = Plane::filled(self.origin == self.epoch);
            low
        });
        write(&mut low.bits, stamp as i64);
        // A sleeper finds the cells born in its last visit among the recent ones.
        let recent = epoch == self.epoch;
        if !recent {
            let width = signed_width(epoch - self.origin);
            if self.high.len() < width {
                let mut words = Plane::of(cells).0.into_iter().zip(low.recent.0);
                if words.all(|(alive, recent)| alive & !recent == 0) {
                    self.origin = epoch;
                } else {
                    Self::widen(&mut self.high, width);
                }
            }
            write(&mut self.high, epoch - self.origin);
        }
        write(std::slice::from_mut(&mut low.recent), recent.into());
    }

    /// The age that all the cells share at the tile's own clock, if they are known to.
    pub fn shared_age(&self) -> Option<u64> {
        self.low.is_none().then(|| self.age(0, 0, self.clock))
    }

    /// The age at `now` of the live cell at `bit` of a [`Plane`]'s word.
    #[inline]
    pub fn age(&self, word: usize, bit: usize, now: u64) -> u64 {
        let read = |planes: &[Plane], start: i64| {
            let bits = planes.iter().rev().map(|plane| plane.0[word] >> bit & 1);
            bits.fold(start, |value, bit| value << 1 | i64::from(bit))
        };
        let Some(low) = &self.low else {
            return self.age_of(self.origin, self.shared.into(), now);
        };
        let sign = self.high.last().map_or(0, |plane| plane.0[word] >> bit & 1);
        let folded = self.origin + read(&self.high, -i64::from(sign));
        let recent = low.recent.0[word] >> bit & 1 == 1;
        let epoch = std::hint::select_unpredictable(recent, self.epoch, folded);
        self.age_of(epoch, read(&low.bits, 0), now)
    }

    #[inline]
    fn age_of(&self, epoch: i64, low: i64, now: u64) -> u64 {
        let stamp = (epoch << LOW_BITS | low) as u64;
        let at_last_visit = self.clock.wrapping_sub(stamp);
        let reborn = at_last_visit < u64::from(self.repeats) * (HALO as u64 + 1);
        std::hint::select_unpredictable(reborn, at_last_visit, now.wrapping_sub(stamp))
    }
}
