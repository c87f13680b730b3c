//! Characters that web pages and editors slip into a text.

use crate::formats::lines::{Lines, SOFT_BREAK, after};

const LINE_BREAKS: [&str; 3] = ["<br>", "<br/>", "<br />"];
const ENTITIES: [(&str, &str); 4] =
    [("&nbsp;", " "), ("&gt;", ">"), ("&quot;", "\""), ("&#36;", "$")];

/// What a character stands for, if it is invisible or typographic.
fn replacement(c: char) -> Option<&'static str> {
    match c {
        '\u{ad}'
        | '\u{34f}'
        | '\u{61c}'
        | '\u{180e}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}' => Some(""),
        '\u{2026}' => Some("..."),
        '\u{2010}' | '\u{2011}' | '\u{2212}' => Some("-"),
        _ => None,
    }
}

/// Names and comments keep every character, since some scripts and emoji need invisible ones.
fn is_prose(line: &str) -> bool {
    ["#C ", "#N ", "#O ", "#D ", "! ", "!Name:", "!Author:"]
        .iter()
        .any(|mark| line.starts_with(mark))
}

/// Whether the text is a piece of a web page's source. A mere comment may speak of one.
fn is_html(text: &str) -> bool {
    let has_markup = |text: &str| {
        text.contains('<') && LINE_BREAKS.iter().any(|tag| text.contains(tag))
            || text.contains('&') && ENTITIES.iter().any(|(entity, _)| text.contains(entity))
    };
    let mut others = Lines::new(text).filled().filter(|line| !is_prose(line.text)).peekable();
    has_markup(text) && (others.peek().is_none() || others.any(|line| has_markup(line.text)))
}

pub fn has_strays(text: &str) -> bool {
    let has_stray = |line: &str| {
        !line.is_ascii()
            && !is_prose(line.trim_start())
            && line.chars().any(|c| replacement(c).is_some())
    };
    !text.is_ascii() && text.split(['\n', '\r']).any(has_stray) || is_html(text)
}

pub fn without_strays(text: &str) -> String {
    let is_html = is_html(text);
    let mut clean = String::with_capacity(text.len());
    for line in Lines::new(text) {
        clean.extend(line.indent.chars().filter(|&c| replacement(c).is_none()));
        let (mut rest, is_prose) = (line.text, is_prose(line.text));
        while let Some(c) = rest.chars().next() {
            let markup = (is_html && matches!(c, '<' | '&')).then(|| markup(rest)).flatten();
            let (plain, more) = markup.unwrap_or_else(|| {
                let (own, more) = rest.split_at(c.len_utf8());
                (replacement(c).filter(|_| !is_prose).unwrap_or(own), more)
            });
            clean.push_str(plain);
            rest = more;
        }
        clean.push('\n');
    }
    clean
}

/// What the markup at the start of a text stands for, and what follows it.
fn markup(text: &str) -> Option<(&str, &str)> {
    if let Some(rest) = LINE_BREAKS.iter().find_map(|tag| after(text, tag)) {
        return Some((if rest.is_empty() { "" } else { SOFT_BREAK }, rest));
    }
    ENTITIES.iter().find_map(|(entity, plain)| Some((*plain, text.strip_prefix(entity)?)))
}
