//! How many frames are drawn when another thread has news.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use eframe::egui::Context;

use crate::simulation::Wake;

/// egui draws two frames for a request with no delay, and one for any other.
const ONE_FRAME: Duration = Duration::from_nanos(1);

pub struct Waking {
    ctx: Context,
    was_woken: Arc<AtomicBool>,
    has_news: bool,
}

impl Waking {
    pub fn new(ctx: &Context) -> (Self, Wake) {
        let was_woken = Arc::<AtomicBool>::default();
        let waking = Self { ctx: ctx.clone(), was_woken: Arc::clone(&was_woken), has_news: false };
        let ctx = ctx.clone();
        let wake = move || {
            was_woken.store(true, Ordering::Relaxed);
            ctx.request_repaint_after(ONE_FRAME);
        };
        (waking, Arc::new(wake))
    }

    /// Call it before taking the news, so that what comes later counts for the next frame.
    pub fn begin_frame(&mut self) {
        self.has_news = self.was_woken.swap(false, Ordering::Relaxed);
    }

    /// Some news is taken only after the panels are drawn, so it needs a second frame. In a run
    /// the next generation brings one, and another would double the cost of drawing.
    pub fn follow_up(&self, run_has_moved: bool) {
        if self.has_news && !run_has_moved {
            self.ctx.request_repaint_after(ONE_FRAME);
        }
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::RawInput;

    use super::*;

    #[test]
    fn news_draws_two_frames_and_a_generation_of_a_run_draws_one() {
        let ctx = Context::default();
        let (mut waking, wake) = Waking::new(&ctx);
        let mut frames = |run_has_moved| {
            let draw = |_: &_| {
                let output = ctx.run_ui(RawInput::default(), |_| {
                    waking.begin_frame();
                    waking.follow_up(run_has_moved);
                });
                output.drop_without_applying_deltas();
            };
            (0..9).take_while(|_| ctx.has_requested_repaint()).inspect(draw).count()
        };
        // A new context asks for frames of its own.
        frames(false);
        for (run_has_moved, expected) in [(false, 2), (true, 1), (false, 2)] {
            assert_eq!(frames(run_has_moved), 0);
            wake();
            assert_eq!(frames(run_has_moved), expected);
        }
    }
}
