//! The link between running work and whoever watches or stops it.

use super::{Result, Stop};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    pub trials: Progress,
    /// A study's own steps, where it knows them better than its trials.
    pub steps: Progress,
}

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    planned: AtomicU64,
}

impl Control {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// What is done and what is planned: in a study's steps if it has any, or else in trials.
    pub fn progress(&self) -> (u64, u64) {
        Some(self.steps.read()).filter(|(_, planned)| *planned > 0).unwrap_or(self.trials.read())
    }

    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

impl Progress {
    pub fn plan(&self, more: u64) {
        self.planned.fetch_add(more, Relaxed);
    }

    pub fn advance(&self, by: u64) {
        self.done.fetch_add(by, Relaxed);
    }

    pub fn reset(&self) {
        self.done.store(0, Relaxed);
        self.planned.store(0, Relaxed);
    }

    /// What is done, and what is planned.
    pub fn read(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.planned.load(Relaxed))
    }
}
