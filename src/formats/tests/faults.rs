//! Files that must be refused, and what the message must say.

use super::assert_refused;

#[test]
fn a_state_that_the_rule_lacks_is_refused_with_its_line() {
    for (text, words) in [
        ("x = 2, y = 1, rule = LifeHistory\nA$\nAG!", ["line 3", "state 7"]),
        ("x = 2, y = 1, rule = /2/30\n2pF!", ["line 2", "state 30"]),
        ("x = 2, y = 1, rule = /2/256\nyP!", ["line 2", "state 256"]),
        ("x = 2, y = 1, rule = /2/256\nAY!", ["line 2", "column 2"]),
        ("[M2]\n#R LifeHistory\n1 0 7 0 0", ["line 3", "state 7"]),
        ("[M2]\n1 0 2 0 0", ["line 2", "state 2"]),
        ("x = 2, y = 1\nAB!", ["line 2", "only two states"]),
        ("x = 2, y = 1\npA!", ["line 2", "state 25"]),
    ] {
        assert_refused(text, &words);
    }
}

#[test]
fn a_rule_that_cannot_be_had_is_refused_with_its_line() {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    for (rule, word) in
        [(&*format!("{bosco}:K40,40"), "Larger than Life"), ("Nonesuch", "Nonesuch")]
    {
        let words = ["line 2", word];
        assert_refused(format!("\nx = 1, y = 1, rule = {rule}\nA!"), &words);
        assert_refused(format!("#Life 1.06\n#R {rule}\n0 0"), &words);
        assert_refused(format!("[M2]\n#R {rule}\n*$"), &words);
        assert_refused(format!("#MCell 4.20\n#GOLLY {rule}\n#L A"), &words);
    }
}

#[test]
fn a_broken_file_gets_the_error_of_its_own_format() {
    for (text, words) in [
        ("x = 3\n3o!", ["line 1", "a header"]),
        ("x = 3, y = 1 3o 2o?!", ["line 1", "column 19"]),
        ("x = 3, y = 1, rle = B36/S23\n3o!", ["line 1", "\"rle\""]),
        ("x = 3, y = 1, rule = B3/S23:T\n3o!", ["line 1", ":T30,20"]),
        ("x = 3, y = 1\n", ["line 1", "file ends"]),
        ("x = 3, y = 1\n3o$\n2o?o!", ["line 3", "column 3"]),
        ("x = 3, y = 1\n3o$12", ["line 2", "count 12"]),
        ("x = 3, y = 1\n0o!", ["line 2", "above 0"]),
        ("x = 3, y = 1\n3o\nfound by hand", ["line 3", "\"found by hand\""]),
        ("#CXRLE Pos=1\no!", ["line 1", "Pos=x,y"]),
        ("#CXRLE Gen=18446744073709551616\no!", ["line 1", "18446744073709551615"]),
        ("bo$2bo$\n3o?!", ["line 2", "b, o, $ or !"]),
        (".o.\n..0\nooo", ["line 2", "O (alive) in column 3"]),
        (".o.\n.bo\nooo", ["line 2", "O (alive) in column 2"]),
        (".O.\n..O\nOOO!", ["line 3", "O (alive) in column 4"]),
        ("!Name: x\nXXX\n.O.", ["line 2", "\"XXX\""]),
        ("Glider\n.O.\n..O\nOOO", ["line 1", "\"Glider\""]),
        (" O\n  O\nOOO", ["line 2", "not a space"]),
        ("O O\n.O.", ["line 1", "column 2"]),
        ("!Name: nothing", ["test:", "only comments"]),
        ("#Life 1.05\n#P 1\n*", ["line 2", "#P x y"]),
        ("#Life 1.05\n*.é", ["line 2", "column 3"]),
        ("#Life 1.06\n1 2 3", ["line 2", "\"1 2 3\""]),
        ("1 2\n3 4", ["line 1", "#Life 1.06"]),
        ("#MCell 4.20\n#RULE 1,0,0,1\n#L A", ["line 2", "tables of numbers"]),
        ("#MCell 4.20\n#BOARD 60\n#L A", ["line 2", "60x40"]),
        ("#MCell 4.20\n#WRAP yes\n#L A", ["line 2", "#WRAP 1"]),
        ("#MCell 4.20\n#L A.\n#L 2Ao", ["line 3", "column 6"]),
        ("#MCell 4.20\n#L A.\n2A", ["line 3", "#L"]),
        ("#MCell 4.20\n#L Aa.", ["line 2", "A to X"]),
        ("#MCell 4.20\n#L A12", ["line 2", "middle of an item"]),
        ("[M2]\n*********$", ["line 2", "8 x 8"]),
        ("[M2]\n*$\n4 0 0 0 2", ["line 3", "earlier nodes"]),
        ("[M2]\n*$\n5 0 0 0 1", ["line 3", "level 4"]),
        ("[M2]\n*$\n4 0 0 1", ["line 3", "five numbers"]),
        ("[M2]\n*$\n4 0 0 0 1\n**$", ["test:", "truncated"]),
    ] {
        assert_refused(text, &words);
    }
}

#[test]
fn prose_and_other_files_are_not_patterns() {
    for text in [
        "Hello, world!",
        "Boo! said the ghost",
        "box!",
        "ooo, look\n...\n",
        "$5",
        "Size matters\nBirth and death",
        "# A heading\n\nSome text.\n\n***\n",
        "# only a comment",
        "! important: buy milk",
        "let x = 3;",
        "{\"rule\": \"B3/S23\"}",
        "<html><body>3o$o!</body></html>",
        "0 1 0\n0 1 0\n",
    ] {
        assert_refused(text, &["expected"]);
    }
    assert_refused(b"PK\x03\x04\x14\0\0\0", &["zip", "truncated"]);
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &["binary"]);
    assert_refused(b"x\0=\x003\0,\0y\0=\x001\0\n\x003\0o\0!\0", &["UTF-16"]);
    assert_refused(b"\x1f\x8b\x08\0\0\0\0\0\0\x03\xab", &["gzip", "truncated"]);
}

#[test]
fn a_message_spells_out_escapes() {
    assert_refused("x = 1, y = 1\no\x1b[2J!", &["\"\\u{1b}[2J!\""]);
}
