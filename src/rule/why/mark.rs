//! The ways in which a cell can be about to change.

/// What is about to happen to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Birth,
    /// It has fewer neighbours than any survivor.
    Loneliness,
    /// It has more neighbours than any survivor.
    Overcrowding,
    /// Its count lies between two that survive, or does not measure a crowd.
    WrongCount,
    /// Its count would survive, if the neighbours lay another way.
    WrongArrangement,
    NoSurvival,
    /// It dies under a rule that counts nothing.
    ByTable,
    /// It takes another state, and no count decides that.
    Change,
}

impl Mark {
    const ALL: [Self; 8] = [
        Self::Birth,
        Self::Loneliness,
        Self::Overcrowding,
        Self::WrongCount,
        Self::WrongArrangement,
        Self::NoSurvival,
        Self::ByTable,
        Self::Change,
    ];

    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Birth => "is born",
            Self::Loneliness => "dies of loneliness",
            Self::Overcrowding => "dies of overcrowding",
            Self::WrongCount => "dies: wrong count",
            Self::WrongArrangement => "dies: wrong arrangement",
            Self::NoSurvival => "dies: nothing survives",
            Self::ByTable => "dies by the rule's table",
            Self::Change => "takes the dot's state",
        }
    }
}

/// The marks that a rule can make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Legend(u8);

impl Legend {
    pub fn marks(self) -> impl Iterator<Item = Mark> {
        Mark::ALL.into_iter().filter(move |&mark| self.0 >> mark as u8 & 1 == 1)
    }
}

impl FromIterator<Mark> for Legend {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        Self(marks.into_iter().fold(0, |set, mark| set | 1 << mark as u8))
    }
}
