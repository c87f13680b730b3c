//! Files as people and their editors really save them.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{opened, world};

const SAMPLES: [&str; 6] = [
    "Survival 2 3\nBirth 3 6\nSize 2 3\nGeneration 20\nEdges torus\n0 1 0\n5 0 7\n",
    "#CXRLE Pos=-4,2 Gen=9\n#N Café\nx = 13, y = 4, rule = B36/S23:T40,30\nb2o1\n0o2$2o$bo!\n",
    "!Name: Café\n!\n.OO\n\nOO\n.O.\n",
    "#Life 1.05\n#R 23/36\n#P -1 -1\n.**\n**\n",
    "#Life 1.06\n#R 23/36\n-1 0\n5 6\n",
    "[M2]\n#R B36/S23\n#G 5\n.**$**$.*$\n4 0 0 0 1\n",
];

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(unit).collect()
    };
    let gzip = |part: &[u8]| {
        let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
        zipped.write_all(part).unwrap();
        zipped.finish().unwrap()
    };
    let line_ends = ["\r", "\r\n", "\n", "\r\n"].into_iter().cycle();
    let mixed: String = text.lines().zip(line_ends).flat_map(|(line, end)| [line, end]).collect();
    let (start, rest) = text.as_bytes().split_at(9);
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("mixed line ends", mixed.into()),
        ("no last line end", text.trim_end().into()),
        ("byte-order mark", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("Latin-1", text.chars().map(|c| c as u8).collect()),
        ("upper case", text.to_uppercase().into()),
        ("lower case", text.to_lowercase().into()),
        ("tabs", text.replace(' ', "\t").into()),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("doubled spaces", text.replace(' ', "  ").into()),
        ("indented and padded", format!("\t {}", text.replace('\n', " \t\n\t ")).into()),
        ("blank lines round it", format!("\n \n{text}\n\n").into()),
        ("a title", format!("My pattern, 2nd try!\n\n{text}").into()),
        ("Ctrl+Z", format!("{text}\x1a").into()),
        ("gzip", gzip(text.as_bytes())),
        ("joined gzip", [gzip(start), gzip(rest)].concat()),
    ]
}

#[test]
fn every_habit_gives_the_same_world_as_a_clean_file() {
    for sample in SAMPLES {
        let clean = opened(sample);
        for (habit, bytes) in variants(sample) {
            let opened = opened(bytes);
            assert_eq!(opened.format, clean.format, "{habit}: {sample}");
            assert_eq!(opened.document.world, clean.document.world, "{habit}: {sample}");
        }
    }
}

#[test]
fn blank_lines_mean_nothing_outside_plaintext() {
    for sample in SAMPLES.into_iter().filter(|sample| !sample.starts_with('!')) {
        assert_eq!(world(sample.replace('\n', "\n\n")), world(sample), "{sample}");
    }
}

#[test]
fn plaintext_may_come_from_a_spreadsheet() {
    assert_eq!(world(".\tO\tO\nO\tO\n. O .\n"), world(".OO\nOO\n.O"));
}
