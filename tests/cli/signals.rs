//! Ctrl+C, SIGTERM and SIGHUP, whatever the run is doing.

use std::io::{self, BufRead, BufReader, PipeReader};
use std::process::{Child, Command, Stdio};

use crate::Folder;
use crate::pictures::gif_frames;

const ENDLESS: &str = "run -n 1000000000000000";

/// A run whose standard output and error share a pipe.
struct Running {
    child: Child,
    said: BufReader<PipeReader>,
}

impl Running {
    /// Returns once a line starts with `cue`.
    fn until(mut command: Command, cue: &str) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let child = command.spawn().unwrap();
        drop(command);
        let mut said = BufReader::new(reader);
        assert!((&mut said).lines().any(|line| line.unwrap().starts_with(cue)));
        Self { child, said }
    }

    /// Sends a signal, and returns the rest of what is said.
    fn stop(mut self, signal: &str) -> String {
        send(signal, &self.child);
        let rest = io::read_to_string(self.said).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(1), "{rest}");
        rest
    }
}

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn interrupt(folder: &Folder, arguments: &str, cue: &str) -> String {
    Running::until(folder.command(arguments), cue).stop("INT")
}

fn generation_in(text: &str) -> u64 {
    let (_, rest) = text.split_once("Stopped at generation ").unwrap();
    rest.split_once(": the run was interrupted").unwrap().0.parse().unwrap()
}

fn make_fifo(folder: &Folder, name: &str) {
    assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
}

#[test]
fn a_signal_saves_the_generation_reached() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let running = Running::until(folder.command(&format!("{ENDLESS} -o out.ca")), "threads");
        let reached = generation_in(&running.stop(signal));
        assert_eq!(folder.summary("out.ca"), folder.summary(&format!("-n {reached}")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hangup_saves_with_nobody_listening() {
    let folder = Folder::new();
    // The tests may themselves be under nohup.
    let mut command = Command::new("env");
    command
        .current_dir(folder.path(""))
        .args(["--default-signal=HUP", env!("CARGO_BIN_EXE_lichen")]);
    command.args(format!("{ENDLESS} -o out.ca --json").split(' '));
    let Running { mut child, said } = Running::until(command, "threads");
    drop(said);
    send("HUP", &child);
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let saved = folder.summary("out.ca");
    assert_eq!(saved, folder.summary(&format!("-n {}", saved["generation"])));
}

#[test]
fn nohup_still_shields_a_run() {
    let mut command = Command::new("nohup");
    // The statistics fill the pipe, so the run cannot end before the signal.
    command.args([env!("CARGO_BIN_EXE_lichen"), "run", "-n", "50000", "--stats", "-"]);
    let Running { mut child, said } = Running::until(command, "10,");
    send("HUP", &child);
    assert!(io::read_to_string(said).unwrap().ends_with("50000,5,2,2\n"));
    assert!(child.wait().unwrap().success());
}

#[test]
fn ctrl_c_keeps_the_frames_of_a_gif() {
    let folder = Folder::new();
    // The statistics fill the pipe, so the run cannot end before the signal.
    let arguments = "run -r 23 -c 23 -n 99999 --scale 1 -o out.gif --stats -";
    let reached = generation_in(&interrupt(&folder, arguments, "10,"));
    assert_eq!(gif_frames(&folder).len() as u64, reached + 1);
}

#[test]
fn ctrl_c_while_a_gif_is_framed_saves_its_first_frame() {
    let folder = Folder::new();
    // This rule boils for ever inside the soup's rectangle, so framing it takes seconds.
    let world = "--edges plane -w random --seed 1 --density 0.5 -r 400 -c 400 --rule B45/S2345";
    let arguments = format!("run {world} -n 99999 --scale 1 -o out.gif --stats s.csv");
    assert_eq!(generation_in(&interrupt(&folder, &arguments, "threads")), 0);
    assert_eq!(gif_frames(&folder).len(), 1);
    assert_eq!(folder.read("s.csv").lines().count(), 2);
}

#[test]
fn ctrl_c_ends_a_wait_for_a_fifo_and_keeps_the_rest() {
    let folder = Folder::new();
    make_fifo(&folder, "pipe.rle");
    let said = interrupt(&folder, "run -n 5 --stats pipe.rle -o out.ca", "threads");
    assert!(said.contains("waiting for a reader"), "{said}");
    assert_eq!(folder.summary("out.ca"), folder.summary(""));

    let said = interrupt(&folder, "run -n 5 --stats - -o pipe.rle", "5,");
    assert!(said.contains("waiting for a reader"), "{said}");
    assert_eq!(folder.summary("pipe-generation-5.lichen"), folder.summary("-n 5"));
}

#[test]
fn ctrl_c_ends_a_wait_for_a_reader_that_has_stalled() {
    let folder = Folder::new();
    let mut command = folder.command("run -w random -r 1500 -c 1500 -n 1 -o -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut stalled = BufReader::new(child.stdout.take().unwrap());
    stalled.fill_buf().unwrap();
    send("INT", &child);
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(folder.summary("world-generation-1.lichen")["rows"], 1500);
}

#[test]
fn a_signal_ends_a_wait_for_input() {
    let folder = Folder::new();
    make_fifo(&folder, "pipe.rle");
    let mut child = folder.command("run pipe.rle -o out.ca").spawn().unwrap();
    // This returns once Lichen has opened its end.
    let _writer = std::fs::File::options().write(true).open(folder.path("pipe.rle")).unwrap();
    send("TERM", &child);
    assert!(!child.wait().unwrap().success());
    assert_eq!(folder.file_count(), 3);
}

#[test]
fn a_signal_stops_a_leap_and_saves_a_whole_generation() {
    const CHAOS: &str = "-w random --seed 1 --density 0.5 --rule B34/S34 --edges plane";
    let folder = Folder::new();
    let arguments = format!("run {CHAOS} --engine hashlife -n 2^50 -o out.lichen");
    let reached = generation_in(&interrupt(&folder, &arguments, "threads"));
    assert_eq!(folder.summary("out.lichen"), folder.summary(&format!("{CHAOS} -n {reached}")));
}
