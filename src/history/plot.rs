//! The population along a timeline, sampled so that it stays small however long the run.

use crate::formats::timeline::Sample;

/// Generations and their populations, in order.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    samples: Vec<Sample>,
}

impl Plot {
    /// A run of up to this many generations can keep them all; no plot has many more samples.
    const SAMPLES: u64 = 1024;
    /// On a logarithmic scale, each doubling of time has 2^this samples.
    const DETAIL: u32 = 3;

    /// The generations between samples on a timeline this long.
    pub fn stride(length: u64) -> u64 {
        (length / Self::SAMPLES + 1).next_power_of_two()
    }

    /// Times since the start of a timeline this long share a slot if neither a linear nor a
    /// logarithmic scale would tell them apart.
    pub fn slot(elapsed: u64, length: u64) -> u64 {
        let logarithmic = 1 << elapsed.max(1).ilog2().saturating_sub(Self::DETAIL);
        elapsed - elapsed % Self::stride(length).min(logarithmic)
    }

    /// The generations must rise.
    pub(super) fn from_samples(samples: &[Sample]) -> Self {
        Self { samples: samples.to_vec() }
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Notes a population, and forgets all that came after it.
    pub fn record(&mut self, generation: u64, population: u128) {
        self.samples.truncate(self.samples.partition_point(|sample| sample.0 < generation));
        if self.samples.len() as u64 > Self::SAMPLES + (64 << Self::DETAIL) {
            let start = self.samples[0].0;
            self.samples.dedup_by_key(|sample| Self::slot(sample.0 - start, generation - start));
        }
        self.samples.push((generation, population));
    }

    /// The sample nearest to `generation`.
    pub fn near(&self, generation: u64) -> Option<Sample> {
        self.samples.iter().copied().min_by_key(|sample| sample.0.abs_diff(generation))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_samples_from_every_doubling_of_time() {
        let (mut plot, mut generation) = (Plot::default(), 0u64);
        while let Some(next) = generation.checked_add(Plot::stride(generation)) {
            plot.record(generation, u128::from(generation) << 40);
            generation = next;
        }
        let samples = plot.samples();
        assert!(samples.len() < 1600);
        assert!(samples.iter().all(|sample| sample.1 == u128::from(sample.0) << 40));
        for power in 3..64 {
            let within = samples.iter().filter(|sample| sample.0.checked_ilog2() == Some(power));
            assert!(within.count() >= 8, "from 2^{power}");
        }
    }
}
