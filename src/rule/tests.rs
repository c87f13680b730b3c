use super::Rule;

fn printed(text: &str) -> String {
    match text.parse::<Rule>() {
        Ok(rule) => rule.to_string(),
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn every_spelling_of_life_is_life() {
    let spellings = "B3/S23|S23/B3|b3s23|s23b3|B3/23|23/B3|B3 / S23|Life|23/3|LIFE|S23/3|3/S23|\
                     B3_S23|B3 S23|\tB33/S32 ";
    for text in spellings.split('|') {
        assert_eq!(printed(text), "B3/S23", "{text}");
    }
}

#[test]
fn either_set_may_be_empty() {
    for text in ["B2/S", "B2", "/2", "B2/", "b2s", "S/B2"] {
        assert_eq!(printed(text), "B2/S", "{text}");
    }
    assert_eq!(printed("S23"), "B/S23");
    assert_eq!(printed("23/"), "B/S23");
    assert_eq!(printed("B/S"), "B/S");
    assert_eq!(printed("2/03"), "B03/S2");
}

#[test]
fn every_rule_reads_back_as_printed() {
    for masks in 0..1u32 << 18 {
        let rule = Rule::from_masks(masks as u16, (masks >> 9) as u16);
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[test]
fn a_refusal_names_the_cause() {
    for (text, cause) in [
        ("345/2/4", "Generations"),
        ("/2/3", "Generations"),
        ("B2/S345/C4", "Generations"),
        ("g4b2s345", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("5,34,45,34,58", "Larger than Life"),
        ("WireWorld", "rule tables"),
        ("Banks-I", "rule tables"),
        ("StarWars", "rule tables"),
        ("B3/S23Super", "Super"),
        ("B3/S23:T30,20", "edges"),
        ("B39/S23", "0 to 8"),
        ("B3/B6", "twice"),
        ("B3 23", "' '"),
        ("B3,6/S23", "','"),
        ("B3/S23/", "'/'"),
        ("23", "such as B3/S23"),
        ("", "such as B3/S23"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_message_is_short_and_holds_no_escape() {
    let text = format!("B3/\x1b[2J{}", "1".repeat(10_000));
    let message = text.parse::<Rule>().unwrap_err().to_string();
    assert!(message.len() < 200 && !message.contains('\x1b'), "{message}");
}

#[test]
fn counts_make_a_rule() {
    assert_eq!(Rule::new(&[3], &[3, 2, 3]), Ok(Rule::LIFE));
    assert!(Rule::new(&[3], &[200]).is_err());
}
