mod contrast;
mod states;

use super::ink::InkLayout;
use super::palette::lightness;
use super::{BACKGROUND, Palette, Picture, Shading};
use crate::rule::Rule;
use crate::world::tests::{GLIDER, life_with};
use crate::world::{Edges, Engine, Rect, Tuning, World};

#[test]
fn older_cells_are_darker_up_to_the_cap() {
    let mut world = World::plane();
    for (x, age) in (0..).zip([1, 2, 20, 100, 5_000_000_000]) {
        world.set_age(x, 0, age).unwrap();
    }
    for palette in [Palette::Age, Palette::Dark] {
        let shading = Shading { palette, ..Shading::default() };
        let picture = Picture::of(&world, Rect::new(0, 0, 6, 1), 0, shading);
        let light: Vec<_> = picture
            .inks
            .iter()
            .map(|&ink| lightness(shading.colours_for(Rule::LIFE)[usize::from(ink)]))
            .collect();
        assert!(light[..4].is_sorted_by(|younger, older| younger > older));
        assert_eq!((picture.inks[3], picture.inks[5]), (picture.inks[4], BACKGROUND));
    }
}

#[test]
fn a_pixel_is_inked_exactly_when_one_of_its_cells_lives() {
    let mut world = World::plane();
    world.fill_random(Rect::new(-400, -300, 900, 700), 0.2, 1).unwrap();
    world.step(50).unwrap();
    for shrink in 0..7 {
        let picture =
            Picture::of(&world, Rect::new(-433, -217, 801, 777), shrink, Shading::default());
        let mut expected = vec![false; picture.inks.len()];
        for cell in world.cells_in(picture.area) {
            let (x, y) = ((cell.x - picture.area.x) >> shrink, (cell.y - picture.area.y) >> shrink);
            expected[y as usize * picture.width + x as usize] = true;
        }
        assert!(picture.inks.iter().map(|&ink| ink != BACKGROUND).eq(expected), "shrink {shrink}");
    }
}

/// The tree sums equal patches once, and the largest of these pictures has too many to remember.
#[test]
fn the_tree_and_the_tiles_draw_the_same_picture() {
    let [tiles, tree] = [Engine::Direct, Engine::HashLife].map(|engine| {
        let mut world = World::plane();
        world.set_tuning(Tuning { engine, threads: 1, ..Tuning::default() });
        world.fill_random(Rect::new(-999, -999, 2000, 2000), 0.37, 1).unwrap();
        for copy in 0..9 {
            world
                .fill_random(Rect::new(1024 + copy % 3 * 512, copy / 3 * 512, 99, 99), 0.4, 2)
                .unwrap();
        }
        world.step(2).unwrap();
        world
    });
    assert_eq!((tree.engine_at_work(), tree.population() > 1 << 20), (Engine::HashLife, true));
    for shrink in 0..9 {
        // Large pixels take their ages from squares whose size is the store's own.
        let draw = if shrink < 3 { Picture::of } else { Picture::ageless };
        let [tiles, tree] = [&tiles, &tree].map(|world| {
            draw(world, Rect::new(-999, -999, 3333, 2222), shrink, Shading::default())
        });
        assert!(tiles == tree, "shrink {shrink}");
    }
}

#[test]
fn thinning_many_inks_gives_what_each_would_have() {
    let filled: Vec<u32> = (0..32).flat_map(|bit| [1 << bit, u32::MAX >> bit]).collect();
    for shrink in 1..40 {
        let mut inks = vec![InkLayout::TWO_STATES.ink(1, 41, 1, 0); filled.len()];
        InkLayout::thin(&mut inks, &filled, shrink);
        let each = filled.iter().map(|&filled| InkLayout::TWO_STATES.ink(1, 41, filled, shrink));
        assert_eq!(inks, each.collect::<Vec<_>>(), "shrink {shrink}");
    }
}

#[test]
fn a_lone_glider_shows_from_far_away() {
    let world = life_with(Edges::Plane, GLIDER, 3_000_000_001, -77);
    let shading = Shading::default();
    let mut picture =
        Picture::of(&world, Rect::new(-(1 << 36), -(1 << 36), 1 << 37, 1 << 37), 30, shading);
    let inked: Vec<_> = picture.inks.iter().filter(|&&ink| ink != BACKGROUND).collect();
    assert_eq!(inked.len(), 1);
    assert!(lightness(shading.colours_for(Rule::LIFE)[usize::from(*inked[0])]) < 200.0);
    picture.embolden();
    assert_eq!(picture.inks.iter().filter(|&&ink| ink != BACKGROUND).count(), 4);
}

#[test]
fn calm_pictures_of_a_strobing_rule_do_not_flash() {
    let edges = Edges::Torus { rows: 40, cols: 40 };
    let mut world = life_with(edges, GLIDER, 5, 5);
    world.set_rule(Rule::from_masks(1, 0)).unwrap();
    for generation in 0..4 {
        let mut picture = Picture::of(&world, edges.area().unwrap(), 0, Shading::default());
        assert_eq!(picture.calm(), generation % 2 == 1);
        assert!(picture.inks.iter().filter(|&&ink| ink != BACKGROUND).count() < 40);
        world.step(1).unwrap();
    }
}
