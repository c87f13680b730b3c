//! Larger than Life in its classic spelling, in Evans's, and with HROT's lists of counts.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use crate::rule::error::Problem;
use crate::rule::far::FarRule;
use crate::rule::far_shape::{FarShape, Tiling};

/// `text` is in lower case, with no spaces.
pub fn is_far(text: &str) -> bool {
    let first = text.split(',').next().unwrap_or_default();
    match first.strip_prefix('r') {
        Some(range) => text.contains(',') && number(range).is_ok(),
        None => text.matches(',').count() >= 3 && number(first).is_ok() && !text.contains('/'),
    }
}

pub fn read(text: &str) -> Result<FarRule, Problem> {
    match text.strip_prefix('r') {
        Some(fields) => read_fields(fields)?.checked(),
        None => read_evans(text)?.checked(),
    }
}

fn read_evans(text: &str) -> Result<FarRule, Problem> {
    let numbers: Vec<u32> = text.splitn(6, ',').map(number).collect::<Result<_, _>>()?;
    let [range, birth_from, birth_to, survival_from, survival_to] = numbers[..] else {
        return Err(Problem::FarShape);
    };
    Ok(FarRule {
        range,
        states: 2,
        counts_itself: true,
        birth: vec![birth_from..=birth_to],
        survival: vec![survival_from..=survival_to],
        shape: FarShape::Moore,
        is_hrot: false,
    })
}

/// `text` is what follows the `r`.
fn read_fields(text: &str) -> Result<FarRule, Problem> {
    let split = |text, at| str::split_once(text, at).ok_or(Problem::FarShape);
    // The neighbourhood goes first, as its digits may hold any of the other letters.
    let (text, shape) = text.split_once(",n").map_or((text, None), |(text, n)| (text, Some(n)));
    let (range, text) = split(text, ",c")?;
    let (states, text) = split(text, ",s")?;
    let (survival, birth) = split(text, ",b")?;
    let (states, middle) = states.split_once(",m").map_or((states, None), |(c, m)| (c, Some(m)));
    let is_hrot = middle.is_none();
    if !is_hrot && shape.is_none() || !matches!(middle, None | Some("0" | "1")) {
        return Err(Problem::FarShape);
    }
    let counts = |text| if is_hrot { read_list(text) } else { read_interval(text) };
    let range = number(range)?;
    Ok(FarRule {
        range,
        states: u16::try_from(number(states)?.max(2)).map_err(|_| Problem::States)?,
        counts_itself: middle == Some("1"),
        birth: counts(birth)?,
        survival: counts(survival)?,
        shape: read_shape(shape.unwrap_or("m"), range)?,
        is_hrot,
    })
}

/// One too large to hold is as good as the largest, which every field refuses.
fn number(text: &str) -> Result<u32, Problem> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(u32::MAX)).ok_or(Problem::FarShape)
}

fn read_interval(text: &str) -> Result<Vec<RangeInclusive<u32>>, Problem> {
    let (start, end) = text.split_once("..").ok_or(Problem::FarShape)?;
    Ok(vec![number(start)?..=number(end)?])
}

fn read_list(text: &str) -> Result<Vec<RangeInclusive<u32>>, Problem> {
    let item = |text: &str| {
        let (start, end) = text.split_once('-').unwrap_or((text, text));
        Ok(number(start)?..=number(end)?)
    };
    text.split_terminator(',').map(item).collect()
}

fn read_shape(text: &str, range: u32) -> Result<FarShape, Problem> {
    let is_named = |shape: &&FarShape| text.chars().eq([shape.letter().to_ascii_lowercase()]);
    if let Some(shape) = FarShape::NAMED.iter().find(is_named) {
        return Ok(shape.clone());
    }
    let (text, tiling) = split_tiling(text);
    let largest = FarShape::Moore.largest_range();
    if !(1..=largest).contains(&range) {
        return Err(Problem::Range(largest));
    }
    let area = (2 * range as usize + 1).pow(2);
    if let Some(text) = text.strip_prefix('@') {
        let digits = hex_digits(text, &[area / 4], Problem::CustomLength(area / 4))?;
        let bits = digits.iter().flat_map(|digit| [8, 4, 2, 1].map(|bit| digit & bit != 0));
        let mut cells: Vec<bool> = bits.collect();
        cells.insert(area / 2, false);
        return Ok(FarShape::Custom { cells, tiling });
    }
    let text = text.strip_prefix('w').ok_or(Problem::FarNeighbourhood)?;
    let (text, states) = text.split_once(',').unwrap_or((text, ""));
    // The letter is read on either side of the states' weights.
    let (text, tiling) =
        if tiling == Tiling::Squares { split_tiling(text) } else { (text, tiling) };
    let digits = hex_digits(text, &[area, 2 * area], Problem::WeightsLength(area))?;
    let width = digits.len() / area;
    let weight = |digits: &[u8]| {
        let (bits, minus) = (digits.iter().fold(0, |bits, digit| bits << 4 | digit), sign(width));
        if bits & minus == 0 { bits as i8 } else { -((bits ^ minus) as i8) }
    };
    let state_weights = states.chars().map(hex_digit).collect::<Result<_, _>>()?;
    Ok(FarShape::Weighted {
        weights: digits.chunks(width).map(weight).collect(),
        state_weights,
        tiling,
    })
}

fn split_tiling(text: &str) -> (&str, Tiling) {
    match (text.strip_suffix('h'), text.strip_suffix('l')) {
        (Some(text), _) => (text, Tiling::Hexagons),
        (_, Some(text)) => (text, Tiling::Triangles),
        _ => (text, Tiling::Squares),
    }
}

/// The bit that is a minus sign in a weight of this many digits.
const fn sign(width: usize) -> u8 {
    if width == 1 { 0x8 } else { 0x80 }
}

fn hex_digit(digit: char) -> Result<u8, Problem> {
    digit.to_digit(16).map(|digit| digit as u8).ok_or(Problem::HexDigit(digit))
}

fn hex_digits(text: &str, lengths: &[usize], otherwise: Problem) -> Result<Vec<u8>, Problem> {
    if lengths.contains(&text.len()) {
        text.chars().map(hex_digit).collect()
    } else {
        Err(otherwise)
    }
}

pub fn write(far: &FarRule, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "R{},C{}", far.range, if far.states > 2 { far.states } else { 0 })?;
    if !far.is_hrot {
        write!(f, ",M{}", u8::from(far.counts_itself))?;
    }
    for (letter, intervals) in [('S', &far.survival), ('B', &far.birth)] {
        write!(f, ",{letter}")?;
        for (index, interval) in intervals.iter().enumerate() {
            let (start, end) = (interval.start(), interval.end());
            write!(f, "{}{start}", if index == 0 { "" } else { "," })?;
            if !far.is_hrot {
                write!(f, "..{end}")?;
            } else if start != end {
                write!(f, "-{end}")?;
            }
        }
    }
    if far.is_hrot && far.shape == FarShape::Moore { Ok(()) } else { write_shape(&far.shape, f) }
}

fn write_shape(shape: &FarShape, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, ",N{}", shape.letter())?;
    match shape {
        FarShape::Custom { cells, .. } => {
            let mut cells = cells.clone();
            cells.remove(cells.len() / 2);
            for bits in cells.chunks(4) {
                write!(f, "{:X}", bits.iter().fold(0, |digit, &bit| digit << 1 | u8::from(bit)))?;
            }
        }
        FarShape::Weighted { weights, state_weights, .. } => {
            let width = if weights.iter().all(|weight| weight.unsigned_abs() < 8) { 1 } else { 2 };
            for &weight in weights {
                let minus = if weight < 0 { sign(width) } else { 0 };
                write!(f, "{:0width$X}", weight.unsigned_abs() | minus)?;
            }
            if !state_weights.is_empty() {
                f.write_char(',')?;
            }
            state_weights.iter().try_for_each(|weight| write!(f, "{weight:X}"))?;
        }
        _ => return Ok(()),
    }
    f.write_str(match shape.tiling() {
        Tiling::Squares => "",
        Tiling::Hexagons => "H",
        Tiling::Triangles => "L",
    })
}
