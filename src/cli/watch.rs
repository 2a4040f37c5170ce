//! `--watch`: asks again whenever a file that was read is saved.

use super::Status;
use super::console::{complain, note};
use crate::engine::Control;
use crate::input::Files;
use crate::model::Faults;
use notify::{RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

/// Editors and Excel save in several steps, so a change counts once all has been still this long.
const SETTLING: Duration = Duration::from_millis(150);

/// Ends only on Ctrl-C. `ask` is told whether this is the first time.
pub fn forever(control: &Control, mut ask: impl FnMut(&mut Files, bool) -> Status) -> Status {
    let (sender, events) = mpsc::channel();
    let mut watcher = match notify::recommended_watcher(sender) {
        Ok(watcher) => watcher,
        Err(error) => {
            complain(&Faults::plain(format!("cannot watch files: {error}"), "run without --watch"));
            return Status::BadInput;
        }
    };
    let (mut is_first, mut watched) = (true, BTreeSet::new());
    loop {
        let (mut files, start) = (Files::default(), SystemTime::now());
        ask(&mut files, std::mem::take(&mut is_first));
        // Folders are watched, since a save often puts a new file in the old one's place.
        let real = files
            .touched
            .iter()
            .flat_map(|file| [std::path::absolute(file).ok(), file.canonicalize().ok()])
            .flatten();
        for folder in real
            .filter_map(|file| file.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_path_buf))
        {
            if watched.insert(folder.clone()) {
                _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
            }
        }
        let seen = stamps(&files.touched);
        let during = start..=SystemTime::now();
        let mut changed = seen.values().flatten().any(|(modified, _)| during.contains(modified));
        if !control.is_cancelled() {
            note(&format!("Watching {} file(s). Ctrl-C stops.", files.touched.len()));
        }
        loop {
            if control.is_cancelled() {
                return Status::Interrupted;
            }
            // An event only says to look: reading a file raises one too.
            match events.recv_timeout(SETTLING) {
                Ok(_) => changed |= stamps(&files.touched) != seen,
                Err(_) if changed => break,
                Err(_) => {}
            }
        }
    }
}

/// Each file's time and size, if it is there.
fn stamps(files: &BTreeSet<PathBuf>) -> BTreeMap<&PathBuf, Option<(SystemTime, u64)>> {
    let stamp =
        |file: &PathBuf| file.metadata().ok().and_then(|data| Some((data.modified().ok()?, data.len())));
    files.iter().map(|file| (file, stamp(file))).collect()
}
