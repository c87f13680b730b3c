//! A picture that has been asked for.

use std::sync::Arc;

use crate::analysis::Identity;
use crate::export::{Export, PictureKind};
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

/// What a picture shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    View,
    Selection,
    Whole,
}

#[derive(Clone)]
pub struct ExportRequest {
    pub kind: PictureKind,
    pub subject: Subject,
    /// The generation of the first frame.
    pub first: u64,
    /// `None` leaves it to the size of the area.
    pub scale: Option<u32>,
    pub export: Export,
    /// An oscillator or a ship to loop for one period, in place of the subject and the generations.
    pub looped: Option<Arc<Identified>>,
}
