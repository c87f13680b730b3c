//! The few vector operations that the kernels are written in, for each kind of processor.

mod each;
mod level;
mod portable;
mod simd;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use each::each;
pub use level::Level;
pub(super) use level::dispatch;
pub use portable::Portable;
pub use simd::{Simd, Vector};
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx, prefetch};

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: *const T) {}
