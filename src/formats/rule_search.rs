//! Finding the rule file that a name stands for.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::atomic::write_atomically;
use super::error::{FileError, FormatError};
use super::lines::Line;
use super::options::ReadOptions;
use crate::rule::{MAX_RULE_FILE_BYTES, Problem, Rule, RuleError, RuleFileError, RuleSource};
use crate::text::{printable, quoted};

/// A rule file that follows the `!` of an RLE.
#[derive(Clone, Copy)]
pub struct EmbeddedRule<'a> {
    name: &'a str,
    /// The number of its first line in the pattern.
    line: usize,
    text: &'a str,
}

impl<'a> EmbeddedRule<'a> {
    /// The one that `line` of `pattern` starts, if it does.
    pub fn starting_at(line: Line<'a>, pattern: &'a str) -> Option<Self> {
        let name = RuleSource::name_in(line.text)?;
        let start = pattern[..pattern.len() - line.remaining].rfind(line.text)?;
        Some(Self { name, line: line.number, text: &pattern[start..] })
    }

    /// The number of its first line, if it is the file of this rule.
    pub fn start_of(self, rule: Rule) -> Option<usize> {
        (rule.is_embedded() && rule.to_string() == self.name).then_some(self.line)
    }
}

/// Where a rule file came from.
enum Origin {
    /// From this line of the pattern.
    Pattern(usize),
    Zip(String),
    Disk(PathBuf),
}

impl Origin {
    fn blame(&self, error: RuleFileError) -> FormatError {
        let within = |name: &str| FormatError::new(format_args!("{}, {error}", printable(name)));
        match self {
            Self::Pattern(first) => FormatError::new(error.message).at(first + error.line - 1),
            Self::Zip(name) => within(name),
            Self::Disk(path) => within(&path.to_string_lossy()),
        }
    }
}

/// The places where a pattern's rule file may be.
#[derive(Clone, Copy)]
pub struct RuleSearch<'a> {
    pub embedded: Option<EmbeddedRule<'a>>,
    pub options: &'a ReadOptions,
    /// False if the name was typed.
    pub is_for_pattern: bool,
}

/// With no separator left in it, this cannot lead out of a folder.
pub fn file_name(rule: &str) -> String {
    format!("{}.rule", rule.replace(['/', '\\'], "_"))
}

impl RuleSearch<'_> {
    /// A name is tried as a notation, then as a rule file, and only then among the named rules.
    pub fn rule(self, name: &str) -> Result<Rule, FormatError> {
        Rule::from_notation(name).or_else(|problem| {
            let name = name.trim();
            let found = self.file(name)?.or_else(|| Rule::from_name(name));
            found.ok_or_else(|| self.not_found(name, problem))
        })
    }

    /// The first file of this name with a table or tree. One on the way that has only looks lends
    /// them to it, or to the built-in file of that name.
    fn file(self, name: &str) -> Result<Option<Rule>, FormatError> {
        if !RuleSource::is_name(name) {
            return Ok(None);
        }
        let mut looks = None;
        for found in self.sources(name) {
            let (mut source, origin) = found?;
            if source.is_only_looks() {
                looks.get_or_insert((source, origin));
                continue;
            }
            // The pattern knows it by this name, and so will any that is saved.
            source.rename(name);
            if let Some((looks, _)) = &looks {
                source.take_looks(looks, true);
            }
            let shared = name.rsplit_once('-').map(|(family, _)| format!("{family}-shared"));
            if let Some((shared, _)) =
                shared.and_then(|name| self.sources(&name).find_map(Result::ok))
            {
                source.take_looks(&shared, false);
            }
            let is_embedded = !matches!(origin, Origin::Disk(_));
            return Rule::from_source(source, is_embedded)
                .map(Some)
                .map_err(|error| origin.blame(error));
        }
        let Some((looks, origin)) = looks else { return Ok(None) };
        let rule = match Rule::from_name(name) {
            Some(named) => named.with_looks(&looks),
            // Which says that it has no table.
            None => Rule::from_source(looks, false),
        };
        rule.map(Some).map_err(|error| origin.blame(error))
    }

    /// Each rule file of this name, the nearest first. None is read before it is asked for.
    fn sources(
        self,
        name: &str,
    ) -> impl Iterator<Item = Result<(RuleSource, Origin), FormatError>> {
        let parse = |text: &str, origin: Origin| match RuleSource::new(text) {
            Ok(source) => Ok((source, origin)),
            Err(error) => Err(origin.blame(error)),
        };
        let file = file_name(name);
        let embedded = self.embedded.filter(|embedded| embedded.name == name);
        let embedded = embedded.map(|embedded| (embedded.text, Origin::Pattern(embedded.line)));
        let bundled = self.options.bundled_rules.get(&file);
        let bundled = bundled.map(|text| (text.as_str(), Origin::Zip(file.clone())));
        let paths = self.folders().into_iter().map(move |folder| folder.join(&file));
        let on_disk = paths.filter(|path| path.is_file()).map(move |path| match read_text(&path) {
            Ok(text) => parse(&text, Origin::Disk(path)),
            Err(error) => Err(FormatError::new(error.reading(&path.to_string_lossy()))),
        });
        embedded
            .into_iter()
            .chain(bundled)
            .map(move |(text, origin)| parse(text, origin))
            .chain(on_disk)
    }

    fn pattern_folder(self) -> Option<PathBuf> {
        self.options.pattern_folder.as_ref()?.canonicalize().ok()
    }

    fn folders(self) -> Vec<PathBuf> {
        let near = self.pattern_folder();
        let above =
            near.iter().flat_map(|folder| folder.ancestors()).map(|above| above.join("Rules"));
        near.iter().cloned().chain(above).chain(self.options.rule_folders.iter().cloned()).collect()
    }

    /// Says where `file` looked, after what is wrong with the name as a notation.
    fn not_found(self, name: &str, problem: Problem) -> FormatError {
        // Hardly any file has these in its name, and most notations do.
        let may_be_file = problem == Problem::Named || !name.contains(['/', ',']);
        if !may_be_file || !RuleSource::is_name(name) {
            return RuleError::new(name, problem).into();
        }
        let shown = |folder: &PathBuf| printable(&folder.to_string_lossy());
        let mut places = Vec::from_iter(match self.embedded {
            Some(other) => Some(format!("the pattern (which holds {})", quoted(other.name))),
            None => self.is_for_pattern.then(|| "the pattern".to_owned()),
        });
        places.extend((!self.options.bundled_rules.is_empty()).then(|| "its zip".to_owned()));
        if let Some(folder) = self.pattern_folder() {
            places.extend([shown(&folder), "any Rules folder there or above".to_owned()]);
        }
        places.extend(self.options.rule_folders.iter().map(shown));
        let places = match &places[..] {
            [] => "any folder".to_owned(),
            [only] => only.clone(),
            [others @ .., last] => format!("{} or {last}", others.join(", ")),
        };
        let why = match problem {
            Problem::Named => format!("rule \"{name}\": no built-in rule has this name, and"),
            _ => format!("{}; and", RuleError::new(name, problem)),
        };
        FormatError::missing_rule(name, format!("{why} {} is not in {places}", file_name(name)))
    }
}

/// Stops just past the limit on a rule file's length.
fn read_text(path: &Path) -> Result<String, FormatError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_RULE_FILE_BYTES as u64 + 4).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Checks a rule file and copies it into `folder`. A different file of the same name is kept
/// beside it, as `Foo.rule.1` and so on.
pub fn install_rule(path: &Path, folder: &Path) -> Result<Rule, FileError> {
    let reading = |error: FormatError| error.reading(&path.to_string_lossy());
    let text = read_text(path).map_err(reading)?;
    let rule = RuleSource::new(&text).and_then(|source| Rule::from_source(source, false));
    let rule = rule.map_err(|error| reading(FormatError::new(error.message).at(error.line)))?;

    let name = file_name(&rule.to_string());
    let target = folder.join(&name);
    let saving = |error| FileError::saving(&target, error);
    fs::create_dir_all(folder).map_err(saving)?;
    if read_text(&target).is_ok_and(|old| old != text) {
        let mut kept = (1..u32::MAX).map(|number| folder.join(format!("{name}.{number}")));
        fs::copy(&target, kept.find(|kept| !kept.exists()).unwrap_or_default()).map_err(saving)?;
    }
    write_atomically(&target, |file| file.write_all(text.as_bytes()).map_err(saving))?;
    Ok(rule)
}
