//! Notices, errors and offers that stop nobody. An offer that is taken gives a `T`.

use std::fmt::Display;
use std::time::{Duration, Instant};

use crate::text::printable;

/// The topic of an error, unless it is given another.
pub const ERROR: &str = "error";

/// What an error comes of, unless it says otherwise or comes of a job, which has its label.
pub const EDITING: &str = "Editing";
pub const RUNNING: &str = "Running";

pub type ToastId = u64;

pub struct Toast<T> {
    pub id: ToastId,
    pub text: String,
    pub is_error: bool,
    /// When it goes by itself. Errors and most offers wait for the person.
    pub until: Option<Instant>,
    pub offers: Vec<(String, T)>,
    /// A toast replaces an earlier one on the same topic.
    topic: Option<&'static str>,
    /// What was being done. An error goes once that is done again.
    activity: &'static str,
}

impl<T> Toast<T> {
    pub fn notice(text: impl Display) -> Self {
        let text = text.to_string().lines().map(printable).collect::<Vec<_>>().join("\n");
        let reading_time = Duration::from_millis(2500 + 60 * text.len() as u64);
        let until = Some(Instant::now() + reading_time);
        let offers = Vec::new();
        Self { id: 0, text, is_error: false, until, offers, topic: None, activity: EDITING }
    }

    pub fn error(text: impl Display) -> Self {
        Self { is_error: true, until: None, ..Self::notice(text) }.about(Some(ERROR))
    }

    pub fn offering(mut self, label: impl Into<String>, value: impl Into<T>) -> Self {
        self.offers.push((label.into(), value.into()));
        self.until = None;
        self
    }

    pub fn map_offers(mut self, change: impl Fn(T) -> T) -> Self {
        self.offers =
            self.offers.into_iter().map(|(label, value)| (label, change(value))).collect();
        self
    }

    pub fn of(self, activity: &'static str) -> Self {
        Self { activity, ..self }
    }

    pub fn about(self, topic: impl Into<Option<&'static str>>) -> Self {
        Self { topic: topic.into(), ..self }
    }
}

pub struct Toasts<T> {
    shown: Vec<Toast<T>>,
    added: ToastId,
}

impl<T> Default for Toasts<T> {
    fn default() -> Self {
        Self { shown: Vec::new(), added: 0 }
    }
}

impl<T> Toasts<T> {
    pub fn all(&self) -> &[Toast<T>] {
        &self.shown
    }

    pub fn add(&mut self, toast: Toast<T>) {
        let is_replaced = |old: &Toast<T>| {
            old.text == toast.text || (old.topic.is_some() && old.topic == toast.topic)
        };
        self.shown.retain(|old| !is_replaced(old));
        self.added += 1;
        self.shown.push(Toast { id: self.added, ..toast });
    }

    pub fn withdraw(&mut self, topic: &str) {
        self.shown.retain(|old| old.topic != Some(topic));
    }

    /// Removes those that would go by themselves.
    pub fn withdraw_notices(&mut self) {
        self.shown.retain(|old| old.until.is_none());
    }

    /// If it fails this time too, the error will be said again.
    pub fn withdraw_error_of(&mut self, activity: &str) {
        self.shown.retain(|old| old.topic != Some(ERROR) || old.activity != activity);
    }

    pub fn last_added(&self) -> ToastId {
        self.added
    }

    /// Puts the errors that were added after a toast down to this activity, unless they name one.
    pub fn blame(&mut self, activity: &'static str, after: ToastId) {
        let is_unplaced = |toast: &Toast<T>| toast.id > after && toast.activity == EDITING;
        for toast in self.shown.iter_mut().filter(|toast| is_unplaced(toast)) {
            toast.activity = activity;
        }
    }

    /// Removes those with an offer that can no longer be taken.
    pub fn withdraw_offers(&mut self, is_void: impl Fn(&T) -> bool) {
        self.shown.retain(|old| !old.offers.iter().any(|(_, value)| is_void(value)));
    }

    /// Removes a toast, and gives its offer of this number.
    pub fn close(&mut self, id: ToastId, offer: usize) -> Option<T> {
        let toast = self.shown.extract_if(.., |toast| toast.id == id).next()?;
        toast.offers.into_iter().nth(offer).map(|(_, value)| value)
    }

    /// Removes those whose time is up, and says how long the next one has.
    pub fn expire(&mut self) -> Option<Duration> {
        let now = Instant::now();
        self.shown.retain(|toast| toast.until.is_none_or(|until| until > now));
        self.shown.iter().filter_map(|toast| Some(toast.until? - now)).min()
    }
}
