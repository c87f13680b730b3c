//! From key presses to actions.

use eframe::egui::{Context, Event, Key};

use super::App;
use super::action::Action;
use super::command::Command;

/// Whether a key types or is for typing, so that it can stand for "any key".
fn is_ordinary(key: Key) -> bool {
    let is_modifier = ["Shift", "Control", "Alt", "Super", "Meta"]
        .iter()
        .any(|name| key.name().starts_with(name));
    key != Key::Tab && !is_modifier
}

impl App {
    /// Takes the keys that are Lichen's out of the input, before any widget sees them.
    pub(super) fn read_keys(&mut self, ctx: &Context) {
        if self.question.is_some() || self.menu_was_open {
            return;
        }
        let (mut typing, focused) =
            (ctx.text_edit_focused(), ctx.memory(|memory| memory.focused().is_some()));
        let (mut commands, mut other_key) = (Vec::new(), false);
        let mut is_taken = |event: &Event| {
            // The letter that leads to a field is not typed in it, but what follows at once is.
            if matches!(commands.last(), Some(Command::Action(Action::GoTo)))
                && !std::mem::replace(&mut typing, true)
                && matches!(event, Event::Text(_))
            {
                return true;
            }
            let action = match (Action::for_event(event), event) {
                (
                    Some(action @ (Action::Save | Action::SaveAs | Action::Open | Action::Quit)),
                    _,
                ) => action,
                _ if typing => return false,
                (_, Event::Paste(text)) => {
                    commands.push(Command::Paste(text.clone()));
                    return true;
                }
                // A control reached with Tab is worked with Enter and the arrows.
                (
                    Some(
                        Action::Run
                        | Action::PanLeft
                        | Action::PanRight
                        | Action::PanUp
                        | Action::PanDown,
                    ),
                    _,
                ) if focused => return false,
                (Some(Action::Run), _) if self.step_on_key => Action::Step,
                (Some(Action::Run), Event::Key { repeat: true, .. }) => return true,
                (Some(action), _) => action,
                (None, Event::Key { key, pressed: true, modifiers, .. }) => {
                    other_key |= is_ordinary(*key) && !modifiers.command && !modifiers.alt;
                    return false;
                }
                (None, _) => return false,
            };
            commands.push(action.into());
            true
        };
        ctx.input_mut(|input| input.events.retain(|event| !is_taken(event)));
        // A key bound by its character comes as two events, of which only the second is known.
        if self.step_on_key && other_key && commands.is_empty() {
            commands.push(Action::Step.into());
        }
        self.queue.extend(commands);
    }
}
