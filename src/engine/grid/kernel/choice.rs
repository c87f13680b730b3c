//! Which kernel runs a rule.

use std::sync::Arc;

use super::decay::Decay;
use super::layers::Layers;
use super::switch::{self, Switch};
use super::tree::ByTree;
use super::two_state::{ByBlock, ByCount};
use crate::engine::grid::far::{FarKernel, near_spelling};
use crate::rule::{Kind, Layer, Rule};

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
    Tree(ByTree),
    Far(Arc<FarKernel>),
}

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
            Kind::Tree(tree) => match switch::from_tree(tree) {
                Some((fates, table)) => {
                    let next = |block: u16| table[usize::from(block)];
                    match ByCount::new(next) {
                        Some(base) => Self::SwitchCount(Switch { base, fates }),
                        None => Self::SwitchBlock(Switch { base: ByBlock::new(next), fates }),
                    }
                }
                None => Self::Tree(ByTree::new(tree)),
            },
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
        if let Self::Far(far) = self { far.work() } else { 1 }
    }

    pub fn picks_cells(&self) -> bool {
        matches!(self, Self::Tree(_))
    }
}
