//! The open documents, and their places in the window.
//!
//! The one in front, which commands act on, is held apart and lent to each method that needs it.

use std::iter::once;
use std::path::PathBuf;

use super::comparison::Comparison;
use super::document::OpenDocument;
use crate::app::command::{Command, DocumentId};
use crate::history::History;
use crate::render::Shading;

pub struct Tab {
    /// One, or two from left to right.
    pub sides: Vec<DocumentId>,
    /// The side that was last in front.
    pub chosen: DocumentId,
    /// Tells it from the other tabs that have no name.
    number: usize,
    /// While there are two sides.
    pub comparison: Option<Comparison>,
}

pub struct Tabs {
    tabs: Vec<Tab>,
    /// Every document but the one in front.
    others: Vec<OpenDocument>,
}

impl Tabs {
    pub fn new(front: DocumentId) -> Self {
        let mut tabs = Self { tabs: Vec::new(), others: Vec::new() };
        tabs.add_tab(front);
        tabs
    }

    fn add_tab(&mut self, id: DocumentId) {
        let number = self.tabs.iter().map(|tab| tab.number).max().unwrap_or(0) + 1;
        self.tabs.push(Tab { sides: vec![id], chosen: id, number, comparison: None });
    }

    pub fn all(&self) -> &[Tab] {
        &self.tabs
    }

    /// Whether more than one document is open.
    pub fn has_several(&self) -> bool {
        !self.others.is_empty()
    }

    fn place_of(&self, id: DocumentId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.sides.contains(&id))
    }

    pub fn tab_of(&self, id: DocumentId) -> Option<&Tab> {
        Some(&self.tabs[self.place_of(id)?])
    }

    pub fn comparison_mut(&mut self, id: DocumentId) -> Option<&mut Comparison> {
        self.place_of(id).and_then(|place| self.tabs[place].comparison.as_mut())
    }

    /// The front one first.
    pub fn documents<'a>(
        &'a self,
        front: &'a OpenDocument,
    ) -> impl Iterator<Item = &'a OpenDocument> {
        once(front).chain(&self.others)
    }

    pub fn documents_mut<'a>(
        &'a mut self,
        front: &'a mut OpenDocument,
    ) -> impl Iterator<Item = &'a mut OpenDocument> {
        once(front).chain(&mut self.others)
    }

    /// Where in `others` the document is that shares a tab with `front`.
    fn partner_place(&self, front: DocumentId) -> Option<usize> {
        let tab = self.tab_of(front)?;
        self.others.iter().position(|other| tab.sides.contains(&other.id))
    }

    pub fn partner(&self, front: DocumentId) -> Option<&OpenDocument> {
        Some(&self.others[self.partner_place(front)?])
    }

    pub fn partner_mut(&mut self, front: DocumentId) -> Option<&mut OpenDocument> {
        self.partner_place(front).map(|place| &mut self.others[place])
    }

    pub fn is_left(&self, id: DocumentId) -> bool {
        self.tab_of(id).is_some_and(|tab| tab.sides[0] == id)
    }

    pub fn name_of(&self, document: &OpenDocument) -> String {
        document.name().unwrap_or_else(|| match self.tab_of(document.id).map(|tab| tab.number) {
            Some(number @ 2..) => format!("Untitled {number}"),
            _ => "Untitled".to_owned(),
        })
    }

    /// The document after or before `id`, round and round.
    pub fn next_to(&self, id: DocumentId, forwards: bool) -> DocumentId {
        let mut order: Vec<_> = self.tabs.iter().flat_map(|tab| &tab.sides).copied().collect();
        if !forwards {
            order.reverse();
        }
        let place = order.iter().position(|&other| other == id).unwrap_or(0);
        order[(place + 1) % order.len()]
    }

    /// Brings a document to the front, and says whether it was behind.
    pub fn choose(&mut self, front: &mut OpenDocument, id: DocumentId) -> bool {
        let old = self.others.iter().position(|other| other.id == id);
        let (Some(old), Some(place)) = (old, self.place_of(id)) else {
            return false;
        };
        let (old, tab) = (&mut self.others[old], &mut self.tabs[place]);
        std::mem::swap(front, old);
        tab.chosen = id;
        if let Some(comparison) = tab.comparison.as_mut().filter(|_| tab.sides.contains(&old.id)) {
            comparison.hand_over(old, front);
            return true;
        }
        for other in self.others.iter_mut().filter(|other| !tab.sides.contains(&other.id)) {
            other.hide();
        }
        self.tabs.iter_mut().flat_map(|tab| &mut tab.comparison).for_each(Comparison::reset);
        true
    }

    /// Shows a world in the place of the document `replaced`, or in a new tab if that is not open.
    pub fn open(
        &mut self,
        front: &mut OpenDocument,
        replaced: Option<DocumentId>,
        history: History,
        path: Option<PathBuf>,
    ) {
        if let Some((old, place)) = replaced.and_then(|id| Some((id, self.place_of(id)?))) {
            self.choose(front, old);
            front.replace(history, path);
            let tab = &mut self.tabs[place];
            tab.sides.iter_mut().filter(|side| **side == old).for_each(|side| *side = front.id);
            tab.chosen = front.id;
            tab.comparison.iter_mut().for_each(Comparison::reset);
        } else {
            let new = front.another(history, path);
            let id = new.id;
            self.add_tab(id);
            self.others.push(new);
            self.choose(front, id);
        }
    }

    /// Puts a fork beside the document `original`, unless that has closed or has a partner. The
    /// fork is the one to be changed, so it comes to the front if the original is there.
    pub fn compare(&mut self, front: &mut OpenDocument, original: DocumentId, history: History) {
        let source = self.documents(front).find(|document| document.id == original);
        let place = self.place_of(original).filter(|&place| self.tabs[place].comparison.is_none());
        let (Some(source), Some(place)) = (source, place) else {
            return;
        };
        let mut fork = source.another(history, None);
        fork.file = source.file.forked();
        let (id, tab) = (fork.id, &mut self.tabs[place]);
        tab.sides.push(id);
        tab.comparison = Some(Comparison::default());
        self.others.push(fork);
        if front.id == original {
            self.choose(front, id);
        }
    }

    /// Closes a document, whatever is unsaved in it, unless it is the last.
    pub fn close(&mut self, front: &mut OpenDocument, id: DocumentId) {
        let Some(place) = self.place_of(id) else {
            return;
        };
        if front.id == id {
            let beside = self.tabs.get(place + 1).or(self.tabs[..place].last());
            let heir = self.partner(id).map(|partner| partner.id).or(beside.map(|tab| tab.chosen));
            let Some(heir) = heir else { return };
            self.choose(front, heir);
        }
        for mut closed in self.others.extract_if(.., |other| other.id == id) {
            closed.forget_unsaved_work();
        }
        let tab = &mut self.tabs[place];
        tab.sides.retain(|&side| side != id);
        match tab.sides[..] {
            [left] => (tab.chosen, tab.comparison) = (left, None),
            _ => drop(self.tabs.remove(place)),
        }
    }

    /// Takes each simulation's next frame, and gives what each one's news leads to.
    pub fn collect(
        &mut self,
        front: &mut OpenDocument,
        shading: Shading,
    ) -> Vec<(DocumentId, Command)> {
        let mut commands = Vec::new();
        let mut collect = |document: &mut OpenDocument| {
            let news = document.collect(shading);
            commands.extend(news.into_iter().map(|command| (document.id, command)));
        };
        self.others.iter_mut().for_each(&mut collect);
        let is_ready = self.pair(front.id).is_none_or(|(comparison, partner)| {
            comparison.clock.tick(&mut front.simulation, &mut partner.simulation)
        });
        if is_ready {
            collect(front);
        }
        commands
    }

    fn pair(&mut self, front: DocumentId) -> Option<(&mut Comparison, &mut OpenDocument)> {
        let (place, partner) = (self.place_of(front)?, self.partner_place(front)?);
        Some((self.tabs[place].comparison.as_mut()?, &mut self.others[partner]))
    }

    /// Tells the simulations of the front tab what is wanted on screen.
    pub fn show(&mut self, front: &mut OpenDocument, shading: Shading) {
        let leads_left = self.is_left(front.id);
        let Some((comparison, partner)) = self.pair(front.id) else {
            return front.show(shading, false);
        };
        comparison.align(front, partner, leads_left);
        front.show(shading, true);
        partner.show(shading, true);
    }
}
