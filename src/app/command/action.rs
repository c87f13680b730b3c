//! Everything that can be asked for by name: one table gives the menus, the keys and Help.

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Key(Modifiers, Key),
    /// A character, wherever the keyboard has it.
    Char(char),
}

impl Binding {
    fn matches(self, event: &Event, system: OperatingSystem) -> bool {
        match (self, event) {
            (Self::Key(wanted, bound), Event::Key { key, pressed: true, modifiers, .. }) => {
                meaning(*key, system) == bound && modifiers.matches_exact(wanted)
            }
            (Self::Char(bound), Event::Text(text)) => text.chars().eq([bound]),
            _ => false,
        }
    }

    fn text(self, ctx: &Context) -> String {
        match self {
            Self::Key(modifiers, key) => {
                ctx.format_shortcut(&KeyboardShortcut::new(modifiers, key))
            }
            Self::Char(character) => character.into(),
        }
    }
}

/// The key that a Mac's keyboard calls delete is Backspace.
fn meaning(key: Key, system: OperatingSystem) -> Key {
    if key == Key::Backspace && system == OperatingSystem::Mac { Key::Delete } else { key }
}

const fn key(key: Key) -> Binding {
    Binding::Key(Modifiers::NONE, key)
}

const fn shift(key: Key) -> Binding {
    Binding::Key(Modifiers::SHIFT, key)
}

const fn ctrl(key: Key) -> Binding {
    Binding::Key(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> Binding {
    Binding::Key(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

pub struct Menu {
    pub title: &'static str,
    /// The actions, in the groups that separators divide.
    pub groups: &'static [&'static [Action]],
}

/// Each menu has an enum of its own, so that whoever does its actions can match them all.
macro_rules! actions {
    ($($menu:ident($kind:ident) $({ $($name:ident $label:literal [$($binding:expr),*] $tip:literal;)* })*)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($menu($kind),)* }

        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $kind { $($($name,)*)* }

            impl From<$kind> for Action {
                fn from(action: $kind) -> Self {
                    Self::$menu(action)
                }
            }
        )*

        pub const MENUS: &[Menu] = &[$(Menu {
            title: stringify!($menu),
            groups: &[$(&[$(Action::$menu($kind::$name)),*]),*],
        }),*];

        impl Action {
            pub const ALL: &[Self] = &[$($($(Self::$menu($kind::$name),)*)*)*];

            pub fn label(self) -> &'static str {
                match self { $($($(Self::$menu($kind::$name) => $label,)*)*)* }
            }

            pub fn description(self) -> &'static str {
                match self { $($($(Self::$menu($kind::$name) => $tip,)*)*)* }
            }

            pub fn bindings(self) -> &'static [Binding] {
                use Binding::Char;
                match self { $($($(Self::$menu($kind::$name) => const { &[$($binding),*] },)*)*)* }
            }
        }
    };
}

actions! {
    File(FileAction) {
        New "New" [ctrl(Key::N)] "Start an empty world";
        Open "Open…" [ctrl(Key::O)] "Open a datafile or a pattern file";
        Insert "Insert…" [ctrl(Key::I)] "Take a file in hand as a stamp";
        ChooseFolder "Choose my folder…" [ctrl_shift(Key::O)] "List a folder of your own patterns";
    } {
        NewTab "New tab" [ctrl(Key::T)] "Start an empty world, and keep this one open";
        OpenInTab "Open in a new tab…" [ctrl_shift(Key::T)] "Open a file, and keep this world open";
        Close "Close this world" [ctrl(Key::W)] "Close it, while there is another";
    } {
        Save "Save" [ctrl(Key::S)] "Save the world to its file";
        SaveAs "Save as…" [ctrl_shift(Key::S)] "Save the world; the extension chooses the format";
        SaveSelection "Save selection…" [ctrl_shift(Key::E)] "Save the selected cells as a pattern";
        Export "Export picture…" [ctrl(Key::E)] "Make a PNG or a GIF";
    } {
        Quit "Quit" [ctrl(Key::Q)] "Close Lichen";
    }
    Edit(EditAction) {
        Undo "Undo" [ctrl(Key::Z)] "Take back the last change";
        Redo "Redo" [ctrl_shift(Key::Z), ctrl(Key::Y)] "Make the undone change again";
    } {
        Cut "Cut" [ctrl(Key::X)] "Copy the selection as RLE, and clear it";
        Copy "Copy" [ctrl(Key::C)] "Copy the selection as RLE";
        Paste "Paste" [ctrl(Key::V)] "Take a pattern or an apgcode from the clipboard in hand";
        PasteAsWorld "Open the clipboard" [ctrl_shift(Key::V)] "Open the clipboard's pattern as a world, with its rule and comments";
        AddOnPaste "Add, not replace" [key(Key::M)] "A stamp adds to its block, and kills nothing";
    } {
        SelectAll "Select all" [ctrl(Key::A)] "Select all the live cells";
        Shrink "Shrink to fit" [key(Key::S)] "Draw the selection in round its cells";
        Cancel "Cancel" [key(Key::Escape)] "Stop long work, close a window, put away the stamp, drop the selection or stop presenting";
        ClearInside "Clear inside" [key(Key::Delete)] "Kill the selected cells";
        ClearOutside "Clear outside" [ctrl(Key::Delete)] "Kill all but the selected cells";
        Invert "Invert" [key(Key::N)] "Swap live and dead in the selection";
        FillSelection "Fill at random" [ctrl(Key::Num5)] "Fill the selection with the World panel's soup";
        AdvanceInside "Advance inside" [shift(Key::Space)] "Run only the selected cells for a generation";
        AdvanceOutside "Advance outside" [ctrl(Key::Space)] "Run all but the selected cells for a generation";
    } {
        RotateRight "Rotate right" [Char('>')] "Turn the stamp or the selection clockwise";
        RotateLeft "Rotate left" [Char('<')] "Turn the stamp or the selection anticlockwise";
        FlipX "Flip left-right" [key(Key::X)] "Mirror the stamp or the selection";
        FlipY "Flip top-bottom" [key(Key::Y)] "Turn the stamp or the selection upside down";
    }
    Tools(ToolAction) {
        Draw "Draw" [key(Key::F2)] "Click or drag to draw; start on a live cell to erase";
        Line "Line" [shift(Key::L)] "Drag to draw a straight line";
        Rectangle "Rectangle" [shift(Key::B)] "Drag to draw the outline of a rectangle";
        Pick "Pick a state" [key(Key::F3)] "Click a cell to draw with its state";
        Select "Select" [key(Key::F4)] "Drag to select; drag a selection to move it";
        Pan "Pan" [key(Key::F5)] "Drag to move the view, as the right button always does";
    } {
        NextPhase "Next phase" [key(Key::A)] "Run the stamp in hand for a generation";
        PreviousPhase "Previous phase" [shift(Key::A)] "Take the stamp in hand back a generation";
        PlaceAt "Place at…" [Char('@')] "Type where the stamp's top-left goes";
        FindPlacements "Find placements" [key(Key::Q)] "Try the stamp in every way that it can meet the pattern, within any selection";
    } {
        PreviousState "Previous state" [Char(',')] "Draw with the state before";
        NextState "Next state" [Char('.')] "Draw with the state after";
    } {
        CursorLeft "Cursor left" [shift(Key::ArrowLeft)] "Point at cells with the keyboard";
        CursorRight "Cursor right" [shift(Key::ArrowRight)] "Point at cells with the keyboard";
        CursorUp "Cursor up" [shift(Key::ArrowUp)] "Point at cells with the keyboard";
        CursorDown "Cursor down" [shift(Key::ArrowDown)] "Point at cells with the keyboard";
        UseTool "Use tool at cursor" [key(Key::D)] "Draw or stamp there, or begin or end a selection";
    }
    World(WorldAction) {
        Clear "Clear" [ctrl(Key::K)] "Start again at generation 0 with no cells";
        Random "Random" [ctrl(Key::R)] "Start again at generation 0 with a soup";
    } {
        Identify "Identify" [key(Key::I)] "Work out what the selection or the world is, and count its objects";
        IdentifyOnPlane "Identify on the plane" [shift(Key::I)] "Work out what the same cells would do with no edges";
        Explore "Explore rules" [key(Key::E)] "See the view under each rule that differs by one change";
        History "History" [shift(Key::H)] "Leave a trail wherever a cell has lived, under the same rule";
    } {
        Compare "Compare" [ctrl(Key::D)] "Put a copy of the world beside it, to change and to run together with it";
        Differences "Colour the differences" [ctrl_shift(Key::D)] "Colour the cells in which the two worlds differ";
    }
    Run(RunAction) {
        Run "Run" [key(Key::Enter)] "Run or pause";
        Step "Step" [key(Key::Space)] "Go on one step";
        StepBack "Step back" [key(Key::B), key(Key::Backspace)] "Go back one step";
        RunBackwards "Run backwards" [shift(Key::Enter)] "Play the past in reverse";
    } {
        Rewind "Back to the start" [key(Key::R), key(Key::Home)] "Go to the start of the timeline";
        Restart "Restart with these settings" [ctrl_shift(Key::R)] "Go to the start, and give it the present rule and edges";
        ToLastEdit "Back to the last edit" [ctrl(Key::L)] "Go to the latest edit before this generation";
        ToEnd "To the end" [key(Key::End)] "Go to the last generation reached";
        GoTo "Go to generation" [key(Key::G)] "Type a generation, past or future, such as 500, 1e9 or 2^40";
    } {
        Bookmark "Bookmark…" [ctrl(Key::B)] "Give this generation a name on the timeline";
        PreviousBookmark "Previous bookmark" [ctrl(Key::ArrowLeft)] "Go to the bookmark before this generation";
        NextBookmark "Next bookmark" [ctrl(Key::ArrowRight)] "Go to the bookmark after this generation";
    } {
        Faster "Faster" [Char('+'), Char('=')] "Shorten the delay, then lengthen the step";
        Slower "Slower" [Char('-')] "Shorten the step, then lengthen the delay";
        LongerStep "Longer step" [Char('}'), key(Key::PageUp)] "Step by the next higher power";
        ShorterStep "Shorter step" [Char('{'), key(Key::PageDown)] "Step by the next lower power";
        PowersOfTen "Powers of ten" [shift(Key::T)] "Change the step by powers of ten, and not of two";
        GrowingStep "Growing step" [shift(Key::G)] "Keep lengthening the step as time goes on";
    } {
        FlatOut "As fast as possible" [key(Key::T)] "Run flat out, and show what there is time for";
        StepOnKey "Step on any key" [key(Key::K)] "Wait for a key before each generation";
        PauseOnRepeat "Pause when it repeats" [key(Key::P)] "Pause when the world dies or repeats exactly";
    }
    View(ViewAction) {
        ZoomIn "Zoom in" [Char(']')] "Zoom in at the pointer, as the wheel does";
        ZoomOut "Zoom out" [Char('[')] "Zoom out at the pointer, as the wheel does";
        Fit "Fit" [key(Key::F)] "Show the whole world or pattern";
        Origin "To the origin" [key(Key::O)] "Look closely at the cell (0, 0), where most patterns begin";
        Follow "Follow" [shift(Key::F)] "Keep the pattern in view as it moves or grows";
    } {
        PanLeft "Pan left" [key(Key::ArrowLeft)] "Move the view, or nudge the stamp or the selection";
        PanRight "Pan right" [key(Key::ArrowRight)] "Move the view, or nudge the stamp or the selection";
        PanUp "Pan up" [key(Key::ArrowUp)] "Move the view, or nudge the stamp or the selection";
        PanDown "Pan down" [key(Key::ArrowDown)] "Move the view, or nudge the stamp or the selection";
    } {
        Why "Why" [key(Key::W)] "Show each cell's neighbour count, and mark the next births and deaths";
        AgeNumbers "Ages as numbers" [shift(Key::W)] "Write each live cell's exact age in it";
        Grid "Grid lines" [key(Key::L)] "Draw lines between cells that are large enough";
        Calm "Calm mode" [key(Key::C)] "While running, show the dead cells when most are alive, so that nothing flashes";
        DarkTheme "Dark theme" [shift(Key::D)] "Make the window dark";
    } {
        PatternsPanel "Patterns panel" [key(Key::F7)] "Show the panel on the left";
        SettingsPanel "Settings panel" [key(Key::F8)] "Show the panel on the right";
        Present "Present" [key(Key::F11)] "Fill the screen with the world alone, and large figures";
    } {
        LargerInterface "Larger interface" [ctrl(Key::Plus), ctrl(Key::Equals), ctrl_shift(Key::Plus)] "Make all text and controls larger";
        SmallerInterface "Smaller interface" [ctrl(Key::Minus)] "Make all text and controls smaller";
        UsualInterface "Interface at its usual size" [ctrl(Key::Num0)] "Give all text and controls their usual size";
    } {
        NextWorld "Next world" [ctrl(Key::PageDown), ctrl(Key::Tab)] "Turn to the next tab, or the other side of a comparison";
        PreviousWorld "Previous world" [ctrl(Key::PageUp), ctrl_shift(Key::Tab)] "Turn to the tab or the side before";
    }
    Help(HelpAction) {
        Keys "Keys and actions" [key(Key::H), key(Key::F1)] "List every action with its key";
    }
}

impl Action {
    pub fn for_event(event: &Event, system: OperatingSystem) -> Option<Self> {
        // The window system turns these keys into events of their own.
        match event {
            Event::Copy => Some(EditAction::Copy.into()),
            Event::Cut => Some(EditAction::Cut.into()),
            _ => Self::ALL.iter().copied().find(|action| {
                action.bindings().iter().any(|binding| binding.matches(event, system))
            }),
        }
    }

    pub fn keys(self, ctx: &Context) -> String {
        let is_taken =
            |it: &Binding| matches!(*it, Binding::Key(_, key) if meaning(key, ctx.os()) != key);
        let bindings = self.bindings().iter().filter(|binding| !is_taken(binding));
        bindings.map(|binding| binding.text(ctx)).collect::<Vec<_>>().join(", ")
    }

    pub fn main_key(self, ctx: &Context) -> String {
        self.bindings()[0].text(ctx)
    }

    pub fn tooltip(self, ctx: &Context) -> String {
        format!("{} ({})", self.description(), self.main_key(ctx))
    }
}
