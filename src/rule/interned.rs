//! Every definition that this run has met, each kept once, so that a rule can be a small number.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::definition::Definition;

/// Definitions are never dropped, so there is a limit: about 30 MB of them.
pub const MOST_RULES: usize = 250_000;

/// Read without a lock, as stepping and drawing ask all the time.
static DEFINITIONS: boxcar::Vec<Definition> = boxcar::Vec::new();
static INDICES: Mutex<FxHashMap<&Definition, u32>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

/// The definition's index, from 1 up. None if it is new, and there are `most` already.
pub fn index_of(definition: Definition, most: usize) -> Option<u32> {
    let mut indices = INDICES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&index) = indices.get(&definition) {
        return Some(index);
    }
    if indices.len() >= most {
        return None;
    }
    let index = DEFINITIONS.push(definition) as u32 + 1;
    indices.insert(at(index), index);
    Some(index)
}

pub fn at(index: u32) -> &'static Definition {
    &DEFINITIONS[index as usize - 1]
}
