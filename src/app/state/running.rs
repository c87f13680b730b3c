//! What the actions of the Run menu ask of a simulation.

use crate::app::command::RunAction;
use crate::simulation::{Direction, Frame, Playback, Powers, Request};

/// `None` for those that need a field, or are edits.
pub fn request_for(action: RunAction, frame: &Frame, now: Playback) -> Option<Request> {
    let (running, elapsed) = (frame.running, frame.elapsed());
    let seek = |generation: Option<u64>| generation.map_or(Request::Play(None), Request::Seek);
    Some(match action {
        RunAction::Run => Request::Play(Some(Direction::Forwards)),
        RunAction::RunBackwards => {
            Request::Play(Some(Direction::Backwards).filter(|&back| running != Some(back)))
        }
        RunAction::Step => Request::Step(Direction::Forwards),
        RunAction::StepBack => Request::Step(Direction::Backwards),
        RunAction::Rewind => Request::Seek(0),
        RunAction::ToEnd => Request::Seek(frame.end),
        RunAction::ToLastEdit => seek(frame.edit_behind()),
        RunAction::PreviousBookmark => seek(frame.next_bookmark(Direction::Backwards)),
        RunAction::NextBookmark => seek(frame.next_bookmark(Direction::Forwards)),
        RunAction::GoTo | RunAction::Bookmark | RunAction::Restart => return None,
        RunAction::Faster => Request::Playback(now.faster(elapsed)),
        RunAction::Slower => Request::Playback(now.slower(elapsed)),
        RunAction::LongerStep => Request::Playback(now.longer(elapsed)),
        RunAction::ShorterStep => Request::Playback(now.shorter(elapsed)),
        RunAction::PowersOfTen => {
            let powers = if now.powers == Powers::OfTen { Powers::OfTwo } else { Powers::OfTen };
            Request::Playback(Playback { powers, ..now })
        }
        RunAction::GrowingStep => Request::Playback(Playback { growing: !now.growing, ..now }),
        RunAction::FlatOut => Request::Playback(Playback { flat_out: !now.flat_out, ..now }),
        RunAction::PauseOnRepeat => {
            Request::Playback(Playback { pause_on_repeat: !now.pause_on_repeat, ..now })
        }
        RunAction::StepOnKey => Request::Play(None),
    })
}
