//! The steps of cleaning, in order.

use std::borrow::Cow;

use super::{characters, joined, wrapping};
use crate::formats::comments::Remarks;
use crate::formats::error::FormatError;
use crate::formats::limits::Allowance;

/// The text as it was before it was posted, and notices about anything that was left out.
pub fn clean(
    mut text: Cow<'_, str>,
    memory_budget: u64,
) -> Result<(Cow<'_, str>, Vec<String>), FormatError> {
    let mut remarks = Remarks::default();
    // A step holds two copies at most, and asks before it makes the second.
    let length = text.len() as u64;
    let make_room = || Allowance::new("the file", memory_budget).take(2 * length);
    if characters::has_strays(&text) {
        make_room()?;
        text = characters::without_strays(&text).into();
    }
    if let Some(part) = wrapping::part_with_pattern(&text) {
        make_room()?;
        text = wrapping::unwrap(&text, part, &mut remarks).into();
    }
    if let Some(line) = joined::find(&text) {
        make_room()?;
        text = line.broken_up(&text).into();
    }
    Ok((text, remarks.notices))
}
