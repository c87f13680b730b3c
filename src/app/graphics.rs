//! Choosing a graphics driver that works.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use eframe::egui_wgpu::{self, Renderer, RendererOptions, WgpuSetupCreateNew};
use eframe::wgpu::{Adapter, DeviceDescriptor, DeviceType, PowerPreference, Surface};

use crate::text::panic_reason;

/// eframe takes the first driver that offers itself, and gives up if that one then fails.
pub fn try_every_driver(setup: &mut WgpuSetupCreateNew) {
    let (usual, preference) = (Arc::clone(&setup.device_descriptor), setup.power_preference);
    let describe = Arc::new(move |adapter: &Adapter| {
        let mut device = usual(adapter);
        // eframe asks for 8,192 pixels whatever the driver has, and a row of screens is wider.
        device.required_limits.max_texture_dimension_2d = adapter.limits().max_texture_dimension_2d;
        device
    });
    setup.device_descriptor = describe.clone();
    setup.native_adapter_selector = Some(Arc::new(move |adapters, surface| {
        let mut adapters = adapters.to_vec();
        tiny_sort::stable::sort_by_key(&mut adapters, |adapter| {
            rank(adapter.get_info().device_type, preference)
        });
        first_that_works(adapters, |adapter| {
            let info = adapter.get_info();
            try_out(adapter, &describe(adapter), surface)
                .map_err(|fault| format!("{} on {}: {fault}", info.backend, info.name))
        })
    }));
}

/// The order in which wgpu itself would choose.
fn rank(kind: DeviceType, preference: PowerPreference) -> u8 {
    match kind {
        DeviceType::IntegratedGpu if preference == PowerPreference::LowPower => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::Other => 3,
        DeviceType::VirtualGpu => 4,
        DeviceType::Cpu => 5,
    }
}

/// The error tells what was wrong with each.
fn first_that_works<T>(
    drivers: Vec<T>,
    try_out: impl Fn(&T) -> Result<(), String>,
) -> Result<T, String> {
    let mut faults = Vec::new();
    for driver in drivers {
        match try_out(&driver) {
            Ok(()) => return Ok(driver),
            Err(fault) => faults.push(fault),
        }
    }
    Err(if faults.is_empty() {
        "no graphics driver was found".to_owned()
    } else {
        format!("no graphics driver works [{}]", faults.join("; "))
    })
}

/// Does what eframe is about to, as far as compiling its shaders.
fn try_out(
    adapter: &Adapter,
    device: &DeviceDescriptor<'_>,
    surface: Option<&Surface<'_>>,
) -> Result<(), String> {
    let formats = surface.map(|surface| surface.get_capabilities(adapter).formats);
    let format = egui_wgpu::preferred_framebuffer_format(&formats.unwrap_or_default())
        .map_err(|_| "it cannot draw in this window")?;
    let attempt = || {
        let (device, _queue) = pollster::block_on(adapter.request_device(device))
            .map_err(|error| error.to_string())?;
        Renderer::new(&device, format, RendererOptions::default());
        Ok(())
    };
    // wgpu tells of a shader that it cannot compile by panicking.
    panic::catch_unwind(AssertUnwindSafe(attempt))
        .unwrap_or_else(|panic| Err(panic_reason(&*panic).to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_driver_that_fails_gives_way_to_the_next_and_is_named_if_none_is_left() {
        let try_out =
            |name: &&str| if *name == "gl" { Ok(()) } else { Err(format!("{name} broke")) };
        assert_eq!(first_that_works(vec!["dx12", "gl", "vulkan"], try_out), Ok("gl"));
        let faults = first_that_works(vec!["dx12", "vulkan"], try_out).unwrap_err();
        assert!(faults.contains("dx12 broke; vulkan broke"), "{faults}");
        assert!(first_that_works(vec![], try_out).unwrap_err().contains("was found"));
    }
}
