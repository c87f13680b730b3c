//! `lichen collide`.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

fn json(arguments: &str, input: &str) -> Value {
    let run = cargo_bin_cmd!().args(arguments.split(' ')).write_stdin(input).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

#[test]
fn each_outcome_is_what_identify_says_of_its_first_placement() {
    let outcomes =
        json("collide --edges plane --place glider@0,0 --with block --within -3,4,9,3 --json", "");
    let outcomes = outcomes.as_array().unwrap();
    assert!(outcomes.len() > 3);
    assert_eq!(outcomes[0]["summary"], "nothing is left");
    for outcome in outcomes {
        let first = &outcome["placements"][0];
        assert!((-3..6).contains(&first["x"].as_i64().unwrap()));
        let identity = json("identify - --json", first["rle"].as_str().unwrap());
        for (field, value) in identity.as_object().unwrap() {
            assert_eq!(&outcome[field], value, "{field}");
        }
    }
}

#[test]
fn a_stamp_that_meets_nothing_has_no_outcomes_and_a_bad_area_is_refused() {
    assert_eq!(
        json("collide --edges plane --place block@0,0 --with boat --json", ""),
        Value::Array(Vec::new())
    );
    for area in ["1,2,3", "0,0,0,5", "0,0,5,99999999999999999999", "a,b,c,d"] {
        cargo_bin_cmd!().args(["collide", "--with", "glider", "--within", area]).assert().code(2);
    }
}
