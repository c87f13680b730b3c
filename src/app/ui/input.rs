//! From key presses and dropped files to commands.

use eframe::egui::{Context, Event, Id, Key, Memory, ViewportCommand};

use super::files::list_id;
use crate::app::command::{
    Action, Command, FileAction, FileCommand, Purpose, RunAction, Source, ViewAction,
};

const PASTE_AS_WORLD: &str = "the frame in which the clipboard was asked for as a world";

/// The clipboard comes with the input of two frames later, or never if it is empty.
pub fn request_paste_as_world(ctx: &Context) {
    let frame = ctx.cumulative_frame_nr();
    ctx.data_mut(|data| data.insert_temp(Id::unique(PASTE_AS_WORLD), frame));
    ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
}

/// Whether a key types or is for typing, so that it can stand for "any key".
fn is_ordinary(key: Key) -> bool {
    let is_modifier = ["Shift", "Control", "Alt", "Super", "Meta"]
        .iter()
        .any(|name| key.name().starts_with(name));
    key != Key::Tab && !is_modifier
}

/// Takes the keys that are Lichen's out of the input, before any widget sees them.
pub fn read_input(ctx: &Context, step_on_key: bool) -> Vec<Command> {
    const RUN: Action = Action::Run(RunAction::Run);
    let (mut typing, focused) = (ctx.text_edit_focused(), ctx.memory(Memory::focused));
    let asked_at = ctx.data(|data| data.get_temp::<u64>(Id::unique(PASTE_AS_WORLD)));
    let pastes_world = asked_at.is_some_and(|frame| ctx.cumulative_frame_nr() <= frame + 3);
    if pastes_world {
        ctx.request_repaint();
    }
    let (mut commands, mut other_key, system) = (Vec::new(), false, ctx.os());
    let mut is_taken = |event: &Event| {
        // The letter that leads to a field is not typed in it, but what follows at once is.
        if matches!(commands.last(), Some(Command::Action(Action::Run(RunAction::GoTo))))
            && !std::mem::replace(&mut typing, true)
            && matches!(event, Event::Text(_))
        {
            return true;
        }
        let action = match (Action::for_event(event, system), event) {
            (
                Some(
                    action @ Action::File(
                        FileAction::Save | FileAction::SaveAs | FileAction::Open | FileAction::Quit,
                    ),
                ),
                _,
            ) => action,
            _ if typing => return false,
            (_, Event::Paste(text)) => {
                let source = if pastes_world { Source::PasteAsWorld } else { Source::Paste };
                commands.push(Command::Read(source(text.clone())));
                return true;
            }
            // A control reached with Tab is worked with Enter and the arrows.
            (
                Some(Action::View(
                    ViewAction::PanLeft
                    | ViewAction::PanRight
                    | ViewAction::PanUp
                    | ViewAction::PanDown,
                )),
                _,
            ) if focused.is_some() => return false,
            // A list of files has opened the one that it is at, which Enter then runs.
            (Some(RUN), _) if focused.is_some_and(|id| id != list_id()) => return false,
            (Some(RUN), _) if step_on_key => RunAction::Step.into(),
            (Some(RUN), Event::Key { repeat: true, .. }) => return true,
            (Some(action), _) => action,
            (None, Event::Key { key, pressed: true, modifiers, .. }) => {
                other_key |= is_ordinary(*key) && !modifiers.command && !modifiers.alt;
                return false;
            }
            (None, _) => return false,
        };
        commands.push(Command::Action(action));
        true
    };
    ctx.input_mut(|input| input.events.retain(|event| !is_taken(event)));
    // A key bound by its character comes as two events, of which only the second is known.
    if step_on_key && other_key && commands.is_empty() {
        commands.push(Command::action(RunAction::Step));
    }
    let dropped =
        ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
    commands.extend(dropped.map(|path| {
        if path.is_dir() {
            FileCommand::UsePath { purpose: Purpose::Folder, path, confirmed: false }.into()
        } else {
            FileCommand::open(path).into()
        }
    }));
    commands
}
