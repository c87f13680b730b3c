use std::collections::HashSet;

use crate::render::palette::lightness;
use crate::render::state_colours::{LEAST_CONTRAST, contrast};
use crate::render::{Palette, Picture, Rgb, Shading};
use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

const PALETTES: [Palette; 3] = [Palette::Age, Palette::Plain, Palette::Dark];

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn colours_of(world: &World, rect: Rect, shading: Shading) -> Vec<Rgb> {
    let colours = shading.colours_for(world.rule());
    let picture = Picture::of(world, rect, 0, shading);
    picture.inks.iter().map(|&ink| colours[usize::from(ink)]).collect()
}

#[test]
fn every_state_keeps_its_colour_however_many_share_the_inks() {
    let shading = Shading::default();
    for states in [3, 4, 5, 11, 12, 32, 33, 128, 129, 255, 256] {
        let rule = rule(&format!("/2/{states}"));
        let mut world = World::new(rule, Edges::Plane).unwrap();
        for x in 1..states {
            world.set_state(x * 8, 0, x as u8, 1).unwrap();
            world.set_state(x * 8, 1, x as u8, 1 << 40).unwrap();
        }
        for shrink in 0..4 {
            let rect = Rect::new(0, 0, 8 * states as u64, 2);
            let picture = Picture::of(&world, rect, shrink, shading);
            let colours = shading.colours_for(rule);
            for (state, y) in (0..states).flat_map(|state| [(state, 0), (state, 1)]) {
                let index = picture.index_of(state * 8, y).unwrap();
                assert_eq!(picture.state_at(index), state as u8, "{states} states");
                if shrink == 0 {
                    let colour = colours[usize::from(picture.inks[index])];
                    assert_eq!(colour, shading.state_colour(rule, state as u8));
                }
            }
        }
    }
}

#[test]
fn every_state_is_visible_and_a_few_are_all_different() {
    for text in ["Life", "/2/3", "345/2/4", "2/13/21", "/2/256", "LifeSuper", "LifeInvestigator"] {
        for palette in PALETTES {
            let (rule, shading) = (rule(text), Shading { palette, ..Shading::default() });
            let ground = shading.background_for(rule);
            assert_eq!(ground, palette.background());
            let colours: Vec<Rgb> =
                (1..rule.states()).map(|state| shading.state_colour(rule, state as u8)).collect();
            assert!(colours.iter().all(|&colour| contrast(colour, ground) >= LEAST_CONTRAST));
            let different = colours.iter().collect::<HashSet<_>>().len();
            assert!(different == colours.len() || rule.states() == 256, "{text} {palette:?}");
        }
    }
}

#[test]
fn state_1_stands_out_from_those_that_decay() {
    for palette in PALETTES {
        let (rule, shading) = (rule("2/13/21"), Shading { palette, ..Shading::default() });
        let boldness = |state| {
            (lightness(shading.state_colour(rule, state)) - lightness(palette.background())).abs()
        };
        assert!((2..21).all(|state| boldness(state) + 40.0 < boldness(1)), "{palette:?}");
    }
}

#[test]
fn history_adds_a_quiet_trail_to_the_same_live_cells() {
    let rect = Rect::new(-10, -10, 50, 50);
    let [life, history] = ["Life", "LifeHistory"].map(|text| {
        let mut world = World::new(rule(text), Edges::Plane).unwrap();
        world.set_age(0, 0, 1).unwrap();
        world.set_age(1, 0, 100).unwrap();
        world
    });
    for palette in PALETTES {
        let shading = Shading { palette, ..Shading::default() };
        assert_eq!(colours_of(&life, rect, shading), colours_of(&history, rect, shading));
        let from_ground = |colour| contrast(colour, palette.background());
        let trail = from_ground(shading.state_colour(history.rule(), 2));
        assert!(2 * u16::from(trail) < from_ground(palette.colour(1.0)).into(), "{palette:?}");
    }
}

#[test]
fn ages_fade_the_states_only_when_asked() {
    let mut world = World::new(rule("345/2/4"), Edges::Plane).unwrap();
    for (x, age) in (0..).zip([1, 10, 100]) {
        world.set_state(x, 0, 1, age).unwrap();
    }
    let light = |ages_over_states| -> Vec<f32> {
        let shading = Shading { ages_over_states, ..Shading::default() };
        colours_of(&world, Rect::new(0, 0, 3, 1), shading).into_iter().map(lightness).collect()
    };
    assert_eq!(light(false), [light(true)[0]; 3]);
    assert!(light(true).is_sorted_by(|younger, older| younger < older));
}

#[test]
fn from_far_away_a_trail_shows_and_a_live_cell_shows_over_it() {
    let mut world = World::new(rule("LifeHistory"), Edges::Plane).unwrap();
    for x in 0..1024 {
        world.set_state(x, 0, 2, 1).unwrap();
    }
    world.set_state(701, 0, 1, 1).unwrap();
    for shrink in 1..10 {
        let picture = Picture::of(&world, Rect::new(0, 0, 1024, 1), shrink, Shading::default());
        let mut expected = vec![2; 1024 >> shrink];
        expected[701 >> shrink] = 1;
        assert!((0..picture.width).map(|index| picture.state_at(index)).eq(expected), "{shrink}");
    }
}

#[test]
fn calming_takes_no_trail_for_life() {
    let mut world = World::new(rule("LifeHistory"), Edges::Plane).unwrap();
    let mut calmed = |states: [u8; 5]| {
        for (x, state) in (0..).zip(states) {
            world.set_state(x, 0, state, 1).unwrap();
        }
        let mut picture = Picture::of(&world, Rect::new(0, 0, 5, 1), 0, Shading::default());
        picture.calm();
        [0, 1, 2, 3, 4].map(|index| picture.state_at(index))
    };
    assert_eq!(calmed([2, 2, 2, 1, 0]), [2, 2, 2, 1, 0]);
    assert_eq!(calmed([1, 1, 1, 2, 0]), [0, 0, 0, 2, 1]);
}

#[test]
fn settings_from_before_there_were_states_load() {
    let saved = r#"{"palette": "dark", "cap": 7, "logarithmic": false}"#;
    let expected =
        Shading { palette: Palette::Dark, cap: 7, logarithmic: false, ages_over_states: false };
    assert_eq!(serde_json::from_str::<Shading>(saved).unwrap(), expected);
}

#[test]
fn a_rule_file_keeps_its_colours_and_ground_but_hides_no_state() {
    let with_colours = |colours: &str| {
        let table = "n_states:4\nneighborhood:Moore\nsymmetries:none";
        Rule::from_file(&format!("@RULE Tints\n@TABLE\n{table}\n@COLORS\n{colours}")).unwrap()
    };
    let (no_ground, own_ground) = ("1 255 255 255\n2 14 15 19\n", "0 250 240 200\n1 200 0 0\n");
    for palette in PALETTES {
        let shading = Shading { palette, ..Shading::default() };
        let colours =
            |text| [0, 1, 2, 3].map(|state| shading.state_colour(with_colours(text), state));
        assert_eq!(colours(no_ground)[..2], [Palette::Dark.background(), [255; 3]]);
        assert_eq!(colours(own_ground)[..2], [[250, 240, 200], [200, 0, 0]]);
        assert_eq!(colours("")[0], palette.background());
        for [ground, states @ ..] in [no_ground, own_ground, ""].map(colours) {
            assert!(states.iter().all(|&colour| contrast(colour, ground) >= LEAST_CONTRAST));
        }
    }
}
