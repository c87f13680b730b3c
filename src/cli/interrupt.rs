//! Ctrl+C, and the signals that ask a program to end.

use std::io;
use std::time::{Duration, Instant};

use super::failure::Failure;
use crate::progress::Progress;

/// Some programs pass a signal on twice, which is not a person pressing again.
const NEXT_PRESS: Duration = Duration::from_secs(1);

/// What Ctrl+C cancels: first the run, when pressed again the save that follows it, and then the
/// program, whatever it is waiting for.
#[derive(Clone, Default)]
pub struct Interrupt {
    pub run: Progress,
    pub save: Progress,
    last_press: Option<Instant>,
}

impl Interrupt {
    pub fn catch() -> Result<Self, Failure> {
        let interrupt = Self::default();
        listen(interrupt.clone())
            .map_err(|error| Failure::Error(format!("cannot listen for Ctrl+C: {error}")))?;
        Ok(interrupt)
    }

    fn stop_run(&self) {
        self.save.hurry();
        self.run.cancel();
    }

    fn press(&mut self) {
        match self.last_press {
            None => self.stop_run(),
            Some(last) if last.elapsed() <= NEXT_PRESS => return,
            Some(_) if self.save.check().is_ok() => self.save.cancel(),
            Some(_) => std::process::exit(1),
        }
        self.last_press = Some(Instant::now());
    }
}

#[cfg(not(unix))]
fn listen(mut interrupt: Interrupt) -> io::Result<()> {
    ctrlc::set_handler(move || interrupt.press()).map_err(io::Error::other)
}

#[cfg(unix)]
fn listen(mut interrupt: Interrupt) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let hangup = (!is_under_nohup()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            match signal {
                // Closing the terminal during a save is no wish to abandon it.
                SIGHUP => interrupt.stop_run(),
                _ => interrupt.press(),
            }
        }
    })?;
    Ok(())
}

/// Whether hangups are ignored, which catching them would undo. Only Linux tells that without
/// `unsafe`; elsewhere the sign is that `nohup` never leaves standard error on a terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        None => !io::stderr().is_terminal(),
    }
}
