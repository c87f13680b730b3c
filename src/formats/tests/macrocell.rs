//! Where a macrocell file's tree lands, at every size of root.

use std::fmt::Write;

use super::{opened, text_of, try_open, world};
use crate::formats::{Format, ReadOptions};
use crate::world::{Engine, World};

fn places(world: &World) -> Vec<(i64, i64)> {
    world.cells().map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn a_root_of_any_level_is_centred_below_row_0() {
    // Each of four chains of nodes keeps one cell in the corner that touches the middle.
    let mut chains = "[M2]\n1 0 0 0 1\n1 0 0 1 0\n1 0 1 0 0\n1 1 0 0 0\n".to_owned();
    for level in 2..=126 {
        let [a, b, c, d] = [1, 2, 3, 4].map(|chain| 4 * (level - 2) + chain);
        let text = format!("{chains}{level} {a} {b} {c} {d}");
        assert_eq!(places(&world(text)), [(-1, 0), (0, 0), (-1, 1), (0, 1)], "level {level}");
        for quarters in [[0, 0, 0, a], [0, 0, b, 0], [0, c, 0, 0], [d, 0, 0, 0]] {
            writeln!(chains, "{level} {}", quarters.map(|one| one.to_string()).join(" ")).unwrap();
        }
    }
}

#[test]
fn a_corner_cell_keeps_its_place_under_either_engine() {
    let mut text = "[M2]\n1 1 0 0 0\n".to_owned();
    for level in 1..=60 {
        let half = 1i64 << (level - 1);
        let files = [Engine::Direct, Engine::HashLife].map(|engine| {
            let options = ReadOptions { engine, ..ReadOptions::default() };
            let document = try_open(&text, &options).unwrap().document;
            assert_eq!(places(&document.world), [(-half, 1 - half)]);
            text_of(&document, Format::Macrocell)
        });
        assert_eq!(files[0], files[1]);
        assert_eq!(places(&world(&files[0])), [(-half, 1 - half)]);
        writeln!(text, "{} {level} 0 0 0", level + 1).unwrap();
    }
}

#[test]
fn a_small_torus_takes_its_part_of_a_vast_tree() {
    let levels = (2..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 1));
    let opened = opened(format!("[M2]\n#R B3/S23:T5,3\n1 1 1 1 1\n{}", levels.collect::<String>()));
    assert_eq!(opened.document.world.population(), 15);
    assert!(opened.notices[0].contains("1,208,925,819,614,629,174,706,161 cells"));
}
