//! The grid of squares, hexagons or triangles that a rule runs on, and which of its turns and
//! reflections the rule cannot tell apart.

use super::point::Point;
use crate::rule::{CENTRE, Neighbourhood, Rule};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    #[default]
    Square,
    /// Sheared into squares: drawn, each row lies half a cell to the left of the one above.
    Hexagonal,
    /// Squares that stand for triangles, which point the other way where x + y is odd.
    Triangular,
}

/// A turn or a reflection, as what it makes of a step to the right and of a step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    pub right: Point,
    pub down: Point,
}

impl Lattice {
    pub fn of(rule: Rule) -> Self {
        if rule.is_on_triangles() {
            return Self::Triangular;
        }
        match rule.neighbourhood() {
            Neighbourhood::Hexagonal => Self::Hexagonal,
            Neighbourhood::Moore | Neighbourhood::VonNeumann => Self::Square,
        }
    }

    /// How many of its least turns make a whole one.
    pub const fn turns(self) -> u64 {
        match self {
            Self::Square | Self::Triangular => 4,
            Self::Hexagonal => 6,
        }
    }

    fn turned(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Square | Self::Triangular => Point::new(-y, x),
            Self::Hexagonal => Point::new(x - y, x),
        }
    }

    /// The point, or the one to its left, whichever has a cell like the origin's.
    pub fn aligned(self, point: Point) -> Point {
        let is_odd = self == Self::Triangular && (point.x ^ point.y) & 1 == 1;
        Point::new(point.x - i64::from(is_odd), point.y)
    }

    /// All eight or twelve. Triangles are only taken as they lie.
    pub fn orientations(self) -> Vec<Orientation> {
        if self == Self::Triangular {
            return vec![Orientation::UNTURNED];
        }
        let (mut right, mut down) = (Point::new(1, 0), Point::new(0, 1));
        let mut all = Vec::new();
        for _ in 0..self.turns() {
            all.extend([Orientation { right, down }, Orientation { right: down, down: right }]);
            (right, down) = (self.turned(right), self.turned(down));
        }
        all
    }

    /// A shift as so many steps along each of the two axes nearest to it, the greater first.
    pub fn steps(self, Point { x, y }: Point) -> [i64; 2] {
        let third = match self {
            Self::Square | Self::Triangular => i64::MAX,
            Self::Hexagonal => x - y,
        };
        let mut steps = [x, y, third].map(i64::abs);
        tiny_sort::stable::sort(&mut steps);
        [steps[1], steps[0]]
    }

    /// The way that a shift points when it is drawn.
    pub fn as_drawn(self, shift: Point) -> Point {
        match self {
            Self::Square | Self::Triangular => shift,
            Self::Hexagonal => Point::new(2 * shift.x - shift.y, shift.y),
        }
    }
}

impl Orientation {
    const UNTURNED: Self = Self { right: Point::new(1, 0), down: Point::new(0, 1) };

    pub fn apply(self, Point { x, y }: Point) -> Point {
        Point::new(x * self.right.x + y * self.down.x, x * self.right.y + y * self.down.y)
    }
}

/// The offsets that a cell may read, its own among them, in reading order.
pub fn read_offsets(rule: Rule) -> impl Iterator<Item = Point> {
    let mask = rule.neighbourhood().mask();
    Point::ORIGIN.around(rule.range().into()).filter(move |&offset| {
        match [false, true].map(|is_odd| rule.weight((offset.x, offset.y), is_odd)) {
            _ if offset == Point::ORIGIN => true,
            [Some(even), Some(odd)] => even != 0 || odd != 0,
            _ => offset.bit() & mask != 0,
        }
    })
}

/// Orientations in which every pattern does the same under a rule. A tree of many states is taken
/// to have no symmetry, since its states may themselves point some way.
pub fn symmetries(rule: Rule) -> Vec<Orientation> {
    let mut all = Lattice::of(rule).orientations();
    let weight = |offset: Point| rule.weight((offset.x, offset.y), false);
    all.retain(|&orientation| {
        if rule.has_opaque_states() {
            orientation == Orientation::UNTURNED
        } else if weight(Point::ORIGIN).is_some() {
            read_offsets(rule).all(|offset| weight(orientation.apply(offset)) == weight(offset))
        } else {
            keeps_table(rule, orientation)
        }
    });
    all
}

/// Whether each block of states 0 and 1 does the same when turned.
fn keeps_table(rule: Rule, orientation: Orientation) -> bool {
    let neighbourhood = rule.neighbourhood();
    let next =
        |block: u16| rule.next_state((0, 0), &|x, y| u8::from(block & Point::new(x, y).bit() != 0));
    (0..512).filter(|block| block & !(neighbourhood.mask() | CENTRE) == 0).all(|block| {
        let offsets = neighbourhood.offsets().iter().map(|&offset| Point::from(offset));
        let live = offsets.filter(|offset| block & offset.bit() != 0);
        let turned: u16 = live.map(|offset| orientation.apply(offset).bit()).sum();
        next(turned | block & CENTRE) == next(block)
    })
}
