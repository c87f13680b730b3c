//! The `lichen` program, for a double click on Windows.
//!
//! There a program either gets a console or cannot print in one, so the zip holds both kinds: this
//! as `lichen.exe`, and `main.rs` as `lichen.com`, which a command prompt finds first.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    lichen::run_command_line()
}
