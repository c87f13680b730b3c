//! apgcodes, which spell out an object in strips five rows high, and Catagolue's links to them.

use super::error::FormatError;
use super::golly::Preamble;
use super::lines::{Line, Lines};
use super::{Format, Opened, ReadOptions};
use crate::text::quoted;

/// Longer than any code that Identify gives.
const MAX_LENGTH: usize = 100_000;
const STRIP_HEIGHT: i64 = 5;

/// A code within a text.
struct Mention<'a> {
    code: &'a str,
    rule: Option<&'a str>,
    line: Line<'a>,
}

/// Whether a text is one word, which is an apgcode or a link to one.
pub fn is_alone(text: &str) -> bool {
    text.split_whitespace().nth(1).is_none() && is_mentioned(text)
}

/// Whether a text is an apgcode, or holds a link to one.
pub fn is_mentioned(text: &str) -> bool {
    mentions(text).next().is_some()
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Opened, FormatError> {
    let mut mentions = mentions(text);
    let Mention { code, rule, line } =
        mentions.next().ok_or_else(|| FormatError::new("expected an apgcode"))?;
    let cells = apgcode_cells(code)
        .unwrap_or_else(|| Err("only those that begin xs, xp or xq spell out their cells".into()))
        .map_err(|reason| {
            FormatError::new(format!("{} is not a valid apgcode: {reason}", quoted(code)))
                .at(line.number)
        })?;
    let mut preamble = Preamble { rule: rule.map(|rule| (rule, line)), ..Preamble::default() };
    preamble.remarks.name(code);
    if let Some(other) = mentions.find(|other| other.code != code) {
        preamble.remarks.another_pattern(other.line.number);
    }
    preamble.build(Format::Apgcode, options, |sink| {
        cells.iter().try_for_each(|&(x, y)| sink.bits(x, y, 1, 1))
    })
}

/// Among other words a code may have been cut in two, unless a link's rule shows where it ends.
fn mentions(text: &str) -> impl Iterator<Item = Mention<'_>> {
    let lines = Lines::new(text).filled().filter(|line| !line.text.starts_with(['#', '!']));
    let is_alone = lines.clone().flat_map(|line| line.text.split_whitespace()).nth(1).is_none();
    lines.flat_map(move |line| {
        let words = line.text.split(|c: char| c.is_whitespace() || "\"'`<>()[]".contains(c));
        let links = words.filter_map(link).filter(move |(_, rule)| is_alone || rule.is_some());
        let bare = (is_alone && split(line.text).is_some()).then_some((line.text, None));
        bare.into_iter().chain(links).map(move |(code, rule)| Mention { code, rule, line })
    })
}

/// The code and rule in `…/object/xq4_153/b3s23` or `…/object?apgcode=xq4_153&rule=b3s23`.
fn link(word: &str) -> Option<(&str, Option<&str>)> {
    let (site, rest) = word.split_once("/object")?;
    let rest = rest.split('#').next()?.trim_end_matches(['.', ',', ';', ':', '!', '?']);
    let (route, query) = rest.split_once('?').unwrap_or((rest, ""));
    let field = |key| query.split('&').find_map(|pair| pair.strip_prefix(key));
    let mut steps = route.split('/').skip(1).filter(|step| !step.is_empty());
    let code = steps.next().or_else(|| field("apgcode="))?;
    let rule = steps.next().or_else(|| field("rule="));
    site.to_ascii_lowercase().contains("catagolue").then_some((code, rule))
}

/// A code's kind in lower case, its number and its strips.
fn split(text: &str) -> Option<(String, &str, &str)> {
    let (prefix, strips) = text.split_once('_')?;
    let (kind, number) = prefix.split_at_checked(2)?;
    let kind = kind.to_ascii_lowercase();
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    (matches!(&*kind, "xs" | "xp" | "xq") && is_number).then_some((kind, number, strips))
}

/// The cells that a code spells out, in any letter case, or why it spells none. `None` if the text
/// does not begin like a code. The period is not checked, since it depends on the rule.
pub fn apgcode_cells(text: &str) -> Option<Result<Vec<(i64, i64)>, String>> {
    let (kind, number, strips) = split(text)?;
    Some(read_strips(strips).and_then(|cells| {
        if kind == "xs" && number.parse() != Ok(cells.len()) {
            let number = &number[..number.len().min(20)];
            return Err(format!("it promises {number} cells but holds {}", cells.len()));
        }
        Ok(cells)
    }))
}

fn read_strips(body: &str) -> Result<Vec<(i64, i64)>, String> {
    if body.len() > MAX_LENGTH {
        return Err(format!("it is longer than {MAX_LENGTH} characters"));
    }
    let mut digits = body.chars().map(|letter| {
        let digit = letter.to_digit(36).map(|digit| (letter.to_ascii_lowercase(), digit));
        digit.ok_or_else(|| format!("found {letter:?}, expected a digit or a letter"))
    });
    let (mut cells, mut x, mut top) = (Vec::new(), 0, 0);
    while let Some(digit) = digits.next() {
        match digit? {
            ('w', _) => x += 2,
            ('x', _) => x += 3,
            ('y', _) => {
                let (_, count) = digits.next().ok_or("it ends at a 'y', which needs a count")??;
                x += 4 + i64::from(count);
            }
            ('z', _) => (x, top) = (0, top + STRIP_HEIGHT),
            (_, bits) => {
                let rows = (0..STRIP_HEIGHT).filter(|row| bits >> row & 1 == 1);
                cells.extend(rows.map(|row| (x, top + row)));
                x += 1;
            }
        }
    }
    if cells.is_empty() {
        return Err("it holds no live cells".to_owned());
    }
    Ok(cells)
}
