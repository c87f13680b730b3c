//! The words that go with a world.

/// What a file says about its pattern. Whatever it does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The pattern's name.
    pub name: String,
    /// Who found or made it.
    pub author: String,
    /// Any other remarks, a line each.
    pub comments: Vec<String>,
}

impl Info {
    /// The memory that the texts take.
    pub(super) fn bytes(&self) -> u64 {
        let texts = self.comments.iter().chain([&self.name, &self.author]);
        (texts.map(String::len).sum::<usize>() + size_of_val(&*self.comments)) as u64
    }
}
