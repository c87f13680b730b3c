use crate::render::palette::contrast_ratio;
use crate::render::{BACKGROUND, Palette, Picture, Shading};
use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

#[test]
fn the_ratio_is_that_of_wcag() {
    assert!((contrast_ratio([0; 3], [255; 3]) - 21.0).abs() < 0.01);
    assert!((contrast_ratio([255; 3], [0x76; 3]) - 4.54).abs() < 0.01);
}

#[test]
fn a_newborn_has_3_to_1_in_every_palette_and_family_and_from_any_distance() {
    let table = "@RULE Pale\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@COLORS";
    let tables = ["0 255 255 255\n1 255 255 0", "1 0 0 128", "0 128 128 128\n1 200 80 80"]
        .map(|colours| Rule::from_file(&format!("{table}\n{colours}")).unwrap());
    let named = "Life B2/S34H W30 345/2/4 /2/256 LifeHistory LifeSuper LifeInvestigator JvN29";
    for rule in named.split(' ').map(|name| name.parse().unwrap()).chain(tables) {
        let mut world = World::new(rule, Edges::Plane).unwrap();
        world.set_state(0, 0, 1, 1).unwrap();
        for palette in [Palette::Age, Palette::Plain, Palette::Dark] {
            let shading = Shading { palette, ..Shading::default() };
            let colours = shading.colours_for(rule);
            for shrink in 0..8 {
                let ink = Picture::of(&world, Rect::new(0, 0, 1, 1), shrink, shading).inks[0];
                let [cell, ground] = [ink, BACKGROUND].map(|ink| colours[usize::from(ink)]);
                let ratio = contrast_ratio(cell, ground);
                assert!(ratio >= 3.0, "{ratio} under {rule} in {palette:?} at shrink {shrink}");
            }
        }
    }
}

#[test]
fn each_third_of_the_ages_changes_the_colour_clearly() {
    for palette in [Palette::Age, Palette::Dark] {
        let colours = [0.0, 1.0, 2.0, 3.0].map(|thirds| palette.colour(thirds / 3.0));
        for [younger, older] in colours.array_windows() {
            let apart: u32 = (0..3).map(|c| u32::from(younger[c].abs_diff(older[c]))).sum();
            assert!(apart > 100 && contrast_ratio(*younger, *older) > 1.3, "{palette:?}");
        }
    }
}
