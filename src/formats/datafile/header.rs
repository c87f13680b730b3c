//! The keyword lines above a datafile's grid.

use std::iter::Peekable;

use crate::formats::Format;
use crate::formats::error::FormatError;
use crate::formats::limits::check_spelled_cells;
use crate::formats::lines::{Line, after};
use crate::formats::output::Encoded;
use crate::rule::Rule;
use crate::text::grouped;
use crate::world::{Edges, MAX_SIDE, Rect, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Survival,
    Birth,
    Size,
    Generation,
    Edges,
}

impl Keyword {
    const ALL: [Self; 5] = [Self::Survival, Self::Birth, Self::Size, Self::Generation, Self::Edges];

    fn name(self) -> &'static str {
        ["Survival", "Birth", "Size", "Generation", "Edges"][self as usize]
    }

    /// The keyword with which a line starts, and the values after it.
    pub fn starting(line: &str) -> Option<(Self, &str)> {
        let word_end = line.find(|c: char| !c.is_alphabetic());
        let (word, rest) = line.split_at(word_end.unwrap_or(line.len()));
        let keyword = Self::ALL.into_iter().find(|k| k.name().eq_ignore_ascii_case(word))?;
        let values = rest.trim_start().trim_start_matches([':', '=']);
        Some((keyword, values.trim_start()))
    }
}

/// The keyword of a line that holds one with its kind of values, unlike the title "Birth of a glider".
pub fn keyword_line(line: &str) -> Option<Keyword> {
    let (keyword, values) = Keyword::starting(line)?;
    let is_plain = match keyword {
        Keyword::Edges => values.split_whitespace().next().is_some_and(|word| wraps(word).is_ok()),
        _ => !values.contains(char::is_alphabetic),
    };
    is_plain.then_some(keyword)
}

pub struct DatafileHeader {
    pub rule: Rule,
    pub edges: Edges,
    pub rows: u32,
    pub cols: u32,
    pub generation: u64,
    pub last_line: usize,
}

/// For each keyword, its line and its values.
type Found<'a> = [Option<(Line<'a>, &'a str)>; Keyword::ALL.len()];

impl DatafileHeader {
    /// Takes the lines above the grid.
    pub fn read<'a>(
        lines: &mut Peekable<impl Iterator<Item = Line<'a>> + Clone>,
    ) -> Result<Self, FormatError> {
        // A title line that starts with a keyword counts after all if that keyword never comes.
        let mut in_title = Found::default();
        let mut last_title = None;
        while let Some(line) = lines.next_if(|line| keyword_line(line.text).is_none()) {
            if let Some((keyword, values)) = Keyword::starting(line.text)
                && (keyword != Keyword::Edges || !values.contains(char::is_whitespace))
            {
                in_title[keyword as usize] = Some((line, values));
            }
            last_title = Some(line);
        }
        let mut found = Found::default();
        let mut last_line = 1;
        while let Some((keyword, values)) = lines.peek().and_then(|l| Keyword::starting(l.text))
            && let Some(line) = lines.next()
        {
            if let Some((first, _)) = found[keyword as usize].replace((line, values)) {
                let what = format!("{keyword:?} only once (it is also on line {})", first.number);
                return Err(line.expected(what));
            }
            last_line = line.number;
        }

        let next = lines.peek().copied();
        let given = |keyword: Keyword| found[keyword as usize].or(in_title[keyword as usize]);
        let missing = |keyword: Keyword| {
            // A first keyword that is misspelt passes for a title, so blame that if it starts alike.
            let is_misspelt = |line: &Line| after(line.text, &keyword.name()[..2]).is_some();
            let next = last_title.filter(is_misspelt).or(next);
            let what = format!("the missing keyword {keyword:?} before the grid");
            FormatError::expected(what, next.map_or("", |line| line.text))
                .at(next.map_or(last_line, |line| line.number))
        };
        let required = |keyword| given(keyword).ok_or_else(|| missing(keyword));
        let survival = parse(required(Keyword::Survival)?, counts)?;
        let birth = parse(required(Keyword::Birth)?, counts)?;
        let (rows, cols) = parse(required(Keyword::Size)?, size)?;
        let generation = parse(required(Keyword::Generation)?, generation)?;
        let wraps = given(Keyword::Edges).map_or(Ok(false), |line| parse(line, wraps))?;
        Ok(Self {
            rule: Rule::from_masks(birth, survival),
            edges: if wraps { Edges::Torus { rows, cols } } else { Edges::Bounded { rows, cols } },
            rows,
            cols,
            generation,
            last_line,
        })
    }
}

fn parse<T>(
    (line, values): (Line, &str),
    parser: fn(&str) -> Result<T, FormatError>,
) -> Result<T, FormatError> {
    parser(values).map_err(|fault| fault.at(line.number))
}

fn counts(values: &str) -> Result<u16, FormatError> {
    let what = "neighbour counts from 0 to 8, with spaces between them";
    values.split_whitespace().try_fold(0, |mask, word| match word.as_bytes() {
        [digit @ b'0'..=b'8'] => Ok(mask | 1 << (digit - b'0')),
        _ => Err(FormatError::expected(what, word)),
    })
}

fn size(values: &str) -> Result<(u32, u32), FormatError> {
    let mut sides = values
        .split_whitespace()
        .map(|word| word.parse().ok().filter(|n| (1..=MAX_SIDE).contains(n)));
    let (Some(Some(rows)), Some(Some(cols)), None) = (sides.next(), sides.next(), sides.next())
    else {
        let limit = grouped(MAX_SIDE);
        let what = format!("a Size of rows, then columns, each from 1 to the limit of {limit}");
        return Err(FormatError::expected(what, values));
    };
    check_spelled_cells(Format::Datafile, u128::from(rows) * u128::from(cols))?;
    Ok((rows, cols))
}

fn generation(values: &str) -> Result<u64, FormatError> {
    let what = format!("a Generation that is one whole number from 0 to {}", u64::MAX);
    values.parse().map_err(|_| FormatError::expected(what, values))
}

fn wraps(values: &str) -> Result<bool, FormatError> {
    match values.to_ascii_lowercase().as_str() {
        "torus" => Ok(true),
        "bounded" => Ok(false),
        _ => Err(FormatError::expected("Edges to be torus or bounded", values)),
    }
}

pub fn write(world: &World, area: Rect, output: &mut Encoded) -> Result<(), FormatError> {
    let counts = |mask: u16| {
        let counts = (0..=8).filter(|count| mask >> count & 1 == 1);
        counts.map(|n| n.to_string()).collect::<Vec<_>>().join(" ")
    };
    for (keyword, values) in [
        ("Survival", counts(world.rule().survival_mask())),
        ("Birth", counts(world.rule().birth_mask())),
        ("Size", format!("{} {}", area.height, area.width)),
        ("Generation", world.generation().to_string()),
    ] {
        output.line(format!("{keyword:16}{values}").trim_end())?;
    }
    if matches!(world.edges(), Edges::Torus { .. }) {
        output.line("Edges torus")?;
    }
    Ok(())
}
