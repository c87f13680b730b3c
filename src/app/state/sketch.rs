//! Reading a file only to show it in a list.

use std::path::Path;

use super::loader::Loader;
use crate::app::command::Sketch;
use crate::formats::{self, Document, Info, ReadOptions};
use crate::progress::Progress;
use crate::render::{Picture, Shading};
use crate::rule::NamedRule;
use crate::text::{brief, printable, shortened};
use crate::world::Rect;

/// Several files are read at once, and nobody asked for any of them.
const MEMORY_BUDGET: u64 = 128 << 20;
const MOST_PIXELS: u64 = 64;
const MOST_LINES: usize = 8;
const LONGEST_LINE: usize = 120;

pub fn sketch(loader: &Loader, path: &Path, shading: Shading, progress: &Progress) -> Sketch {
    let memory_budget = loader.memory_budget.min(MEMORY_BUDGET);
    let options = ReadOptions { memory_budget, ..loader.read_options(progress) };
    let Document { world, info } = match formats::open(path, &options) {
        Ok(opened) => opened.document,
        Err(error) if error.is_over_budget() && memory_budget < loader.memory_budget => {
            return Sketch::Undrawn("Too large to draw");
        }
        Err(error) if error.choices().is_some() => return Sketch::Undrawn("Several patterns"),
        Err(error) => return Sketch::Fault(error.to_string()),
    };
    let (rule, block) = (world.rule(), world.occupied_bounds().unwrap_or(Rect::new(0, 0, 0, 0)));
    let shrink = block.width.max(block.height).div_ceil(MOST_PIXELS).next_power_of_two().ilog2();
    let rule_name = shortened(NamedRule::title_of(rule));
    Sketch::Cells {
        picture: Picture::ageless(&world, block, shrink, shading),
        rule,
        facts: format!("{} × {}, {rule_name}", brief(block.width), brief(block.height)),
        about: first_lines(&info),
    }
}

fn first_lines(info: &Info) -> String {
    let lines = [&info.name, &info.author].into_iter().chain(&info.comments);
    let mut lines = lines.map(|line| line.trim()).filter(|line| !line.is_empty());
    let start = |line: &str| printable(&line[..line.floor_char_boundary(LONGEST_LINE)]);
    let mut first: Vec<_> = lines.by_ref().take(MOST_LINES).map(start).collect();
    first.extend(lines.next().map(|_| "…".to_owned()));
    first.join("\n")
}
