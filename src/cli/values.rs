//! From the text of an option to its value.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::render::Palette;
use crate::text::parse_count;
use crate::world::{Edges, Engine, Rect, SurfaceKind, Symmetry, VectorLevel};

/// Ten minutes, in milliseconds.
pub const MAX_DELAY: i64 = 600_000;
/// A bare number below this was surely not meant as bytes.
const SMALLEST_BARE_SIZE: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Filling {
    Empty,
    Random,
}

#[derive(Clone, Copy)]
pub enum EdgeChoice {
    /// Its size comes from elsewhere.
    Named(SurfaceKind),
    Suffix(Edges),
}

impl EdgeChoice {
    fn parse(text: &str) -> Result<Self, String> {
        let is_named = |kind: &SurfaceKind| kind.name().eq_ignore_ascii_case(text);
        if let Some(kind) = SurfaceKind::ALL.into_iter().find(is_named) {
            Ok(Self::Named(kind))
        } else if text.contains(|c: char| c.is_ascii_digit()) {
            text.parse::<Edges>().map(Self::Suffix).map_err(|error| error.to_string())
        } else {
            let names = SurfaceKind::ALL.map(SurfaceKind::name).join(", ");
            Err(format!("expected {names}, or a suffix such as :K30*,20"))
        }
    }
}

/// Takes suffixes too, but offers the names to `--help` and to completion.
#[derive(Clone)]
pub struct EdgeChoiceParser;

impl TypedValueParser for EdgeChoiceParser {
    type Value = EdgeChoice;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<EdgeChoice, clap::Error> {
        EdgeChoice::parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let described = |kind: SurfaceKind| {
            PossibleValue::new(kind.name()).help(match kind {
                SurfaceKind::Torus => "Each edge joins the opposite one",
                SurfaceKind::Bounded => "Walls, beyond which nothing lives",
                SurfaceKind::Plane => "No edges",
                SurfaceKind::Tube => "The top joins the bottom; endless from left to right",
                SurfaceKind::Strip => "Walls above and below; endless from left to right",
                SurfaceKind::ShiftedTorus => "A torus whose top and bottom join one column apart",
                SurfaceKind::Klein => "A Klein bottle: a torus whose sides join upside down",
                SurfaceKind::Cross => "A cross-surface: each edge joins the opposite one reversed",
                SurfaceKind::Sphere => "A square whose top joins its left, and bottom its right",
            })
        };
        Some(Box::new(SurfaceKind::ALL.into_iter().map(described)))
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

/// Also as in `1e9` and `2^40`.
pub fn generations(text: &str) -> Result<u64, String> {
    text.parse().or_else(|_| parse_count(text))
}

pub fn rectangle(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<i64>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let Some(&[x, y, width @ (1..), height @ (1..)]) = numbers.as_deref() else {
        return Err(
            "expected X,Y,W,H with whole numbers and a size of at least 1, such as -8,20,16,16",
        );
    };
    let rect = Rect::new(x, y, width as u64, height as u64);
    Rect::PLACEABLE
        .encloses(rect)
        .then_some(rect)
        .ok_or("a position is at most 10^18 cells from the origin")
}

pub fn seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

pub fn density(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a number from 0 to 1, such as 0.35 for 35%")
}

pub fn folder(text: OsString) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let has_unit = text.contains(char::is_alphabetic);
    let size = parse_size::parse_size(text).ok();
    size.filter(|&size| has_unit || size >= SMALLEST_BARE_SIZE)
        .ok_or("expected a size with its unit, such as 500MB or 4GiB")
}

pub fn engine_name(engine: Engine) -> &'static str {
    match engine {
        Engine::Auto => "auto",
        Engine::Direct => "direct",
        Engine::HashLife => "hashlife",
    }
}

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    const ENGINES: [(Engine, &str); 3] = [
        (Engine::Auto, "Whichever proves faster as the world runs"),
        (Engine::Direct, "Work out every generation"),
        (Engine::HashLife, "Leap ahead; on the plane, for rules that read the 3 x 3 block"),
    ];
    let names = ENGINES.map(|(engine, help)| PossibleValue::new(engine_name(engine)).help(help));
    PossibleValuesParser::new(names).try_map(|name| {
        let mut engines = ENGINES.into_iter().map(|(engine, _)| engine);
        engines.find(|&it| engine_name(it).eq_ignore_ascii_case(&name)).ok_or("there is none such")
    })
}

pub fn vector() -> impl TypedValueParser<Value = VectorLevel> {
    let levels = VectorLevel::available();
    PossibleValuesParser::new(levels.iter().map(|level| level.name)).try_map(move |name| {
        levels.iter().copied().find(|level| level.name == name).ok_or("this processor lacks it")
    })
}
