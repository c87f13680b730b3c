//! The CA datafile: four keywords, then a grid of ages.

mod header;

use std::io::Write;

use super::error::FormatError;
use super::limits::{check_spelled_cells, check_text};
use super::lines::{Line, Lines};
use super::output::Encoded;
use super::sink::{self, CellSink};
use super::{Document, Format, Opened, ReadOptions};
use crate::rule::Rule;
use crate::text::{counted, grouped, quoted};
use crate::world::{Edges, MAX_SIDE, Rect, World};
pub use header::keyword_line;
use header::{DatafileHeader, Keyword};

pub fn read(text: &str, options: &ReadOptions) -> Result<Opened, FormatError> {
    let mut lines = Lines::new(text).filled().peekable();
    let header = DatafileHeader::read(&mut lines)?;
    let mut world = options.empty_world(header.rule, header.edges, header.generation)?;
    sink::fill(&mut world, (0, 0), Rect::PLACEABLE, &options.progress, |sink| {
        let mut lines = lines.clone();
        let mut last_line = header.last_line;
        for y in 0..header.rows {
            let line = lines.next().ok_or_else(|| {
                let (rows, found) = (counted(header.rows, "row"), counted(y, "row"));
                FormatError::new(format!(
                    "expected {rows}, as Size says, but the file ends after {found}"
                ))
                .at(last_line)
            })?;
            sink.report(line.remaining, text.len())?;
            read_row(line, y.into(), header.cols, sink).map_err(|f| f.at(line.number))?;
            last_line = line.number;
        }
        lines.next().map_or(Ok(()), |extra| {
            let rows = counted(header.rows, "row");
            Err(extra.expected(format!("the end of the file after {rows}, as Size says")))
        })
    })?;
    Ok(Opened {
        document: Document::new(world),
        format: Format::Datafile,
        notices: Vec::new(),
        block: None,
        names_rule: true,
        timeline: None,
    })
}

fn read_row(line: Line, y: i64, cols: u32, sink: &mut CellSink) -> Result<(), FormatError> {
    let mut found = 0u32;
    for word in line.text.split_whitespace() {
        let age: u64 = word.parse().map_err(|_| match Keyword::starting(line.text) {
            Some(_) => line.expected("a row of the grid (keywords go before the grid)"),
            None => bad_age(word, found + 1),
        })?;
        sink.bits(found.into(), y, u64::from(age > 0), age)?;
        found += 1;
    }
    if found == cols {
        return Ok(());
    }
    Err(FormatError::new(format!(
        "expected {} in row {}, as Size says, but found {found} in {}",
        counted(cols, "number"),
        y + 1,
        quoted(line.text)
    )))
}

fn bad_age(word: &str, column: u32) -> FormatError {
    let what = if word.bytes().all(|b| b.is_ascii_digit()) {
        format!("an age of at most {}", u64::MAX)
    } else if word.contains([',', ';']) {
        "ages with only spaces or tabs between them".to_owned()
    } else {
        "an age (a whole number, 0 for a dead cell)".to_owned()
    };
    FormatError::expected(format!("{what} in column {column}"), word)
}

/// Fails if no datafile would run as the world does, even far from its edges.
pub fn check_rule(rule: Rule, edges: Edges) -> Result<(), FormatError> {
    let lack = if !rule.is_totalistic() {
        format!("holds only birth and survival counts of 8 neighbours, not {rule}")
    } else if rule.is_born(0) && edges.area().is_none() {
        "is finite, and cannot hold the endless background of a rule with Birth 0".to_owned()
    } else {
        return Ok(());
    };
    Err(FormatError::new(format!("a datafile {lack}; .rle and .lichen can hold it")))
}

/// The whole of each side that has an end, and the live cells along any other.
pub fn grid_of(world: &World) -> Rect {
    world.edges().region_within(world.bounds().unwrap_or(Rect::new(0, 0, 1, 1)))
}

fn edges_notice(edges: Edges, area: Rect) -> Option<String> {
    let size = format!("{} and {}", counted(area.height, "row"), counted(area.width, "column"));
    Some(match edges {
        Edges::Bounded { .. } => return None,
        Edges::Torus { .. } => "A torus adds a fifth header line, \"Edges torus\", which other \
                                programs that read datafiles do not expect."
            .to_owned(),
        Edges::Plane => format!(
            "A datafile has edges, so the plane was saved as a bounded world of {size} round its \
             live cells."
        ),
        Edges::Surface(_) => format!(
            "A datafile cannot hold the edges {edges}, so this was saved as a bounded world of \
             {size}, which will run differently; .rle and .lichen keep them."
        ),
    })
}

pub fn write(world: &World, output: &mut Encoded) -> Result<(), FormatError> {
    check_rule(world.rule(), world.edges())?;
    let area = grid_of(world);
    let cells = u128::from(area.width) * u128::from(area.height);
    check_spelled_cells(Format::Datafile, cells)?;
    if area.width.max(area.height) > MAX_SIDE.into() {
        return Err(FormatError::new(format!(
            "a datafile is a finite world, whose sides are limited to {} cells",
            grouped(MAX_SIDE)
        )));
    }
    let width = world.oldest_unless(output.progress)?.to_string().len();
    check_text(cells as usize * (width + 1))?;
    output.notices.extend(edges_notice(world.edges(), area));

    header::write(world, area, output)?;
    let dead = format!("{:>width$} ", 0);
    let mut live = world.occupied_cells_unless(output.progress).peekable();
    for y in area.y..area.bottom() {
        output.reached(y, area)?;
        for x in area.x..area.right() {
            match live.next_if(|cell| (cell.x, cell.y) == (x, y)) {
                Some(cell) => write!(output.bytes, "{:>width$} ", cell.age)?,
                None => output.bytes.extend_from_slice(dead.as_bytes()),
            }
        }
        output.bytes.pop();
        output.end_line()?;
    }
    Ok(output.progress.check()?)
}
