//! What the words mean when there are more than two states.

use super::{GLIDER, drawn, life_with};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, Edit, Pattern, Rect, Soup, Symmetry, Turn, World, WorldError};

/// Rows of digits with `/` between them, from the origin.
fn world_of(rule: &str, picture: &str) -> World {
    let mut world = World::new(rule.parse().unwrap(), Edges::Plane).unwrap();
    for (row, y) in picture.split('/').zip(0..) {
        for (digit, x) in row.bytes().zip(0..) {
            world.set_state(x, y, digit - b'0', 1).unwrap();
        }
    }
    world
}

fn row(world: &World, len: i64) -> Vec<(u8, u64)> {
    (0..len).map(|x| (world.state(x, 0), world.age(x, 0))).collect()
}

#[test]
fn a_wire_is_as_old_as_the_last_signal() {
    let mut world = world_of("WireWorld", "2133333");
    world.step(4).unwrap();
    assert_eq!(row(&world, 7), [(3, 4), (3, 3), (3, 2), (3, 1), (2, 1), (1, 1), (3, 5)]);
    assert_eq!((world.population(), world.state_counts()), (7, vec![1, 1, 5]));
    world.step(1_000_000_000_000).unwrap();
    assert_eq!(world.age(0, 0), 1_000_000_000_004);
    assert!(world.work() < 40);
}

#[test]
fn history_keeps_the_live_cells_and_ages_of_its_base() {
    let mut plain = life_with(Edges::Plane, ".oo/oo./.o.", 0, 0);
    plain.step(100).unwrap();
    let mut marked = plain.clone();
    marked.set_rule(Rule::LIFE.with_history().unwrap()).unwrap();
    for world in [&mut plain, &mut marked] {
        world.step(300).unwrap();
    }
    assert!(marked.cells().eq(plain.cells()) && marked.same_cells(&plain));
    assert!(marked.state_counts()[1] > marked.wide_population());
    marked.set_rule(Rule::LIFE).unwrap();
    assert_eq!(marked, plain);
}

#[test]
fn only_history_overlooks_marks_in_comparing() {
    for (rule, is_same) in [("LifeHistory", true), ("LifeSuper", false), ("345/2/4", false)] {
        let (plain, marked) = (world_of(rule, "11/11"), world_of(rule, "13/11/0/2"));
        assert_eq!(plain.same_cells(&marked), is_same);
        assert_eq!(plain.fingerprint() == marked.fingerprint(), is_same);
        assert_ne!(plain, marked);
    }
}

#[test]
fn a_state_that_the_rule_lacks_is_refused() {
    let mut world = world_of("345/2/4", "3");
    assert_eq!(world.set_state(0, 0, 4, 1), Err(WorldError::State { state: 4, states: 4 }));
    assert_eq!(
        World::plane().set_state(0, 0, 2, 1),
        Err(WorldError::State { state: 2, states: 2 })
    );
    assert_eq!(world.state(0, 0), 3);
}

#[test]
fn setting_an_age_keeps_a_live_state() {
    let mut world = world_of("LifeHistory", "0343");
    for (x, age) in (0..).zip([7, 7, 7, 0]) {
        world.set_age(x, 0, age).unwrap();
    }
    assert_eq!(row(&world, 4), [(1, 7), (3, 7), (1, 7), (0, 0)]);
}

#[test]
fn painting_starts_an_age_afresh_unless_it_only_marks() {
    for (rule, age) in [("LifeHistory", 9), ("345/2/4", 1)] {
        let mut world = world_of(rule, "0");
        world.set_state(0, 0, 1, 9).unwrap();
        world.set_state(1, 0, 3, 9).unwrap();
        let stroke = Edit::Paint { cells: vec![(0, 0), (1, 0), (2, 0)], state: 3 };
        stroke.apply(&mut world, &Progress::default()).unwrap();
        assert_eq!(row(&world, 3), [(3, age), (3, 9), (3, 1)]);
    }
}

#[test]
fn a_pattern_keeps_its_marks_until_it_is_placed_where_there_are_none() {
    let pattern = Pattern::from_world(&world_of("LifeHistory", "6/5/4/3/2")).unwrap();
    let pattern = pattern.turned(Turn::Clockwise).unwrap();
    assert_eq!((pattern.width(), pattern.states(), pattern.population()), (5, 7, 2));
    let placed = |rule: &str| row(&pattern.to_world(rule.parse().unwrap()).unwrap(), 5);
    assert_eq!(placed("LifeSuper"), [(2, 0), (3, 1), (4, 0), (5, 1), (6, 0)]);
    assert_eq!(placed("345/2/4"), [(2, 1), (3, 1), (0, 0), (1, 1), (0, 0)]);
    assert_eq!(placed("B3/S23"), [(0, 0), (1, 1), (0, 0), (1, 1), (0, 0)]);
    assert_eq!(drawn(GLIDER).rule(), Rule::LIFE);
}

#[test]
fn a_rule_that_changes_emptiness_needs_a_finite_world() {
    let table = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,0,0,2";
    let rule = Rule::from_file(&format!("@RULE filling\n@TABLE\n{table}")).unwrap();
    let refusal = WorldError::Unsupported { reason: Edges::Plane.refusal(rule).unwrap() };
    assert_eq!(World::new(rule, "T0,9".parse().unwrap()), Err(refusal.clone()));
    assert_eq!(World::plane().set_rule(rule), Err(refusal.clone()));
    let mut world = World::new(rule, Edges::Bounded { rows: 70, cols: 100 }).unwrap();
    assert_eq!(world.set_edges(Edges::Plane), Err(refusal));
    world.step(3).unwrap();
    assert_eq!((world.state_counts(), world.oldest()), (vec![0, 7000], 3));
    assert_eq!(Pattern::from_world(&world).unwrap().population(), 7000);
}

#[test]
fn larger_than_life_takes_only_plain_edges_that_are_long_enough() {
    let fitted = |rule: &str, edges: &str| {
        let (rule, edges): (Rule, Edges) = (rule.parse().unwrap(), edges.parse().unwrap());
        assert_eq!(World::new(rule, edges).is_ok(), edges.supports(rule));
        (edges.supports(rule), edges.fitted_to(rule).suffix())
    };
    let (square, triangular) = ("R5,C0,M1,S34..58,B34..45,NM", "R5,C0,S9,B9,NL");
    assert_eq!(fitted(square, ""), (true, String::new()));
    assert_eq!(fitted(square, "P10,40"), (true, ":P10,40".into()));
    assert_eq!(fitted(square, "T0,9"), (false, ":T10,10".into()));
    assert_eq!(fitted(square, "K40*,40"), (false, ":K40*,40".into()));
    assert_eq!(fitted(triangular, "T10,40"), (false, ":T20,40".into()));
}

#[test]
fn a_soup_mixes_states_only_under_a_rule_file() {
    let soup = |rule: &str, symmetry| {
        let (mut world, soup) = (world_of(rule, "0"), Soup { density: 0.3, seed: 4, symmetry });
        world.fill_soup(Rect::new(0, 0, 100, 100), soup, &Progress::default()).unwrap();
        world
    };
    for symmetry in [Symmetry::None, Symmetry::Mirror] {
        let population = soup("B3/S23", symmetry).wide_population();
        assert_eq!(soup("345/2/4", symmetry).state_counts(), [population, 0, 0]);
        let counts = soup("WireWorld", symmetry).state_counts();
        assert_eq!(counts.iter().sum::<u128>(), population);
        assert!(counts.iter().all(|&count| count > population / 4));
    }
    let mirrored = soup("WireWorld", Symmetry::Mirror);
    assert!(mirrored.cells().all(|cell| mirrored.state(99 - cell.x, cell.y) == cell.state));
}

#[test]
fn a_decaying_cell_is_no_neighbour() {
    let count = |rule| world_of(rule, "123/101").neighbours(1, 1);
    assert_eq!(["345/2/4", "LifeHistory", "WireWorld"].map(count), [3, 4, 5]);
}
