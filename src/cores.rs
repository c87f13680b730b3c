//! Threads: one for long work, and short work shared among the cores.
//!
//! A round of visits can be over in a tenth of the time that a sleeping thread takes to wake. So a
//! thread that has finished stays awake for a while, and each helper is a pool of its own, so that
//! the same share of the next round finds its cells in the same core's cache.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder, Yield};

/// How long a thread with nothing to do stays awake.
const PATIENCE: Duration = Duration::from_micros(500);
/// A thread that has given way for this long is sharing its core.
const CROWDED: Duration = Duration::from_micros(30);

/// In cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Helper {
    thread: OnceLock<ThreadPool>,
    /// Counts the starts and the ends of its tasks, so it is odd during one.
    turns: AtomicUsize,
}

/// The threads beside the one that asks. With one for every core, they would crowd it out.
static HELPERS: LazyLock<Vec<Helper>> =
    LazyLock::new(|| (1..count().max(2)).map(|_| Helper::default()).collect());

pub fn count() -> usize {
    static COUNT: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *COUNT
}

/// Calls `work` with each number below `shares`. Share 0 is done on this thread, and so is any that
/// no helper is free for.
pub fn share(shares: usize, work: &(dyn Fn(usize) + Sync)) {
    hand_out(&HELPERS, shares, work);
}

/// Does `work` on each of `parts`, on up to so many threads.
pub fn for_each<T>(threads: usize, parts: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let parts = Mutex::new(parts);
    share(threads.max(1), &|_| std::iter::from_fn(|| lock(&parts).next()).for_each(&work));
}

/// Does long `work` on a thread of its own. In a box, it shares one copy of the code that starts it.
pub fn spawn(work: impl FnOnce() + Send + 'static) {
    std::thread::spawn::<Box<dyn FnOnce() + Send>, ()>(Box::new(work));
}

/// A panic on another thread is passed on when the work ends, so poison need not be.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn hand_out(helpers: &'static [Helper], shares: usize, work: &(dyn Fn(usize) + Sync)) {
    let (2.., [helper, others @ ..]) = (shares, helpers) else {
        return (0..shares).for_each(work);
    };
    let turn = helper.turns.fetch_or(1, Relaxed);
    if turn % 2 == 1 {
        return hand_out(others, shares, work);
    }
    let thread = helper.thread.get_or_init(|| {
        ThreadPoolBuilder::new().num_threads(1).build().expect("the system has threads to give")
    });
    thread.in_place_scope(|scope| {
        scope.spawn(|_| {
            // This runs once the scope knows that the work is over, and so will not sleep on it.
            rayon_core::spawn(|| {
                helper.turns.fetch_add(1, Relaxed);
                stay_awake_until(|| rayon_core::yield_now() == Some(Yield::Executed));
            });
            work(shares - 1);
        });
        hand_out(others, shares - 1, work);
        stay_awake_until(|| helper.turns.load(Relaxed) != turn + 1);
    });
}

fn stay_awake_until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        for _ in 0..256 {
            if is_done() {
                return;
            }
            std::hint::spin_loop();
        }
        give_way();
    }
}

/// The thread that is waited for may need this very core. Linux leaves two busy threads together for
/// over 10 ms, but wakes a sleeper on a free core, so one that finds itself crowded takes a nap.
fn give_way() {
    let asked = Instant::now();
    std::thread::yield_now();
    if asked.elapsed() > CROWDED {
        std::thread::sleep(Duration::from_micros(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_share_is_done_once_however_many_ask_at_once_and_after_a_panic() {
        assert!(std::panic::catch_unwind(|| share(2, &|share| assert_eq!(share, 0))).is_err());
        let ask = || {
            for shares in (0..300).map(|round| round % 6) {
                let done = Mutex::new(Vec::new());
                share(shares, &|share| lock(&done).push(share));
                lock(&done).sort_unstable();
                assert!(lock(&done).iter().copied().eq(0..shares));
            }
        };
        std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(ask))));
    }
}
