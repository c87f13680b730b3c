//! What can be wrong with a rule. The window shows these under its field, so they are short.

/// Why some text is not a rule that Lichen can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule \"{shown}\": {problem}")]
pub struct RuleError {
    shown: String,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("expected birth and survival counts, such as B3/S23")]
    Shape,
    #[error("{0:?} does not belong here; expected counts from 0 to 8, such as B3/S23")]
    Character(char),
    #[error("a cell has {most} neighbours, so counts run from 0 to {most}, not {count}")]
    CountAbove { count: u8, most: u8 },
    #[error("the {0} counts are given twice; expected one B and one S, such as B3/S23")]
    Repeated(&'static str),
    #[error("{half}{count} has no letter {letter:?}; its letters are {letters}")]
    Letter { half: char, count: u8, letter: char, letters: String },
    #[error("{half}{count} takes no letters")]
    NoLetters { half: char, count: u8 },
    #[error("{half}{count} is given twice, once with a minus; give its letters together")]
    BothWays { half: char, count: u8 },
    #[error("{0} rules take no letters, only counts")]
    OnlyCounts(&'static str),
    #[error("MAP is followed by 86, 22 or 6 characters, not {0}")]
    MapLength(usize),
    #[error("{0:?} does not belong in a MAP, which has only letters, digits, + and /")]
    MapCharacter(char),
    #[error("Wolfram rules are the even numbers from W0 to W254")]
    WolframNumber,
    #[error("a rule has from 2 to 256 states")]
    States,
    #[error("birth on 0 does not work with {0}")]
    Birth0(&'static str),
    #[error("{0} needs a two-state rule of range 1, and not Wolfram's")]
    NoBase(&'static str),
    #[error("expected a rule such as R5,C0,M1,S34..58,B34..45,NM or R2,C0,S2-4,7,B3")]
    FarShape,
    #[error("the range runs from 1 to {0} with this neighbourhood")]
    Range(u32),
    #[error("{half} counts run from {least} to {most} with this neighbourhood")]
    FarCount { half: &'static str, least: u32, most: u32 },
    #[error("the counts from {start} to {end} run backwards")]
    Backwards { start: u32, end: u32 },
    #[error("N is followed by one of M N C 2 + X * # B D H A 3 L G, or by @ or W and hex digits")]
    FarNeighbourhood,
    #[error("at this range N@ is followed by {0} hex digits")]
    CustomLength(usize),
    #[error("at this range NW is followed by {0} weights, all of one hex digit or all of two")]
    WeightsLength(usize),
    #[error("the weights of states are {0} hex digits, one for each")]
    StateWeights(u16),
    #[error("{0:?} is not a hex digit")]
    HexDigit(char),
    /// The text is in no notation, so it may be a name.
    #[error("no rule has this name; try B3/S23 or HighLife")]
    Named,
    #[error("one run of Lichen can hold {0} different rules; start it again to use more")]
    TooMany(String),
    #[error("edges belong to the world, not the rule; set them there and leave out the suffix")]
    Suffix,
    #[error("{0}")]
    File(String),
    #[error("{0}")]
    Edges(String),
}

impl RuleError {
    pub(crate) fn new(text: &str, problem: Problem) -> Self {
        const LONGEST: usize = 48;
        let mut characters = text.trim().chars();
        let start: String = characters.by_ref().take(LONGEST).collect();
        let more = characters.next().map_or("", |_| "...");
        let shown = format!("{}{more}", start.escape_debug());
        Self { shown, problem }
    }
}
