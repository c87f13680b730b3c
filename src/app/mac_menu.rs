//! The app's menu on macOS.
//!
//! Quit in winit's own menu ends the process there and then. This one closes the window, as its
//! red button does, and so asks about unsaved edits.

use std::sync::Arc;

use eframe::egui::{Context, ViewportCommand};
use muda::accelerator::{Accelerator, Code, Modifiers};
use muda::{Menu, MenuEvent, MenuItem, PredefinedMenuItem, Submenu};

/// Takes the place of winit's menu. What it returns must be kept while the window is open.
pub fn install(ctx: &Context) -> muda::Result<Menu> {
    let quit =
        MenuItem::new("Quit Lichen", true, Some(Accelerator::new(Modifiers::META, Code::KeyQ)));
    let items: [&dyn muda::IsMenuItem; _] = [
        &PredefinedMenuItem::about(None, None),
        &PredefinedMenuItem::separator(),
        &PredefinedMenuItem::services(None),
        &PredefinedMenuItem::separator(),
        &PredefinedMenuItem::hide(None),
        &PredefinedMenuItem::hide_others(None),
        &PredefinedMenuItem::show_all(None),
        &PredefinedMenuItem::separator(),
        &quit,
    ];
    let menu = Menu::with_items(&[&Submenu::with_items("Lichen", true, &items)?])?;
    let (ctx, quit) = (ctx.clone(), quit.id().clone());
    MenuEvent::set_event_handler(Some(Arc::new(move |event| {
        if event.id == quit {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    })));
    menu.init_for_nsapp();
    Ok(menu)
}
