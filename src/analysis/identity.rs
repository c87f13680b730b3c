//! The answer of `identify`, and its wording.

use std::fmt;

use super::census::Census;
use super::lattice::Lattice;
use super::orbit::Velocity;
use super::point::Point;

/// What a world is, or what becomes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Dies,
    Settles,
    Grows,
    Unknown,
}

impl Kind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        }
    }
}

/// A part of the answer that is left out, mostly because it would not fit the memory budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omitted {
    /// The world could not be taken apart, so it was judged only as a whole.
    Objects,
    Census,
    Apgcode,
    /// Empty space does not stay empty, so there are no separate objects.
    Background,
}

/// What was found out about a world. It prints as a sentence.
#[derive(Clone, Debug)]
pub struct Identity {
    pub kind: Kind,
    /// For one that settles, the period of what is left, unless ships escape.
    pub period: Option<u64>,
    /// How far a spaceship moves to the right in a period.
    pub dx: Option<i64>,
    /// How far a spaceship moves down in a period.
    pub dy: Option<i64>,
    /// The world's generation number when it dies or settles.
    pub settles_at: Option<u64>,
    /// For one that grows, a generation from which it was seen to stay put and fire.
    pub fires_from: Option<u64>,
    pub apgcode: Option<String>,
    pub census: Option<Census>,
    pub(super) omitted: Option<Omitted>,
    /// What was seen, where the kind is inferred or unknown.
    pub(super) evidence: String,
    /// On which a spaceship's speed and heading are measured.
    pub(super) lattice: Lattice,
}

impl Identity {
    pub(super) fn new(kind: Kind) -> Self {
        Self {
            kind,
            period: None,
            dx: None,
            dy: None,
            settles_at: None,
            fires_from: None,
            apgcode: None,
            census: None,
            omitted: None,
            evidence: String::new(),
            lattice: Lattice::default(),
        }
    }

    /// Why the answer is less than it might be.
    pub fn note(&self) -> Option<&'static str> {
        Some(match self.omitted? {
            Omitted::Objects => {
                "There is no census: telling its objects apart would pass the memory budget."
            }
            Omitted::Census => "There is no census: it would pass the memory budget.",
            Omitted::Apgcode => "There is no apgcode: finding it would pass the memory budget.",
            Omitted::Background => {
                "There is no census: empty space comes to life under this rule, \
                 so nothing in a finite world is separate."
            }
        })
    }

    /// A spaceship's speed, such as "c/4 diagonal".
    pub fn speed(&self) -> Option<String> {
        let Velocity { shift, time } = Velocity::new(Point::new(self.dx?, self.dy?), self.period?);
        let (cells, slope) = match self.lattice.steps(shift).into() {
            (1, 0) => (String::new(), "orthogonal"),
            (1, 1) => (String::new(), "diagonal"),
            (far, 0) => (far.to_string(), "orthogonal"),
            (far, near) if far == near => (far.to_string(), "diagonal"),
            (far, near) => (format!("({far},{near})"), "oblique"),
        };
        Some(match time {
            1 => format!("{cells}c {slope}"),
            _ => format!("{cells}c/{time} {slope}"),
        })
    }

    fn heading(&self) -> String {
        let way = |cells: i64, back, forth| match cells.signum() {
            0 => None,
            -1 => Some(back),
            _ => Some(forth),
        };
        let shift = self.lattice.as_drawn(Point::new(self.dx.unwrap_or(0), self.dy.unwrap_or(0)));
        let ways = [way(shift.y, "up", "down"), way(shift.x, "left", "right")];
        ways.into_iter().flatten().collect::<Vec<_>>().join(" and ")
    }

    /// ", made of 4 separate objects", or the name of a single one.
    fn make_up(&self) -> String {
        match &self.census {
            Some(census) if census.objects() > 1 => {
                format!(", made of {} separate objects", census.objects())
            }
            Some(census) => {
                (census.rows.iter().filter(|row| row.is_named).flat_map(|row| &row.name))
                    .fold(String::new(), |_, name| format!(" ({name})"))
            }
            None => String::new(),
        }
    }

    fn remains(&self) -> String {
        match (self.census.as_ref().map(Census::objects), self.period) {
            (Some(1), _) => format!("one object{}", self.make_up()),
            (Some(count), _) => format!("{count} separate objects"),
            (None, Some(period @ 2..)) => format!("a cycle of {period} generations"),
            (None, Some(_)) => "a still life".to_owned(),
            (None, None) => "separate objects".to_owned(),
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = (self.period).map_or("a vast period".to_owned(), |p| format!("period {p}"));
        let end = self.settles_at.unwrap_or_default();
        let (make_up, evidence) = (self.make_up(), &self.evidence);
        match self.kind {
            Kind::StillLife => write!(f, "A still life{make_up}."),
            Kind::Oscillator => write!(f, "An oscillator with {period}{make_up}."),
            Kind::Spaceship => {
                let (speed, heading) = (self.speed().unwrap_or_default(), self.heading());
                write!(f, "A {speed} spaceship with {period}, heading {heading}{make_up}.")
            }
            Kind::Dies if evidence.is_empty() => write!(f, "Dies at generation {end}."),
            Kind::Dies => write!(f, "Dead: {evidence}."),
            Kind::Settles => write!(f, "Settles at generation {end} into {}.", self.remains()),
            Kind::Grows => write!(f, "Appears to grow for ever with {period}: {evidence}."),
            Kind::Unknown => write!(f, "Unknown: {evidence}."),
        }?;
        self.note().map_or(Ok(()), |note| write!(f, " {note}"))
    }
}
