//! Golly's spelling of a surface, as it follows the colon in `B3/S23:K30*,20`.

use std::fmt;
use std::str::FromStr;

use super::surface::{Axis, Join, MAX_SIDE, Topology};
use crate::text::grouped;

/// Why some text does not name a world's edges.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct EdgesError(#[from] Mistake);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Mistake {
    #[error(
        "expected edges such as :T30,20 (a torus), :P30,20 (bounded), :K30*,20 (a Klein bottle), \
         :C30,20 (a cross-surface) or :S30 (a sphere)"
    )]
    Spelling,
    #[error("a side of a finite world is limited to {} cells", grouped(MAX_SIDE))]
    TooLong,
    #[error("only :T and :P can have a side of 0, which is endless, and then no shift")]
    Endless,
    #[error("only a Klein bottle (:K) has a *, on one of its sides")]
    Twist,
    #[error(
        "only one side can be shifted: either of a torus, or the starred side of a Klein bottle"
    )]
    Shift,
    #[error("a sphere is square, so it takes one number, such as :S30")]
    Square,
}

/// One side, as in `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    is_twisted: bool,
    shift: Option<i32>,
}

impl Side {
    fn parse(text: &str) -> Result<Self, Mistake> {
        let (head, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = head.trim().strip_suffix('*').unwrap_or(head).trim();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Mistake::Spelling);
        }
        let length: u32 =
            digits.parse().ok().filter(|&side| side <= MAX_SIDE).ok_or(Mistake::TooLong)?;
        let shift = match shift.trim() {
            "" => None,
            shift => Some(shift.parse::<i64>().map_err(|_| Mistake::Spelling)?),
        };
        let shift = shift.map(|by| (by % i64::from(length.max(1))) as i32);
        Ok(Self { length, is_twisted: head.contains('*'), shift })
    }
}

fn parse(text: &str) -> Result<Topology, Mistake> {
    let (letter, sides) = text.split_at_checked(1).ok_or(Mistake::Spelling)?;
    let letter = letter.to_ascii_uppercase();
    let (first, second) = sides.split_once(',').map_or((sides, None), |(a, b)| (a, Some(b)));
    let cols = Side::parse(first)?;
    let rows = second.map_or(Ok(Side { is_twisted: false, shift: None, ..cols }), Side::parse)?;
    let shift = match [cols, rows].map(|side| side.shift.filter(|&by| by != 0)) {
        [Some(_), Some(_)] => return Err(Mistake::Shift),
        [Some(by), None] => Some((Axis::X, by)),
        [None, by] => by.map(|by| (Axis::Y, by)),
    };
    let twist = if cols.is_twisted { Axis::X } else { Axis::Y };
    let join = match letter.as_str() {
        "P" => Join::Walls,
        "T" => Join::Torus { shift },
        "K" => Join::Klein { twist, shifted: shift.is_some() },
        "C" => Join::Cross,
        "S" if cols.length == rows.length => Join::Sphere,
        "S" => return Err(Mistake::Square),
        _ => return Err(Mistake::Spelling),
    };
    let (stars, is_shifted) = (
        u8::from(cols.is_twisted) + u8::from(rows.is_twisted),
        cols.shift.or(rows.shift).is_some(),
    );
    if stars > u8::from(letter == "K") {
        Err(Mistake::Twist)
    } else if cols.length.min(rows.length) == 0 && (is_shifted || !"TP".contains(&letter)) {
        Err(Mistake::Endless)
    } else if shift.is_some_and(|(axis, _)| letter != "T" && (letter != "K" || axis != twist)) {
        Err(Mistake::Shift)
    } else {
        let [cols, rows] = [cols, rows].map(|side| Some(side.length).filter(|&length| length > 0));
        Ok(Topology { cols, rows, join }.canonical())
    }
}

impl FromStr for Topology {
    type Err = EdgesError;

    fn from_str(text: &str) -> Result<Self, EdgesError> {
        Ok(parse(text.trim())?)
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [cols, rows] = [self.cols, self.rows].map(Option::unwrap_or_default);
        let (letter, axis, mark) = match self.join {
            Join::Sphere => return write!(f, "S{cols}"),
            Join::Walls => ('P', Axis::X, String::new()),
            Join::Cross => ('C', Axis::X, String::new()),
            Join::Torus { shift: None } => ('T', Axis::X, String::new()),
            Join::Torus { shift: Some((axis, by)) } => ('T', axis, format!("{by:+}")),
            Join::Klein { twist, shifted } => {
                ('K', twist, if shifted { "*+1" } else { "*" }.into())
            }
        };
        match axis {
            Axis::X => write!(f, "{letter}{cols}{mark},{rows}"),
            Axis::Y => write!(f, "{letter}{cols},{rows}{mark}"),
        }
    }
}
