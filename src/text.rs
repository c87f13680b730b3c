//! Numbers and other people's text, as they appear in what Lichen says.

/// Whether a character could end a line, drive a terminal or reorder the text around it.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that is safe in a terminal, a window or a comment: control characters are spelled out.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => safe.push(' '),
            _ if is_unsafe(c) => safe.extend(c.escape_default()),
            _ => safe.push(c),
        }
    }
    safe
}

/// The start of some offending text, for a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}...\"", printable(&text[..end])),
        None if text.is_empty() => "nothing".to_owned(),
        None => format!("\"{}\"", printable(text)),
    }
}

/// A rule, short enough for a line: a MAP is longer than the window is wide.
pub fn shortened(rule: impl std::fmt::Display) -> String {
    const LONGEST: usize = 40;
    let text = rule.to_string();
    match text.chars().nth(LONGEST) {
        Some(_) => text.chars().take(LONGEST / 2).chain(['…']).collect(),
        None => text,
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: impl Into<u128>) -> String {
    let number = number.into();
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A number that can be taken in at a glance: grouped below a trillion, and from there `2^60`,
/// `3e13` or, if figures are left out, `≈1.235e17`.
pub fn brief(number: impl Into<u128>) -> String {
    match number.into() {
        number @ ..1_000_000_000_000 => grouped(number),
        number => as_power(number).unwrap_or_else(|| format!("≈{number:.3e}")),
    }
}

/// The exact number, as a power from a million if that is short. [`parse_count`] reads it.
pub fn exact(number: u64) -> String {
    let power = as_power(number.into()).filter(|_| number >= 1_000_000);
    power.unwrap_or_else(|| grouped(number))
}

fn as_power(number: u128) -> Option<String> {
    if number.is_power_of_two() {
        return Some(format!("2^{}", number.ilog2()));
    }
    (number.to_string().trim_end_matches('0').len() <= 4).then(|| format!("{number:e}"))
}

/// A whole number as people write one: `1,000,000`, `1e9`, `2.5e6`, `2^40` or `10^12`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let refuse = |why: &str| format!("{} {why}", quoted(text));
    let malformed = || refuse("is not a whole number such as 5000, 1e9 or 2^40");
    let plain = text.replace(|c: char| c == '_' || c.is_whitespace(), "").to_ascii_lowercase();
    let count = if let Some((base, power)) = plain.split_once('^') {
        let (base, power) = digits_of(base).zip(exponent_of(power)).ok_or_else(malformed)?;
        base.parse::<u64>().ok().and_then(|base| base.checked_pow(power))
    } else {
        let (figures, power) = plain.split_once('e').unwrap_or((&plain, "0"));
        // Without an exponent, "1.000" is a thousand to half of the world.
        let point = figures.split_once('.').filter(|_| plain.contains('e'));
        let (whole, fraction) = point.unwrap_or((figures, "0"));
        let (whole, power) = (digits_of(whole).zip(exponent_of(power)))
            .filter(|_| are_digits(fraction))
            .ok_or_else(malformed)?;
        let fraction = fraction.trim_end_matches('0');
        let zeros = power.checked_sub(fraction.len() as u32).ok_or_else(malformed)?;
        // Any figure but 0 is too large with twenty zeros after it.
        format!("{whole}{fraction}{}", "0".repeat(zeros.min(20) as usize)).parse().ok()
    };
    count.ok_or_else(|| refuse("is more than 2^64 - 1, the most that Lichen counts"))
}

fn are_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Commas may stand only between thousands, so that "1,5" is not taken for 15.
fn digits_of(text: &str) -> Option<String> {
    let groups: Vec<&str> = text.strip_prefix('+').unwrap_or(text).split(',').collect();
    let is_sound =
        |(index, group): (usize, &&str)| are_digits(group) && (index == 0 || group.len() == 3);
    groups.iter().enumerate().all(is_sound).then(|| groups.concat())
}

fn exponent_of(text: &str) -> Option<u32> {
    digits_of(text).map(|digits| digits.parse().unwrap_or(u32::MAX))
}

/// "1 row", "2 rows".
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(number))
}

/// "512 B", "1.50 KiB", "2.00 GiB".
pub fn byte_size(bytes: u64) -> String {
    match bytes.checked_ilog(1024).unwrap_or(0) {
        0 => format!("{bytes} B"),
        power => {
            let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize - 1];
            format!("{:.2} {unit}", bytes as f64 / 1024_u64.pow(power) as f64)
        }
    }
}

/// What a panic said.
pub fn panic_reason(panic: &(dyn std::any::Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref().copied()).unwrap_or("no reason given")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly() {
        for (text, count) in [
            ("0", 0),
            ("+007", 7),
            (" 1,000,000 ", 1_000_000),
            ("1_000 000", 1_000_000),
            ("1e9", 1_000_000_000),
            ("3E+13", 30_000_000_000_000),
            ("2.50e1", 25),
            ("0e99999999999", 0),
            ("2 ^ 40", 1 << 40),
            ("10^12", 1_000_000_000_000),
            ("3^40", 12_157_665_459_056_928_801),
            ("9.007199254740993e15", (1 << 53) + 1),
            ("18,446,744,073,709,551,615", u64::MAX),
        ] {
            assert_eq!(parse_count(text), Ok(count), "{text}");
        }
    }

    #[test]
    fn large_numbers_are_short_and_say_when_they_are_rounded() {
        let numbers =
            [999_999_999_999, 3 * 10_u128.pow(13), 1 << 60, 123_456_789_012_345, u128::MAX];
        assert_eq!(
            numbers.map(brief),
            ["999,999,999,999", "3e13", "2^60", "≈1.235e14", "≈3.403e38"]
        );
        let counts = [65_536, 1 << 20, 2_500_000, 1_000_001, u64::MAX];
        assert_eq!(counts.map(exact)[..4], ["65,536", "2^20", "2.5e6", "1,000,001"]);
        assert_eq!(counts.map(|count| parse_count(&exact(count))), counts.map(Ok));
    }

    #[test]
    fn anything_else_is_refused_with_its_reason() {
        let malformed =
            ["", "-1", "1.5", "1.000", "1,5", "1.25e1", "1e-3", "e9", "1e", "2^", "2^3^4", "ten"];
        for text in malformed {
            assert!(parse_count(text).unwrap_err().contains("not a whole number"), "{text}");
        }
        for text in ["2^64", "2e19", "18446744073709551616", "1e99999999999", "2^99999999999"] {
            assert!(parse_count(text).unwrap_err().contains("more than 2^64 - 1"), "{text}");
        }
    }
}
