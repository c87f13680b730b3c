//! The standard library's channels, with every message in a box. Otherwise their code is compiled
//! again for each type of message, which comes to a fifteenth of the crate.

use std::any::Any;
use std::iter::Map;
use std::marker::PhantomData;
use std::sync::mpsc;
use std::time::Duration;

pub use std::sync::mpsc::{RecvError, RecvTimeoutError, SendError, TryRecvError};

type Boxed = Box<dyn Any + Send>;

pub struct Sender<T>(mpsc::Sender<Boxed>, PhantomData<fn(T)>);
pub struct SyncSender<T>(mpsc::SyncSender<Boxed>, PhantomData<fn(T)>);
pub struct Receiver<T>(mpsc::Receiver<Boxed>, PhantomData<fn() -> T>);

pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let (sender, receiver) = mpsc::channel();
    (Sender(sender, PhantomData), Receiver(receiver, PhantomData))
}

/// A channel whose sender waits while it holds `room` messages.
pub fn sync_channel<T>(room: usize) -> (SyncSender<T>, Receiver<T>) {
    let (sender, receiver) = mpsc::sync_channel(room);
    (SyncSender(sender, PhantomData), Receiver(receiver, PhantomData))
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T: Send + 'static> Sender<T> {
    pub fn send(&self, message: T) -> Result<(), SendError<()>> {
        self.0.send(Box::new(message)).map_err(|_| SendError(()))
    }
}

impl<T: Send + 'static> SyncSender<T> {
    pub fn send(&self, message: T) -> Result<(), SendError<()>> {
        self.0.send(Box::new(message)).map_err(|_| SendError(()))
    }
}

impl<T: 'static> Receiver<T> {
    pub fn recv(&self) -> Result<T, RecvError> {
        self.0.recv().map(unbox)
    }

    pub fn recv_timeout(&self, timeout: Duration) -> Result<T, RecvTimeoutError> {
        self.0.recv_timeout(timeout).map(unbox)
    }

    pub fn try_recv(&self) -> Result<T, TryRecvError> {
        self.0.try_recv().map(unbox)
    }

    pub fn try_iter(&self) -> impl Iterator<Item = T> {
        self.0.try_iter().map(unbox)
    }
}

impl<T: 'static> IntoIterator for Receiver<T> {
    type Item = T;
    type IntoIter = Map<mpsc::IntoIter<Boxed>, fn(Boxed) -> T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().map(unbox)
    }
}

fn unbox<T: 'static>(message: Boxed) -> T {
    *message.downcast().expect("both ends of a channel have one type")
}
