//! A world's edges.

use std::fmt;
use std::str::FromStr;

use super::{Rect, WorldError};
use crate::rule::Rule;
use crate::topology::{Axis, EdgesError, Join, MAX_SIDE, Topology};

/// What lies beyond a world's last row and column.
///
/// Any edges can be read from the suffix that Golly gives a rule:
///
/// ```
/// use lichen::{Edges, Rect};
///
/// let klein_bottle: Edges = ":K30*,20".parse()?;
/// assert_eq!(klein_bottle.area(), Some(Rect::new(0, 0, 30, 20)));
/// assert_eq!(klein_bottle.suffix(), ":K30*,20");
/// assert_eq!("T30,20".parse(), Ok(Edges::Torus { rows: 20, cols: 30 }));
/// # Ok::<(), lichen::EdgesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Each edge joins the opposite one. The top-left cell is (0, 0).
    Torus {
        /// The height in cells.
        rows: u32,
        /// The width in cells.
        cols: u32,
    },
    /// Walls, beyond which nothing lives. The top-left cell is (0, 0).
    Bounded {
        /// The height in cells.
        rows: u32,
        /// The width in cells.
        cols: u32,
    },
    /// There are no edges.
    Plane,
    /// A tube, a strip, a shifted torus, a Klein bottle, a cross-surface or a sphere.
    Surface(Surface),
}

/// One of the rarer kinds of [`Edges`], which are made by parsing their suffix. Along a side that
/// has an end, the first cell is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface(Topology);

/// Edges, apart from their size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceKind {
    Torus,
    Bounded,
    Plane,
    Tube,
    Strip,
    ShiftedTorus,
    Klein,
    Cross,
    Sphere,
}

impl SurfaceKind {
    pub const ALL: [Self; 9] = [
        Self::Torus,
        Self::Bounded,
        Self::Plane,
        Self::Tube,
        Self::Strip,
        Self::ShiftedTorus,
        Self::Klein,
        Self::Cross,
        Self::Sphere,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Torus => "torus",
            Self::Bounded => "bounded",
            Self::Plane => "plane",
            Self::Tube => "tube",
            Self::Strip => "strip",
            Self::ShiftedTorus => "shifted-torus",
            Self::Klein => "klein",
            Self::Cross => "cross",
            Self::Sphere => "sphere",
        }
    }

    /// The usual edges of this kind. A tube or a strip is endless from left to right, a shift is
    /// of one column, a Klein bottle's sides are reversed, and a sphere takes the longer side.
    pub fn sized(self, rows: u32, cols: u32) -> Edges {
        let (cols, join) = match self {
            Self::Plane => return Edges::Plane,
            Self::Torus => (Some(cols), Join::Torus { shift: None }),
            Self::Bounded => (Some(cols), Join::Walls),
            Self::Tube => (None, Join::Torus { shift: None }),
            Self::Strip => (None, Join::Walls),
            Self::ShiftedTorus => (Some(cols), Join::Torus { shift: Some((Axis::X, 1)) }),
            Self::Klein => (Some(cols), Join::Klein { twist: Axis::Y, shifted: false }),
            Self::Cross => (Some(cols), Join::Cross),
            Self::Sphere => (Some(cols.max(rows)), Join::Sphere),
        };
        Topology { cols, rows: Some(rows), join }.into()
    }
}

impl Edges {
    /// All the cells of a finite world; `None` if it has an endless side.
    pub fn area(self) -> Option<Rect> {
        self.size().map(|(rows, cols)| Rect::new(0, 0, cols.into(), rows.into()))
    }

    /// What Golly writes after a rule for these edges, such as `:T30,20`; nothing for the plane.
    pub fn suffix(self) -> String {
        if self == Self::Plane { String::new() } else { format!(":{}", self.topology()) }
    }

    #[inline]
    pub(crate) fn topology(self) -> Topology {
        let finite = |rows, cols, join| Topology { cols: Some(cols), rows: Some(rows), join };
        match self {
            Self::Torus { rows, cols } => finite(rows, cols, Join::Torus { shift: None }),
            Self::Bounded { rows, cols } => finite(rows, cols, Join::Walls),
            Self::Plane => Topology::PLANE,
            Self::Surface(Surface(topology)) => topology,
        }
    }

    /// The rows and columns of a finite world.
    pub(crate) fn size(self) -> Option<(u32, u32)> {
        self.topology().rows.zip(self.topology().cols)
    }

    /// Every cell that the world can have.
    pub(crate) fn region(self) -> Rect {
        self.region_within(Rect::EVERYWHERE)
    }

    /// The same, ending where `reach` does along an endless side.
    #[inline]
    pub(crate) fn region_within(self, reach: Rect) -> Rect {
        let Topology { cols, rows, .. } = self.topology();
        let (x, width) = cols.map_or((reach.x, reach.width), |cols| (0, cols.into()));
        let (y, height) = rows.map_or((reach.y, reach.height), |rows| (0, rows.into()));
        Rect::new(x, y, width, height)
    }

    pub(crate) fn kind(self) -> SurfaceKind {
        let topology = self.topology();
        match (topology.join, topology.is_finite()) {
            _ if self == Self::Plane => SurfaceKind::Plane,
            (Join::Walls, true) => SurfaceKind::Bounded,
            (Join::Walls, false) => SurfaceKind::Strip,
            (Join::Torus { shift: Some(_) }, _) => SurfaceKind::ShiftedTorus,
            (Join::Torus { .. }, true) => SurfaceKind::Torus,
            (Join::Torus { .. }, false) => SurfaceKind::Tube,
            (Join::Klein { .. }, _) => SurfaceKind::Klein,
            (Join::Cross, _) => SurfaceKind::Cross,
            (Join::Sphere, _) => SurfaceKind::Sphere,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.kind().name()
    }

    /// The same surface at another size. An endless side stays endless.
    pub(crate) fn resized(self, rows: u32, cols: u32) -> Self {
        let old = self.topology();
        // A sphere follows whichever side was changed.
        let cols = if old.join == Join::Sphere && old.cols == Some(cols) { rows } else { cols };
        Topology { cols: old.cols.map(|_| cols), rows: old.rows.map(|_| rows), ..old }.into()
    }

    /// Whether a world can have both these edges and this rule.
    pub(crate) fn supports(self, rule: Rule) -> bool {
        self.refusal(rule).is_none()
    }

    /// Why no world can have both these edges and this rule.
    pub(crate) fn refusal(self, rule: Rule) -> Option<&'static str> {
        if rule.least_side().is_some() && matches!(self, Self::Surface(_)) {
            Some("Larger than Life runs only on the plane, a plain torus or a bounded world")
        } else if self.fitted_to(rule) != self {
            Some(
                "Larger than Life needs sides of at least twice its range, or four times on triangles",
            )
        } else if self.size().is_none() && rule.needs_finite_world() {
            Some("this rule changes empty space, so it needs a finite world")
        } else {
            None
        }
    }

    /// With each side that is too short for the rule's range made long enough. As in Golly, the
    /// endless side of a tube or a strip counts as one of length 0.
    pub(crate) fn fitted_to(self, rule: Rule) -> Self {
        let topology = self.topology();
        let is_plain = matches!(topology.join, Join::Walls | Join::Torus { shift: None });
        let Some(least) = rule.least_side().filter(|_| is_plain && self != Self::Plane) else {
            return self;
        };
        let raised = |side: Option<u32>| Some(side.unwrap_or(0).max(least));
        Topology { cols: raised(topology.cols), rows: raised(topology.rows), ..topology }.into()
    }

    /// Whether any edge joins another.
    pub(crate) fn wraps(self) -> bool {
        self.topology().join != Join::Walls
    }

    /// The cell that (x, y) stands for: across any seams, and `None` beyond a wall.
    #[inline]
    pub(crate) fn locate(self, x: i64, y: i64) -> Option<(i64, i64)> {
        self.topology().locate(x, y)
    }

    /// Fails unless a world can have these edges under this rule.
    pub(super) fn check(self, rule: Rule) -> Result<(), WorldError> {
        let Topology { rows, cols, .. } = self.topology();
        if ![rows, cols].into_iter().flatten().all(|side| (1..=MAX_SIDE).contains(&side)) {
            return Err(WorldError::Size { rows: rows.unwrap_or(1), cols: cols.unwrap_or(1) });
        }
        self.refusal(rule).map_or(Ok(()), |reason| Err(WorldError::Unsupported { reason }))
    }
}

impl From<Topology> for Edges {
    fn from(topology: Topology) -> Self {
        let topology = topology.canonical();
        match (topology.rows, topology.cols, topology.join) {
            (None, None, _) => Self::Plane,
            (Some(rows), Some(cols), Join::Walls) => Self::Bounded { rows, cols },
            (Some(rows), Some(cols), Join::Torus { shift: None }) => Self::Torus { rows, cols },
            _ => Self::Surface(Surface(topology)),
        }
    }
}

impl FromStr for Edges {
    type Err = EdgesError;

    /// Reads what [`Edges::suffix`] gives, with or without its colon.
    fn from_str(text: &str) -> Result<Self, EdgesError> {
        match text.trim().strip_prefix(':').unwrap_or(text.trim()) {
            "" => Ok(Self::Plane),
            suffix => suffix.parse::<Topology>().map(Self::from),
        }
    }
}

/// `torus 80 x 120`, rows first. A rarer surface adds its suffix, which says all the rest.
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        if let Some((rows, cols)) = self.size() {
            write!(f, " {rows} x {cols}")?;
        }
        if let Self::Surface(_) = self {
            write!(f, " ({})", self.suffix())?;
        }
        Ok(())
    }
}
