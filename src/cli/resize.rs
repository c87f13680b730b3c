//! The edges and size that the options ask for, and giving them to a file's world.

use super::args::WorldArgs;
use super::failure::{Failure, refuse_if};
use super::values::EdgeKind;
use crate::world::{Edges, MAX_SIDE, Pattern, Rect, World};

const DEFAULT_SIZE: (u32, u32) = (80, 120);
/// Dead cells on each side of a pattern that is given edges but no size.
const ROOM: u64 = 20;

/// Whatever is `None` is left to the file, or to the default.
#[derive(Clone, Copy)]
pub struct EdgeOptions {
    pub kind: Option<EdgeKind>,
    rows: Option<u32>,
    cols: Option<u32>,
}

impl EdgeOptions {
    /// From `--edges`, `--rows` and `--cols`, or from a rule's suffix, which they must agree with.
    pub fn asked_by(args: &WorldArgs) -> Result<Self, Failure> {
        let typed = Self { kind: args.edges, rows: args.rows, cols: args.cols };
        let Some(edges) = args.rule.and_then(|spec| spec.edges) else {
            return Ok(typed);
        };
        let (kind, size) = (EdgeKind::of(edges), edges.area().map(size_of));
        refuse_if(
            typed.kind.unwrap_or(kind).sized(typed.size_or(size.unwrap_or(DEFAULT_SIZE))) != edges,
            format_args!(
                "the suffix of --rule gives the edges ({edges}), and --edges, --rows or --cols \
                 gives others"
            ),
        )?;
        let (rows, cols) = size.unzip();
        Ok(Self { kind: Some(kind), rows: rows.or(typed.rows), cols: cols.or(typed.cols) })
    }

    pub fn has_size(self) -> bool {
        self.rows.or(self.cols).is_some()
    }

    /// The rows and columns of a new world.
    pub fn size(self) -> (u32, u32) {
        self.size_or(DEFAULT_SIZE)
    }

    fn size_or(self, (rows, cols): (u32, u32)) -> (u32, u32) {
        (self.rows.unwrap_or(rows), self.cols.unwrap_or(cols))
    }

    /// Gives a file's world this shape, and returns a sentence if that cuts cells off.
    pub fn impose(self, world: &mut World) -> Result<Option<String>, Failure> {
        let old = world.edges();
        refuse_if(
            old == Edges::Plane && self.kind.is_none() && self.has_size(),
            "the file is on the unbounded plane, which has no rows or columns; \
             add --edges torus or --edges bounded",
        )?;
        let natural = old.area().map_or_else(|| size_to_hold(world), size_of);
        let edges = self.kind.unwrap_or(EdgeKind::of(old)).sized(self.size_or(natural));
        if edges == old {
            return Ok(None);
        }
        if let (Edges::Plane, Some(area), None) = (old, edges.area(), self.rows.and(self.cols)) {
            centre(world, area)?;
        }
        let (lost, all) = (world.cut_off_by(edges), world.population());
        world.reframe(edges)?;
        Ok((lost > 0)
            .then(|| format!("The new edges ({edges}) cut off {lost} of the {all} cells.")))
    }
}

fn size_of(area: Rect) -> (u32, u32) {
    let side = |cells: u64| cells.min(MAX_SIDE.into()) as u32;
    (side(area.height), side(area.width))
}

fn size_to_hold(world: &World) -> (u32, u32) {
    let (rows, cols) = world.bounds().map_or((0, 0), |bounds| size_of(bounds.grown(ROOM)));
    (rows.max(DEFAULT_SIZE.0), cols.max(DEFAULT_SIZE.1))
}

/// Most files start at (0, 0), where a wall would spoil the pattern.
fn centre(world: &mut World, area: Rect) -> Result<(), Failure> {
    let pattern = Pattern::from_world(world)?;
    let margin = |room: u64, length: u64| (room as i64 - length as i64) / 2;
    let (x, y) = (margin(area.width, pattern.width()), margin(area.height, pattern.height()));
    world.clear(Rect::EVERYWHERE);
    Ok(world.place(&pattern, x, y)?)
}
