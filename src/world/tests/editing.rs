//! Placing, turning, filling and reframing.

use super::{GLIDER, drawn, life_with, places};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, Pattern, Rect, Soup, Symmetry, Turn, World, WorldError};

const TORUS: Edges = Edges::Torus { rows: 10, cols: 10 };

#[test]
fn placing_wraps_on_a_torus_and_is_clipped_at_a_wall() {
    assert_eq!(places(&life_with(TORUS, "oo/oo", 9, -1)), [(0, 0), (9, 0), (0, 9), (9, 9)]);
    let walled = Edges::Bounded { rows: 10, cols: 10 };
    assert_eq!(places(&life_with(walled, "oo/oo", 9, -1)), [(9, 0)]);
}

#[test]
fn placing_copies_dead_cells_too() {
    let mut world = life_with(TORUS, "oooo/oooo", 0, 0);
    world.place(&drawn("o./.o"), 1, 0).unwrap();
    assert_eq!(places(&world), [(0, 0), (1, 0), (3, 0), (0, 1), (2, 1), (3, 1)]);
}

#[test]
fn neighbours_count_once_for_each_direction() {
    assert_eq!(life_with(Edges::Torus { rows: 1, cols: 1 }, "o", 0, 0).neighbours(0, 0), 8);
    let full = life_with(Edges::Bounded { rows: 3, cols: 3 }, "ooo/ooo/ooo", 0, 0);
    assert_eq!([(0, 0), (1, 0), (1, 1)].map(|(x, y)| full.neighbours(x, y)), [3, 5, 8]);
}

#[test]
fn a_region_across_the_seam_keeps_its_ages_when_turned() {
    let mut world = World::new(Rule::LIFE, TORUS).unwrap();
    world.set_age(9, 9, 7).unwrap();
    world.set_age(1, 0, 300).unwrap();
    let block = Pattern::from_region(&world, Rect::new(9, 9, 3, 2)).unwrap();
    let ages = |turn| -> Vec<_> {
        block.turned(turn).unwrap().cells().map(|c| (c.x, c.y, c.age)).collect()
    };
    assert_eq!(ages(Turn::Clockwise), [(1, 0, 7), (0, 2, 300)]);
    assert_eq!(ages(Turn::Anticlockwise), [(1, 0, 300), (0, 2, 7)]);
    assert_eq!(ages(Turn::FlipX), [(2, 0, 7), (0, 1, 300)]);
    assert_eq!(ages(Turn::FlipY), [(2, 0, 300), (0, 1, 7)]);
}

#[test]
fn inverting_and_clearing_work_across_the_seam() {
    let mut world = life_with(TORUS, "o....o", 0, 0);
    world.invert(Rect::new(9, 0, 3, 1)).unwrap();
    assert_eq!(places(&world), [(1, 0), (5, 0), (9, 0)]);
    world.clear_outside(Rect::new(9, 0, 3, 1)).unwrap();
    assert_eq!(places(&world), [(1, 0), (9, 0)]);
    world.clear(Rect::new(-1, -1, 2, 2));
    assert_eq!(places(&world), [(1, 0)]);
}

#[test]
fn a_seed_always_gives_the_same_soup() {
    let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 80, cols: 120 }).unwrap();
    world.fill_random(Rect::new(0, 0, 120, 80), 0.1, 42).unwrap();
    assert_eq!((world.population(), &places(&world)[..3]), (922, &[(5, 0), (36, 0), (46, 0)][..]));
}

#[test]
fn soups_have_their_density_and_symmetry() {
    let turns: [(Symmetry, &[Turn]); 5] = [
        (Symmetry::None, &[]),
        (Symmetry::Mirror, &[Turn::FlipX]),
        (Symmetry::HalfTurn, &[Turn::FlipX, Turn::FlipY]),
        (Symmetry::QuarterTurn, &[Turn::Clockwise]),
        (Symmetry::Full, &[Turn::Clockwise, Turn::FlipX]),
    ];
    let rect = Rect::new(-7, 3, 201, 201);
    for (symmetry, turns) in turns {
        for density in [0.0, 0.37, 1.0] {
            let mut world = World::plane();
            world
                .fill_soup(rect, Soup { density, seed: 3, symmetry }, &Progress::default())
                .unwrap();
            assert!((world.population() as f64 / 40_401.0 - density).abs() < 0.02);
            let block = Pattern::from_region(&world, rect).unwrap();
            assert_eq!(
                turns.iter().fold(block.clone(), |block, &turn| block.turned(turn).unwrap()),
                block
            );
        }
    }
}

#[test]
fn a_distant_pattern_is_brought_inside_new_edges() {
    let mut world = life_with(Edges::Plane, GLIDER, -5_000, 9_000_000_000);
    world.step(4).unwrap();
    let before = Pattern::from_world(&world).unwrap();
    assert_eq!(world.cut_off_by(Edges::Bounded { rows: 1, cols: 3 }), 4);
    assert_eq!(world.cut_off_by(TORUS), 0);
    world.reframe(TORUS, &Progress::default()).unwrap();
    assert_eq!((Pattern::from_world(&world).unwrap(), world.generation()), (before, 4));
}

#[test]
fn limits_are_refused() {
    let too_wide = Edges::Torus { rows: 1, cols: 1_000_001 };
    assert_eq!(
        World::new(Rule::LIFE, too_wide),
        Err(WorldError::Size { rows: 1, cols: 1_000_001 })
    );
    let mut world = World::plane();
    assert_eq!(world.set_age(i64::MAX, 0, 1), Err(WorldError::OutOfRange));
    let vast = Rect::new(0, 0, 1_000_000, 1_000_000);
    assert!(matches!(world.fill_random(vast, 0.5, 1), Err(WorldError::Memory { .. })));
    assert!(matches!(world.invert(vast), Err(WorldError::Memory { .. })));
    assert_eq!(world.scan_work(), 0);
}
