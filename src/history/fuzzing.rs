//! What must hold for any timeline at all. The fuzz target and the mutation test both check it.

use super::state::History;
use crate::formats::fuzzing::{open_or_refuse, pack_sections};
use crate::progress::Progress;
use crate::world::Edit;

/// The plain sections of a `.lichen` file are refused, or its history can be gone through.
///
/// # Panics
/// If not.
pub fn check_timeline(sections: &[u8]) {
    let Some(opened) = open_or_refuse(&pack_sections(sections)) else {
        return;
    };
    let mut history = History::open(opened, 1 << 16);
    // A timeline may be as long as it likes, so each journey is cut short. It may also fail.
    let visit = |history: &mut History, generation: u64| {
        let mut turns = 0..20;
        let arrived = history.travel(generation, &mut || turns.next().is_some());
        assert!(arrived != Ok(true) || history.generation() == generation.max(history.span().0));
    };
    let (start, end) = history.span();
    for generation in [end, start, end.saturating_add(1)] {
        visit(&mut history, generation);
    }
    for turn in [History::redo, History::undo] {
        while let Some(generation) = turn(&mut history) {
            visit(&mut history, generation);
        }
    }
    let stroke = Edit::Paint { cells: vec![(0, 0)], state: 1 };
    history.edit(stroke, None, &Progress::default()).ok();
}
