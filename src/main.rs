//! The `lichen` program.

fn main() -> std::process::ExitCode {
    lichen::run_command_line()
}
