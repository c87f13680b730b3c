//! What an analysis may take for granted under one rule on one surface.
//!
//! A surface is seen as the plane covered with copies of it. So an object keeps its shape and its
//! velocity however many seams it crosses, and its cells are folded back only to be compared.

use super::lattice::{Lattice, Orientation, symmetries};
use super::point::Point;
use crate::rule::Rule;
use crate::topology::{Axis, Chart, Join, Topology};
use crate::world::{Edges, Rect, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    pub rule: Rule,
    topology: Topology,
}

/// A rectangle from some copy of a surface, as it lies on the surface itself.
pub struct Site {
    pub rect: Rect,
    chart: Chart,
}

/// Whether a world has no live cell, and never will have.
pub fn has_died(world: &World) -> bool {
    world.bounds().is_none() && Space::of(world).is_inert()
}

impl Space {
    pub fn of(world: &World) -> Self {
        Self { rule: world.rule(), topology: world.edges().topology() }
    }

    pub fn plane(rule: Rule) -> Self {
        Self { rule, topology: Topology::PLANE }
    }

    pub fn edges(self) -> Edges {
        self.topology.into()
    }

    pub fn is_plane(self) -> bool {
        self.topology == Topology::PLANE
    }

    pub fn is_finite(self) -> bool {
        self.topology.is_finite()
    }

    pub fn lattice(self) -> Lattice {
        Lattice::of(self.rule)
    }

    /// How far off a cell's furthest neighbour is, along either axis.
    pub fn reach(self) -> i64 {
        self.rule.range().into()
    }

    /// Whether the stored cells are the negative of the true ones.
    fn background(self, generation: u64) -> bool {
        !self.is_finite() && self.rule.background(generation)
    }

    /// The generations after which the stored cells follow the same rule again: two if the
    /// background strobes, and otherwise one. Every period is a multiple of it.
    pub fn beat(self) -> u64 {
        if self.background(0) == self.background(1) { 1 } else { 2 }
    }

    /// A cell's stored state in the next generation, given those at offsets from it.
    pub fn next_state(self, cell: Point, generation: u64, state_at: impl Fn(Point) -> u8) -> u8 {
        let background = u8::from(self.background(generation));
        let next =
            self.rule.next_state(cell.into(), &|x, y| state_at(Point::new(x, y)) ^ background);
        next ^ u8::from(self.background(generation.wrapping_add(1)))
    }

    /// Whether it is then occupied.
    pub fn fills(self, cell: Point, generation: u64, state_at: impl Fn(Point) -> u8) -> bool {
        self.next_state(cell, generation, state_at) != 0
    }

    /// Whether emptiness stays empty. If not, nothing is separate from anything else.
    pub fn is_inert(self) -> bool {
        self.background(1) || !self.rule.changes_emptiness()
    }

    /// The same surface under the rule of two states that History, Super or Investigator is laid
    /// over. Birth 0 has none, since they run its negative even in a finite world.
    pub fn without_layer(self) -> Option<Self> {
        let base = self.rule.layer().and(self.rule.base())?;
        (!base.changes_emptiness()).then_some(Self { rule: base, ..self })
    }

    /// Whether an apgcode would say all there is about cells of state 1.
    pub fn has_apgcodes(self) -> bool {
        (self.rule.states() == 2 || self.rule.layer().is_some())
            && self.lattice() != Lattice::Triangular
    }

    /// The cell that a point stands for; `None` beyond a wall.
    #[inline]
    pub fn locate(self, point: Point) -> Option<Point> {
        self.topology.locate(point.x, point.y).map(Point::from)
    }

    /// The same for a point that is known not to lie beyond a wall.
    #[inline]
    pub fn fold(self, point: Point) -> Point {
        self.locate(point).unwrap_or(point)
    }

    /// Whether a wall or a seam comes within `distance` of a cell.
    #[inline]
    pub fn is_near_edge(self, cell: Point, distance: i64) -> bool {
        let is_near = |at: i64, side: Option<u32>| {
            side.is_some_and(|side| at < distance || at + distance >= side.into())
        };
        is_near(cell.x, self.topology.cols) || is_near(cell.y, self.topology.rows)
    }

    /// The width and the height, where they have an end.
    pub fn sides(self) -> [Option<u32>; 2] {
        [self.topology.cols, self.topology.rows]
    }

    /// Those of [`Self::sides`] that are joined in a plain ring, round which all can slide.
    pub fn rings(self) -> [Option<u32>; 2] {
        let is_torus = matches!(self.topology.join, Join::Torus { .. });
        self.sides().map(|side| side.filter(|&side| is_torus && self.tiles_evenly(side)))
    }

    /// Round an odd side, triangles meet others that point the same way.
    fn tiles_evenly(self, side: u32) -> bool {
        side.is_multiple_of(2) || self.lattice() != Lattice::Triangular
    }

    /// Whether a seam mirrors or turns what crosses it.
    pub fn is_twisted(self) -> bool {
        self.topology.join != Join::Walls && self.rings() != self.sides()
    }

    /// Whether a world that is moved this far goes on just as it would have.
    pub fn slides(self, shift: Point) -> bool {
        let moves = [shift.x != 0, shift.y != 0];
        (0..2).all(|i| !moves[i] || self.sides()[i].is_none() || self.rings()[i].is_some())
    }

    /// A shift along which it [`Self::slides`], taken the short way round.
    pub fn shortest(self, shift: Point) -> Point {
        let [x, y] = self.rings().map(|ring| ring.map_or(0, |side| i64::from(side - 1) / 2));
        self.fold(shift + Point::new(x, y)) - Point::new(x, y)
    }

    /// Whether a ship of this width and height, with all within its reach, flies for ever though
    /// the surface does not slide. A Klein bottle has no corner at which it could meet itself.
    pub fn carries(self, size: [f64; 2]) -> bool {
        let Join::Klein { twist, .. } = self.topology.join else {
            return false;
        };
        let sign = if twist == Axis::X { -1 } else { 1 };
        let mirror = Orientation { right: Point::new(sign, 0), down: Point::new(0, -sign) };
        symmetries(self.rule).contains(&mirror)
            && (0..2).all(|i| self.sides()[i].is_none_or(|side| size[i] < side.into()))
    }

    /// A rectangle that hangs over a seam is seen from the side that has its top-left cell.
    pub fn place(self, rect: Rect) -> Site {
        let (right, bottom) = (rect.right() - 1, rect.bottom() - 1);
        let corners = [(rect.x, rect.y), (right, rect.y), (rect.x, bottom), (right, bottom)];
        let charts = corners.into_iter().filter_map(|(x, y)| self.topology.chart_at(x, y));
        let sites = charts.map(|chart| Site {
            rect: Rect::spanning(chart.apply(rect.x, rect.y), chart.apply(right, bottom)),
            chart,
        });
        let starts_outside = |site: &Site| self.is_near_edge((site.rect.x, site.rect.y).into(), 0);
        sites.min_by_key(starts_outside).unwrap_or(Site { rect, chart: Chart::shift(0, 0) })
    }

    /// What is said of an object that would do something else on the plane.
    pub fn remark(self) -> &'static str {
        match self.topology.join {
            Join::Walls => "held by a wall",
            Join::Torus { .. } if self.is_finite() => "wraps round the torus",
            Join::Torus { .. } => "wraps round the tube",
            Join::Klein { .. } | Join::Cross | Join::Sphere => "held by a seam",
        }
    }
}

impl Site {
    /// A shift, mirrored or turned as the rectangle was.
    pub fn turn(&self, shift: Point) -> Point {
        Point::from(self.chart.apply(shift.x, shift.y)) - self.chart.apply(0, 0).into()
    }
}
