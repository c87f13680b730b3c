//! Finds a period in a series of populations. This is evidence, never proof.

use super::error::Result;
use super::workspace::Workspace;

/// Fewer samples than this show regularities by chance.
pub const MIN_SAMPLES: u64 = 64;

/// How a population goes on from one period to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slope {
    Level,
    /// It gains this many cells each period, like a gun's.
    Linear(u64),
    /// Its gain rises by the same amount each period, like a breeder's.
    Quadratic,
}

/// A regularity that holds throughout a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    pub slope: Slope,
    /// In samples.
    pub period: u64,
}

impl Trend {
    /// The gentlest slope that fits, with its shortest period.
    pub fn of(populations: &[u64], workspace: &Workspace) -> Result<Option<Self>> {
        for order in 1..=3 {
            let Some(lag) = vanishing_lag(populations, order, workspace)? else {
                continue;
            };
            let slope = match (order, difference(populations, order - 1, lag)) {
                (1, _) => Slope::Level,
                (2, gain @ 1..) => Slope::Linear(gain as u64),
                (3, 1..) => Slope::Quadratic,
                _ => break,
            };
            return Ok(Some(Self { slope, period: lag as u64 }));
        }
        Ok(None)
    }
}

/// The least lag at which all the differences of some order are zero.
fn vanishing_lag(values: &[u64], order: usize, workspace: &Workspace) -> Result<Option<usize>> {
    // A late collision spoils every lag, so the value that ended the longest scan is tried first.
    let (mut longest_scan, mut suspect) = (0, 0_usize);
    // The series must hold two periods more than the differences use up.
    for lag in 1..=values.len() / (order + 2) {
        let starts = 0..values.len() - order * lag;
        let is_spoilt = |&start: &usize| difference(&values[start..], order, lag) != 0;
        let through_suspect = (0..=order).filter_map(|term| suspect.checked_sub(term * lag));
        if through_suspect.filter(|start| starts.contains(start)).any(|start| is_spoilt(&start)) {
            continue;
        }
        let Some(start) = starts.into_iter().find(is_spoilt) else {
            return Ok(Some(lag));
        };
        workspace.spend(start as u64)?;
        if start > longest_scan {
            (longest_scan, suspect) = (start, start + order * lag);
        }
    }
    Ok(None)
}

/// The first of the differences of some order, taken between values `lag` apart.
fn difference(values: &[u64], order: usize, lag: usize) -> i64 {
    match order {
        0 => values[0] as i64,
        _ => difference(&values[lag..], order - 1, lag) - difference(values, order - 1, lag),
    }
}
