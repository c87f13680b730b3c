use super::{make, soup_history};
use crate::formats::Document;
use crate::history::{Edit, History};
use crate::progress::Progress;
use crate::world::tests::life_with;
use crate::world::{Edges, Rect, Soup, Symmetry, WorldError};

#[test]
fn snapshots_fit_their_budget_and_shorten_a_seek() {
    let mut history = soup_history(250_000);
    history.seek(6000).unwrap();
    assert!(history.cache.counter.bytes() <= 250_000);
    let run = history.world().work();
    history.seek(5990).unwrap();
    assert!(history.world().work() - run < run / 4);
}

#[test]
fn a_gesture_is_one_step_of_undo() {
    let mut history = soup_history(1 << 20);
    let before = history.world().clone();
    for x in 0..5 {
        history.edit(Edit::Invert(Rect::new(x, 0, 1, 1)), Some(1), &Progress::default()).unwrap();
        history.seek(history.generation() + 1).unwrap();
    }
    let generation = history.undo().unwrap();
    history.seek(generation).unwrap();
    assert_eq!((history.world(), history.undo_name()), (&before, None));
}

#[test]
fn a_cancelled_edit_leaves_the_world_as_it_was() {
    let mut history = soup_history(1 << 20);
    history.seek(50).unwrap();
    let before = history.world().clone();
    let cancelled = Progress::default();
    cancelled.cancel();
    let fill = Edit::Fill(
        Rect::new(0, 0, 200, 200),
        Soup { density: 0.5, seed: 1, symmetry: Symmetry::None },
    );
    assert_eq!(history.edit(fill, None, &cancelled), Err(WorldError::Cancelled));
    assert_eq!((history.world(), history.undo_name()), (&before, None));
}

#[test]
fn the_plot_stays_light_and_true_after_millions_of_generations() {
    let mut history = History::new(Document::new(life_with(Edges::Plane, "oo/oo", 5, 5)), 1 << 20);
    history.seek(1_000_000_000_000).unwrap();
    let samples = history.plot().samples();
    assert!((200..1600).contains(&samples.len()));
    assert_eq!((samples[0], samples[samples.len() - 1]), ((0, 4), (1_000_000_000_000, 4)));
}

#[test]
fn a_future_that_nothing_leads_to_is_freed_and_its_revision_never_comes_again() {
    let mut history = soup_history(1 << 30);
    let (at_first, mut revisions) = (history.cache.counter.bytes(), vec![history.revision()]);
    for round in 0..5 {
        make(&mut history, Edit::Invert(Rect::new(round, 0, 1, 1)));
        assert_eq!((history.nodes.iter().count(), history.cache.counter.bytes()), (2, at_first));
        assert!(!revisions.contains(&history.revision()));
        revisions.push(history.revision());
        history.seek(1000).unwrap();
        assert!(history.cache.counter.bytes() > at_first);
        let generation = history.undo().unwrap();
        history.seek(generation).unwrap();
    }
}

#[test]
fn restarts_that_one_gesture_replaced_are_freed() {
    let mut history = soup_history(1 << 20);
    let (rule, edges) = (history.world().rule(), history.world().edges());
    for _ in 0..9 {
        let restart = Edit::Restart { rule, edges, soup: None };
        history.edit(restart, Some(1), &Progress::default()).unwrap();
    }
    assert_eq!(history.nodes.iter().count(), 2);
}

#[test]
fn the_revision_here_leaves_out_later_edits() {
    let mut history = soup_history(1 << 20);
    let unedited = history.revision();
    history.seek(3).unwrap();
    make(&mut history, Edit::Invert(Rect::new(0, 0, 1, 1)));
    let edited = history.revision();
    assert_eq!(history.revision_here(), edited);
    history.seek(0).unwrap();
    assert_eq!((history.revision_here(), history.revision()), (unedited, edited));
}
