//! Writing to a pipe or a device, which may never open or never take more.

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use crate::channel::{Receiver, RecvTimeoutError, Sender, channel};
use crate::progress::Progress;

/// How long a hurried writer still waits for its reader to take a chunk.
const PATIENCE: Duration = Duration::from_secs(1);
const LOOK_INTERVAL: Duration = Duration::from_millis(50);
/// Small, so that a slow reader is not taken for an absent one.
const CHUNK: usize = 16 << 10;

/// A writer that gives up on a stalled reader once its [`Progress`] is hurried.
///
/// The system's calls cannot be cancelled, so a thread makes them, and is left behind if one never
/// returns. Only `flush` tells that the last bytes were written.
pub struct PipeWriter {
    chunks: Sender<Vec<u8>>,
    replies: Receiver<io::Result<()>>,
    state: PipeState,
    progress: Progress,
}

#[derive(Clone, Copy)]
enum PipeState {
    Idle,
    Busy,
    Failed(ErrorKind),
}

impl PipeWriter {
    pub fn open<W: Write>(
        open: impl FnOnce() -> io::Result<W> + Send + 'static,
        progress: &Progress,
    ) -> io::Result<Self> {
        let (chunks, to_write) = channel::<Vec<u8>>();
        let (reply, replies) = channel();
        std::thread::Builder::new().spawn(move || {
            let mut sink = match open() {
                Ok(sink) => sink,
                Err(error) => return reply.send(Err(error)),
            };
            reply.send(Ok(()))?;
            to_write.into_iter().try_for_each(|chunk| {
                reply.send(sink.write_all(&chunk).and_then(|()| sink.flush()))
            })
        })?;
        let mut writer =
            Self { chunks, replies, state: PipeState::Busy, progress: progress.clone() };
        writer.flush()?;
        Ok(writer)
    }

    fn await_reply(&self) -> io::Result<()> {
        let mut patience = PATIENCE;
        while !patience.is_zero() {
            match self.replies.recv_timeout(LOOK_INTERVAL) {
                Ok(reply) => return reply,
                Err(RecvTimeoutError::Disconnected) => return Err(ErrorKind::BrokenPipe.into()),
                Err(RecvTimeoutError::Timeout) if self.progress.is_hurried() => {
                    patience = patience.saturating_sub(LOOK_INTERVAL);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(io::Error::new(ErrorKind::TimedOut, "interrupted while waiting for a reader"))
    }
}

impl Write for PipeWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        self.chunks.send(chunk.to_vec()).map_err(|_| ErrorKind::BrokenPipe)?;
        self.state = PipeState::Busy;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = match self.state {
            PipeState::Idle => Ok(()),
            PipeState::Busy => self.await_reply(),
            PipeState::Failed(kind) => Err(kind.into()),
        };
        self.state =
            result.as_ref().map_or_else(|e| PipeState::Failed(e.kind()), |()| PipeState::Idle);
        result
    }
}
