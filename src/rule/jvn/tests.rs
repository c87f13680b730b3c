use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Jvn;
use super::transition::Surroundings;
use crate::rule::{Icons, Rule};

const ALL: [Jvn; 3] = [Jvn::VonNeumann, Jvn::Nobili, Jvn::Hutton];

/// Almost any slip in a rule would change the size of its smallest tree.
#[test]
fn each_tree_has_as_many_nodes_as_that_of_gollys_rule() {
    let nodes = ALL.map(|jvn| jvn.tree().nodes().len() / usize::from(jvn.states()));
    assert_eq!(nodes, [67, 118, 7075]);
}

#[test]
fn states_that_share_a_branch_act_alike() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(29);
    for jvn in ALL {
        for _ in 0..100_000 {
            let cells = [(); 5].map(|()| random.random_range(0..jvn.states()));
            let [north, west, east, south, cell] = cells;
            let around = Surroundings::new([east, north, west, south]);
            assert_eq!(jvn.tree().next(&cells), jvn.next(cell, &around), "{jvn:?} {cells:?}");
        }
    }
}

#[test]
fn a_signal_follows_the_arrows() {
    let rule: Rule = "JvN29".parse().unwrap();
    let next = |west, cell| {
        rule.next_state((0, 0), &|dx, dy| match (dx, dy) {
            (-1, 0) => west,
            (0, 0) => cell,
            _ => 0,
        })
    };
    assert_eq!(rule.state_name(next(13, 10)), "excited ordinary arrow north");
    assert_eq!([next(13, 11), next(14, 9), next(21, 9), next(13, 0)], [11, 9, 0, 1]);
}

#[test]
fn every_state_has_its_own_name_and_colour_and_an_arrow_points_its_way() {
    for jvn in ALL {
        let (looks, states) = (jvn.looks(), usize::from(jvn.states()));
        assert_eq!(looks.names.iter().collect::<HashSet<_>>().len(), states);
        assert_eq!(looks.colours.iter().collect::<HashSet<_>>().len(), states);
        let Icons::Images { side, rgba, .. } = &looks.icons else { panic!("no icons") };
        assert_eq!(rgba.len(), states - 1);
        // A pixel at the corner of each tail, for states 9 to 12.
        let tails = [(1, 12), (12, 29), (29, 18), (18, 1)];
        for (image, own) in rgba[8..12].iter().zip(tails) {
            assert_eq!(tails.map(|(x, y)| image[y * side + x][3] > 0), tails.map(|at| at == own));
        }
    }
}
