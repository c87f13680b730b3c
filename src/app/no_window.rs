//! What to say when there cannot be a window, and how to say it where there is no terminal.

use eframe::egui::os::OperatingSystem;
use eframe::egui_wgpu::WgpuError;
use rfd::{MessageDialog, MessageLevel};

use crate::text::printable;

/// Why eframe gave up, and what to do about it on this system.
pub fn explain(error: &eframe::Error, system: OperatingSystem, is_backend_forced: bool) -> String {
    let cause = match error {
        eframe::Error::Wgpu(WgpuError::CustomNativeAdapterSelectionError(faults)) => faults.clone(),
        eframe::Error::Wgpu(error) => format!("no graphics driver works [{error}]"),
        error => return cause_of(&format!("{error:?}")),
    };
    let advice = match system {
        _ if is_backend_forced => "unset WGPU_BACKEND to try the others",
        OperatingSystem::Windows => {
            "install the graphics card's driver, from Windows Update or its maker"
        }
        OperatingSystem::Mac => "Lichen needs Metal; in a virtual machine, turn on 3D graphics",
        _ => "install a Vulkan or OpenGL driver; on Debian, mesa-vulkan-drivers",
    };
    // wgpu spreads some causes over several lines.
    let cause = printable(&cause.split_whitespace().collect::<Vec<_>>().join(" "));
    format!("{cause} ({advice})")
}

/// winit keeps its errors' causes private, so they are read from its text.
pub fn cause_of(error: &str) -> String {
    let mut words = error.split(|c: char| !c.is_ascii_alphanumeric() && !"-._".contains(c));
    match words.find(|word| word.starts_with("lib") && word.contains(".so")) {
        Some(library) => format!(
            "the library {} is missing (on Debian, install libxkbcommon-x11-0, libxcursor1 and libxi6)",
            library.trim_end_matches('.')
        ),
        None if error.contains("NoWaylandLib") => {
            "the Wayland library is missing (on Debian, install libwayland-client0)".to_owned()
        }
        None if ["DISPLAY", "XOpenDisplayFailed", "NoCompositor"]
            .iter()
            .any(|sign| error.contains(sign)) =>
        {
            "no display could be reached (is DISPLAY or WAYLAND_DISPLAY set?)".to_owned()
        }
        None => printable(error),
    }
}

/// Whether the program was started by a click, so that nobody reads its standard error.
fn is_from_desktop() -> bool {
    cfg_select! {
        windows => std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null(),
        // A desktop's log looks like any other pipe, so the menu entry and the app's bundle say so.
        _ => std::env::var_os("LICHEN_FROM_DESKTOP").is_some(),
    }
}

/// Shows a failure in a box of the system's, if it would otherwise go unseen.
pub fn alert(message: &str) {
    if is_from_desktop() {
        let dialog = MessageDialog::new().set_level(MessageLevel::Error).set_title("Lichen");
        dialog.set_description(message).show();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graphics_error_keeps_its_cause_and_gets_advice_for_the_system() {
        let cause = "no graphics driver works [dx12 on WARP:\n  device lost]".to_owned();
        let error = eframe::Error::Wgpu(WgpuError::CustomNativeAdapterSelectionError(cause));
        for (system, advice) in [
            (OperatingSystem::Windows, "Windows Update"),
            (OperatingSystem::Mac, "Metal"),
            (OperatingSystem::Nix, "Debian"),
        ] {
            let text = explain(&error, system, false);
            assert!(text.contains("WARP: device lost") && text.contains(advice), "{text}");
            assert_eq!(text.contains("Debian"), system == OperatingSystem::Nix);
            assert!(explain(&error, system, true).contains("unset WGPU_BACKEND"));
        }
    }
}
