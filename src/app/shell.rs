//! The native window round the app, and what to say when there cannot be one.

use std::cell::Cell;

use eframe::egui::{Context, Ui, ViewportBuilder, ViewportCommand};

use super::settings::{Home, LEAST_WINDOW, Settings};
use super::{App, picker, theme};
use crate::launch::{Launch, WindowError};

/// The height, in points, that a title bar and a task bar take from the screen.
const DESKTOP_BARS: f32 = 64.0;

struct Shell<'a> {
    app: App,
    has_met_screen: bool,
    outcome: &'a Cell<Result<(), WindowError>>,
}

impl eframe::App for Shell<'_> {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.app.logic(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        // eframe shrinks a window only to the whole screen, which hides its last line.
        if !self.has_met_screen
            && let Some(screen) = ui.input(|input| input.viewport().monitor_size)
        {
            self.has_met_screen = true;
            if ui.ctx().content_rect().height() + DESKTOP_BARS > screen.y {
                ui.ctx().send_viewport_cmd(ViewportCommand::Maximized(true));
            }
        }
        self.app.ui(ui);
    }

    fn on_exit(&mut self) {
        self.outcome.set(self.app.exit.clone().unwrap_or(Ok(())));
    }
}

/// Shows the window until it is closed.
pub fn run(launch: Launch) -> Result<(), WindowError> {
    picker::listen_for_failures();
    let home = Home::of_user();
    let settings = home.as_ref().map(|home| Settings::load(&home.settings)).unwrap_or_default();
    let viewport = ViewportBuilder::default()
        .with_app_id("lichen")
        .with_icon(theme::icon())
        .with_inner_size(settings.window)
        .with_min_inner_size(LEAST_WINDOW);
    let options = eframe::NativeOptions { viewport, ..eframe::NativeOptions::default() };
    let outcome = Cell::new(Ok(()));
    let shown = eframe::run_native(
        "Lichen",
        options,
        Box::new(|context| {
            Ok(Box::new(Shell {
                app: App::new(launch, settings, home, &context.egui_ctx),
                has_met_screen: false,
                outcome: &outcome,
            }))
        }),
    );
    shown.map_err(|error| {
        let missing = match error {
            eframe::Error::Wgpu(_) => {
                "no graphics driver was found (on Debian, install mesa-vulkan-drivers)"
            }
            _ => "no display could be reached (is DISPLAY or WAYLAND_DISPLAY set?)",
        };
        WindowError::Failed(format!(
            "cannot open a window: {missing}.\n'lichen run' does the same work without one."
        ))
    })?;
    outcome.into_inner()
}
