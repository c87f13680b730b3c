//! From the text of an option to its value.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::formats::RuleSpec;
use crate::render::Palette;
use crate::rule::RuleError;
use crate::world::{Edges, Symmetry, VectorLevel};

/// Ten minutes, in milliseconds.
pub const MAX_DELAY: i64 = 600_000;
/// A bare number below this was surely not meant as bytes.
const SMALLEST_BARE_SIZE: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Filling {
    Empty,
    Random,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EdgeKind {
    /// Each edge joins the opposite one
    Torus,
    /// Walls, beyond which nothing lives
    Bounded,
    /// No edges
    Plane,
}

impl EdgeKind {
    pub fn of(edges: Edges) -> Self {
        match edges {
            Edges::Torus { .. } => Self::Torus,
            Edges::Bounded { .. } => Self::Bounded,
            Edges::Plane | Edges::Surface(_) => Self::Plane,
        }
    }

    pub fn sized(self, (rows, cols): (u32, u32)) -> Edges {
        match self {
            Self::Torus => Edges::Torus { rows, cols },
            Self::Bounded => Edges::Bounded { rows, cols },
            Self::Plane => Edges::Plane,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SymmetryName {
    /// No symmetry
    None,
    /// Left mirrors right
    Mirror,
    /// The same after half a turn
    #[value(name = "180")]
    HalfTurn,
    /// The same after a quarter turn
    #[value(name = "90")]
    QuarterTurn,
    /// All eight turns and reflections of a square
    All,
}

impl From<SymmetryName> for Symmetry {
    fn from(name: SymmetryName) -> Self {
        match name {
            SymmetryName::None => Self::None,
            SymmetryName::Mirror => Self::Mirror,
            SymmetryName::HalfTurn => Self::HalfTurn,
            SymmetryName::QuarterTurn => Self::QuarterTurn,
            SymmetryName::All => Self::Full,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PaletteName {
    /// Green newborns darken to purple, on white
    Age,
    /// Black on white, with no shading
    Plain,
    /// Yellow newborns dim to purple, on black
    Dark,
}

impl From<PaletteName> for Palette {
    fn from(name: PaletteName) -> Self {
        match name {
            PaletteName::Age => Self::Age,
            PaletteName::Plain => Self::Plain,
            PaletteName::Dark => Self::Dark,
        }
    }
}

pub fn count(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

pub fn density(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a number from 0 to 1, such as 0.35 for 35%")
}

pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let has_unit = text.contains(char::is_alphabetic);
    let size = parse_size::parse_size(text).ok();
    size.filter(|&size| has_unit || size >= SMALLEST_BARE_SIZE)
        .ok_or("expected a size with its unit, such as 500MB or 4GiB")
}

/// Any spelling that a file may use, or the name of a rule, whatever its case and punctuation.
pub fn rule(text: &str) -> Result<RuleSpec, RuleError> {
    text.parse()
}

pub fn vector() -> impl TypedValueParser<Value = VectorLevel> {
    let levels = VectorLevel::available();
    PossibleValuesParser::new(levels.iter().map(|level| level.name)).try_map(move |name| {
        levels.iter().copied().find(|level| level.name == name).ok_or("this processor lacks it")
    })
}
