//! What the page asks, and the command line that asks the same.

use super::folder::Folder;
use crate::command::{Options, Question, repeatable};
use crate::input;
use crate::model::{Diagnostics, Result};
use clap::Parser;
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
    /// Each flag without its dashes, and its value unless it is a switch.
    pub flags: Vec<(String, Option<String>)>,
    /// What to save the changes as.
    pub name: String,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct AnyQuestion {
    #[command(subcommand)]
    question: Question,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct OnlyOptions {
    #[command(flatten)]
    options: Options,
}

impl Query {
    pub fn is_run(&self) -> bool {
        self.command == "run"
    }

    /// Refuses what the page has no business asking.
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

    pub fn question(&self, folder: &Folder) -> Result<Question> {
        folder.scenario(&self.file)?;
        Ok(parse::<AnyQuestion>(self.arguments(&self.command, &self.file, "set")?)?.question)
    }

    /// The changes, the trials and the seed.
    pub fn options(&self) -> Result<Options> {
        Ok(parse::<OnlyOptions>(self.flags("set")?)?.options)
    }

    pub fn line(&self, folder: &Folder) -> Result<String> {
        Ok(repeatable(self.arguments(&self.command, &folder.typed(&self.file), "set")?))
    }

    /// The line for changes that `run` would refuse, but that a study plays and marks.
    pub fn comparing_line(&self, folder: &Folder) -> Result<String> {
        let arguments = self.arguments("compare", &folder.typed(&self.file), "change")?;
        Ok(repeatable(arguments.into_iter().chain(flag("engine", Some("fast")))))
    }

    fn arguments(&self, command: &str, file: &str, change: &str) -> Result<Vec<String>> {
        let file = if file.starts_with('-') { format!("./{file}") } else { file.into() };
        let file = if command.starts_with("table") { flag("rules", Some(&file)) } else { vec![file] };
        Ok(command.split(' ').map(String::from).chain(file).chain(self.flags(change)?).collect())
    }

    /// `change` is the flag that each change follows.
    fn flags(&self, change: &str) -> Result<Vec<String>> {
        if self.set.len() > MOST_CHANGES {
            let message = format!("there are more changes than the workbench's limit of {MOST_CHANGES}");
            return Err(Diagnostics::plain(message, "save some of them as a scenario"));
        }
        let changes = self.set.iter().flat_map(|text| flag(change, Some(text)));
        Ok(changes.chain(self.flags.iter().flat_map(|(name, value)| flag(name, value.as_deref()))).collect())
    }
}

/// A value that looks like a flag is tied to its own, and so is one that a switch would leave loose.
fn flag(name: &str, value: Option<&str>) -> Vec<String> {
    match value {
        None => vec![format!("--{name}")],
        Some(value) if value.starts_with('-') || name == "meta" => vec![format!("--{name}={value}")],
        Some(value) => vec![format!("--{name}"), value.into()],
    }
}

fn parse<P: Parser>(arguments: Vec<String>) -> Result<P> {
    P::try_parse_from(arguments).map_err(|error| {
        let text = error.to_string();
        let problem = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        Diagnostics::plain(problem.split_whitespace().collect::<Vec<_>>().join(" "), "")
    })
}
