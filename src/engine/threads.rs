//! Sharing a round among threads. A visit writes only its own square, so they change no result.

use std::sync::mpsc::{TryRecvError, channel};
use std::time::{Duration, Instant};

use super::atlas::Slot;

/// How long a thread that has done its share waits for the others before it sleeps.
const PATIENCE: Duration = Duration::from_micros(500);

/// Some of a round's visits, with the cells and the stamps that they write.
pub struct Share<'a, C, S> {
    pub slots: &'a [Slot],
    /// The slot at which `next` and `stamps` begin.
    pub first: usize,
    pub next: &'a mut [C],
    pub stamps: &'a mut [S],
}

impl<C: Send, S: Send> Share<'_, C, S> {
    /// Has `visit_all` do the visits, in `threads` parts, and collects what each part finds.
    #[inline]
    pub fn run<T: Send>(
        mut self,
        threads: usize,
        found: &mut Vec<T>,
        visit_all: impl Fn(&mut Self, &mut Vec<T>) + Sync,
    ) {
        if threads <= 1 {
            return visit_all(&mut self, found);
        }
        let (visits, (sender, finished)) = (self.slots.len() / threads, channel());
        let visit_all = &visit_all;
        rayon::in_place_scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads - 1) {
                let mut share;
                (share, self) = self.split(visits);
                scope.spawn(move |_| {
                    let mut found = Vec::new();
                    visit_all(&mut share, &mut found);
                    sender.send(found).ok();
                });
            }
            visit_all(&mut self, found);
            // The others are nearly done, and waking from a sleep can take as long as a round.
            let deadline = Instant::now() + PATIENCE;
            loop {
                match finished.try_recv() {
                    Ok(more) => found.extend(more),
                    Err(TryRecvError::Empty) if Instant::now() < deadline => {
                        std::thread::yield_now();
                    }
                    Err(_) => break,
                }
            }
        });
        found.extend(finished.into_iter().flatten());
    }

    fn split(self, visits: usize) -> (Self, Self) {
        let boundary = self.slots[visits] as usize;
        let slots = self.slots.split_at(visits);
        let next = self.next.split_at_mut(boundary - self.first);
        let stamps = self.stamps.split_at_mut(boundary - self.first);
        (
            Self { slots: slots.0, first: self.first, next: next.0, stamps: stamps.0 },
            Self { slots: slots.1, first: boundary, next: next.1, stamps: stamps.1 },
        )
    }
}
