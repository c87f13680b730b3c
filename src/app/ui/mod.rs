//! The panels. Each owns what is typed or chosen in it, reads a [`View`], and emits commands.

mod about;
mod analysis;
mod axis;
mod canvas;
mod colours;
mod controls;
mod engine;
mod explorer;
mod export;
mod help;
mod icons;
mod input;
mod layout;
mod menus;
mod patterns;
mod question;
mod rule;
mod seams;
mod states;
mod status;
mod surface;
mod theme;
mod thumbnail;
mod timeline;
mod toasts;
mod toolbar;
mod view;
mod widgets;
mod world;

pub use input::read_input;
pub use layout::Panels;
pub use theme::{icon, install_theme};
pub use timeline::focus_go_to;
pub use view::View;
pub use widgets::image;
