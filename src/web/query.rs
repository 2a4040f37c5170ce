//! The page's questions as requests, and its changes as those of a command line.

use super::api::{Question, Subject};
use model::{Change, Diagnostics, Node, Place, Result, Value};
use request::{Input, Request};

const MOST_CHANGES: usize = 500;
const MOST_POINTS: usize = 1_000;

/// Each command that the page may ask, and its flags. No other flag can be reached, since some of them
/// read and write elsewhere.
const COMMANDS: &[(&str, &[&str])] = &[
    ("run", &["trials", "seed"]),
    ("sweep", &["vary", "figure", "respend", "trials", "seed"]),
    ("tune", &["vary", "goal", "tolerance", "respend", "trials", "seed"]),
    ("league", &["size", "units", "trials", "seed"]),
    ("builds", &["unit", "gear", "top", "meta", "trials", "seed"]),
    ("sensitivity", &["figure", "unit", "trials", "seed"]),
    ("compare", &["change", "before", "figure", "respend", "trials", "seed"]),
    ("price", &["anchor", "items", "units", "trials", "seed"]),
    ("worth", &["trials", "seed"]),
    ("tactics", &["trials", "seed"]),
    ("balance", &["points", "keep", "units", "trials", "seed"]),
    ("army", &["points", "units", "faction", "top", "meta", "trials", "seed"]),
    ("test", &["trials", "seed"]),
    ("budget", &["difficulty", "faction", "units", "vary", "respend", "seed"]),
    ("book", &["sections", "ladder", "typical", "party", "trials", "seed"]),
    ("table ladder", &["ladder", "typical", "pools"]),
    ("table check", &["pools", "dr", "need"]),
    ("table opposed", &["pools", "against", "dr", "need"]),
    ("table successes", &["pools", "dr", "need"]),
    ("table attack", &["pools", "against", "dr"]),
    ("table morale", &["pools", "dr", "need"]),
    ("trace", &["until", "seed"]),
];

impl Question {
    /// Refuses the commands and flags that the page may not use.
    pub fn check(&self) -> Result<()> {
        let refuse = |problem: String| Err(Diagnostics::plain(problem, "use the command line for this"));
        let Some((_, allowed)) = COMMANDS.iter().find(|(command, _)| *command == self.command) else {
            return refuse(format!("the workbench has no command `{}`", self.command));
        };
        if let Some((flag, _)) = self.flags.iter().find(|(flag, _)| !allowed.contains(&flag.as_str())) {
            return refuse(format!("the workbench does not take --{flag} for `{}`", self.command));
        }
        // A tuning searches, where it cannot play all.
        let mut points = 1_usize;
        for range in self
            .flags
            .iter()
            .filter(|(flag, _)| flag == "vary" && self.command != "tune")
            .flat_map(|(_, range)| range)
        {
            points = points.saturating_mul(input::axis("--vary", range)?.values.len());
            if points > MOST_POINTS {
                return refuse(format!("this has more values than the workbench's limit of {MOST_POINTS}"));
            }
        }
        Ok(())
    }

    /// The typed request, with `file` for its scenario.
    pub fn request(&self, file: &str) -> Result<Request> {
        let Input { set, unset, .. } = self.subject.input()?;
        let flags =
            |flag: &'static str, all: Vec<String>| all.into_iter().map(move |it| (flag.into(), Some(it)));
        let changes = flags("unset", unset).chain(flags("set", set));
        Request::from_flags(&self.command, file, &changes.chain(self.flags.clone()).collect::<Vec<_>>())
    }
}

impl Subject {
    pub fn changes(&self) -> Result<Vec<Change>> {
        let mut changes = self.input()?.changes()?;
        changes.iter_mut().for_each(|change| name_parts(&mut change.node, &change.path));
        Ok(changes)
    }

    fn input(&self) -> Result<Input> {
        if self.set.len() + self.unset.len() > MOST_CHANGES {
            let message = format!("there are more changes than the workbench's limit of {MOST_CHANGES}");
            return Err(Diagnostics::plain(message, "save some of them as a scenario"));
        }
        Ok(Input { set: self.set.clone(), unset: self.unset.clone(), ..Input::default() })
    }
}

/// Places each value within a table at its own path, so that an error names that value and not the whole.
fn name_parts(node: &mut Node, path: &str) {
    let names: Vec<_> = node.item_names().map(|name| format!("{path}.{name}")).collect();
    let parts: Vec<_> = match &mut node.value {
        Value::Table(table) => table.iter_mut().map(|(key, part)| (format!("{path}.{key}"), part)).collect(),
        // A list of words is one control.
        Value::List(items) if items.iter().all(|item| item.table().is_none()) => {
            items.iter_mut().map(|item| (path.into(), item)).collect()
        }
        Value::List(items) => names.into_iter().zip(items).collect(),
        _ => return,
    };
    for (path, part) in parts {
        part.key = Place::named(format!("--set {path}"));
        part.place = part.key.clone();
        name_parts(part, &path);
    }
}
