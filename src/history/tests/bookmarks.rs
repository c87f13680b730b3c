//! Bookmarks, and forks.

use super::{make, reopened, soup_history};
use crate::history::{Bookmark, Edit, History};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, Rect};

fn names(history: &History) -> Vec<String> {
    history.bookmarks.iter().map(|mark| format!("{} {}", mark.generation, mark.name())).collect()
}

#[test]
fn bookmarks_are_undone_and_redone_through_a_file() {
    let mut history = soup_history(1 << 20);
    for (generation, name) in [(9, Some("late")), (2, Some("early")), (9, None), (2, Some("new"))] {
        assert!(history.bookmark(generation, name));
    }
    make(&mut history, Edit::Restart { rule: Rule::LIFE, edges: Edges::Plane, soup: None });
    history.undo();
    let mut again = reopened(&history);
    for wanted in [&["2 new"][..], &["2 early"], &["2 early", "9 late"], &["9 late"], &[]] {
        assert_eq!(names(&again), wanted);
        again.undo();
    }
    while again.redo().is_some() {}
    assert_eq!(names(&again), [""; 0]);
}

#[test]
fn bookmarks_have_limits_and_their_names_stay_text() {
    let mut history = soup_history(1 << 20);
    assert!(history.bookmark(0, Some(&format!("\u{1b}[2J\n{}", "é".repeat(5000)))));
    let name = history.bookmarks[0].name();
    assert!(name.chars().count() == Bookmark::LONGEST_NAME && !name.contains(char::is_control));
    assert!((1..Bookmark::MOST as u64).all(|generation| history.bookmark(generation, Some("x"))));
    assert!(!history.bookmark(5000, Some("x")) && history.bookmark(5, Some("y")));
    assert_eq!(names(&reopened(&history)), names(&history));
}

#[test]
fn another_format_says_that_it_drops_the_bookmarks() {
    let (mut history, folder) = (soup_history(1 << 20), tempfile::tempdir().unwrap());
    history.bookmark(0, Some("start"));
    let notices = |name| history.save(&folder.path().join(name), &Progress::default()).unwrap().1;
    assert!(notices("a.rle").concat().contains("bookmarks") && notices("a.lichen").is_empty());
}

#[test]
fn a_fork_shares_the_past_and_not_the_future() {
    let mut history = soup_history(1 << 20);
    let start = history.world().clone();
    history.seek(10).unwrap();
    let (before, mut fork) = (history.world().clone(), history.fork());
    make(&mut fork, Edit::Clear(Rect::new(0, 0, 50, 50)));
    assert!(history.world() == &before && fork.world() != &before);
    drop(history);
    fork.seek(0).unwrap();
    assert_eq!(reopened(&fork).world(), &start);
    let generation = fork.undo().unwrap();
    fork.seek(generation).unwrap();
    assert_eq!(fork.world(), &before);
}
