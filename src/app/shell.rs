//! The native window round the app.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Context, Ui, Vec2, ViewportBuilder, ViewportCommand};
use eframe::egui_wgpu::WgpuSetup;
use eframe::wgpu::InstanceFlags;
use eframe::{CreationContext, NativeOptions};
use rfd::AsyncFileDialog;

use super::application::App;
use super::picker::{self, Picker};
use super::settings::{Home, LEAST_WINDOW, Settings};
use super::{graphics, no_window, ui};
use crate::launch::{Launch, WindowError};
use crate::text::panic_reason;

/// The height, in points, that a title bar and a task bar take from the screen.
const DESKTOP_BARS: f32 = 64.0;

struct Shell<'a> {
    app: App,
    has_met_screen: bool,
    outcome: &'a Cell<Result<(), WindowError>>,
    #[cfg(target_os = "macos")]
    _menu: muda::Menu,
}

impl eframe::App for Shell<'_> {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.app.logic();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if !self.has_met_screen
            && let Some(screen) = ui.input(|input| input.viewport().monitor_size)
        {
            self.has_met_screen = true;
            // eframe shrinks a window only to the whole screen, which hides its last line.
            if ui.ctx().content_rect().height() + DESKTOP_BARS > screen.y {
                ui.ctx().send_viewport_cmd(ViewportCommand::Maximized(true));
            }
            // The graphics driver cannot draw a window that is larger than its largest texture.
            let largest = ui.input(|input| input.max_texture_side) as f32 / ui.pixels_per_point();
            ui.ctx().send_viewport_cmd(ViewportCommand::MaxInnerSize(Vec2::splat(largest.floor())));
        }
        self.app.ui(ui);
    }

    fn on_exit(&mut self) {
        self.app.end();
        self.outcome.set(self.app.exit.clone().unwrap_or(Ok(())));
    }
}

fn options(settings: &Settings) -> NativeOptions {
    let viewport = ViewportBuilder::default()
        .with_app_id("lichen")
        .with_icon(ui::icon())
        .with_inner_size(settings.window)
        .with_min_inner_size(LEAST_WINDOW);
    let mut options = NativeOptions { viewport, ..NativeOptions::default() };
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        // Nothing is drawn indirectly, and the check has shaders that take 20 ms to compile.
        setup.instance_descriptor.flags.remove(InstanceFlags::VALIDATION_INDIRECT_CALL);
        graphics::try_every_driver(setup);
    }
    options
}

fn picker_over(context: &CreationContext) -> Picker {
    let window = context.winit_window().cloned();
    picker::system(move || match &window {
        Some(window) => AsyncFileDialog::new().set_parent(&**window),
        None => AsyncFileDialog::new(),
    })
}

/// Shows the window until it is closed.
pub fn run(launch: Launch) -> Result<(), WindowError> {
    let home = Home::of_user();
    let settings = home.as_ref().map(|home| Settings::load(&home.settings)).unwrap_or_default();
    let (options, outcome) = (options(&settings), Cell::new(Ok(())));
    // winit panics at some missing libraries. Until there is a window, that is only an error.
    let usual_hook = Cell::new(Some(panic::take_hook()));
    let restore_hook = || usual_hook.take().map(panic::set_hook).is_some();
    panic::set_hook(Box::new(|_| ()));
    let create = Box::new(|context: &CreationContext| {
        restore_hook();
        let app = App::new(launch, settings, home, picker_over(context), &context.egui_ctx);
        let shell = Shell {
            app,
            has_met_screen: false,
            outcome: &outcome,
            #[cfg(target_os = "macos")]
            _menu: super::mac_menu::install(&context.egui_ctx)?,
        };
        Ok(Box::new(shell) as Box<dyn eframe::App>)
    });
    let shown =
        panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("Lichen", options, create)));
    let cause = match (shown, restore_hook()) {
        (Ok(Ok(())), _) => return outcome.into_inner(),
        (Ok(Err(error)), _) => {
            let is_backend_forced = eframe::wgpu::Backends::from_env().is_some();
            no_window::explain(&error, OperatingSystem::from_target_os(), is_backend_forced)
        }
        (Err(panic), true) => no_window::cause_of(panic_reason(&*panic)),
        (Err(panic), false) => panic::resume_unwind(panic),
    };
    Err(WindowError::Failed(format!(
        "cannot open a window: {cause}. 'lichen run' does the same work without one."
    )))
}
