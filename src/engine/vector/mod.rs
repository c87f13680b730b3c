//! The few vector operations that the kernels are written in, for each kind of processor.
//! `arm` and `x86` hold the crate's only `unsafe`.

#[cfg(target_arch = "aarch64")]
mod arm;
mod each;
mod gates;
mod level;
mod portable;
mod simd;
mod wide;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
pub use arm::{Neon, prefetch};
pub(super) use each::each;
pub use gates::{Gates, Vector};
pub use level::Level;
pub(super) use level::dispatch;
pub use portable::Portable;
pub use simd::Simd;
pub use wide::{Doubling, Wide};
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx, prefetch};

#[cfg(not(any(target_arch = "aarch64", target_arch = "x86_64")))]
pub fn prefetch<T>(_: *const T) {}
