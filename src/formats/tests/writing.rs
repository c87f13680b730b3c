//! What each writer writes, and what it says that it could not.

use std::path::Path;

use super::{encoded, opened, text_of, world};
use crate::formats::{Document, Format};
use crate::text::printable;
use crate::world::tests::places;

const GLIDER: &str = "#CXRLE Pos=-4,2 Gen=9\n#N Glider\n#O Richard Guy\n#C It moves.\n\
                      x = 3, y = 3, rule = B36/S23:T20,10\nbo$2bo$3o!\n";

#[test]
fn each_text_format_is_written_in_its_usual_form() {
    let glider = opened(GLIDER).document;
    assert_eq!(text_of(&glider, Format::Rle), GLIDER);
    assert_eq!(
        text_of(&glider, Format::Plaintext),
        "!Name: Glider\n!Author: Richard Guy\n! It moves.\n.O.\n..O\nOOO\n"
    );
    assert_eq!(
        text_of(&glider, Format::Life106),
        "#Life 1.06\n#D Name: Glider\n#D Author: Richard Guy\n#D It moves.\n#R B36/S23\n\
         7 7\n8 8\n6 9\n7 9\n8 9\n"
    );
}

#[test]
fn rle_lines_are_short_and_never_split_a_count() {
    let wide = opened(format!("{}!", "123o4567bob12$".repeat(40))).document;
    let text = text_of(&wide, Format::Rle);
    assert!(text.lines().count() > 8);
    for line in text.lines().skip(1) {
        assert!(line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']), "{line}");
    }
}

#[test]
fn a_notice_lists_only_what_was_really_lost() {
    let plain = opened("2o$2o!").document;
    let mut rich = opened(GLIDER).document;
    rich.world.step(4).unwrap();
    for (format, lost) in [
        (Format::Rle, "keep ages;"),
        (Format::Plaintext, "keep ages, the rule, the edges, the generation or the position;"),
        (Format::Life106, "keep ages, the edges or the generation;"),
    ] {
        assert_eq!(encoded(&plain, format).1, [""; 0]);
        let notices = encoded(&rich, format).1;
        assert!(notices.len() == 1 && notices[0].contains(lost), "{notices:?}");
    }
    assert!(encoded(&rich, Format::Datafile).1[1].contains("name, author or comments"));
    assert_eq!(encoded(&rich, Format::Lichen).1, [""; 0]);
}

#[test]
fn words_cannot_change_the_pattern_or_the_terminal() {
    let attack =
        "a\nx = 1, y = 1, rule = B2/S\r9o!\r\n#R B2/S\n5 5\nOOO\u{85}OO\u{2028}O\x1b]0;\x07";
    let mut document = Document::new(world("bo$2bo$3o!"));
    document.info.name = attack.to_owned();
    document.info.author = attack.to_owned();
    document.info.comments =
        [attack, "XRLE Pos=9,9", "Life 1.05", &"o\x1b".repeat(30_000)].map(String::from).into();
    for format in [Format::Rle, Format::Plaintext, Format::Life106] {
        let text = text_of(&document, format);
        assert!(text.split('\n').all(|line| printable(line) == line && line.len() < 20_000));
        assert_eq!(world(&text), document.world, "{format:?}");
    }
}

#[test]
fn printable_text_is_one_harmless_line() {
    assert_eq!(printable("é\tb\n\x1b[31m\u{9b}\u{202e}"), "é b\\n\\u{1b}[31m\\u{9b}\\u{202e}");
}

#[test]
fn a_cell_that_has_flown_past_the_limit_is_not_written_where_it_could_not_be_read() {
    let mut ship = opened("#CXRLE Pos=999999999999999998,0\nbo$2bo$3o!").document;
    assert_eq!(places(&world(text_of(&ship, Format::Rle))), places(&ship.world));
    ship.world.step(4).unwrap();
    for format in [Format::Rle, Format::Life106] {
        assert!(ship.write(format, Vec::new()).unwrap_err().to_string().contains("10^18"));
    }
}

#[test]
fn the_extension_chooses_the_format() {
    let format = |name| Format::for_path(Path::new(name)).map_err(|error| error.to_string());
    assert_eq!(format("a.b.RLE"), Ok(Format::Rle));
    assert_eq!(format("a.cells.GZ"), Ok(Format::Plaintext));
    assert_eq!(format("a.txt"), Ok(Format::Datafile));
    assert_eq!(format("a.life"), Ok(Format::Life106));
    assert_eq!(format("a.mc.gz"), Ok(Format::Macrocell));
    assert!(format("a.mcl").unwrap_err().contains("read but not written"));
    for name in ["a", "a.gz", "a.doc"] {
        assert!(format(name).unwrap_err().contains(".rle"));
    }
}

#[test]
fn a_position_that_golly_cannot_read_is_mentioned() {
    for (x, count) in
        [(2_147_483_647i64, 0), (2_147_483_648, 1), (-2_147_483_648, 0), (-2_147_483_649, 1)]
    {
        for place in [format!("{x} 0"), format!("0 {x}")] {
            let document = opened(format!("#Life 1.06\n{place}")).document;
            for format in [Format::Rle, Format::Life106] {
                let notices = encoded(&document, format).1;
                assert_eq!(notices.iter().filter(|notice| notice.contains("Golly")).count(), count);
            }
        }
    }
}

#[test]
fn a_datafiles_fifth_header_line_is_mentioned() {
    let notices = |edges| {
        let document = opened(format!("x = 1, y = 1, rule = B3/S23:{edges}\no!")).document;
        encoded(&document, Format::Datafile).1
    };
    assert!(notices("T4,4")[0].contains("fifth header line"));
    assert_eq!(notices("P4,4").len(), 0);
}
