//! The rule that a rule file defines, and what such a rule says about its file.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::compiled::RuleFile;
use super::fault::RuleFileError;
use super::limits::MAX_STEPS;
use super::source::RuleSource;
use crate::rule::definition::Definition;
use crate::rule::error::{Problem, RuleError};
use crate::rule::handle::Rule;
use crate::rule::interned::Limits;
use crate::rule::notation;
use crate::text::{printable, quoted};

/// Every file that is some rule's, by its text, so that none is compiled twice.
static COMPILED: Mutex<FxHashMap<&str, &Arc<RuleFile>>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

struct BuiltInFile {
    name: &'static str,
    text: &'static str,
    is_in_golly: bool,
    rule: OnceLock<Rule>,
}

static BUILT_IN: [BuiltInFile; 2] = [
    BuiltInFile {
        name: "WireWorld",
        text: include_str!("../../../rules/WireWorld.rule"),
        is_in_golly: true,
        rule: OnceLock::new(),
    },
    BuiltInFile {
        name: "LangtonsAnt-Lichen",
        text: include_str!("../../../rules/LangtonsAnt-Lichen.rule"),
        is_in_golly: false,
        rule: OnceLock::new(),
    },
];

impl Rule {
    /// Reads the text of a Golly rule file. An RLE with this rule will hold that text.
    ///
    /// ```
    /// let text = "@RULE East\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    ///             var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b";
    /// let rule = lichen::Rule::from_file(text)?;
    /// assert_eq!((rule.to_string(), rule.states()), ("East".to_owned(), 3));
    /// # Ok::<(), lichen::RuleError>(())
    /// ```
    ///
    /// # Errors
    /// If the file is faulty, or its rule is too large. The message gives the line.
    pub fn from_file(text: &str) -> Result<Self, RuleError> {
        let source = RuleSource::new(text);
        let name = source.as_ref().map_or(text, RuleSource::name).to_owned();
        source
            .and_then(|source| Self::from_source(source, true))
            .map_err(|error| RuleError::new(&name, Problem::File(error.to_string())))
    }

    pub(crate) fn from_source(
        source: RuleSource,
        is_embedded: bool,
    ) -> Result<Self, RuleFileError> {
        Self::from_source_within(source, is_embedded, Limits::OF_A_RUN)
    }

    fn from_source_within(
        source: RuleSource,
        is_embedded: bool,
        limits: Limits,
    ) -> Result<Self, RuleFileError> {
        let line = source.first_line();
        // Any pattern that was saved with such a rule would open with the other.
        if notation::read(source.name()).is_ok() {
            let name = quoted(source.name());
            let message = format_args!("{name} already means a built-in rule; choose another name");
            return Err(RuleFileError::new(line, message));
        }
        let compiled = || COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        let known = compiled().get(source.text()).copied().cloned();
        let file = known.map_or_else(|| RuleFile::read(source, MAX_STEPS).map(Arc::new), Ok)?;
        let rule = Self::defined_within(&Definition::File { file, is_embedded }, limits);
        let rule = rule.map_err(|problem| RuleFileError::new(line, problem))?;
        compiled().extend(rule.file().map(|file| (file.source.text(), file)));
        Ok(rule)
    }

    /// The rule of one of Lichen's own files, which is compiled when it is first asked for.
    pub(in crate::rule) fn built_in(name: &str) -> Option<Self> {
        let file = BUILT_IN.iter().find(|file| file.name == name)?;
        Some(*file.rule.get_or_init(|| {
            RuleSource::new(file.text)
                .and_then(|source| {
                    Self::from_source_within(source, !file.is_in_golly, Limits::NONE)
                })
                .expect("a test reads every named rule")
        }))
    }

    /// With the looks that another file gives. Only a rule file's rule can change its looks.
    pub(crate) fn with_looks(self, looks: &RuleSource) -> Result<Self, RuleFileError> {
        let Some(file) = self.file() else { return Ok(self) };
        let mut source = file.source.clone();
        source.take_looks(looks, true);
        Self::from_source(source, self.is_embedded())
    }

    fn file(self) -> Option<&'static Arc<RuleFile>> {
        match self.interned()? {
            Definition::File { file, .. } => Some(file),
            _ => None,
        }
    }

    /// The whole text of the rule file that this rule came from.
    pub(crate) fn file_text(self) -> Option<&'static str> {
        Some(self.file()?.source.text())
    }

    /// Whether an RLE holds the text of this rule's file, as there may be no other copy.
    pub(crate) fn is_embedded(self) -> bool {
        matches!(self.interned(), Some(Definition::File { is_embedded: true, .. }))
    }

    /// Whether this rule's name is not enough for Lichen to run it.
    pub(crate) fn needs_file(self) -> bool {
        self.file().is_some_and(|file| {
            let built_in = Self::built_in(file.source.name()).and_then(Self::file);
            built_in.is_none_or(|built_in| built_in.tree != file.tree)
        })
    }

    /// The line of a table that decides a cell, with its number. None if no line matches.
    pub(crate) fn matched_line(self, state_at: &dyn Fn(i64, i64) -> u8) -> Option<(usize, String)> {
        const LONGEST: usize = 200;
        let (number, text) = self.file()?.matched_line(state_at)?;
        let shown = &text[..text.floor_char_boundary(LONGEST)];
        Some((number, printable(shown) + if shown.len() < text.len() { "..." } else { "" }))
    }
}
