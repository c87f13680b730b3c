//! Searching by typed words, the same for built-in patterns and for files.

/// In lower case, with one space around each word, so that `Eater 2` is `eater-2`.
fn spaced(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + word + " ")
}

/// The texts by which one thing can be found, the most telling first.
pub struct Searchable(Vec<String>);

impl Searchable {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(texts.into_iter().map(spaced).collect())
    }
}

#[derive(PartialEq, Eq)]
pub struct Query {
    phrase: String,
    /// Only spaces divide these, so `c/4` is one.
    terms: Vec<String>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let terms = text.split_whitespace().map(|term| spaced(term).trim().to_owned());
        Self { phrase: spaced(text), terms: terms.filter(|term| !term.is_empty()).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// The places of the things that have every term: the best first, and equals in their order.
    pub fn rank<'a>(&self, things: impl Iterator<Item = &'a Searchable>) -> Vec<usize> {
        let found = things.enumerate().filter_map(|(at, thing)| Some((self.distance(thing)?, at)));
        let mut found: Vec<_> = found.collect();
        tiny_sort::stable::sort(&mut found);
        found.into_iter().map(|(_, at)| at).collect()
    }

    /// Which text has the phrase, and then how: as all of it, as words, or as a part of a word.
    fn distance(&self, Searchable(texts): &Searchable) -> Option<(usize, usize)> {
        if self.is_empty() {
            return Some((0, 0));
        }
        if !self.terms.iter().all(|term| texts.iter().any(|text| text.contains(term))) {
            return None;
        }
        let phrase = &*self.phrase;
        let closeness = |text: &str| {
            let parts = [phrase, phrase.trim_end(), phrase.trim()].map(|part| text.contains(part));
            [text == phrase].into_iter().chain(parts).position(|has| has)
        };
        let first = texts.iter().enumerate().find_map(|(at, text)| Some((at, closeness(text)?)));
        Some(first.unwrap_or((texts.len(), 0)))
    }
}
