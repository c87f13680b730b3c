//! What is remembered from one start to the next.

use std::error::Error;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::formats::{user_rules_folder, write_atomically};
use crate::render::{Palette, Shading};
use crate::world::Engine;

const MOST_RECENT: usize = 12;
pub const LEAST_WINDOW: [f32; 2] = [720.0, 480.0];
/// The sizes that the interface can have, in per cent.
const INTERFACE_SIZES: [u16; 9] = [80, 90, 100, 110, 125, 150, 175, 200, 250];
pub const USUAL_INTERFACE_SIZE: u16 = 100;

/// Where Lichen keeps its own files.
#[derive(Clone)]
pub struct Home {
    pub settings: PathBuf,
    pub recovery: PathBuf,
    pub rules: PathBuf,
}

impl Home {
    pub fn of_user() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "lichen")?;
        Some(Self {
            settings: folders.config_dir().join("settings.json"),
            recovery: folders.data_local_dir().join("recovery"),
            rules: user_rules_folder()?,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own in the View menu")]
pub struct Settings {
    pub shading: Shading,
    pub engine: Engine,
    pub dark: bool,
    pub grid: bool,
    pub left_panel: bool,
    pub right_panel: bool,
    pub left_width: f32,
    pub right_width: f32,
    /// In per cent.
    pub interface_size: u16,
    /// The sections that were folded in release 1.0, which shares this file.
    pub folded: Vec<String>,
    pub window: [f32; 2],
    pub recent: Vec<PathBuf>,
    pub folder: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            shading: Shading::default(),
            engine: Engine::Auto,
            dark: false,
            grid: true,
            left_panel: true,
            right_panel: true,
            left_width: 228.0,
            right_width: 270.0,
            interface_size: USUAL_INTERFACE_SIZE,
            folded: Vec::new(),
            window: [1280.0, 800.0],
            recent: Vec::new(),
            folder: None,
        }
    }
}

impl Settings {
    /// The defaults if the file is missing or damaged.
    pub fn load(path: &Path) -> Self {
        let read = std::fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut settings: Self = read.unwrap_or_default();
        settings.window =
            [0, 1].map(|axis| settings.window[axis].clamp(LEAST_WINDOW[axis], 3840.0));
        settings.left_width = settings.left_width.clamp(0.0, 600.0);
        settings.right_width = settings.right_width.clamp(0.0, 600.0);
        if !INTERFACE_SIZES.contains(&settings.interface_size) {
            settings.interface_size = USUAL_INTERFACE_SIZE;
        }
        settings.recent.truncate(MOST_RECENT);
        settings
    }

    pub fn store(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        // JSON cannot spell a path that is not UTF-8, and one such must not cost all the rest.
        let mut storable = self.clone();
        storable.recent.retain(|path| path.to_str().is_some());
        storable.folder.take_if(|path| path.to_str().is_none());
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        write_atomically(path, |file| Ok(serde_json::to_writer_pretty(file, &storable)?))
    }

    /// The palette follows the theme, unless it is one that suits neither.
    pub fn toggle_dark(&mut self) {
        self.dark ^= true;
        self.shading.palette = match (self.shading.palette, self.dark) {
            (Palette::Age, true) => Palette::Dark,
            (Palette::Dark, false) => Palette::Age,
            (palette, _) => palette,
        };
    }

    pub fn larger_interface(&self) -> Option<u16> {
        INTERFACE_SIZES.into_iter().find(|&size| size > self.interface_size)
    }

    pub fn smaller_interface(&self) -> Option<u16> {
        INTERFACE_SIZES.into_iter().rfind(|&size| size < self.interface_size)
    }

    pub fn remember(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.recent.retain(|recent| *recent != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}
