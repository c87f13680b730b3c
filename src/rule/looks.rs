//! What a rule says about the names, colours and icons of its states.

/// Each list is by state, from 0, and may be short or empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Looks {
    pub colours: Vec<Option<[u8; 3]>>,
    pub names: Vec<Option<String>>,
    pub icons: Icons,
}

/// What stands for a cell when it is drawn large.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Icons {
    #[default]
    None,
    Circles,
    Diamonds,
    Hexagons,
    Triangles,
    Images {
        side: usize,
        /// Pixels in reading order, for each state from 1. The last image serves the rest.
        rgba: Vec<Vec<[u8; 4]>>,
        /// The images are grey, and take each state's colour.
        is_tinted: bool,
    },
}

impl Looks {
    pub const NONE: Self = Self { colours: Vec::new(), names: Vec::new(), icons: Icons::None };

    /// From each state's name and colour. State 0 keeps the palette's background.
    pub(super) fn listed(states: &[(impl ToString, [u8; 3])]) -> Self {
        let colours = states.iter().skip(1).map(|&(_, colour)| Some(colour));
        Self {
            colours: std::iter::once(None).chain(colours).collect(),
            names: states.iter().map(|(name, _)| Some(name.to_string())).collect(),
            icons: Icons::None,
        }
    }

    pub fn colour(&self, state: u8) -> Option<[u8; 3]> {
        *self.colours.get(usize::from(state))?
    }

    pub fn name(&self, state: u8) -> Option<&str> {
        self.names.get(usize::from(state))?.as_deref()
    }

    /// Roughly the memory that these hold.
    pub(super) fn bytes(&self) -> usize {
        let names: usize = self.names.iter().flatten().map(String::len).sum();
        let images = match &self.icons {
            Icons::Images { rgba, .. } => rgba.iter().map(|image| size_of_val(&image[..])).sum(),
            _ => 0,
        };
        size_of_val(&self.colours[..]) + size_of_val(&self.names[..]) + names + images
    }
}
