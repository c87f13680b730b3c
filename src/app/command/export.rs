//! A picture that has been asked for.

use std::sync::Arc;

use crate::analysis::Identity;
use crate::export::{Export, Layout, PictureKind};
use crate::history::Revision;
use crate::world::World;

/// What Identify found, and what it looked at.
pub struct Identified {
    pub identity: Identity,
    pub world: World,
    pub of_selection: bool,
    /// Whether `world` was laid out on the plane, from one with edges.
    pub is_lifted: bool,
    pub revision: Revision,
}

impl PartialEq for Identified {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What a GIF is one seamless period of.
#[derive(Clone, PartialEq)]
pub enum Looped {
    /// The subject, at the first generation.
    Subject,
    Identified(Arc<Identified>),
}

/// What a picture shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    View,
    Selection,
    Whole,
}

#[derive(Clone, PartialEq)]
pub struct ExportRequest {
    pub kind: PictureKind,
    pub subject: Subject,
    /// The generation of the first frame.
    pub first: u64,
    /// `None` leaves it to the size of the area.
    pub scale: Option<u32>,
    pub export: Export,
    pub why: bool,
    /// In place of a span of generations.
    pub looped: Option<Looped>,
}

impl ExportRequest {
    /// Only a GIF of one world can be a loop.
    pub fn looped(&self) -> Option<&Looped> {
        let can_loop = self.kind == PictureKind::Gif && self.export.layout == Layout::Single;
        self.looped.as_ref().filter(|_| can_loop)
    }
}
