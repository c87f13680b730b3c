//! dbLife, Xlife, and lines that only look like comments or rules.

use super::{assert_refused, opened, text_of, world};
use crate::formats::Format;
use crate::world::tests::places;

#[test]
fn dblife_rows_have_counts() {
    let read = opened("! demo\n1k7h@!\n12.O.2O\n.\n\n! aside\n..O\n");
    assert_eq!(read.format, Format::DbLife);
    assert_eq!(places(&read.document.world), [(12, 0), (14, 0), (15, 0), (2, 3)]);
    assert_eq!(read.document.info.comments, ["demo", "aside"]);
    assert_eq!(world("A title\n! demo\n3O"), world("OOO"));
    for (text, words) in [
        ("!\n3O\n2j@!\nO", ["line 3", "cursor"]),
        ("!\n3O\n12", ["line 3", "a count with"]),
        ("!\n3O\n.0O", ["line 3", "above 0"]),
        ("!\n3O\n2?", ["line 3", "column 2"]),
        ("!\n99999999999999999999O", ["line 2", "10^18"]),
        ("!\n1k@!", ["test:", "ends before"]),
        ("!\n.O.\n.1O", ["line 3", "O (alive)"]),
    ] {
        assert_refused(text, &words);
    }
}

#[test]
fn xlife_places_a_block_only_where_it_is_included() {
    const BLOCKS: &str = "#B dot\n#P 1 0\n*\n#E\n#B pair\n#I :dot\n#I :dot 0 2 4 1 0\n#E\n";
    for (text, cells) in [
        (format!("{BLOCKS}#I :pair 10 20"), vec![(11, 20), (11, 22)]),
        (format!("#Life 1.05\n#P 5 5\n*\n#I :dot -3\n{BLOCKS}"), vec![(-2, 0), (5, 5)]),
        (format!("{BLOCKS}#P 7 7\n*"), vec![(7, 7)]),
        ("#R\n0 -1\n#R 10 10\n1 1\n#A\n30 40".into(), vec![(0, -1), (11, 11), (30, 40)]),
    ] {
        let read = opened(&text);
        assert_eq!((read.format, places(&read.document.world)), (Format::Xlife, cells), "{text}");
    }
    assert!(opened(BLOCKS).notices[0].contains("no #I"));
    assert_eq!(world("#R 23/36\n#A\n0 0").rule().to_string(), "B36/S23");
}

#[test]
fn xlife_refuses_what_it_cannot_place() {
    for (last, cause) in [
        ("#I glider.life 1 1", "another file"),
        ("#I glider", "another file"),
        ("#I :a 1 1 1", "rotation"),
        ("#I :a 1 1 0 -1", "flip"),
        ("#I :a 1 1 0 1 5", "delay"),
        ("#I :a 1 one", "whole numbers"),
        ("#I :b", "name of a block"),
        ("#B a", "no earlier block"),
        ("#B b", "no #E"),
        ("#E", "#B name"),
        ("x = 1, y = 1", "a row of"),
    ] {
        assert_refused(format!("#B a\n*\n#E\n{last}"), &["line 4", cause]);
    }
    assert_refused("#Life 1.06\n0 0\n#I gun.lif 5 5", &["line 3", "another file"]);
    assert_refused("#B a\n#I :a\n#E\n#I :a", &["line 2", "itself"]);

    let nest = |levels: usize, copies: usize| {
        let level =
            |n: usize| format!("#B {n}\n{}#E\n", format!("#I :{} 1 0\n", n - 1).repeat(copies));
        format!("#B 0\n*\n#E\n{}#I :{levels}", (1..=levels).map(level).collect::<String>())
    };
    assert_eq!(places(&world(nest(63, 1))), [(63, 0)]);
    assert_refused(nest(64, 1), &["limit of 64"]);
    assert_refused(nest(60, 2), &["limit of 25,000,000"]);
}

#[test]
fn a_row_that_begins_with_a_hash_is_not_passed_over() {
    for (text, line) in [
        ("#..\n.O.", "line 1"),
        ("###\n...", "line 1"),
        ("!Name: x\n###\n.O.", "line 2"),
        ("# A title\n.O.\n###", "line 3"),
        ("O\n#\nO", "line 2"),
        ("#Life 1.05\n#P 0 0\n##\n.*", "line 3"),
        ("#B a\n.*\n#*\n#E\n#I :a", "line 3"),
    ] {
        assert_refused(text, &[line, "begin with #"]);
    }
    assert_eq!(world("#####\n# A title\n#####\n.O."), world(".O"));
}

#[test]
fn x_is_alive_unless_another_mark_is() {
    assert_eq!(world(".XX\nx.."), world(".OO\nO"));
    assert_refused(".O.\n.X.", &["line 2", "column 2"]);
}

#[test]
fn a_comment_gives_the_rule_if_nothing_else_does() {
    for comment in
        ["Rule: B36/S23", "rule=23/36", "RULE: HighLife (B36/S23)", "rule B36/S23", "B36/S23"]
    {
        for text in [
            format!("!{comment}\nO"),
            format!("! {comment}\n3O"),
            format!("# {comment}\nO"),
            format!("#C {comment}\nx = 1, y = 1\no!"),
            format!("#Life 1.06\n#D {comment}\n0 0"),
            format!("#C {comment}\n#A\n0 0"),
            format!("[M2]\n#C {comment}\n*$"),
        ] {
            assert_eq!(world(&text).rule().to_string(), "B36/S23", "{text}");
        }
        assert_eq!(world(format!("#C {comment}\nx = 1, y = 1, rule = Life\no!")), world("o!"));
    }
    assert_refused("!Name: x\n!Rule: B39/S23\nO", &["line 2", "B39/S23"]);
    for text in ["!Rule: keep it small\nO", "#R pentomino, the classic\nx = 1, y = 1\no!"] {
        let read = opened(text);
        assert_eq!((read.document.world, read.document.info.comments.len()), (world("O"), 1));
        assert!(read.notices[0].contains("Line 1"));
    }
}

#[test]
fn a_saved_comment_does_not_change_the_rule() {
    let mut document = opened("O").document;
    for comment in ["Rule: B36/S23", "Rule: B39/S23", "Rule: B3/S23:T1,1"] {
        document.info.comments = vec![comment.to_owned()];
        for format in [Format::Plaintext, Format::Life106, Format::Rle] {
            assert_eq!(world(text_of(&document, format)), document.world, "{comment}");
        }
    }
}
