//! A file being made in memory, so that one refused half-way through never reaches its reader.

use std::fmt::Display;
use std::io::Write;

use super::error::FormatError;
use super::limits::check_text;
use crate::progress::Progress;
use crate::world::Rect;

pub struct Encoded<'a> {
    pub bytes: Vec<u8>,
    pub notices: Vec<String>,
    pub progress: &'a Progress,
    /// Whether the writer has seen that reading it back may take all of the world's budget.
    pub is_near_budget: bool,
}

impl<'a> Encoded<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self { bytes: Vec::new(), notices: Vec::new(), progress, is_near_budget: false }
    }

    pub fn line(&mut self, text: impl Display) -> Result<(), FormatError> {
        write!(self.bytes, "{text}")?;
        self.end_line()
    }

    pub fn end_line(&mut self) -> Result<(), FormatError> {
        self.bytes.push(b'\n');
        check_text(self.bytes.len())
    }

    /// Records that the rows of `area` above `y` are written, and fails if the work should stop.
    pub fn reached(&self, y: i64, area: Rect) -> Result<(), FormatError> {
        Ok(self.progress.report(y.abs_diff(area.y), area.height)?)
    }
}
