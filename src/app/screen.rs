//! What there is room for round the world: both side panels, one, or none.

use super::settings::Settings;

/// In points. A side panel folds away before the world gets narrower than this.
const LEAST_WORLD: f32 = 500.0;
/// A presentation is enlarged until the screen is this many points high.
const PRESENTED_HEIGHT: f32 = 600.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Room {
    #[default]
    Both,
    /// For one panel at a time, which is there only if it is asked for or was at the start.
    One(Option<Side>),
}

/// The settings say which panels a wide window has. A narrow one leaves them as they are.
#[derive(Default)]
pub struct Screen {
    is_presenting: bool,
    /// The least zoom of the interface meanwhile.
    presented_zoom: f32,
    /// Whether the window has filled the screen since then.
    is_full: bool,
    panels_that_fit: Option<usize>,
    room: Room,
    /// Whether a list that is not the patterns needs the left panel.
    has_list: bool,
    /// What that list took the place of.
    displaced: Room,
}

impl Screen {
    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    /// `height` is the screen's, in the system's own points.
    pub fn toggle_presenting(&mut self, height: Option<f32>) {
        (self.is_presenting, self.is_full) = (!self.is_presenting, false);
        self.presented_zoom = height.map_or(1.0, |height| height / PRESENTED_HEIGHT);
    }

    pub fn zoom(&self, settings: &Settings) -> f32 {
        let chosen = f32::from(settings.interface_size) / 100.0;
        if self.is_presenting { chosen.max(self.presented_zoom) } else { chosen }
    }

    /// The system has ways of its own to leave the full screen, and they end the presentation too.
    pub fn note_full_screen(&mut self, is_full: bool) {
        self.is_presenting &= is_full || !self.is_full;
        self.is_full = is_full;
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    pub fn lay_out(&mut self, width: f32, has_list: bool, settings: &Settings) {
        let usual = Settings::default();
        let needs = [usual.right_width, usual.right_width + usual.left_width];
        let fit = needs.iter().filter(|&need| !self.is_presenting && need + LEAST_WORLD <= width);
        let fit = fit.count();
        if self.panels_that_fit.replace(fit) != Some(fit) {
            let wanted = [Side::Right, Side::Left].into_iter().find(|&side| side.is_in(settings));
            self.room = if fit == 2 { Room::Both } else { Room::One(wanted.filter(|_| fit == 1)) };
            self.has_list = false;
        }
        match (std::mem::replace(&mut self.has_list, has_list), has_list, self.room) {
            (false, true, Room::One(_)) => {
                self.displaced = std::mem::replace(&mut self.room, Room::One(Some(Side::Left)));
            }
            (true, false, Room::One(Some(Side::Left))) => self.room = self.displaced,
            _ => {}
        }
    }

    pub fn shows(&self, side: Side, settings: &Settings) -> bool {
        match self.room {
            Room::Both => side.is_in(settings) || (side == Side::Left && self.has_list),
            Room::One(shown) => shown == Some(side),
        }
    }

    pub fn show(&mut self, side: Side, is_shown: bool, settings: &mut Settings) {
        match (self.room, side) {
            (Room::Both, Side::Left) => settings.left_panel = is_shown,
            (Room::Both, Side::Right) => settings.right_panel = is_shown,
            (Room::One(_), _) => self.room = Room::One(is_shown.then_some(side)),
        }
    }

    pub fn toggle(&mut self, side: Side, settings: &mut Settings) {
        self.show(side, !self.shows(side, settings), settings);
    }
}

impl Side {
    fn is_in(self, settings: &Settings) -> bool {
        if self == Self::Left { settings.left_panel } else { settings.right_panel }
    }
}
