//! What a `.lichen` file holds within its envelope: the settings, the words, then the cells.

use std::io::{BufRead, Read, Write};

use super::damaged;
use crate::formats::comments::Remarks;
use crate::formats::error::FormatError;
use crate::formats::limits::{MAX_TEXT_BYTES, check_text};
use crate::formats::output::Encoded;
use crate::formats::sink::{self, CellSink};
use crate::formats::{Document, Format, Opened, ReadOptions, RuleSpec};
use crate::world::{Edges, World};

pub fn write(
    Document { world, info }: &Document,
    sink: &mut dyn Write,
    output: &Encoded,
) -> Result<(), FormatError> {
    let spec = RuleSpec { rule: world.rule(), edges: Some(world.edges()), life_history: false };
    let mut bytes = Vec::new();
    put_text(&mut bytes, &spec.to_string());
    put(&mut bytes, world.generation());
    put(&mut bytes, world.population());
    put_text(&mut bytes, &info.name);
    put_text(&mut bytes, &info.author);
    put(&mut bytes, info.comments.len() as u64);
    for comment in &info.comments {
        put_text(&mut bytes, comment);
    }
    check_text(bytes.len())?;
    sink.write_all(&bytes)?;
    write_cells(world, sink, output)
}

fn write_cells(world: &World, sink: &mut dyn Write, output: &Encoded) -> Result<(), FormatError> {
    let Some(area) = world.bounds() else {
        return Ok(());
    };
    let (mut x, mut y) = (0, 0);
    let (mut strip, mut ages) = (Vec::new(), Vec::new());
    let mut cells = world.cells().peekable();
    while let Some(&first) = cells.peek() {
        output.reached(first.y, area)?;
        put_signed(&mut strip, first.y - y);
        put_signed(&mut strip, first.x - x);
        (x, y) = (first.x, first.y);
        let mut bits = 0;
        while let Some(cell) = cells.next_if(|cell| cell.y == y && cell.x - x < 64) {
            bits |= 1u64 << (cell.x - x);
            put(&mut ages, cell.age);
        }
        strip.extend(bits.to_le_bytes());
        strip.append(&mut ages);
        sink.write_all(&strip)?;
        strip.clear();
    }
    Ok(())
}

/// LEB128: seven bits a byte, lowest first, with the top bit set on all but the last.
fn put(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn put_signed(bytes: &mut Vec<u8>, number: i64) {
    put(bytes, ((number << 1) ^ (number >> 63)) as u64);
}

fn put_text(bytes: &mut Vec<u8>, text: &str) {
    put(bytes, text.len() as u64);
    bytes.extend(text.as_bytes());
}

struct Head {
    rule: String,
    generation: u64,
    population: u64,
    remarks: Remarks,
}

/// `source` gives the content from its start, each time that it is called.
pub fn read<R: BufRead>(
    source: impl Fn() -> R,
    options: &ReadOptions,
) -> Result<Opened, FormatError> {
    let head = Source(source()).head()?;
    let spec: RuleSpec = head.rule.parse()?;
    let edges = spec.edges.unwrap_or(Edges::Plane);
    let edges = match options.edges_for_birth_0 {
        Some(given) if edges == Edges::Plane && options.rule.is_some_and(|r| r.is_born(0)) => given,
        _ => edges,
    };
    let mut world = options.empty_world(spec.rule, edges, head.generation)?;
    let dropped = sink::fill(&mut world, (0, 0), &options.progress, |sink| {
        let mut source = Source(source());
        source.head()?;
        source.paint(head.population, sink)
    })?;
    let Remarks { info, mut notices, .. } = head.remarks;
    notices.extend(sink::dropped_notice(dropped, edges));
    Ok(Opened {
        document: Document { world, info },
        format: Format::Lichen,
        notices,
        names_rule: true,
    })
}

struct Source<R>(R);

impl<R: BufRead> Source<R> {
    fn head(&mut self) -> Result<Head, FormatError> {
        let mut source = Source(self.0.by_ref().take(MAX_TEXT_BYTES as u64));
        let mut head = Head {
            rule: source.text()?,
            generation: source.number()?,
            population: source.number()?,
            remarks: Remarks::default(),
        };
        head.remarks.info.name = source.text()?;
        head.remarks.info.author = source.text()?;
        for _ in 0..source.number()? {
            head.remarks.comment(&source.text()?);
        }
        Ok(head)
    }

    fn paint(&mut self, population: u64, sink: &mut CellSink) -> Result<(), FormatError> {
        sink.check_room(population.into())?;
        let (mut x, mut y) = (0i64, 0i64);
        let mut remaining = population;
        while remaining > 0 {
            sink.report(remaining as usize, population as usize)?;
            y = y.saturating_add(self.signed()?);
            x = x.saturating_add(self.signed()?);
            let mut bits = u64::from_le_bytes(self.bytes()?);
            let left = remaining.checked_sub(bits.count_ones().into());
            remaining = left
                .filter(|_| bits != 0)
                .ok_or_else(|| damaged("its cells do not add up to its population"))?;
            while bits != 0 {
                let lowest = bits & bits.wrapping_neg();
                match self.number()? {
                    0 => return Err(damaged("a live cell has no age")),
                    age => sink.bits(x, y, lowest, age)?,
                }
                bits ^= lowest;
            }
        }
        if self.0.fill_buf().map_err(damaged)?.is_empty() {
            Ok(())
        } else {
            Err(damaged("there is more after the last cell"))
        }
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes).map_err(damaged)?;
        Ok(bytes)
    }

    fn number(&mut self) -> Result<u64, FormatError> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.bytes()?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return u64::try_from(number).map_err(damaged);
            }
        }
        Err(damaged("a number has no end"))
    }

    fn signed(&mut self) -> Result<i64, FormatError> {
        let number = self.number()?;
        Ok((number >> 1) as i64 ^ -((number & 1) as i64))
    }

    fn text(&mut self) -> Result<String, FormatError> {
        let length = self.number()?;
        let mut text = String::new();
        let read = self.0.by_ref().take(length).read_to_string(&mut text);
        if read.map_err(damaged)? as u64 == length {
            Ok(text)
        } else {
            Err(damaged("it ends within a text"))
        }
    }
}
