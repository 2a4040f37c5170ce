//! The progress bar: on standard error, only on a terminal, and only for work that takes a while.

use engine::Control;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use report::thousands;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(400);
/// In seconds.
const LONG: f64 = 10.0;
const TICK: Duration = Duration::from_millis(100);

/// Does `work`, and shows how far `control` says that it is.
pub fn show<T>(control: &Control, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = &ProgressBar::hidden();
    control.trials.reset();
    control.steps.reset();
    if !io::stderr().is_terminal() {
        return work(bar);
    }
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (start, mut wait) = (Instant::now(), PATIENCE);
            while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) && !bar.is_finished() {
                update(bar, control, start.elapsed());
                wait = TICK;
            }
        });
        let result = work(bar);
        drop(working);
        result
    })
}

fn update(bar: &ProgressBar, control: &Control, elapsed: Duration) {
    let ((done, planned), (trials, _)) = (control.progress(), control.trials.read());
    if bar.is_hidden() {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}\n{prefix}");
        bar.set_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    let rate = thousands((trials as f64 / elapsed.as_secs_f64()) as u64);
    let left = elapsed.as_secs_f64() * planned.saturating_sub(done) as f64 / done as f64;
    let hint =
        if elapsed.as_secs_f64() + left > LONG && done > 0 { "; --trials N asks for less" } else { "" };
    let left =
        Duration::try_from_secs_f64(left).map(|left| format!(", {} left", indicatif::HumanDuration(left)));
    bar.set_length(planned.max(1));
    bar.set_position(done);
    bar.set_message(format!("{rate} trials/s{}{hint}", left.unwrap_or_default()));
}
