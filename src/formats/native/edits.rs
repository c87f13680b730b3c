//! One edit: the number of its kind, and then its fields.

use std::sync::Arc;

use super::fields::{FieldReader, Fields, damaged};
use crate::formats::error::FormatError;
use crate::formats::limits::Allowance;
use crate::rule::Rule;
use crate::world::{Blend, Edges, Edit, Pattern, Rect, Soup, Symmetry, Turn, World};

// A choice is written as its place in one of these, so they may only grow at their ends.
const FLAGS: [bool; 2] = [false, true];
const BLENDS: [Blend; 2] = [Blend::Replace, Blend::Add];
const TURNS: [Option<Turn>; 5] =
    [None, Some(Turn::Clockwise), Some(Turn::Anticlockwise), Some(Turn::FlipX), Some(Turn::FlipY)];
const SYMMETRIES: [Symmetry; 5] =
    [Symmetry::None, Symmetry::Mirror, Symmetry::HalfTurn, Symmetry::QuarterTurn, Symmetry::Full];

const PAINT: u64 = 0;
const PLACE: u64 = 1;
const MOVE: u64 = 2;
const CLEAR: u64 = 3;
const CLEAR_OUTSIDE: u64 = 4;
const INVERT: u64 = 5;
const FILL: u64 = 6;
const RULE: u64 = 7;
const EDGES: u64 = 8;
const RESTART: u64 = 9;
const ADVANCE: u64 = 10;

/// `number_of` gives a pattern's place among the file's.
pub fn write<'a>(edit: &'a Edit, fields: &mut Fields, number_of: impl FnOnce(&'a World) -> usize) {
    match *edit {
        Edit::Paint { ref cells, state } => {
            fields.number(PAINT).number(state).number(cells.len());
            let mut last = (0, 0);
            for &(x, y) in cells {
                fields.number(x.wrapping_sub(last.0)).number(y.wrapping_sub(last.1));
                last = (x, y);
            }
            fields
        }
        Edit::Place { ref pattern, x, y, blend } => {
            let block = Rect::new(x, y, pattern.width(), pattern.height());
            fields
                .number(PLACE)
                .number(number_of(pattern.world()))
                .rect(block)
                .choice(&BLENDS, blend)
        }
        Edit::Move { from, turn, x, y, blend } => {
            fields.number(MOVE).rect(from).choice(&TURNS, turn);
            fields.number(x).number(y).choice(&BLENDS, blend)
        }
        Edit::Clear(rect) => fields.number(CLEAR).rect(rect),
        Edit::ClearOutside(rect) => fields.number(CLEAR_OUTSIDE).rect(rect),
        Edit::Advance { rect, inside } => fields.number(ADVANCE).rect(rect).choice(&FLAGS, inside),
        Edit::Invert(rect) => fields.number(INVERT).rect(rect),
        Edit::Fill(rect, soup) => fields.number(FILL).rect(rect).soup(soup),
        Edit::Rule(rule) => fields.number(RULE).rule(rule, Edges::Plane),
        Edit::Edges(edges) => fields.number(EDGES).rule(Rule::LIFE, edges),
        Edit::Restart { rule, edges, soup } => {
            fields.number(RESTART).rule(rule, edges).choice(&FLAGS, soup.is_some());
            soup.into_iter().fold(fields, |fields, (rect, soup)| fields.rect(rect).soup(soup))
        }
    };
}

pub fn read(
    reader: &mut FieldReader,
    patterns: &[Arc<World>],
    allowance: &mut Allowance,
) -> Result<Edit, FormatError> {
    Ok(match reader.number()? {
        PAINT => {
            let state = u8::try_from(reader.number()?).map_err(|_| unknown_edit())?;
            let (mut x, mut y) = (0i64, 0i64);
            let cells = reader.list(allowance, |reader, _| {
                (x, y) = (x.wrapping_add(reader.signed()?), y.wrapping_add(reader.signed()?));
                Ok((x, y))
            })?;
            Edit::Paint { cells, state }
        }
        PLACE => {
            let cells = Arc::clone(&patterns[reader.index(patterns.len(), "a pattern")?]);
            let Rect { x, y, width, height } = reader.rect()?;
            let pattern = Pattern::from_plane(cells, width, height)
                .ok_or_else(|| damaged("a pattern has cells outside its block"))?;
            Edit::Place { pattern, x, y, blend: reader.choice(&BLENDS)? }
        }
        MOVE => Edit::Move {
            from: reader.rect()?,
            turn: reader.choice(&TURNS)?,
            x: reader.signed()?,
            y: reader.signed()?,
            blend: reader.choice(&BLENDS)?,
        },
        CLEAR => Edit::Clear(reader.rect()?),
        CLEAR_OUTSIDE => Edit::ClearOutside(reader.rect()?),
        ADVANCE => Edit::Advance { rect: reader.rect()?, inside: reader.choice(&FLAGS)? },
        INVERT => Edit::Invert(reader.rect()?),
        FILL => Edit::Fill(reader.rect()?, reader.soup()?),
        RULE => Edit::Rule(reader.rule()?.0),
        EDGES => Edit::Edges(reader.rule()?.1),
        RESTART => {
            let ((rule, edges), has_soup) = (reader.rule()?, reader.choice(&FLAGS)?);
            let soup = if has_soup { Some((reader.rect()?, reader.soup()?)) } else { None };
            Edit::Restart { rule, edges, soup }
        }
        _ => return Err(unknown_edit()),
    })
}

fn unknown_edit() -> FormatError {
    FormatError::new("the file's timeline has an edit that needs a newer Lichen")
}

impl Fields {
    fn choice<T: Copy + PartialEq>(&mut self, all: &[T], chosen: T) -> &mut Self {
        self.number(all.iter().take_while(|&&other| other != chosen).count())
    }

    fn rect(&mut self, rect: Rect) -> &mut Self {
        self.number(rect.x).number(rect.y).number(rect.width).number(rect.height)
    }

    fn soup(&mut self, soup: Soup) -> &mut Self {
        self.bytes(&soup.density.to_le_bytes()).number(soup.seed).choice(&SYMMETRIES, soup.symmetry)
    }
}

impl FieldReader<'_> {
    fn choice<T: Copy>(&mut self, all: &[T]) -> Result<T, FormatError> {
        let place = usize::try_from(self.number()?).ok();
        place.and_then(|place| all.get(place)).copied().ok_or_else(unknown_edit)
    }

    fn rect(&mut self) -> Result<Rect, FormatError> {
        Ok(Rect::new(self.signed()?, self.signed()?, self.number()?, self.number()?))
    }

    fn soup(&mut self) -> Result<Soup, FormatError> {
        Ok(Soup {
            density: f64::from_le_bytes(self.bytes()?),
            seed: self.number()?,
            symmetry: self.choice(&SYMMETRIES)?,
        })
    }
}
