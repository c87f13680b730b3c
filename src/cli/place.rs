//! `--place NAME@X,Y`: a built-in pattern, an apgcode or a file, and where it goes.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use crate::analysis::decode_apgcode;
use crate::catalog::{self, Entry};
use crate::formats::{self, ReadOptions};
use crate::rule::Rule;
use crate::text::{grouped, printable};
use crate::world::{MAX_COORDINATE, MOST_CELLS_WITH_AGES, Pattern, Rect, World};

const DEFAULT_GLIDER: Rect = Rect::new(20, 20, 3, 3);

#[derive(Clone)]
pub struct PlaceOption {
    /// As it was typed, made safe to show.
    text: String,
    /// `None` for `--place none`.
    source: Option<PatternSource>,
    x: i64,
    y: i64,
}

#[derive(Clone)]
pub enum PatternSource {
    BuiltIn(&'static Entry),
    Apgcode(Pattern),
    File(PathBuf),
}

impl PlaceOption {
    pub fn parse(whole: &OsStr) -> Result<Self, String> {
        let text = printable(&whole.to_string_lossy());
        if whole.eq_ignore_ascii_case("none") {
            return Ok(Self { text, source: None, x: 0, y: 0 });
        }
        let shape = "expected NAME@X,Y with whole numbers, such as glider@20,20, or none";
        let (name, position) = split_at_last_at_sign(whole).ok_or(shape)?;
        let (x, y) = position.to_str().and_then(|text| text.split_once(',')).ok_or(shape)?;
        let coordinate = |text: &str| match text.trim().parse::<i128>() {
            Ok(n) if n.unsigned_abs() <= MAX_COORDINATE as u128 => Ok(n as i64),
            Ok(_) => Err("a position is at most 10^18 cells from the origin"),
            Err(_) => Err(shape),
        };
        let (x, y) = (coordinate(x)?, coordinate(y)?);
        Ok(Self { text, source: Some(PatternSource::parse(name)?), x, y })
    }

    /// What a new world gets unless told otherwise, if it fits.
    pub fn default_for(world: &World) -> Option<Self> {
        let Rect { x, y, .. } = DEFAULT_GLIDER;
        let source = Some(PatternSource::BuiltIn(catalog::find("glider")?));
        let glider = Self { text: format!("glider@{x},{y}"), source, x, y };
        world.edges().region().encloses(DEFAULT_GLIDER).then_some(glider)
    }

    /// Its text, unless it places nothing.
    pub fn label(&self) -> Option<&str> {
        self.source.as_ref().map(|_| self.text.as_str())
    }

    /// The file that it reads, if any.
    pub fn file(&self) -> Option<&Path> {
        match &self.source {
            Some(PatternSource::File(path)) => Some(path),
            _ => None,
        }
    }

    /// Places the pattern, and returns sentences about anything that may come as a surprise.
    pub fn apply(&self, world: &mut World, options: &ReadOptions) -> Result<Vec<String>, Failure> {
        let Some(source) = &self.source else { return Ok(Vec::new()) };
        let (pattern, mut notices) = source.load(world, options)?;
        world.place(&pattern, self.x, self.y)?;
        let (all, edges) = (pattern.world().occupied_count(), world.edges());
        let pieces = edges.pieces(Rect::new(self.x, self.y, pattern.width(), pattern.height()));
        let kept = pieces.iter().map(|piece| pattern.world().occupied_count_in(piece.block_rect()));
        if let lost @ 1.. = all - kept.sum::<u128>() {
            notices.push(format!("{lost} of its {all} cells did not fit in the world ({edges})."));
        }
        Ok(notices.iter().map(|notice| format!("{}: {notice}", self.text)).collect())
    }
}

impl PatternSource {
    /// The pattern, and sentences about anything that may come as a surprise in `world`.
    pub fn load(
        &self,
        world: &World,
        options: &ReadOptions,
    ) -> Result<(Pattern, Vec<String>), Failure> {
        let mut notices = Vec::new();
        let (pattern, rule, is_negative) = match self {
            Self::BuiltIn(entry) => (entry.pattern.clone(), entry.rule, entry.needs_plane()),
            Self::Apgcode(pattern) => (pattern.clone(), Rule::LIFE, false),
            Self::File(path) => {
                let options =
                    ReadOptions { edges_for_birth_0: Some(world.edges()), ..options.clone() };
                let opened = formats::open(path, &options)?;
                let mut from = opened.document.world;
                notices = opened.notices;
                // Marks and trails that will be dropped must not widen the block.
                if let Some(base) =
                    from.rule().without_marks().filter(|_| world.rule().states() == 2)
                {
                    from.set_rule(base)?;
                }
                if from.occupied_count() > MOST_CELLS_WITH_AGES.into() && from.has_ages() {
                    let most = grouped(MOST_CELLS_WITH_AGES);
                    notices.push(format!("It has over {most} cells, so they were placed newborn."));
                }
                let block = from.occupied_bounds().unwrap_or(Rect::new(0, 0, 0, 0));
                (Pattern::from_region(&from, block)?, from.rule(), from.background())
            }
        };

        // Trying Life's patterns under other rules is common; the reverse is mostly an oversight.
        let plain = |rule: Rule| rule.without_marks().unwrap_or(rule);
        if rule != Rule::LIFE && plain(rule) != plain(world.rule()) {
            notices.push(format!("It was made for another rule; add --rule {rule} to use that."));
        }
        if is_negative && !world.background() {
            notices.push(
                "Its cells are the dead ones on a live background, but were placed as alive; \
                 it needs its own rule and --edges plane."
                    .to_owned(),
            );
        }
        Ok((pattern, notices))
    }

    pub fn parse(name: &OsStr) -> Result<Self, String> {
        let (path, text) = (Path::new(name), name.to_string_lossy());
        if let Some(entry) = catalog::find(text.trim()) {
            return Ok(Self::BuiltIn(entry));
        }
        if text.contains(|c| c == '.' || std::path::is_separator(c)) {
            return Ok(Self::File(path.to_owned()));
        }
        match decode_apgcode(&text) {
            Some(Ok(pattern)) => Ok(Self::Apgcode(pattern)),
            _ if path.is_file() => Ok(Self::File(path.to_owned())),
            Some(Err(error)) => Err(error.to_string()),
            None => Err(format!(
                "\"{}\" is not a built-in pattern, an apgcode or a file; \
                 'lichen patterns' lists the names",
                printable(&text)
            )),
        }
    }
}

/// A path may itself hold an `@`, and here need not be UTF-8.
#[cfg(unix)]
fn split_at_last_at_sign(text: &OsStr) -> Option<(&OsStr, &OsStr)> {
    use std::os::unix::ffi::OsStrExt;
    let bytes = text.as_bytes();
    let at = bytes.iter().rposition(|&byte| byte == b'@')?;
    Some((OsStr::from_bytes(&bytes[..at]), OsStr::from_bytes(&bytes[at + 1..])))
}

#[cfg(not(unix))]
fn split_at_last_at_sign(text: &OsStr) -> Option<(&OsStr, &OsStr)> {
    let (name, position) = text.to_str()?.rsplit_once('@')?;
    Some((name.as_ref(), position.as_ref()))
}
