//! Choices that change how fast a world runs, and never what it does.

use std::sync::LazyLock;

use fearless_simd::Level;

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct VectorLevel {
    /// Its name on the command line.
    pub name: &'static str,
    pub(super) level: Level,
}

impl VectorLevel {
    /// The levels that this machine can run, fastest first. The last is always `portable`.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", best.as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Level::Neon)),
            ("portable", Some(Level::fallback())),
        ]
        .into_iter()
        .filter_map(|(name, level)| Some(Self { name, level: level? }))
        .collect()
    }
}

/// How a world uses the processor.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The instructions that the kernel runs on.
    pub vector: VectorLevel,
    /// The most threads that share a round.
    pub threads: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        static MACHINE: LazyLock<Tuning> = LazyLock::new(|| Tuning {
            vector: VectorLevel::available()[0],
            threads: std::thread::available_parallelism().map_or(1, usize::from),
        });
        *MACHINE
    }
}
