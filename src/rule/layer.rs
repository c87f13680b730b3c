//! History, Super and Investigator: extra states laid over a rule of two.

use std::sync::LazyLock;

use super::looks::Looks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    History,
    Super,
    Investigator,
}

/// Bit `n` stands for state `n`.
const fn set(states: &[u8]) -> u32 {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set(rest),
    }
}

const ODD: u32 = 0xaaaa_aaaa;
const WALL: u8 = 6;

impl Layer {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// What ends the rule's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    /// What comes before the layer that `text` ends in, in any letter case.
    pub fn split(text: &str) -> Option<(&str, Self)> {
        Self::ALL.into_iter().find_map(|layer| {
            let (base, end) = text.split_at_checked(text.len().checked_sub(layer.name().len())?)?;
            end.eq_ignore_ascii_case(layer.name()).then_some((base, layer))
        })
    }

    pub const fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    /// The states that the base rule takes for alive, in and round a cell in this state.
    /// Bit `n` stands for state `n`.
    pub const fn counted(self, cell: u8) -> u32 {
        const ALWAYS: u32 = set(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
        match (self, cell) {
            (Self::History | Self::Super, _) => ODD,
            (Self::Investigator, 0) => ALWAYS | set(&[17, 19]),
            (Self::Investigator, _) => ALWAYS | set(&[18, 20]),
        }
    }

    /// `present` has a bit for each state among the neighbours, and `is_on` is the base rule's
    /// verdict on the [`Layer::counted`] states.
    pub fn next(self, cell: u8, present: u32, is_on: bool) -> u8 {
        match self {
            // History is the first seven states of Super.
            Self::History | Self::Super => next_of_super(cell, present, is_on),
            Self::Investigator => next_of_investigator(cell, present, is_on),
        }
    }

    pub fn looks(self) -> &'static Looks {
        static LOOKS: LazyLock<[Looks; 3]> =
            LazyLock::new(|| [&SUPER[..7], &SUPER, &INVESTIGATOR].map(Looks::listed));
        &LOOKS[self as usize]
    }
}

fn next_of_super(cell: u8, present: u32, is_on: bool) -> u8 {
    let has = |states: &[u8]| present & set(states) != 0;
    let live = present & ODD;
    match cell {
        WALL => WALL,
        7 | 8 | 13.. if has(&[WALL]) => 0,
        _ if cell % 2 == 1 && is_on && !has(&[WALL]) => cell,
        1 | 3 | 7 | 9 | 11 => cell + 1,
        5 => 4,
        _ if cell % 2 == 1 => 0,
        4 | 8 if is_on => cell - 1,
        _ if is_on => offspring(live),
        14 => 0,
        16 if live != 0 || has(&[14]) => 14,
        24 if live != 0 || has(&[14, 18]) => 18,
        18 if has(&[22]) => 22,
        20 | 22 if has(&[cell - 2]) => cell - 2,
        _ => cell,
    }
}

/// The state that is born to these live states.
fn offspring(parents: u32) -> u8 {
    let Some(highest) = parents.checked_ilog2() else { return 1 };
    let others = parents & !(1 << highest);
    match highest {
        9.. if others == 0 => highest as u8,
        13.. if others == set(&[3]) => highest as u8,
        9 | 11 if others == set(&[7]) => highest as u8,
        _ if parents & set(&[1, 3, 5, 9, 11]) == 0 => 13,
        _ => 1,
    }
}

fn next_of_investigator(cell: u8, present: u32, is_on: bool) -> u8 {
    let has = |states: &[u8]| present & set(states) != 0;
    match cell {
        6 | 10 | 12 | 19 => cell + 1,
        7 | 11 | 13 | 20 => cell - 1,
        2.. => cell,
        1 if has(&[2, 3, 6, 7, 14, 16]) => 0,
        0 if has(&[8, 9, 12, 13, 14]) => 1,
        0 if has(&[15, 16]) && !has(&[1]) => 0,
        _ => u8::from(is_on),
    }
}

/// The name and colour of each state.
const SUPER: [(&str, [u8; 3]); 26] = [
    ("dead", [0; 3]),
    ("alive", [0x4a, 0xde, 0x80]),
    ("trail", [0x1c, 0x30, 0x4a]),
    ("marked and alive", [0xd9, 0xf9, 0x9d]),
    ("marked and dead", [0xe5, 0x48, 0x4d]),
    ("marked start", [0xfa, 0xcc, 0x15]),
    ("wall", [0x8b, 0x8d, 0x98]),
    ("second mark (alive)", [0xe9, 0xd5, 0xff]),
    ("second mark (dead)", [0x93, 0x33, 0xea]),
    ("second colour", [0x38, 0xbd, 0xf8]),
    ("second colour's trail", [0x1e, 0x6a, 0x8a]),
    ("third colour", [0xfb, 0x92, 0x3c]),
    ("third colour's trail", [0x8a, 0x4b, 0x1e]),
    ("traceless", [0x2d, 0xd4, 0xbf]),
    ("burning fuse", [0xff, 0x7a, 0x59]),
    ("traceless 2", [0xf4, 0x72, 0xb6]),
    ("fuse", [0xa8, 0x79, 0x5a]),
    ("traceless 3", [0xa3, 0xe6, 0x35]),
    ("cycle 1", [0xc2, 0x41, 0x0c]),
    ("traceless 4", [0x81, 0x8c, 0xf8]),
    ("cycle 2", [0x15, 0x80, 0x3d]),
    ("traceless 5", [0xfd, 0xe6, 0x8a]),
    ("cycle 3", [0x6d, 0x5b, 0xd0]),
    ("traceless 6", [0x67, 0xe8, 0xf9]),
    ("cycle (waiting)", [0x78, 0x71, 0x6c]),
    ("traceless 7", [0xfd, 0xa4, 0xaf]),
];

const INVESTIGATOR: [(&str, [u8; 3]); 21] = [
    ("dead", [0; 3]),
    ("alive", [0x4a, 0xde, 0x80]),
    ("killer (on)", [0xf8, 0x71, 0x71]),
    ("killer (off)", [0xb4, 0x28, 0x28]),
    ("fixed (on)", [0xd4, 0xd4, 0xd8]),
    ("fixed (off)", [0x71, 0x71, 0x7a]),
    ("killer (blinking on)", [0xfb, 0x92, 0x3c]),
    ("killer (blinking off)", [0xb4, 0x53, 0x0a]),
    ("source (on)", [0x60, 0xa5, 0xfa]),
    ("source (off)", [0x2f, 0x54, 0xc8]),
    ("blinking on", [0xfd, 0xe0, 0x47]),
    ("blinking off", [0xa1, 0x86, 0x0a]),
    ("source (blinking on)", [0x67, 0xe8, 0xf9]),
    ("source (blinking off)", [0x0e, 0x7f, 0x96]),
    ("flipper", [0xe8, 0x79, 0xf9]),
    ("fixed (no birth alone)", [0xbe, 0xf2, 0x64]),
    ("killer (no birth alone)", [0xf4, 0x72, 0xb6]),
    ("on for birth only", [0x2d, 0xd4, 0xbf]),
    ("on for survival only", [0xa7, 0x8b, 0xfa]),
    ("blinking (on for birth)", [0x99, 0xf6, 0xe4]),
    ("blinking (on for survival)", [0xdd, 0xd6, 0xfe]),
];
