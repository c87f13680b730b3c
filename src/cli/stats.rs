//! The CSV of `--stats`.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::failure::Failure;
use super::terminal::{is_standard_stream, standard_output};
use crate::formats::{AtomicFile, FileError, PipeWriter};
use crate::progress::Progress;
use crate::world::{Turnover, World};

pub struct Stats<'a> {
    sink: StatsSink<'a>,
    generation: u64,
    /// Kept up from the births and deaths, which is quicker than counting again.
    population: u128,
}

enum StatsSink<'a> {
    Stdout(BufWriter<PipeWriter>),
    File(&'a Path, AtomicFile),
}

impl<'a> Stats<'a> {
    /// Writes the header, and the row of the present generation.
    pub fn begin(path: &'a Path, world: &World, progress: &Progress) -> Result<Self, Failure> {
        let sink = if is_standard_stream(path) {
            StatsSink::Stdout(BufWriter::new(standard_output(progress)?))
        } else {
            let file = AtomicFile::create(path, progress);
            StatsSink::File(path, file.map_err(|error| FileError::saving(path, error))?)
        };
        let (generation, population) = (world.generation(), world.wide_population());
        let mut stats = Self { sink, generation, population };
        stats.write(format_args!("generation,population,births,deaths\n"))?;
        stats.write(format_args!("{generation},{population},0,0\n"))?;
        Ok(stats)
    }

    /// Adds the row of the next generation.
    pub fn record(&mut self, Turnover { births, deaths }: Turnover) -> Result<(), Failure> {
        let (generation, population) = (self.generation + 1, self.population + births - deaths);
        (self.generation, self.population) = (generation, population);
        self.write(format_args!("{generation},{population},{births},{deaths}\n"))
    }

    fn write(&mut self, text: fmt::Arguments) -> Result<(), Failure> {
        match &mut self.sink {
            StatsSink::Stdout(stream) => explain(None, stream.write_fmt(text)),
            StatsSink::File(path, file) => explain(Some(path), file.write_fmt(text)),
        }
    }

    pub fn finish(self) -> Result<(), Failure> {
        match self.sink {
            StatsSink::Stdout(mut stream) => explain(None, stream.flush()),
            StatsSink::File(path, file) => explain(Some(path), file.commit()),
        }
    }
}

fn explain(path: Option<&Path>, result: io::Result<()>) -> Result<(), Failure> {
    result.map_err(|error| match path {
        Some(path) => FileError::saving(path, error).into(),
        None => Failure::of_standard_output(&error),
    })
}
