//! What share of its time a jump has taken. One that gathers speed covers nearly all its generations
//! in its last moment, so they alone would tell nothing.

#[derive(Clone, Copy)]
struct Reading {
    seconds: f64,
    generations: f64,
}

/// It takes the generations to go as a power of the time, which is 1 at a steady speed.
#[derive(Default)]
pub struct Forecast {
    /// One is kept whenever the time has doubled.
    earlier: Option<Reading>,
    later: Option<Reading>,
    share: f64,
}

impl Forecast {
    /// From 0 to 1, and never less than before.
    pub fn share(&mut self, seconds: f64, done: u64, total: u64) -> f64 {
        let now = Reading { seconds, generations: done.max(1) as f64 };
        if self.later.is_none_or(|later| seconds > 2.0 * later.seconds) {
            self.earlier = self.later.replace(now);
        }
        let power = self.earlier.map_or(1.0, |earlier| {
            (now.generations / earlier.generations).log(seconds / earlier.seconds).max(1.0)
        });
        self.share = self.share.max((done as f64 / total.max(1) as f64).powf(power.recip()));
        self.share.min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The forecast after 4 of a jump's 10 seconds.
    fn on_the_way(generations_after: fn(f64) -> f64) -> f64 {
        let (mut forecast, total) = (Forecast::default(), generations_after(10.0) as u64);
        let times = (25..=400).map(|hundredths| f64::from(hundredths) / 100.0);
        times.fold(0.0, |_, time| forecast.share(time, generations_after(time) as u64, total))
    }

    #[test]
    fn it_goes_by_time_whether_or_not_the_jump_gathers_speed() {
        assert!((on_the_way(|time| 1e6 * time) - 0.4).abs() < 0.01);
        assert!((on_the_way(|time| 1e9 * time.powi(5)) - 0.4).abs() < 0.01);
        assert!((0.05..0.5).contains(&on_the_way(|time| (4.0 * time).exp2())));
    }
}
