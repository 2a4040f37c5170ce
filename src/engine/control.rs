//! The link between running work and whoever watches or stops it.

use super::{Result, Stop};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    pub trials: Progress,
    /// A study's own steps, where it knows them better than its trials.
    pub steps: Progress,
    watcher: Option<fn(&Self)>,
}

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    planned: AtomicU64,
}

impl Control {
    /// In a browser no other thread can read the progress, so the work itself calls this now and then.
    pub fn watched(watcher: fn(&Self)) -> Self {
        Self { watcher: Some(watcher), ..Self::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn count_trials(&self, trials: u64) {
        self.trials.advance(trials);
        if let Some(watcher) = self.watcher {
            watcher(self);
        }
    }

    /// What is done and what is planned: in a study's steps if it has any, or else in trials.
    pub fn progress(&self) -> (u64, u64) {
        const PARTS: u64 = 1000;
        let ((steps, planned), (trials, planned_trials)) = (self.steps.read(), self.trials.read());
        if planned == 0 {
            return (trials, planned_trials);
        }
        // A step may be long. The trials say how far the steps are that have begun, about one to a thread.
        let begun = planned.min(steps + rayon::current_num_threads() as u64);
        let by_trials = (begun * PARTS) as f64 * trials as f64 / planned_trials.max(1) as f64;
        ((steps * PARTS).max(by_trials as u64), planned * PARTS)
    }

    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

impl Progress {
    pub fn plan(&self, more: u64) {
        self.planned.fetch_add(more, Relaxed);
    }

    /// Corrects what was planned for some work to what it took.
    pub fn replan(&self, planned: u64, took: u64) {
        self.planned.fetch_add(took.wrapping_sub(planned), Relaxed);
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

#[cfg(test)]
mod tests {
    #[test]
    fn progress_moves_within_a_step() {
        let control = super::Control::default();
        control.steps.plan(1);
        control.trials.plan(400);
        control.trials.advance(100);
        let (done, planned) = control.progress();
        assert_eq!(4 * done, planned);
    }
}
