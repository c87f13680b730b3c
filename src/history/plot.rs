//! The population along a timeline, sampled so that it stays small however long the run.

/// Generations and their populations, in order.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    samples: Vec<(u64, u64)>,
}

impl Plot {
    /// A run of up to this many generations can keep them all; no plot has many more samples.
    const SAMPLES: u64 = 1024;

    /// The generations between samples on a timeline this long.
    pub fn stride(length: u64) -> u64 {
        (length / Self::SAMPLES + 1).next_power_of_two()
    }

    /// The generations must rise.
    pub(super) fn from_samples(samples: &[(u64, u64)]) -> Self {
        Self { samples: samples.to_vec() }
    }

    pub fn samples(&self) -> &[(u64, u64)] {
        &self.samples
    }

    /// Notes a population, and forgets all that came after it.
    pub(super) fn record(&mut self, generation: u64, population: u64) {
        self.samples.truncate(self.samples.partition_point(|sample| sample.0 < generation));
        if self.samples.len() as u64 > Self::SAMPLES + Self::SAMPLES / 4 {
            let start = self.samples[0].0;
            let stride = Self::stride(generation - start);
            self.samples.dedup_by_key(|sample| (sample.0 - start) / stride);
        }
        self.samples.push((generation, population));
    }

    /// The sample nearest to `generation`.
    pub fn near(&self, generation: u64) -> Option<(u64, u64)> {
        self.samples.iter().copied().min_by_key(|sample| sample.0.abs_diff(generation))
    }
}
