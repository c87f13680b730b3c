use super::{alone, identified, scene};
use crate::analysis::decode_apgcode;
use crate::catalog;
use crate::rule::Rule;
use crate::world::Edges;

#[test]
fn codes_are_the_published_ones() {
    for (name, code) in [
        ("block", "xs4_33"),
        ("beehive", "xs6_696"),
        ("loaf", "xs7_2596"),
        ("ship-tie", "xs12_g8o653z11"),
        ("blinker", "xp2_7"),
        ("beacon", "xp2_318c"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("glider", "xq4_153"),
        ("lwss", "xq4_6frc"),
        ("mwss", "xq4_27dee6"),
        ("hwss", "xq4_27deee6"),
    ] {
        assert_eq!(identified(&alone(name)).apgcode.unwrap(), code);
    }
}

#[test]
fn every_code_decodes_to_the_object_that_it_names() {
    for entry in catalog::entries().iter().filter(|e| e.is_periodic() && e.rule.states() == 2) {
        let code = identified(&alone(entry.name)).apgcode.unwrap();
        let pattern = decode_apgcode(&code).unwrap().unwrap();
        assert_eq!(identified(&pattern.to_world(entry.rule).unwrap()).apgcode, Some(code));
    }
}

#[test]
fn gaps_of_every_width_survive_the_round_trip() {
    for gap in 1..90 {
        let world = scene(Edges::Plane, &[("block", 0, 0), ("block", 2 + gap, 100)]);
        let code = identified(&world).apgcode.unwrap();
        let pattern = decode_apgcode(&code).unwrap().unwrap();
        let mut sides = [pattern.width(), pattern.height()];
        tiny_sort::stable::sort(&mut sides);
        assert_eq!((sides, pattern.population()), ([gap as u64 + 4, 102], 8), "{code}");
    }
}

#[test]
fn case_and_surrounding_space_do_not_matter() {
    let pattern = decode_apgcode("  XQ4_6FRC\r\n").unwrap().unwrap();
    let identity = identified(&pattern.to_world(Rule::LIFE).unwrap());
    assert_eq!(identity.apgcode.unwrap(), "xq4_6frc");
}

#[test]
fn other_text_is_not_taken_for_a_code() {
    for text in ["", "glider", "x = 3, y = 1", "my_file.rle", "xs_33", "xé4_33", "é_"] {
        assert!(decode_apgcode(text).is_none(), "{text}");
    }
}

#[test]
fn a_damaged_code_is_refused_with_the_reason() {
    for (text, reason) in [
        ("xs4_3", "it promises 4 cells but holds 2"),
        ("xp2_7!", "found '!'"),
        ("xp2_7y", "needs a count"),
        ("xq4_", "no live cells"),
        (&format!("xp2_{}", "7".repeat(200_000)), "longer than"),
    ] {
        let message = decode_apgcode(text).unwrap().err().unwrap().to_string();
        assert!(message.contains(reason) && message.len() < 200, "{message}");
    }
}
