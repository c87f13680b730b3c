//! The formats, their names and their extensions.

use std::path::Path;

use super::error::{FileError, FormatError};

/// Those of every format that is read, in lower case with no dot.
const PATTERN_EXTENSIONS: [&str; 14] = [
    "rle", "cells", "lif", "life", "l", "xlife", "dblife", "mc", "mcl", "gz", "lichen", "ca",
    "txt", "dat",
];
/// Golly's archives are zips under another name.
pub const ZIP_EXTENSIONS: [&str; 2] = ["zip", "gar"];

/// A way of writing a world down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The CA datafile: a rule and a grid of ages.
    Datafile,
    /// Run-length encoding, as Golly reads and writes it.
    Rle,
    /// Rows of `.` and `O`.
    Plaintext,
    /// Blocks of `.` and `*`. Read only.
    Life105,
    /// The coordinates of each live cell.
    Life106,
    /// Golly's quadtree.
    Macrocell,
    /// MCell's own format. Read only.
    MCell,
    /// David Bell's rows of `.` and `O` with counts. Read only.
    DbLife,
    /// Xlife's lists, pictures and blocks. Read only.
    Xlife,
    /// An object's standard name, such as `xq4_153`, or a Catagolue link to one. Read only.
    Apgcode,
    /// Lichen's own format, which keeps everything.
    Lichen,
}

impl Format {
    pub(crate) const WRITABLE: [Self; 6] =
        [Self::Lichen, Self::Rle, Self::Datafile, Self::Plaintext, Self::Life106, Self::Macrocell];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Datafile => "CA datafile",
            Self::Rle => "RLE",
            Self::Plaintext => "Plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "Macrocell",
            Self::MCell => "MCell",
            Self::DbLife => "dbLife",
            Self::Xlife => "Xlife",
            Self::Apgcode => "apgcode",
            Self::Lichen => "Lichen",
        }
    }

    /// In lower case with no dot, the usual one first.
    pub(crate) const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Datafile => &["ca", "txt", "dat"],
            Self::Rle => &["rle"],
            Self::Plaintext => &["cells"],
            Self::Life105 | Self::Life106 => &["lif", "life"],
            Self::Macrocell => &["mc"],
            Self::MCell => &["mcl"],
            Self::DbLife => &["dblife"],
            Self::Xlife => &["l", "xlife"],
            Self::Apgcode => &[],
            Self::Lichen => &["lichen"],
        }
    }

    /// The format in which a file of this name is saved.
    pub(crate) fn for_path(path: &Path) -> Result<Self, FileError> {
        let plain = match path.file_stem() {
            Some(stem) if has_extension(path, "gz") => Path::new(stem),
            _ => path,
        };
        let is_named = |format: &Self| format.extensions().iter().any(|e| has_extension(plain, e));
        Self::WRITABLE.into_iter().find(is_named).ok_or_else(|| {
            let cause = if path.is_dir() {
                "this is a folder"
            } else if is_named(&Self::MCell) {
                "MCell files can be read but not written"
            } else {
                "the extension names no format"
            };
            let known = Self::WRITABLE.map(|format| format!(".{}", format.extensions()[0]));
            let known = known.join(", ");
            FormatError::new(format!("{cause}; expected a file name that ends in one of {known}"))
                .saving(&path.to_string_lossy())
        })
    }
}

/// Whether a name is that of a pattern in some format, gzipped or not.
pub fn has_pattern_extension(path: &Path) -> bool {
    PATTERN_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    let found = path.extension();
    found.is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
