//! Choosing the instructions at run time.

#[cfg(target_arch = "aarch64")]
use super::arm::Neon;
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::x86::Avx;

/// A [`Simd`](super::Simd) chosen at run time.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx<true>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx<false>),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Portable(Portable),
}

/// Evaluates `$work`, compiled once for each [`Level`], with `$simd` bound to `$level`'s proof.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {{
        #[allow(unused_imports, reason = "only some work calls its methods")]
        use $crate::engine::vector::{Gates, Level, Simd};
        match $level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "aarch64")]
            Level::Neon($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            Level::Portable($simd) => $work,
        }
    }};
}
pub(in crate::engine) use dispatch;
