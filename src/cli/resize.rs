//! The edges and size that the options ask for, and giving them to a file's world.

use super::args::WorldArgs;
use super::failure::{Failure, refuse_if};
use super::values::EdgeChoice;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::text::grouped;
use crate::topology::Topology;
use crate::world::{Edges, MAX_SIDE, MOST_CELLS_WITH_AGES, Rect, SurfaceKind, World};

const DEFAULT_ROWS: u32 = 80;
const DEFAULT_COLS: u32 = 120;
/// Dead cells on each side of a pattern that is given edges but no size.
const ROOM: u64 = 20;

/// Whatever is `None` is left to the file, or to the default.
#[derive(Clone, Copy)]
pub struct EdgeOptions {
    choice: Option<EdgeChoice>,
    rows: Option<u32>,
    cols: Option<u32>,
}

impl EdgeOptions {
    /// From `--edges`, `--rows`, `--cols` and a rule's suffix, which must all agree.
    pub fn asked_by(args: &WorldArgs) -> Result<Self, Failure> {
        let typed = Self { choice: args.edges, rows: args.rows, cols: args.cols };
        let (edges, option) = match (args.rule.and_then(|spec| spec.edges), args.edges) {
            (Some(edges), _) => (edges, "--rule"),
            (None, Some(EdgeChoice::Suffix(edges))) => (edges, "--edges"),
            _ => return Ok(typed),
        };
        let Topology { rows, cols, .. } = edges.topology();
        let differ = |a: Option<u32>, b: Option<u32>| a.zip(b).is_some_and(|(a, b)| a != b);
        let is_other_surface = match typed.choice {
            Some(EdgeChoice::Named(kind)) => kind != edges.kind(),
            Some(EdgeChoice::Suffix(other)) => other != edges,
            None => false,
        };
        refuse_if(
            is_other_surface || differ(rows, typed.rows) || differ(cols, typed.cols),
            format_args!(
                "the suffix of {option} gives the edges ({edges}), and {}--rows or --cols gives \
                 others",
                if option == "--rule" { "--edges, " } else { "" }
            ),
        )?;
        let choice = Some(EdgeChoice::Suffix(edges));
        Ok(Self { choice, rows: rows.or(typed.rows), cols: cols.or(typed.cols) })
    }

    /// Whether `--rows` or `--cols` was given for a side that has no end.
    pub fn sizes_an_endless_side(self, edges: Edges) -> bool {
        let Topology { rows, cols, .. } = edges.topology();
        self.rows.is_some() && rows.is_none() || self.cols.is_some() && cols.is_none()
    }

    /// The edges of a new world.
    pub fn edges(self) -> Result<Edges, Failure> {
        let usual = Edges::Torus { rows: DEFAULT_ROWS, cols: DEFAULT_COLS };
        self.in_place_of(usual, DEFAULT_ROWS, DEFAULT_COLS)
    }

    /// The same, unless the options name no edges.
    pub fn named_edges(self) -> Result<Option<Edges>, Failure> {
        self.choice.map(|_| self.edges()).transpose()
    }

    /// The rows and columns of a new world. Along an endless side, they are those of its soup.
    pub fn size(self) -> (u32, u32) {
        let Topology { rows, cols, .. } = self.edges().map_or(Topology::PLANE, Edges::topology);
        (rows.or(self.rows).unwrap_or(DEFAULT_ROWS), cols.or(self.cols).unwrap_or(DEFAULT_COLS))
    }

    /// `rows` and `cols` serve where the options give none.
    fn in_place_of(self, old: Edges, rows: u32, cols: u32) -> Result<Edges, Failure> {
        let kind = match self.choice {
            Some(EdgeChoice::Suffix(edges)) => return Ok(edges),
            Some(EdgeChoice::Named(kind)) => kind,
            None => old.kind(),
        };
        let (rows, cols) = match (kind, self.rows.or(self.cols)) {
            (SurfaceKind::Sphere, Some(side)) => {
                refuse_if(
                    self.cols.is_some_and(|cols| cols != side),
                    "a sphere is square, so --rows and --cols must be equal; one is enough",
                )?;
                (side, side)
            }
            _ => (self.rows.unwrap_or(rows), self.cols.unwrap_or(cols)),
        };
        Ok(if kind == old.kind() { old.resized(rows, cols) } else { kind.sized(rows, cols) })
    }

    /// The edges that a file's world is to have.
    pub fn edges_for(self, world: &World) -> Result<Edges, Failure> {
        let old = world.edges();
        refuse_if(
            old == Edges::Plane && self.choice.is_none() && self.sizes_an_endless_side(old),
            "the file is on the unbounded plane, which has no rows or columns; \
             add --edges torus or --edges bounded",
        )?;
        let before = old.topology();
        let room = world.bounds().map_or(Rect::new(0, 0, 0, 0), |bounds| bounds.grown(ROOM));
        let to_hold = |cells: u64, least: u32| cells.clamp(least.into(), MAX_SIDE.into()) as u32;
        let rows = before.rows.unwrap_or(to_hold(room.height, DEFAULT_ROWS));
        let cols = before.cols.unwrap_or(to_hold(room.width, DEFAULT_COLS));
        self.in_place_of(old, rows, cols)
    }

    /// Gives a file's world these edges, and returns a sentence if that cuts cells off.
    pub fn impose(self, edges: Edges, world: &mut World) -> Result<Option<String>, Failure> {
        if edges == world.edges() {
            return Ok(None);
        }

        // The sides that were endless until now.
        let before = world.edges().topology();
        let new_rows = edges.topology().rows.filter(|_| before.rows.is_none());
        let new_cols = edges.topology().cols.filter(|_| before.cols.is_none());
        let is_centred =
            new_rows.is_some() && self.rows.is_none() || new_cols.is_some() && self.cols.is_none();
        let kept = if is_centred {
            Some(centred(world, edges.region(), new_rows, new_cols))
        } else {
            world.frame_for(edges)
        };
        let staying = kept.map_or(world.occupied_count(), |kept| world.occupied_count_in(kept));
        check_ages_can_move(world, staying)?;
        let lost = world.occupied_count() - staying;
        let (all, had_marks) = (world.wide_population(), marks(world));
        world.reframe_from(edges, kept, &Progress::default())?;
        let what = match (lost, had_marks - marks(world)) {
            (0, 0) => return Ok(None),
            (_, 0) => format!("{lost} of the {all} cells"),
            (_, marks) => format!("{lost} of the {all} cells, and {marks} of the marks and trails"),
        };
        Ok(Some(format!("The new edges ({edges}) cut off {what}.")))
    }
}

/// Before so many cells go where HashLife cannot run them, which takes a search for each one's age.
pub fn check_ages_can_move(world: &World, cells: u128) -> Result<(), Failure> {
    /// A few seconds' work.
    const MOST_SEARCHES: u128 = 1_000_000;
    if cells <= MOST_SEARCHES
        || world.occupied_count() <= MOST_CELLS_WITH_AGES.into()
        || !world.has_record()
        || !world.has_ages()
    {
        return Ok(());
    }
    Err(Failure::Error(format!(
        "this change needs the ages of {} cells of a vast world, which would take too long to \
         find; first save it as .mc, which keeps none",
        grouped(cells)
    )))
}

/// The cells that are neither empty nor live.
fn marks(world: &World) -> u128 {
    world.occupied_count() - world.wide_population()
}

/// Raises the sides that are too short for the rule, as Golly does, and says so.
pub fn fit_to_rule(edges: Edges, rule: Rule) -> Result<(Edges, Option<String>), Failure> {
    // An endless side that was asked for is refused, and not given an end.
    let fitted = if edges.area().is_some() { edges.fitted_to(rule) } else { edges };
    if let Some(reason) = fitted.refusal(rule) {
        let message = format!("{rule} cannot run on these edges ({edges}): {reason}");
        return Err(Failure::Usage(message));
    }
    let notice = || format!("The sides were raised to suit the rule's range: {fitted}.");
    Ok((fitted, (fitted != edges).then(notice)))
}

/// The part of a world that is to fill `region`, with the live cells in the middle of the sides that
/// get an end. Most files start at (0, 0), where a wall would spoil the pattern.
fn centred(world: &World, region: Rect, rows: Option<u32>, cols: Option<u32>) -> Rect {
    let Some(bounds) = world.bounds().or_else(|| world.occupied_bounds()) else {
        return region;
    };
    let margin = |room: u32, length: u64| (i64::from(room) - length as i64) / 2;
    let dx = cols.map_or(0, |cols| bounds.x - margin(cols, bounds.width));
    let dy = rows.map_or(0, |rows| bounds.y - margin(rows, bounds.height));
    region.moved(dx, dy)
}
