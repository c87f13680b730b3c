//! The real binary in a real window, with real mouse clicks and the real file dialog.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use lichen::Document;
use tempfile::TempDir;

const LICHEN: &str = env!("CARGO_BIN_EXE_lichen");

/// Ends its process when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A display of its own, with a home folder of its own.
struct Desktop {
    display: String,
    home: TempDir,
    processes: Vec<Process>,
}

#[track_caller]
fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_mins(2), "never happened: {what}");
        sleep(Duration::from_millis(200));
    }
}

impl Desktop {
    fn start(screen: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", screen]);
        let mut server = Process(server.stdout(Stdio::piped()).spawn().expect("Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap();
        let (display, home) = (format!(":{}", number.unwrap()), TempDir::new().unwrap());
        let mut desktop = Self { display, home, processes: vec![server] };
        let manager = desktop.command("openbox").stderr(Stdio::null()).spawn().expect("openbox");
        desktop.processes.push(Process(manager));
        wait_for("the window manager", || desktop.try_xdotool(&["get_num_desktops"]));
        desktop
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("HOME", self.home.path()).env("XDG_RUNTIME_DIR", self.home.path());
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").current_dir(self.home.path());
        command
    }

    fn try_xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = self.command("xdotool").args(arguments).output().expect("xdotool");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Leaves the window time to draw what it was sent, even in software.
    fn xdotool(&self, arguments: &[&str]) {
        self.try_xdotool(arguments).expect("xdotool failed");
        sleep(Duration::from_secs(1));
    }

    /// Waits for the window with the focus to have a title that `is_wanted`.
    fn focused(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        wait_for("a window", || {
            let window = self.try_xdotool(&["getactivewindow"])?;
            is_wanted(&self.try_xdotool(&["getwindowname", &window])?).then_some(window)
        })
    }

    fn click(&self, window: &str, x: &str, y: &str) {
        self.xdotool(&["mousemove", "--window", window, x, y]);
        self.xdotool(&["click", "1"]);
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, zenity and a Vulkan driver"]
fn a_glider_is_placed_stepped_and_saved_through_the_dialog() {
    let desktop = Desktop::start("1400x900x24");
    let _lichen =
        Process(desktop.command(LICHEN).args(["--paused", "--place", "none"]).spawn().unwrap());
    let window = desktop.focused(|title| title == "Untitled - Lichen");
    sleep(Duration::from_secs(2));

    let (glider, middle_of_the_world, step) = (("40", "490"), ("620", "390"), ("139", "44"));
    desktop.click(&window, glider.0, glider.1);
    desktop.click(&window, middle_of_the_world.0, middle_of_the_world.1);
    desktop.focused(|title| title == "Untitled * - Lichen");
    for _ in 0..4 {
        desktop.click(&window, step.0, step.1);
    }

    let path = desktop.home.path().join("my glider.ca");
    desktop.xdotool(&["key", "ctrl+s"]);
    desktop.focused(|title| !title.ends_with("Lichen"));
    sleep(Duration::from_secs(2));
    desktop.xdotool(&["key", "ctrl+a"]);
    desktop.xdotool(&["type", "--delay", "40", path.to_str().unwrap()]);
    desktop.xdotool(&["key", "Return"]);
    desktop.focused(|title| title == "my glider.ca - Lichen");

    let world = Document::open(path).unwrap().document.world;
    let corner = world.bounds().unwrap();
    let cells: Vec<_> = world.cells().map(|c| (c.x - corner.x, c.y - corner.y, c.age)).collect();
    assert_eq!(world.generation(), 4);
    assert_eq!(cells, [(1, 0, 1), (2, 1, 2), (0, 2, 4), (1, 2, 3), (2, 2, 1)]);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and a Vulkan driver"]
fn the_window_plays_ten_generations_saves_and_quits() {
    let desktop = Desktop::start("1400x900x24");
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/cases/sample.ca");
    let arguments = [sample, "-n", "10", "-d", "200", "-o", "out.ca", "--quit"];
    let mut lichen = Process(desktop.command(LICHEN).args(arguments).spawn().unwrap());
    assert!(wait_for("the exit", || lichen.0.try_wait().unwrap()).success());
    let world = Document::open(desktop.home.path().join("out.ca")).unwrap().document.world;
    assert_eq!(world.generation(), 30);
    assert_eq!([0, 1, 2, 3, 4, 5].map(|x| world.age(x, 3)), [0, 0, 1, 15, 1, 0]);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and a Vulkan driver"]
fn on_a_small_screen_the_window_leaves_room_for_its_title_bar() {
    let desktop = Desktop::start("1366x768x24");
    let _lichen = Process(desktop.command(LICHEN).arg("--paused").spawn().unwrap());
    let window = desktop.focused(|title| title == "Untitled - Lichen");
    wait_for("a window that fits", || {
        let geometry = desktop.try_xdotool(&["getwindowgeometry", "--shell", &window])?;
        let height = geometry.lines().find_map(|line| line.strip_prefix("HEIGHT="))?;
        (height.parse::<u32>().unwrap() < 760).then_some(())
    });
}

#[test]
fn with_no_display_it_points_to_the_run_command() {
    let home = TempDir::new().unwrap();
    let output = Command::new(LICHEN).env_clear().env("HOME", home.path()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("no display") && message.contains("'lichen run'"), "{message}");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, wmctrl and a Vulkan driver"]
fn closing_a_minimised_window_with_edits_brings_it_back_to_ask() {
    let desktop = Desktop::start("1400x900x24");
    let _lichen = Process(desktop.command(LICHEN).arg("--paused").spawn().unwrap());
    let window = desktop.focused(|title| title == "Untitled - Lichen");
    sleep(Duration::from_secs(2));
    desktop.click(&window, "620", "390");
    desktop.focused(|title| title == "Untitled * - Lichen");
    desktop.xdotool(&["windowminimize", "--sync", &window]);
    assert_eq!(desktop.try_xdotool(&["getactivewindow"]), None);
    assert!(desktop.command("wmctrl").args(["-i", "-c", &window]).status().unwrap().success());
    desktop.focused(|title| title == "Untitled * - Lichen");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and a Vulkan driver"]
fn a_window_wider_than_a_usual_texture_still_works() {
    let desktop = Desktop::start("1400x900x24");
    let _lichen = Process(desktop.command(LICHEN).arg("--paused").spawn().unwrap());
    let window = desktop.focused(|title| title == "Untitled - Lichen");
    sleep(Duration::from_secs(2));
    for width in ["9000", "30000"] {
        desktop.xdotool(&["windowsize", &window, width, "500"]);
    }
    desktop.xdotool(&["key", "d"]);
    desktop.focused(|title| title == "Untitled * - Lichen");
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_missing_library_is_named() {
    let desktop = Desktop::start("640x480x24");
    // winit returns an error for the first, and panics at the second.
    for library in ["libXi.so", "libxkbcommon-x11.so"] {
        let broken = TempDir::new().unwrap();
        for version in ["", ".0", ".6"] {
            std::fs::write(broken.path().join(format!("{library}{version}")), "").unwrap();
        }
        let output =
            desktop.command(LICHEN).env("LD_LIBRARY_PATH", broken.path()).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(message.contains(&format!("the library {library}")), "{message}");
        assert!(!message.contains("panicked"), "{message}");
    }
}
