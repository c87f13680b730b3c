//! The section that holds a timeline's bookmarks: the present ones, then those of each step.

use std::iter::once;
use std::sync::Arc;

use super::fields::{FieldReader, FieldWriter, Fields, damaged};
use crate::formats::error::FormatError;
use crate::formats::limits::Allowance;
use crate::formats::timeline::{Bookmark, Bookmarks, Timeline};

fn lists(timeline: &Timeline) -> impl Iterator<Item = &Bookmarks> {
    let steps = timeline.undo.iter().chain(&timeline.redo).map(|step| &step.branch);
    once(&timeline.present).chain(steps).map(|branch| &branch.bookmarks)
}

pub fn are_in(timeline: &Timeline) -> bool {
    lists(timeline).any(|list| !list.is_empty())
}

pub fn write(timeline: &Timeline, writer: &mut FieldWriter) -> Result<(), FormatError> {
    let (mut fields, mut last) = (Fields::default(), &Bookmarks::default());
    for list in lists(timeline) {
        fields.number(u8::from(list != last));
        if list != last {
            fields.number(list.len());
            for bookmark in list.iter() {
                fields.number(bookmark.generation).text(bookmark.name());
            }
        }
        fields.send(writer)?;
        last = list;
    }
    Ok(())
}

pub fn read(
    compressed: &[u8],
    timeline: &mut Timeline,
    mut allowance: Allowance,
) -> Result<(), FormatError> {
    let (mut reader, mut last) = (FieldReader::new(compressed), Bookmarks::default());
    let steps = timeline.undo.iter_mut().chain(&mut timeline.redo).map(|step| &mut step.branch);
    for branch in once(&mut timeline.present).chain(steps) {
        if reader.index(2, "a list of bookmarks")? == 1 {
            last = Arc::new(read_list(&mut reader, &mut allowance)?);
        }
        branch.bookmarks = Arc::clone(&last);
    }
    reader.finish("the bookmarks")
}

fn read_list(
    reader: &mut FieldReader,
    allowance: &mut Allowance,
) -> Result<Vec<Bookmark>, FormatError> {
    let count = reader.number()?;
    if count > Bookmark::MOST as u64 {
        return Err(damaged("it has too many bookmarks"));
    }
    allowance.take_items::<Bookmark>(count)?;
    let list = (0..count).map(|_| Ok(Bookmark::new(reader.number()?, &reader.text(allowance)?)));
    let list = list.collect::<Result<Vec<_>, FormatError>>()?;
    if list.is_sorted_by(|earlier, later| earlier.generation < later.generation) {
        Ok(list)
    } else {
        Err(damaged("its bookmarks are out of order"))
    }
}
