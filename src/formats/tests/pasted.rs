//! Patterns as a forum, a mail or a chat passes them on.

use super::{assert_refused, opened, world};
use crate::formats::Format;

const SAMPLES: [&str; 10] = [
    "#CXRLE Pos=-4,2 Gen=9\n#N The \"one\"\nx = 13, y = 4, rule = B36/S23:T40,30\nb2o1\n0o2$2o$bo!",
    "bo$2bo$3o!",
    "!Name: gap\n!Rule: B36/S23\n.OO\n\nOO\n.O.",
    "OO\nOO",
    "Survival 2 3\nBirth 3 6\nSize 2 3\nGeneration 20\n0 1 0\n5 0 7",
    "#Life 1.06\n#R 23/36\n-1 0\n5 6",
    "[M2]\n#R B36/S23\n.**$**$.*$\n4 0 0 0 1",
    "! demo\n1k7h@!\n3O2.O",
    "#MCell 4.20\n#RULE 345/2/4\n#L .AB$\n#L 3C",
    "xq4_153",
];

fn posts(text: &str) -> Vec<String> {
    let each = |before: &str, after: &str| {
        text.lines().flat_map(|line| [before, line, after, "\n"]).collect::<String>()
    };
    vec![
        format!("[code]{text}[/code]"),
        format!("I found [b]this[/b]: [CODE=rle]\n{text}\n[/CODE]\nIs it new?"),
        format!("[quote=\"Ann\"]Look at this.\n[code]{text}[/code][/quote]Nice one"),
        format!("<pre><code class=\"rle\">{text}</code></pre>"),
        format!("<code>{}</code>", text.replace('\n', "<br>")),
        each("", "<br />"),
        format!("Try it:\n```text\n{text}\n```\nThanks"),
        format!("```{text}```"),
        format!("~~~\n{text}\n~~~"),
        format!("`{text}`"),
        format!("\"{text}\""),
        format!("“{text}”"),
        format!("'{text}'"),
        each("> ", ""),
        each("&gt; ", ""),
        format!(
            "On Monday Ann wrote:\n> Bob wrote:\n{}>\n> Nice one\n\nYes it is",
            each(">> ", "")
        ),
        format!("> Can you send it?\n\n```\n{text}\n```"),
        format!("> ```\n{}> ```", each("> ", "")),
        each("\u{200e}", "\u{200b}").replace("\"\u{200b}", "\""),
        text.replace('o', "o\u{ad}")
            .replace('3', "\u{2060}3")
            .replace("o\u{ad}ne", "one")
            .replace("demo\u{ad}", "demo"),
    ]
}

#[test]
fn a_post_opens_as_the_clean_text_does() {
    for sample in SAMPLES {
        let clean = opened(sample);
        for post in posts(sample) {
            let read = opened(&post);
            assert_eq!((read.format, &read.notices), (clean.format, &clean.notices), "{post}");
            assert_eq!(read.document.world, clean.document.world, "{post}");
            assert_eq!(read.document.info.name, clean.document.info.name, "{post}");
        }
    }
}

#[test]
fn lines_may_be_wrapped_one_by_one_or_in_part() {
    let clean = world("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    for text in [
        "`x = 3, y = 3, rule = B36/S23`\n`bo$2bo$3o!`",
        "<div>x = 3, y = 3, rule = B36/S23</div><div>bo$2bo$3o!</div>",
        "\"x = 3, y = 3, rule = B36/S23\"\nbo$2bo$3o!",
        "> x = 3, y = 3, rule = B36/S23\n> bo$2\nbo$\n> 3o!",
        "Rule: B36/S23\n```\n.O.\n..O\nOOO\n```",
        "!Rule: B36/S23\n.O…\n..O\nOOO",
    ] {
        assert_eq!(world(text), clean, "{text}");
    }
}

#[test]
fn a_pattern_may_be_on_one_line() {
    let clean =
        opened("#CXRLE Pos=4,5\n#N Ann's\n#C one two\nx = 3, y = 3, rule = B36 / S23\nbo$2bo$3o!")
            .document;
    let line = "#CXRLE Pos=4,5 #N Ann's #C one two x = 3, y = 3, rule = B36 / S23 bo $2bo$3o!";
    for text in [line.to_owned(), format!("```{line}```"), format!("> {line}")] {
        assert_eq!(opened(&text).document, clean, "{text}");
    }
    for text in [
        "x=3,y=3 bo$2bo$3o!",
        "try x = 3, y = 3 bo$2bo$3o! please",
        "Code: x = 3, y = 3\nbo$2bo$3o!",
        ".O. ..O OOO",
    ] {
        assert_eq!(world(text), world("bo$2bo$3o!"), "{text}");
    }
    for text in ["#Life 1.06 0 1 1 2", "#Life 1.05 #P 0 0 .* **", "[M2] #R B3/S23 *$ 4 0 0 0 1"] {
        assert_refused(text, &["line 1", "line ends"]);
    }
    assert_refused("x = 3, y = 3, rule = B3/S23bo$2bo$3o!", &["line 1"]);
}

#[test]
fn an_error_names_the_line_and_column_of_the_post() {
    assert_refused("Hello\n\n> x = 3, y = 1\n> 3o$\n> 2o?o!", &["line 5", "column 5"]);
    assert_refused("Hello\n```\n.O.\n\u{200b}..?\n```", &["line 4", "column 3"]);
    assert_refused("#N a\nx = 3, y = 3 bo$2bo$\n3o?!", &["line 3", "column 3"]);
}

#[test]
fn a_second_pattern_is_pointed_out() {
    for text in ["```\nOO\n```\n```\nOOO\n```", "[code]OO[/code]\nor\n\n\n[code]OOO[/code]"] {
        let read = opened(text);
        assert_eq!(read.document.world, world("OO"));
        assert!(read.notices[0].contains("line 5"), "{:?}", read.notices);
    }
}

#[test]
fn a_clean_file_keeps_whatever_its_comments_say() {
    let comments = ["[code]x = 1, y = 1 o![/code]", "> ``` <br> &gt;", "a\u{200d}b…", "xq4_153"];
    let text = format!("#C {}\nx = 2, y = 1\n2o!\n> 3o$o!", comments.join("\n#C "));
    let read = opened(text).document;
    assert_eq!(read.world, world("2o!"));
    assert_eq!(read.info.comments[..4], comments);
}

#[test]
fn a_link_gives_the_object_and_its_rule() {
    let glider = opened(" XQ4_153\n");
    assert_eq!((glider.format, glider.names_rule), (Format::Apgcode, false));
    assert_eq!(glider.document.world, world("3o$2bo$bo!"));
    for text in [
        "https://catagolue.hatsya.com/object/xq4_153/b36s23",
        "See <catagolue.appspot.com/object/xq4_153/b36s23/>.",
        "[url=https://catagolue.hatsya.com/object/xq4_153/b36s23#top]this one[/url]",
        "> [it](https://catagolue.hatsya.com/object?apgcode=xq4_153&rule=b36s23)",
    ] {
        assert_eq!(world(text), world("#R B36/S23\n3o$2bo$bo!"), "{text}");
    }
    assert_refused("\nxs5_33", &["line 2", "promises 5 cells"]);
    assert_refused("https://catagolue.hatsya.com/object/yl144_1_16_afb5/b3s23", &["xs, xp or xq"]);
    assert_refused("https://catagolue.hatsya.com/object/xq4_153/b9s23", &["line 1", "b9s23"]);
    // It may be one code that was cut in two.
    assert_refused("xq4_15\n3", &["line 1"]);
    assert_eq!(world("xq4_153\nx = 1, y = 1\no!"), world("o!"));
}

#[test]
fn an_embedded_rule_comes_through_whole() {
    let text = "x = 1, y = 1, rule = Posted\nB!\n@RULE Posted\n\"Quoted\", `ticked` and <p>.\n@TABLE\n\
                n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1";
    for post in [format!("[code]{text}[/code]"), format!("> {}", text.replace('\n', "\n> "))] {
        assert_eq!(world(&post).rule().file_text(), world(text).rule().file_text(), "{post}");
    }
}
