//! Random rules and edges, for property tests.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::rule::{Family, Neighbourhood, Rule};
use crate::world::Edges;

/// How many random cases to try: all if `LICHEN_THOROUGH` is set, as in CI, or else the first tenth.
pub fn case_count(all: u32) -> u32 {
    if std::env::var_os("LICHEN_THOROUGH").is_some() { all } else { all.div_ceil(10) }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::with_cases(case_count(cases))
    }
}

/// A rule of any two-state family.
pub fn any_rule() -> BoxedStrategy<Rule> {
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
    .boxed()
}

/// Generations, History and its kin over any base, Larger than Life, or a rule file.
pub fn any_rule_of_many_states() -> BoxedStrategy<Rule> {
    let decaying = (any_rule(), select(&[2, 3, 3, 4, 5, 17, 130, 256]));
    let layered = (any_rule(), select(&[Family::History, Family::Super, Family::Investigator]));
    prop_oneof![
        3 => decaying.prop_filter_map("no such rule", |(base, states)| base.with_states(states).ok()),
        5 => layered.prop_filter_map("no such rule", |(base, layer)| base.layered(layer).ok()),
        2 => select(&["345/2/4", "/2/3", "WireWorld", "WireWorld", "JvN29", "Hutton32"])
            .prop_map(|text| text.parse().unwrap()),
        1 => select(&["R2,C0,S6-9,B7-8", "R2,C4,S2-4,B3,NN", "R1,C3,S2-3,B4-5,NL"])
            .prop_map(|text| text.parse().unwrap()),
        3 => any::<u64>().prop_map(|seed| Rule::from_file(&random_tree(seed)).unwrap()),
        3 => any::<u64>().prop_map(|seed| Rule::from_file(&random_table(seed)).unwrap()),
    ]
    .boxed()
}

/// Numbers of states on either side of each kernel's limits.
fn random_states(random: &mut Xoshiro256PlusPlus) -> u32 {
    [2, 3, 4, 5, 16, 17, 256][random.random_range(0..7)]
}

/// A rule file with a tree. Some tell only two kinds of neighbour apart, and some change emptiness.
fn random_tree(seed: u64) -> String {
    const WIDTH: u32 = 3;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (states, neighbours) = (random_states(&mut random), 4 * random.random_range(1..=2));
    let (has_two_kinds, keeps_emptiness) = (random.random_bool(0.4), random.random_bool(0.8));
    let mut text = format!(
        "@RULE tree-{seed}\n@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={}\n",
        WIDTH * neighbours + 1
    );
    let fates: Vec<[u32; 2]> = (0..states)
        .map(|state| {
            [0; 2].map(|_| if random.random() { state } else { random.random_range(0..states) })
        })
        .collect();
    for node in 0..=WIDTH * neighbours {
        let (level, place) = (node / WIDTH + 1, node % WIDTH);
        let kinds = if has_two_kinds { 2 } else { states };
        let mut branches: Vec<_> = (0..kinds).map(|_| random.random_range(0..WIDTH)).collect();
        // The first node of each level is the one that zeros lead to.
        let is_empty = keeps_emptiness && place == 0;
        if is_empty {
            branches[0] = 0;
        }
        write!(text, "{level}").unwrap();
        for state in 0..states {
            let entry = match level {
                1 if is_empty && state == 0 => 0,
                1 => fates[state as usize][usize::from(place == WIDTH - 1)],
                _ => WIDTH * (level - 2) + branches[(state % kinds) as usize],
            };
            write!(text, " {entry}").unwrap();
        }
        text.push('\n');
    }
    text
}

/// A rule file with a table, which leaves many cells as they are and so lets chunks sleep.
fn random_table(seed: u64) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let states = random_states(&mut random).min(20);
    let kinds = [("Moore", 8), ("vonNeumann", 4), ("hexagonal", 6), ("oneDimensional", 2)];
    let (neighbourhood, neighbours) = kinds[random.random_range(0..kinds.len())];
    let mut text = format!(
        "@RULE table-{seed}\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:none\n"
    );
    let all: Vec<_> = (0..states).map(|state| state.to_string()).collect();
    for cell in 0..=neighbours {
        writeln!(text, "var any{cell}={{{}}}", all.join(",")).unwrap();
    }
    for _ in 0..2 * states {
        let mut line: Vec<_> = (0..=neighbours).map(|cell| format!("any{cell}")).collect();
        line[0] = random.random_range(0..states).to_string();
        line[random.random_range(1..=neighbours)] =
            random.random_range(0..states.min(3)).to_string();
        line[random.random_range(1..=neighbours)] = random.random_range(1..states).to_string();
        writeln!(text, "{},{}", line.join(","), random.random_range(0..states)).unwrap();
    }
    text
}

/// Any surface, with sides of a few cells or about a whole number of tiles or chunks.
pub fn any_edges() -> BoxedStrategy<Edges> {
    let side =
        || prop_oneof![1..3u32, 1..6u32, 22..30u32, 31..35u32, 47..54u32, 63..67u32, 70..102u32];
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
    .boxed()
}
