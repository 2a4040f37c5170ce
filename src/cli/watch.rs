//! `--watch`: asks again whenever a file that was read is saved. It looks at the files' times, since
//! the system's notices miss a file whose folder is new.

use super::console::note;
use super::status::Status;
use engine::Control;
use input::{Files, times};
use std::time::{Duration, SystemTime};

/// Editors and Excel save in several steps, so a change counts once all has been still this long.
const SETTLING: Duration = Duration::from_millis(150);

/// Ends only on Ctrl-C. `ask` is told whether this is the first time.
pub fn forever(control: &Control, mut ask: impl FnMut(&mut Files, bool) -> Status) -> Status {
    let mut is_first = true;
    loop {
        let (mut files, start) = (Files::default(), SystemTime::now());
        ask(&mut files, std::mem::take(&mut is_first));
        let mut seen = times(&files.touched);
        let during = start..=SystemTime::now();
        let mut changed = seen.values().flatten().any(|(modified, _)| during.contains(modified));
        if !control.is_cancelled() {
            note(&format!("Watching {} file(s). Ctrl-C stops.", files.touched.len()));
        }
        loop {
            if control.is_cancelled() {
                return Status::Interrupted;
            }
            std::thread::sleep(SETTLING);
            let now = times(&files.touched);
            if now != seen {
                (seen, changed) = (now, true);
            } else if changed {
                break;
            }
        }
    }
}
