//! Hensel's classes: the ways to place so many neighbours, apart from turns and reflections.

use std::fmt::{self, Write};
use std::sync::LazyLock;

use super::block::{E, FULL, N, NE, NW, Neighbourhood, S, SE, SW, W};

const CLOCKWISE: [u16; 8] = [N, NE, E, SE, S, SW, W, NW];

/// Each letter with one of its blocks, for 0 to 4 neighbours. The rest are these inverted.
const LETTERS: [&[(Option<char>, u16)]; 5] = [
    &[(None, 0)],
    &[(Some('c'), NE), (Some('e'), N)],
    &[
        (Some('a'), N | NE),
        (Some('c'), NE | SE),
        (Some('e'), N | E),
        (Some('i'), N | S),
        (Some('k'), N | SE),
        (Some('n'), NE | SW),
    ],
    &[
        (Some('a'), N | NE | E),
        (Some('c'), NE | SE | SW),
        (Some('e'), N | E | S),
        (Some('i'), NW | N | NE),
        (Some('j'), N | NE | W),
        (Some('k'), N | E | SW),
        (Some('n'), N | NE | SE),
        (Some('q'), N | NE | SW),
        (Some('r'), N | NE | S),
        (Some('y'), N | SE | SW),
    ],
    &[
        (Some('a'), N | NE | E | SE),
        (Some('c'), NE | SE | SW | NW),
        (Some('e'), N | E | S | W),
        (Some('i'), N | NE | SE | S),
        (Some('j'), N | NE | S | W),
        (Some('k'), N | NE | SE | W),
        (Some('n'), NW | N | NE | SE),
        (Some('q'), N | NE | E | SW),
        (Some('r'), N | NE | E | S),
        (Some('t'), NW | N | NE | S),
        (Some('w'), N | NE | SW | W),
        (Some('y'), N | NE | SE | SW),
        (Some('z'), N | NE | S | SW),
    ],
];

/// Some live neighbours, together with their turns and reflections, such as `2a`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Arrangement {
    count: u8,
    letter: Option<char>,
    block: u16,
}

impl Arrangement {
    /// The arrangement of a block's neighbours. Its centre does not matter.
    pub fn of(block: u16) -> Self {
        static OF_BLOCK: LazyLock<Vec<Arrangement>> = LazyLock::new(|| {
            let mut of_block = vec![Arrangement::default(); usize::from(FULL) + 1];
            for arrangement in (0..=8).flat_map(Arrangement::all) {
                for block in arrangement.blocks() {
                    of_block[usize::from(block)] = arrangement;
                }
            }
            of_block
        });
        OF_BLOCK[usize::from(block & Neighbourhood::Moore.mask())]
    }

    /// Those of `count` neighbours, in alphabetical order.
    pub fn all(count: u8) -> impl ExactSizeIterator<Item = Self> + Clone {
        let (letters, inverted) = match usize::from(count) {
            count @ 0..=4 => (LETTERS[count], 0),
            count @ 5..=8 => (LETTERS[8 - count], Neighbourhood::Moore.mask()),
            _ => (&[][..], 0),
        };
        letters.iter().map(move |&(letter, block)| Self { count, letter, block: block ^ inverted })
    }

    pub const fn count(self) -> u8 {
        self.count
    }

    /// None for 0 and 8 neighbours, which can lie in only one way.
    pub const fn letter(self) -> Option<char> {
        self.letter
    }

    /// One of its blocks, with a dead centre.
    pub const fn block(self) -> u16 {
        self.block
    }

    /// All of its blocks, perhaps more than once each.
    pub(super) fn blocks(self) -> impl Iterator<Item = u16> {
        (0..8).map(move |symmetry| {
            let (turn, is_reflected) = (symmetry / 2 * 2, symmetry % 2 == 1);
            let live = (0..8).filter(|&at| self.block & CLOCKWISE[at] != 0);
            live.map(|at| CLOCKWISE[(turn + if is_reflected { 8 - at } else { at }) % 8]).sum()
        })
    }
}

impl fmt::Display for Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.count)?;
        self.letter.map_or(Ok(()), |letter| f.write_char(letter))
    }
}
