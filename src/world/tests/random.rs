//! Random rules and edges, for property tests.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::rule::{Neighbourhood, Rule};
use crate::world::Edges;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

/// A rule of any two-state family.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let spelled = |text: String| text.parse::<Rule>().unwrap();
    let counting = |neighbourhood: Neighbourhood| {
        let masks = 0..2u16 << neighbourhood.size();
        (masks.clone(), masks).prop_map(move |(birth, survival)| {
            Rule::counting(neighbourhood, birth, survival).unwrap()
        })
    };
    prop_oneof![
        6 => Just(Rule::LIFE),
        3 => counting(Neighbourhood::Moore),
        // Rules with few births settle, and so put tiles and chunks to sleep.
        3 => (0..32u16, 0..512u16).prop_map(|(birth, survival)| Rule::from_masks(birth << 4, survival)),
        // So do these, the last two against a living background.
        4 => select(&["B3/S2-i34q", "B2-a/S12", "B2ce3aiy/S23", "B0123478/S01234678", "B01245/S0125"])
            .prop_map(move |text| spelled(text.to_owned())),
        // And Life with a few blocks changed, which has lost every symmetry.
        3 => prop::collection::vec(0..512u16, 1..12).prop_map(|blocks| {
            blocks.into_iter().fold(Rule::LIFE, |rule, block| rule.with_flipped(block).unwrap())
        }),
        1 => counting(Neighbourhood::Hexagonal),
        1 => counting(Neighbourhood::VonNeumann),
        1 => "MAP[A-Za-z0-9+/]{85}[AQgw]".prop_map(spelled),
        1 => (0..128u8).prop_map(|half| Rule::wolfram(2 * half).unwrap()),
    ]
}

/// Any surface, with sides of a few cells or about a whole number of tiles or chunks.
pub fn any_edges() -> impl Strategy<Value = Edges> {
    let side =
        || prop_oneof![1..3u32, 1..6u32, 22..30u32, 31..35u32, 47..54u32, 63..67u32, 70..80u32];
    let rarer = select(&[
        "T0,h", "Tw,0", "P0,h", "Pw,0", "Tw+s,h", "Tw-s,h", "Tw,h+s", "Tw,h-s", "Kw*,h", "Kw,h*",
        "Kw*+1,h", "Kw,h*+1", "Cw,h", "Cw,h", "Sw", "Sw",
    ]);
    prop_oneof![
        1 => (side(), side()).prop_map(|(rows, cols)| Edges::Torus { rows, cols }),
        1 => (side(), side()).prop_map(|(rows, cols)| Edges::Bounded { rows, cols }),
        1 => Just(Edges::Plane),
        3 => (rarer, side(), side(), 1..40u32).prop_map(|(form, w, h, s)| {
            let numbers = [('w', w), ('h', h), ('s', s)];
            let fill = |text: String, (letter, number): (char, u32)| text.replace(letter, &number.to_string());
            numbers.into_iter().fold(form.to_owned(), fill).parse().unwrap()
        }),
    ]
}
