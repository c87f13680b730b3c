//! What a chunk at the world's edge must remember, so that no visit asks the topology.

use super::sheet::{Position, SIDE};
use crate::engine::atlas::Shape;
use crate::topology::Topology;

/// Cells in a line, within a sheet, numbered in reading order.
#[derive(Clone, Copy)]
pub struct Line {
    pub first: i16,
    pub stride: i16,
}

impl Line {
    #[inline(always)]
    pub fn cell(self, index: i16) -> usize {
        (self.first + index * self.stride) as usize % (SIDE * SIDE)
    }
}

/// A piece of a halo, and where its cells really are.
#[derive(Clone, Copy)]
pub struct HaloLine {
    pub source: Position,
    pub from: Line,
    /// Which of the nine sheets round the chunk it lies in.
    pub square: usize,
    pub to: Line,
    pub len: i16,
}

impl HaloLine {
    /// Takes in `cell`, a line of one, if it comes next.
    fn extend(&mut self, cell: &Self) -> bool {
        let step = |own: Line, next: Line| next.first - own.first - (self.len - 1) * own.stride;
        let (from, to) = (step(self.from, cell.from), step(self.to, cell.to));
        let follows = (self.source, self.square) == (cell.source, cell.square)
            && (self.len == 1 || (from, to) == (self.from.stride, self.to.stride));
        if follows {
            (self.from.stride, self.to.stride, self.len) = (from, to, self.len + 1);
        }
        follows
    }
}

#[derive(Clone)]
pub struct Seam {
    /// How many of the chunk's columns and rows lie inside the world.
    pub columns: usize,
    pub rows: usize,
    /// All ones for each of the eight neighbours that lies inside the world.
    pub neighbours: [u32; 8],
    /// A bit for each of the nine sheets that holds cells from across a seam.
    pub patched: u16,
    /// All of the halo within those sheets. Walls need none, as nothing lives beyond them.
    pub lines: Box<[HaloLine]>,
    /// The chunks across the seams. They read this one as it reads them.
    pub across: Box<[Position]>,
}

impl Shape<SIDE> for Topology {
    type Edge = Option<Box<Seam>>;

    fn size(&self) -> Option<(i64, i64)> {
        Some((self.cols?.into(), self.rows?.into()))
    }

    fn edge(&self, chunk: Position) -> Self::Edge {
        let is_within =
            |at: i64, side: Option<u32>| side.is_none_or(|side| (0..side.into()).contains(&at));
        let is_inside = |(x, y): (i64, i64)| is_within(x, self.cols) && is_within(y, self.rows);
        let ((left, top), side) = (chunk.corner(), SIDE as i64);
        if is_inside((left - 1, top - 1)) && is_inside((left + side, top + side)) {
            return None;
        }
        let length =
            |start, end: Option<u32>| end.map_or(side, |end| side.min(i64::from(end) - start));
        let (columns, rows) = (length(left, self.cols), length(top, self.rows));
        let level = [-1, rows].into_iter().flat_map(|y| (-1..=columns).map(move |x| (x, y)));
        let upright = [-1, columns].into_iter().flat_map(|x| (0..rows).map(move |y| (x, y)));

        let (mut lines, mut across, mut patched) = (Vec::<HaloLine>::new(), Vec::new(), 0);
        for (x, y) in level.chain(upright) {
            let Some(real) = self.locate(left + x, top + y) else { continue };
            let ((source, from), (square, to)) = (split(real), split((x + side, y + side)));
            let square = (3 * square.y + square.x) as usize;
            if !is_inside((left + x, top + y)) {
                patched |= 1 << square;
                if !across.contains(&source) {
                    across.push(source);
                }
            }
            let cell = HaloLine { source, from, square, to, len: 1 };
            if !lines.last_mut().is_some_and(|line| line.extend(&cell)) {
                lines.push(cell);
            }
        }
        lines.retain(|line| patched >> line.square & 1 == 1);
        let neighbour =
            |direction| u32::MAX * u32::from(is_inside(chunk.towards(direction).corner()));
        Some(Box::new(Seam {
            columns: columns as usize,
            rows: rows as usize,
            neighbours: std::array::from_fn(neighbour),
            patched,
            lines: lines.into(),
            across: across.into(),
        }))
    }
}

/// A cell's chunk, and the cell as a line of one.
fn split((x, y): (i64, i64)) -> (Position, Line) {
    let (chunk, column, row) = Position::of_cell(x, y);
    (chunk, Line { first: (row * SIDE + column) as i16, stride: 0 })
}
