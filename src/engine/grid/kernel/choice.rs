//! Which kernel runs a rule.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::decay::Decay;
use super::layers::Layers;
use super::switch::{self, Switch};
use super::tree::ByTree;
use super::two_state::{ByBlock, ByCount};
use crate::engine::grid::far::{FarKernel, near_spelling};
use crate::rule::{Kind, Layer, Rule, Tree};

/// The kernel for one generation of a rule.
#[derive(Clone, PartialEq, Eq)]
pub enum AnyKernel {
    Block(ByBlock),
    Count(ByCount),
    DecayBlock(Decay<ByBlock>),
    DecayCount(Decay<ByCount>),
    SwitchBlock(Switch<ByBlock>),
    SwitchCount(Switch<ByCount>),
    Layers(Layers),
    Tree(Arc<ByTree>),
    Far(Arc<FarKernel>),
}

/// Evaluates `$near` for a [`Kernel`](super::Kernel) of whatever type, or else `$far`.
macro_rules! with_kernel {
    ($any:expr, $kernel:ident => $near:expr, $far_kernel:pat => $far:expr) => {
        match $any {
            AnyKernel::Block($kernel) => $near,
            AnyKernel::Count($kernel) => $near,
            AnyKernel::DecayBlock($kernel) => $near,
            AnyKernel::DecayCount($kernel) => $near,
            AnyKernel::SwitchBlock($kernel) => $near,
            AnyKernel::SwitchCount($kernel) => $near,
            AnyKernel::Layers($kernel) => $near,
            AnyKernel::Tree(shared) => {
                let $kernel = &**shared;
                $near
            }
            AnyKernel::Far($far_kernel) => $far,
        }
    };
}
pub(crate) use with_kernel;

impl AnyKernel {
    /// For even and odd generations.
    pub fn pair(rule: Rule, is_endless: bool) -> [Self; 2] {
        let rule = near_spelling(rule);
        let kernel = match rule.kind() {
            Kind::TwoState => {
                return [0, 1].map(|generation| Self::two_state(rule, is_endless, generation));
            }
            Kind::Generations { states } => {
                let (next, last_state) = (|block| rule.next(block), (states - 1) as u8);
                match ByCount::new(next) {
                    Some(base) => Self::DecayCount(Decay { base, last_state }),
                    None => Self::DecayBlock(Decay { base: ByBlock::new(next), last_state }),
                }
            }
            Kind::History => Self::Layers(Layers::new(rule, Layer::History)),
            Kind::Super => Self::Layers(Layers::new(rule, Layer::Super)),
            Kind::Investigator => Self::Layers(Layers::new(rule, Layer::Investigator)),
            Kind::Tree(tree) => Self::of_tree(rule, tree),
            Kind::Far(far) => {
                let [even, odd] =
                    [0, 1].map(|generation| is_endless && rule.background(generation));
                let kernel = |negative| Self::Far(Arc::new(FarKernel::new(far, negative)));
                if even != odd {
                    return [[even, odd], [odd, even]].map(kernel);
                }
                kernel([even, odd])
            }
        };
        [kernel.clone(), kernel]
    }

    /// An endless world holds the cells that differ from its background, so under Birth 0 they
    /// follow another rule than the true cells do.
    fn two_state(rule: Rule, is_endless: bool, generation: u64) -> Self {
        let is_negative = |generation| is_endless && rule.background(generation);
        let (flip, flip_next) =
            (0x1ff * u16::from(is_negative(generation)), is_negative(generation + 1));
        let table = rule.table();
        let next = |block: u16| {
            let block = usize::from(block ^ flip);
            (table[block / 64] >> (block % 64) & 1 == 1) != flip_next
        };
        ByCount::new(next).map_or_else(|| Self::Block(ByBlock::new(next)), Self::Count)
    }

    /// What a visit counts for, as a measure of time.
    pub fn work(&self) -> u64 {
        match self {
            Self::Far(far) => far.work(),
            Self::Tree(_) => 8,
            _ => 1,
        }
    }

    /// Worked out once, as that takes a look at the whole tree, and a census makes many worlds.
    fn of_tree(rule: Rule, tree: &'static Tree) -> Self {
        static KNOWN: LazyLock<Mutex<FxHashMap<Rule, AnyKernel>>> = LazyLock::new(Mutex::default);
        let work_out = || {
            let Some((fates, table)) = switch::from_tree(tree) else {
                return Self::Tree(Arc::new(ByTree::new(tree)));
            };
            let next = |block: u16| table[usize::from(block)];
            match ByCount::new(next) {
                Some(base) => Self::SwitchCount(Switch { base, fates }),
                None => Self::SwitchBlock(Switch { base: ByBlock::new(next), fates }),
            }
        };
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(rule).or_insert_with(work_out).clone()
    }

    /// As [`Self::picks_cells`], without working the kernel out.
    pub fn may_pick_cells(rule: Rule) -> bool {
        matches!(rule.kind(), Kind::Tree(_))
    }

    pub fn picks_cells(&self) -> bool {
        matches!(self, Self::Tree(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_that_only_counts_gets_a_kernel_that_only_counts() {
        let kernel = |rule: &str| AnyKernel::pair(rule.parse().unwrap(), true)[0].clone();
        assert!(matches!(kernel("B03/S23"), AnyKernel::Count(_)));
        assert!(matches!(kernel("345/2/4"), AnyKernel::DecayCount(_)));
        assert!(matches!(kernel("345/2/4H"), AnyKernel::DecayBlock(_)));
        assert!(matches!(kernel("WireWorld"), AnyKernel::SwitchCount(_)));
        assert!(matches!(kernel("JvN29"), AnyKernel::Tree(_)));
    }
}
