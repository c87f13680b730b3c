//! Which kernel runs a forest's leaves.

use std::sync::Arc;

use super::bits;
use super::bytes::ByteKernel;
use super::shards::Shards;
use super::span::{Lasting, Span};
use crate::engine::hashlife::forest::{Leaf, Packing};
use crate::engine::tiles::{AnyRule, Life};
use crate::engine::vector::Level;
use crate::rule::Rule;

#[derive(Clone)]
pub enum LeafKernel {
    Life,
    Adders(Arc<AnyRule>),
    Bytes(Arc<ByteKernel>),
}

impl LeafKernel {
    pub fn new(rule: Rule, packing: Packing) -> Self {
        match packing {
            Packing::Bits if rule == Rule::LIFE => Self::Life,
            Packing::Bits => Self::Adders(Arc::new(AnyRule::new(rule))),
            Packing::Bytes => Self::Bytes(Arc::new(ByteKernel::new(rule))),
        }
    }

    /// What one call costs, in visits.
    pub fn work(span: Span) -> u64 {
        4 + span.generations() / 2
    }

    /// The middle of four leaves, a span later.
    #[inline]
    pub fn run(&self, level: Level, leaves: [&[u8]; 4], span: Span, shards: &mut Shards) -> Leaf {
        match self {
            Self::Life => bits::run(level, &Life, leaves, span),
            Self::Adders(logic) => bits::run(level, &**logic, leaves, span),
            Self::Bytes(kernel) => {
                let has_parts = kernel.runs_cell_by_cell() && span.generations() == 8;
                let by_parts = has_parts.then(|| shards.run(kernel, level, leaves)).flatten();
                by_parts.unwrap_or_else(|| kernel.run(level, leaves, span, |_, _, _| {}))
            }
        }
    }

    /// Fills in as much of `lasting` as the span is long, from the entry `first`.
    pub fn trace(
        &self,
        level: Level,
        leaves: [&[u8]; 4],
        span: Span,
        first: usize,
        lasting: &mut Lasting,
    ) {
        match self {
            Self::Life => bits::trace(level, &Life, leaves, span, first, lasting),
            Self::Adders(logic) => bits::trace(level, &**logic, leaves, span, first, lasting),
            Self::Bytes(kernel) => kernel.trace(level, leaves, span, lasting),
        }
    }
}
