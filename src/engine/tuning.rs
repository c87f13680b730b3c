//! Choices that change how fast a world runs, and never what it does.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[cfg(target_arch = "x86_64")]
use super::vector::Avx;
#[cfg(target_arch = "aarch64")]
use super::vector::Neon;
use super::vector::{Level, Portable};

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
        [
            #[cfg(target_arch = "x86_64")]
            ("avx512", Avx::detect().map(Level::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", Avx::detect().map(Level::Avx2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", Neon::detect().map(Level::Neon)),
            ("portable", Some(Level::Portable(Portable))),
        ]
        .into_iter()
        .filter_map(|(name, level)| Some(Self { name, level: level? }))
        .collect()
    }
}

/// Which kind of store runs a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// Whichever is found to be faster.
    #[default]
    Auto,
    /// The tiles or the grid, which work out every generation.
    Direct,
    /// The tree, wherever it can run the rule and the surface.
    HashLife,
}

/// How a world uses the processor.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The instructions that the kernel runs on.
    pub vector: VectorLevel,
    /// The most threads that share a round.
    pub threads: usize,
    pub engine: Engine,
}

impl Default for Tuning {
    fn default() -> Self {
        static MACHINE: LazyLock<Tuning> = LazyLock::new(|| Tuning {
            vector: VectorLevel::available()[0],
            threads: crate::cores::count(),
            engine: Engine::Auto,
        });
        *MACHINE
    }
}
