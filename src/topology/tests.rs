use super::Topology;

fn topology(suffix: &str) -> Topology {
    suffix.parse().unwrap()
}

/// The cells in capitals, with the ring round them in small letters.
fn with_halo(suffix: &str) -> String {
    let surface = topology(suffix);
    let (cols, rows) = (i64::from(surface.cols.unwrap()), i64::from(surface.rows.unwrap()));
    let letter = |x, y| {
        let cell = surface.locate(x, y).unwrap();
        char::from(if cell == (x, y) { b'A' } else { b'a' } + (cell.1 * cols + cell.0) as u8)
    };
    let row = |y| (-1..=cols).map(|x| letter(x, y)).collect::<String>();
    (-1..=rows).map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_seam_shows_the_cells_that_golly_shows() {
    assert_eq!(with_halo("T5-2,2"), "ghijfgh eABCDEa jFGHIJf cdeabcd");
    assert_eq!(with_halo("K2,4*+1"), "hghg fABe dCDc bEFa hGHg fabe");
    assert_eq!(with_halo("K5*,2"), "fjihgfj eABCDEa jFGHIJf aedcbae");
    assert_eq!(with_halo("C5,2"), "ajihgfe jABCDEf eFGHIJa fedcbaj");
    assert_eq!(with_halo("S4"), "aaeimd aABCDm bEFGHn cIJKLo dMNOPp mdhlpp");
}

#[test]
fn any_coordinates_stand_for_a_cell_that_leads_back_to_them() {
    for suffix in ["T7+3,4", "T4,7-2", "K6*+1,5", "K5,3*", "C3,4", "S5", "T0,3", "T1,1"] {
        let surface = topology(suffix);
        for x in [i64::MIN, -31, -1, 0, 9, 1 << 60, i64::MAX] {
            for y in [i64::MIN, -(1 << 60), -8, 2, 17, i64::MAX] {
                let (chart, cell) =
                    (surface.chart_at(x, y).unwrap(), surface.locate(x, y).unwrap());
                assert!(surface.cols.is_none_or(|cols| (0..cols.into()).contains(&cell.0)));
                assert!((0..surface.rows.unwrap().into()).contains(&cell.1), "{suffix} {x} {y}");
                assert_eq!(chart.inverse().apply(cell.0, cell.1), (x, y));
            }
        }
    }
    assert_eq!(topology("P0,3").locate(-9, 2), Some((-9, 2)));
    assert_eq!(topology("P0,3").locate(-9, 3), None);
}

#[test]
fn suffixes_are_printed_as_golly_prints_them() {
    for (written, printed) in [
        ("t30", "T30,30"),
        ("T30+32,20", "T30+2,20"),
        ("T30,20-41", "T30,20-1"),
        ("T30+30,20", "T30,20"),
        ("T0,14", "T0,14"),
        ("k30,20", "K30,20*"),
        ("K30*+7,20", "K30*+1,20"),
        ("K31*+1,20", "K31*,20"),
        ("c9", "C9,9"),
        ("s19", "S19"),
    ] {
        assert_eq!(topology(written).to_string(), printed);
    }
    assert_eq!(topology("T0,0"), Topology::PLANE);
}

#[test]
fn a_wrong_suffix_says_what_is_wrong() {
    for (suffix, cause) in [
        ("", "expected edges"),
        ("é1", "expected edges"),
        ("T3,", "expected edges"),
        ("Q3,3", "expected edges"),
        ("T1000001,3", "limited to 1,000,000"),
        ("K0,3", "side of 0"),
        ("T0,3+1", "side of 0"),
        ("T3*,3", "has a *"),
        ("K3*,3*", "has a *"),
        ("T3+1,3+1", "one side can be shifted"),
        ("K4*,4+1", "one side can be shifted"),
        ("C4+1,4", "one side can be shifted"),
        ("S3,4", "square"),
    ] {
        let error = suffix.parse::<Topology>().unwrap_err().to_string();
        assert!(error.contains(cause), "{suffix}: {error}");
    }
}
