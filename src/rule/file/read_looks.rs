//! `@COLORS`, `@NAMES` and `@ICONS`. As in Golly, what cannot be understood here is passed over: it
//! changes no cell, and is no reason to keep a pattern shut.

use rustc_hash::FxHashMap;

use super::source::{RuleSource, Section, words};
use crate::rule::looks::{Icons, Looks};
use crate::text::printable;

/// In characters.
const LONGEST_NAME: usize = 80;
const LARGEST_ICON: usize = 31;

pub fn read(source: &RuleSource, states: u16) -> Looks {
    let states = usize::from(states);
    Looks {
        colours: source.section("@COLORS").map_or(Vec::new(), |section| colours(section, states)),
        names: source.section("@NAMES").map_or(Vec::new(), |section| names(section, states)),
        icons: source.section("@ICONS").map_or(Icons::None, |section| icons(section, states)),
    }
}

fn colours(section: Section, states: usize) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states];
    for (_, text) in section.uncommented_lines() {
        let numbers: Vec<u8> =
            words(text).map_while(|word| word.parse::<u8>().ok()).take(6).collect();
        match numbers[..] {
            [_, _, _, _, _, _] => {
                let span = (states - 2).max(1);
                for (step, colour) in colours[1..].iter_mut().enumerate() {
                    *colour = Some(std::array::from_fn(|part| {
                        let (first, last) =
                            (usize::from(numbers[part]), usize::from(numbers[part + 3]));
                        ((first * (span - step) + last * step) / span) as u8
                    }));
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    colours
}

fn names(section: Section, states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (_, text) in section.lines() {
        if let Some((state, name)) = text.split_once(char::is_whitespace)
            && let Some(place) = state.parse().ok().and_then(|state: usize| names.get_mut(state))
        {
            *place = Some(printable(name.trim()).chars().take(LONGEST_NAME).collect());
        }
    }
    names
}

/// The largest images, or else the shapes that are named.
fn icons(section: Section, states: usize) -> Icons {
    let lines: Vec<&str> = section.lines().map(|(_, text)| text).collect();
    let blocks = lines.split(|text| text.eq_ignore_ascii_case("XPM")).skip(1);
    let side = |icons: &Icons| if let Icons::Images { side, .. } = icons { *side } else { 0 };
    let shapes = |text: &&str| match text.to_ascii_lowercase().as_str() {
        "circles" => Some(Icons::Circles),
        "diamonds" => Some(Icons::Diamonds),
        "hexagons" => Some(Icons::Hexagons),
        "triangles" => Some(Icons::Triangles),
        _ => None,
    };
    let largest = blocks.filter_map(|block| images(block, states)).max_by_key(side);
    largest.or_else(|| lines.iter().find_map(shapes)).unwrap_or_default()
}

fn images(block: &[&str], states: usize) -> Option<Icons> {
    let mut quoted =
        block.iter().filter_map(|text| Some(text.strip_prefix('"')?.rsplit_once('"')?.0));
    let numbers: Vec<usize> = words(quoted.next()?).map_while(|word| word.parse().ok()).collect();
    let [side @ 1..=LARGEST_ICON, height, colours, width @ 1..=2, ..] = numbers[..] else {
        return None;
    };
    let mut palette = FxHashMap::default();
    for text in quoted.by_ref().take(colours) {
        let (key, rest) = text.split_at_checked(width)?;
        palette.insert(key.as_bytes(), pixel(rest.split_whitespace().last()?)?);
    }
    let mut rgba = Vec::new();
    for _ in 0..(height / side).min(states - 1) {
        let mut image = Vec::new();
        for _ in 0..side {
            let row = quoted.next()?.as_bytes().get(..side * width)?;
            for key in row.chunks(width) {
                image.push(*palette.get(key)?);
            }
        }
        rgba.push(image);
    }
    let is_tinted = palette.values().all(|&[red, green, blue, _]| red == green && green == blue);
    (!rgba.is_empty()).then_some(Icons::Images { side, rgba, is_tinted })
}

/// From `#RRGGBB`, `#RRRRGGGGBBBB` or `None`. Black is transparent.
fn pixel(text: &str) -> Option<[u8; 4]> {
    if text.eq_ignore_ascii_case("none") {
        return Some([0; 4]);
    }
    let digits = text.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 12))?;
    let part =
        |part: usize| u8::from_str_radix(digits.get(part * digits.len() / 3..)?.get(..2)?, 16).ok();
    let [red, green, blue] = [part(0)?, part(1)?, part(2)?];
    Some([red, green, blue, if red | green | blue == 0 { 0 } else { 255 }])
}
