//! Talking to the user. Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::Failure;
use crate::channel::{RecvTimeoutError, Sender, channel};
use crate::formats::PipeWriter;
use crate::progress::Progress;
use crate::text::printable;

const BAR_INTERVAL: Duration = Duration::from_millis(250);
const BAR_STEPS: u64 = 1_000_000;

/// Whether this is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// One line, which cannot drive the terminal whatever it quotes. Unlike `eprintln!`, this does not
/// panic if nobody is listening.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all((printable(&line.to_string()) + "\n").as_bytes());
}

pub fn note(notices: &[String]) {
    for notice in notices {
        say(format_args!("note: {notice}"));
    }
}

pub fn print(text: impl Display) -> Result<(), Failure> {
    print_to(io::stdout(), text)
}

/// `stdout` is standard output, in one form or another.
pub fn print_to(mut stdout: impl Write, text: impl Display) -> Result<(), Failure> {
    let result = stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush());
    result.map_err(|error| Failure::of_standard_output(&error))
}

pub fn json(value: &impl serde::Serialize) -> Result<String, Failure> {
    serde_json::to_string(value).map_err(|error| Failure::Error(error.to_string()))
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    print(json(value)?)
}

/// Standard output, for when Ctrl+C is being caught and so would not end a wait for its reader.
pub fn standard_output(progress: &Progress) -> Result<PipeWriter, Failure> {
    PipeWriter::open(|| Ok(io::stdout()), progress)
        .map_err(|error| Failure::of_standard_output(&error))
}

/// Whether the next line of standard input is a yes.
pub fn ask(question: impl Display) -> bool {
    let _ = write!(io::stderr(), "{question} [y/N] ");
    let mut answer = String::new();
    let _ = io::Read::take(io::stdin().lock(), 1024).read_line(&mut answer);
    if !(io::stdin().is_terminal() && answer.ends_with('\n')) {
        say("");
    }
    matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

/// Does `work`, with a progress bar if it is long and standard error is a terminal. The bar is
/// drawn by another thread, so it costs the work nothing.
pub fn with_bar<T>(label: &'static str, progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let _bar = Bar::start(label, progress.clone());
    work()
}

/// The thread that draws a bar. Dropping this clears the bar.
struct Bar(Option<(Sender<()>, JoinHandle<()>)>);

impl Bar {
    fn start(label: &'static str, progress: Progress) -> Self {
        let (working, ended) = channel();
        let thread = std::thread::spawn(move || {
            let mut bar = None;
            while ended.recv_timeout(BAR_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let position = f64::from(progress.fraction()) * BAR_STEPS as f64;
                bar.get_or_insert_with(|| new_bar(label)).set_position(position as u64);
            }
        });
        Self(Some((working, thread)))
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((working, thread)) = self.0.take() {
            drop(working);
            thread.join().ok();
        }
    }
}

fn new_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%  {eta} left");
    ProgressBar::new(BAR_STEPS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}
