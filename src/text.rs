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
