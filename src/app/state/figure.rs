//! The cells that a drag draws.

pub type Place = (i64, i64);

/// A pan or a zoom in the middle of a drag can put its ends any distance apart.
const LONGEST: i64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Line,
    Rectangle,
}

impl Figure {
    /// Some may come twice.
    pub fn cells(self, from: Place, to: Place) -> Vec<Place> {
        let corners = match self {
            Self::Line => vec![from, to],
            Self::Rectangle => vec![from, (to.0, from.1), to, (from.0, to.1), from],
        };
        std::iter::once(from)
            .chain(corners.windows(2).flat_map(|ends| line(ends[0], ends[1])))
            .collect()
    }
}

/// The cells on the line from `from` (left out) to `to`, each touching the last.
pub fn line(from: Place, to: Place) -> Vec<Place> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = dx.abs().max(dy.abs()).min(LONGEST);
    let along = |delta: i64, step: i64| (delta as f64 * step as f64 / steps as f64).round() as i64;
    (1..=steps).map(|step| (from.0 + along(dx, step), from.1 + along(dy, step))).collect()
}
