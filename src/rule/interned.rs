//! Every definition that this run has met, each kept once, so that a rule can be a small number.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::definition::Definition;
use super::error::Problem;
use crate::text::{byte_size, grouped};

/// Definitions are never dropped, so there are limits to all of them together.
#[derive(Clone, Copy)]
pub struct Limits {
    pub rules: usize,
    pub bytes: usize,
}

impl Limits {
    /// That many small rules take about 30 MB. It is compiled rule files that can be large.
    pub const OF_A_RUN: Self = Self { rules: 250_000, bytes: 1 << 30 };
    pub const NONE: Self = Self { rules: usize::MAX, bytes: usize::MAX };
}

struct Register {
    indices: FxHashMap<&'static Definition, u32>,
    bytes: usize,
}

/// Read without a lock, as stepping and drawing ask all the time.
static DEFINITIONS: boxcar::Vec<Definition> = boxcar::Vec::new();
static REGISTER: Mutex<Register> =
    Mutex::new(Register { indices: FxHashMap::with_hasher(FxBuildHasher), bytes: 0 });

/// The definition's index, from 1 up. Only a new one can pass the limits.
pub fn index_of(definition: &Definition, limits: Limits) -> Result<u32, Problem> {
    let mut register = REGISTER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&index) = register.indices.get(definition) {
        return Ok(index);
    }
    let bytes = register.bytes + definition.bytes();
    if register.indices.len() >= limits.rules {
        return Err(Problem::TooMany(grouped(limits.rules as u64)));
    } else if bytes > limits.bytes {
        return Err(Problem::TooMany(format!("{} of", byte_size(limits.bytes as u64))));
    }
    let index = DEFINITIONS.push(definition.clone()) as u32 + 1;
    register.indices.insert(at(index), index);
    register.bytes = bytes;
    Ok(index)
}

pub fn at(index: u32) -> &'static Definition {
    &DEFINITIONS[index as usize - 1]
}
