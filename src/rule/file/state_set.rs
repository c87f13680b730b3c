//! Sets of states, and a table's list of them.

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn below(states: u16) -> Self {
        (0..states).map(|state| state as u8).collect()
    }

    pub fn contains(self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, state: u8) -> bool {
        let is_new = !self.contains(state);
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
        is_new
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn states(mut self) -> impl Iterator<Item = u8> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros();
            self.0[word] &= self.0[word] - 1;
            Some((word as u32 * 64 + bit) as u8)
        })
    }
}

impl FromIterator<u8> for StateSet {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        let mut set = Self::default();
        for state in states {
            set.insert(state);
        }
        set
    }
}

/// A set's place in a [`SetList`].
pub type SetId = u32;

/// Each distinct set once. The first are the single states, so a state is its own [`SetId`].
#[derive(Clone, Debug)]
pub struct SetList {
    states: u16,
    sets: Vec<StateSet>,
    ids: FxHashMap<StateSet, SetId>,
}

impl SetList {
    pub fn new(states: u16) -> Self {
        let singles = (0..states).map(|state| StateSet::from_iter([state as u8]));
        let sets: Vec<_> = singles.chain([StateSet::below(states)]).collect();
        Self { states, ids: sets.iter().copied().zip(0..).collect(), sets }
    }

    /// The set of every state.
    pub fn all(&self) -> SetId {
        self.states.into()
    }

    pub fn id(&mut self, set: StateSet) -> SetId {
        *self.ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    pub fn get(&self, id: SetId) -> StateSet {
        self.sets[id as usize]
    }

    pub fn len(&self) -> usize {
        self.sets.len()
    }
}
