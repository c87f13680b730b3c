mod bookmarks;
mod properties;
mod record;
mod travel;

use super::{Edit, History};
use crate::formats::Document;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

fn make(history: &mut History, edit: Edit) {
    history.edit(edit, None, &Progress::default()).unwrap();
}

fn recorded(history: &History) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("recovery.lichen");
    history.record().save(&path, &Progress::default()).unwrap();
    std::fs::read(path).unwrap()
}

fn reopened(history: &History) -> History {
    History::open(Document::read(&recorded(history)[..]).unwrap(), history.cache.budget)
}

fn soup_history(budget: u64) -> History {
    let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 300, cols: 300 }).unwrap();
    world.fill_random(Rect::new(0, 0, 300, 300), 0.37, 9).unwrap();
    History::new(Document::new(world), budget)
}
