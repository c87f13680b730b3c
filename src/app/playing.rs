//! The Run menu, and what the command line asked for once its generations are done.

use std::path::PathBuf;
use std::time::Duration;

use super::App;
use super::action::Action;
use super::files::{FileCommand, Purpose};
use super::worker::{Direction, Request};
use crate::export::PictureKind;
use crate::history::Edit;
use crate::world::{Rect, Soup};

const DELAYS_MS: [u64; 9] = [0, 10, 20, 50, 100, 200, 500, 1000, 2000];
pub const MOST_PER_FRAME: u64 = 1_000_000;

/// What is left to do of `--iterations`, `--output` and `--quit`.
pub struct Script {
    pub output: Option<PathBuf>,
    pub force: bool,
    pub quit: bool,
    pub scale: Option<u32>,
}

impl App {
    pub(super) fn act_on_run(&mut self, action: Action) {
        let toggled = |direction| (self.frame.running != Some(direction)).then_some(direction);
        let (delay, step) =
            (self.playback.delay.as_millis() as u64, self.playback.generations_per_frame);
        let mut delays = DELAYS_MS.into_iter();
        match action {
            Action::Run if self.frame.running.is_some() => self.request(Request::Play(None)),
            Action::Run => {
                self.step_on_key = false;
                self.request(Request::Play(Some(Direction::Forwards)));
            }
            Action::RunBackwards => self.request(Request::Play(toggled(Direction::Backwards))),
            Action::Step => self.request(Request::Step(Direction::Forwards)),
            Action::StepBack => self.request(Request::Step(Direction::Backwards)),
            Action::Rewind => self.request(Request::Seek(0)),
            Action::ToEnd => self.request(Request::Seek(self.frame.span.1)),
            Action::Faster => match delays.rfind(|&shorter| shorter < delay) {
                Some(shorter) => self.playback.delay = Duration::from_millis(shorter),
                None => self.playback.generations_per_frame = MOST_PER_FRAME.min(2 * step),
            },
            Action::Slower if self.playback.flat_out => self.playback.flat_out = false,
            Action::Slower if step > 1 => self.playback.generations_per_frame = step / 2,
            Action::Slower => {
                self.playback.delay =
                    Duration::from_millis(delays.find(|&longer| longer > delay).unwrap_or(delay));
            }
            Action::FlatOut => self.playback.flat_out ^= true,
            Action::PauseOnRepeat => self.playback.pause_on_repeat ^= true,
            Action::StepOnKey => {
                self.step_on_key ^= true;
                self.request(Request::Play(None));
            }
            _ => {}
        }
    }

    /// The World panel's soup, with a new seed unless the person has fixed one.
    pub(super) fn next_soup(&mut self) -> Soup {
        let form = &mut self.forms.world;
        if !form.keep_seed {
            form.soup.seed = rand::random_range(0..1_000_000);
        }
        form.soup
    }

    pub(super) fn restart(&mut self, random: bool) {
        let (rule, edges, (rows, cols)) =
            (self.frame.rule, self.frame.edges, self.forms.world.size);
        let area = edges.area().unwrap_or(Rect::new(0, 0, cols.into(), rows.into()));
        let soup = random.then(|| (area, self.next_soup()));
        self.queue.push_back(super::Command::Edit(Edit::Restart { rule, edges, soup }, None));
        if random && edges.area().is_none() {
            self.canvas.camera.fit(area, 32);
        }
    }

    pub(super) fn finish_script(&mut self) {
        let Some(script) = &mut self.script else {
            return;
        };
        let generations = self.playback.stop_after.take().unwrap_or(0);
        let command = match script.output.take() {
            Some(path) => {
                let confirmed = script.force;
                let purpose = match PictureKind::for_path(&path) {
                    Some(kind) => Purpose::Picture(self.scripted_picture(kind, generations)),
                    None => Purpose::Save,
                };
                FileCommand::Chosen { purpose, path, confirmed }
            }
            None => FileCommand::Written,
        };
        self.queue.push_back(command.into());
    }
}
