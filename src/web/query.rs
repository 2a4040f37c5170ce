//! What the page asks, as JSON.

use crate::input;
use crate::model::{Diagnostics, Result};
use crate::request::{Flag, Input, Request};
use serde::Deserialize;

const MOST_CHANGES: usize = 500;
const MOST_POINTS: usize = 1_000;

/// Each command that the page may ask, and its flags. No other flag can be reached, since some of them
/// read and write elsewhere.
const COMMANDS: &[(&str, &[&str])] = &[
    ("run", &["trials", "seed"]),
    ("sweep", &["vary", "figure", "respend", "trials", "seed"]),
    ("tune", &["vary", "goal", "tolerance", "respend", "trials", "seed"]),
    ("league", &["size", "trials", "seed"]),
    ("builds", &["unit", "top", "meta", "trials", "seed"]),
    ("sensitivity", &["figure", "unit", "trials", "seed"]),
    ("table check", &["pools", "dr", "need"]),
    ("table opposed", &["pools", "against", "dr", "need"]),
    ("table successes", &["pools", "dr", "need"]),
    ("table attack", &["pools", "against", "dr"]),
    ("table morale", &["pools", "dr", "need"]),
    ("trace", &["until", "seed"]),
];

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Query {
    /// Within the folder.
    pub file: String,
    /// Each as it would follow `--set`.
    pub set: Vec<String>,
    pub command: String,
    pub flags: Vec<Flag>,
    /// What to save the changes as.
    pub name: String,
}

impl Query {
    /// Refuses the commands and flags that the page may not use.
    pub fn check(&self) -> Result<()> {
        let refuse = |problem: String| Err(Diagnostics::plain(problem, "use the command line for this"));
        let Some((_, allowed)) = COMMANDS.iter().find(|(command, _)| *command == self.command) else {
            return refuse(format!("the workbench has no command `{}`", self.command));
        };
        if let Some((flag, _)) = self.flags.iter().find(|(flag, _)| !allowed.contains(&flag.as_str())) {
            return refuse(format!("the workbench does not take --{flag} for `{}`", self.command));
        }
        let mut points = 1_usize;
        for range in self.flags.iter().filter(|(flag, _)| flag == "vary").flat_map(|(_, range)| range) {
            points = points.saturating_mul(input::axis("--vary", range)?.values.len());
            if points > MOST_POINTS {
                return refuse(format!("this has more points than the workbench's limit of {MOST_POINTS}"));
            }
        }
        Ok(())
    }

    /// The typed request, with `file` for its scenario.
    pub fn request(&self, file: &str) -> Result<Request> {
        let changes = self.input()?.set.into_iter().map(|change| ("set".to_string(), Some(change)));
        Request::from_flags(&self.command, file, &changes.chain(self.flags.clone()).collect::<Vec<_>>())
    }

    pub fn input(&self) -> Result<Input> {
        if self.set.len() > MOST_CHANGES {
            let message = format!("there are more changes than the workbench's limit of {MOST_CHANGES}");
            return Err(Diagnostics::plain(message, "save some of them as a scenario"));
        }
        Ok(Input { set: self.set.clone(), ..Input::default() })
    }
}
