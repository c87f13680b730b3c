//! Sharing a round among threads. A visit writes only its own square, so they change no result.
//! They take work from one another, and so end together.

use std::sync::Mutex;

use super::atlas::Slot;
use crate::cores::{self, lock};

/// Some of a round's visits, with the cells and the stamps that they write.
pub struct Share<'a, C, S> {
    pub slots: &'a [Slot],
    /// The slot at which `next` and `stamps` begin.
    pub first: usize,
    pub next: &'a mut [C],
    pub stamps: &'a mut [S],
}

/// What is left of one thread's share, in cache lines of its own.
#[repr(align(128))]
struct Remainder<'a, C, S>(Mutex<Option<Share<'a, C, S>>>);

impl<'a, C, S> Remainder<'a, C, S> {
    /// Half of it, or all if a half would be under `least` visits. Its owner takes from the front
    /// and others from the back, so that most squares stay in one core's cache from round to round.
    fn take(&self, is_owner: bool, least: usize) -> Option<Share<'a, C, S>> {
        let mut left = lock(&self.0);
        let all = left.take()?;
        let half = all.slots.len() / 2;
        if half < least {
            return Some(all);
        }
        let (front, back) = all.split(half);
        let (taken, rest) = if is_owner { (front, back) } else { (back, front) };
        *left = Some(rest);
        Some(taken)
    }
}

impl<C: Send, S: Send> Share<'_, C, S> {
    /// Has `visit_all` do the visits on so many threads, and collects what it finds. A thread's share
    /// is not cut into parts of under `least` visits.
    #[inline]
    pub fn run<T: Send>(
        mut self,
        (threads, least): (usize, usize),
        found: &mut Vec<T>,
        visit_all: impl Fn(&mut Self, &mut Vec<T>) + Sync,
    ) {
        if threads <= 1 {
            visit_all(&mut self, found);
        } else {
            self.run_together(threads, least, found, &visit_all);
        }
    }

    fn run_together<T: Send>(
        mut self,
        threads: usize,
        least: usize,
        found: &mut Vec<T>,
        visit_all: &(dyn Fn(&mut Self, &mut Vec<T>) + Sync),
    ) {
        let (visits, mut shares) = (self.slots.len() / threads, Vec::with_capacity(threads));
        for _ in 1..threads {
            let share;
            (share, self) = self.split(visits);
            shares.push(Remainder(Mutex::new(Some(share))));
        }
        shares.push(Remainder(Mutex::new(Some(self))));
        let all_found = Mutex::new(found);
        cores::share(threads, &|own| {
            let mut found = Vec::new();
            for owner in (own..threads).chain(0..own) {
                while let Some(mut part) = shares[owner].take(owner == own, least) {
                    visit_all(&mut part, &mut found);
                }
            }
            lock(&all_found).append(&mut found);
        });
    }
}

impl<C, S> Share<'_, C, S> {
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
