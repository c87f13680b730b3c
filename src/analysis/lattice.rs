//! The grid of squares or hexagons that a rule runs on, and which of its turns and reflections
//! the rule cannot tell apart.

use super::point::Point;
use crate::rule::{CENTRE, Neighbourhood, Rule};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    #[default]
    Square,
    /// Sheared into squares: drawn, each row lies half a cell to the left of the one above.
    Hexagonal,
}

/// A turn or a reflection, as what it makes of a step to the right and of a step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    pub right: Point,
    pub down: Point,
}

impl Lattice {
    pub fn of(rule: Rule) -> Self {
        match rule.neighbourhood() {
            Neighbourhood::Hexagonal => Self::Hexagonal,
            Neighbourhood::Moore | Neighbourhood::VonNeumann => Self::Square,
        }
    }

    /// How many of its least turns make a whole one.
    pub const fn turns(self) -> u64 {
        match self {
            Self::Square => 4,
            Self::Hexagonal => 6,
        }
    }

    fn turned(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Square => Point::new(-y, x),
            Self::Hexagonal => Point::new(x - y, x),
        }
    }

    /// All eight or twelve.
    pub fn orientations(self) -> Vec<Orientation> {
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
            Self::Square => i64::MAX,
            Self::Hexagonal => x - y,
        };
        let mut steps = [x, y, third].map(i64::abs);
        steps.sort_unstable();
        [steps[1], steps[0]]
    }

    /// The way that a shift points when it is drawn.
    pub fn as_drawn(self, shift: Point) -> Point {
        match self {
            Self::Square => shift,
            Self::Hexagonal => Point::new(2 * shift.x - shift.y, shift.y),
        }
    }
}

impl Orientation {
    pub fn apply(self, Point { x, y }: Point) -> Point {
        Point::new(x * self.right.x + y * self.down.x, x * self.right.y + y * self.down.y)
    }
}

/// The orientations in which every pattern does the same under a rule.
pub fn symmetries(rule: Rule) -> Vec<Orientation> {
    let neighbourhood = rule.neighbourhood();
    let blocks = (0..512).filter(|block| block & !(neighbourhood.mask() | CENTRE) == 0);
    let mut all = Lattice::of(rule).orientations();
    all.retain(|orientation| {
        blocks.clone().all(|block| {
            let offsets = neighbourhood.offsets().iter().map(|&offset| Point::from(offset));
            let live = offsets.filter(|offset| block & offset.bit() != 0);
            let turned: u16 = live.map(|offset| orientation.apply(offset).bit()).sum();
            rule.next(turned | block & CENTRE) == rule.next(block)
        })
    });
    all
}
