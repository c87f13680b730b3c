//! What goes into a reflector or a conduit, and what comes out where and when.

use crate::formats::{self, ReadOptions};
use crate::world::Pattern;

/// A glider or a Herschel, with its top-left counted from that of the part.
#[derive(Clone, Debug)]
pub struct Signal {
    pub rle: String,
    pub x: i64,
    pub y: i64,
    pattern: Pattern,
}

#[derive(Clone, Debug)]
pub struct Circuit {
    pub input: Signal,
    pub output: Signal,
    /// The generations from the input to the output.
    pub delay: u64,
    /// The generations after which it can take the next input.
    pub repeat: u64,
}

impl Signal {
    /// From text such as `bo$2bo$3o! at -2,-5`.
    fn read(text: &str) -> Option<Self> {
        let (rle, place) = text.split_once(" at ")?;
        let (x, y) = place.split_once(',')?;
        let opened = formats::read(rle.as_bytes(), rle, &ReadOptions::default()).ok()?;
        let pattern = Pattern::from_world(&opened.document.world).ok()?;
        Some(Self { rle: rle.to_owned(), x: x.parse().ok()?, y: y.parse().ok()?, pattern })
    }

    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.pattern.cells().map(|cell| (self.x + cell.x, self.y + cell.y))
    }
}

impl Circuit {
    pub(super) fn read(comments: &[String]) -> Option<Self> {
        let [input, output, delay, repeat] = comments else { return None };
        Some(Self {
            input: Signal::read(input.strip_prefix("Input: ")?)?,
            output: Signal::read(output.strip_prefix("Output: ")?)?,
            delay: delay.strip_prefix("Delay: ")?.parse().ok()?,
            repeat: repeat.strip_prefix("Repeat: ")?.parse().ok()?,
        })
    }
}
