//! What the page asks, as JSON.

use model::{Change, Diagnostics, Node, Place, Result, Value};
use request::{Flag, Input, Request};
use serde::Deserialize;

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
    ("compare", &["change", "figure", "respend", "trials", "seed"]),
    ("price", &["anchor", "items", "units", "trials", "seed"]),
    ("worth", &["trials", "seed"]),
    ("tactics", &["trials", "seed"]),
    ("army", &["points", "units", "top", "meta", "trials", "seed"]),
    ("test", &["trials", "seed"]),
    ("book", &["trials", "seed"]),
    ("table check", &["pools", "dr", "need"]),
    ("table opposed", &["pools", "against", "dr", "need"]),
    ("table successes", &["pools", "dr", "need"]),
    ("table attack", &["pools", "against", "dr"]),
    ("table morale", &["pools", "dr", "need"]),
    ("trace", &["until", "seed"]),
];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Query {
    /// Within the folder.
    pub file: String,
    /// Each as it would follow `--set`.
    pub set: Vec<String>,
    /// Each as it would follow `--unset`.
    pub unset: Vec<String>,
    /// A study, or what to do to a thing or a file: "add", "copy", "remove".
    pub command: String,
    pub flags: Vec<Flag>,
    /// The study is of every scenario in the folder.
    pub all: bool,
    /// Of the thing to edit, or of a file to include.
    pub path: String,
    /// What to call a new thing or file.
    pub name: String,
    /// Of a new scenario or stage.
    pub kind: String,
    /// Changes are saved in the scenario's own file, wherever the values came from.
    pub here: Option<bool>,
    /// Names the writes that the user has agreed to, or wants undone.
    pub stamp: String,
    /// A file that was dropped on the page, with a character for each byte, the rows of a map, or a first value.
    pub content: String,
    /// Squares across one cell of a VTT map.
    pub paces: usize,
    /// A column and a row, from 0.
    pub square: (usize, usize),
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
                return refuse(format!("this has more values than the workbench's limit of {MOST_POINTS}"));
            }
        }
        Ok(())
    }

    /// The typed request, with `file` for its scenario.
    pub fn request(&self, file: &str) -> Result<Request> {
        let Input { set, unset, .. } = self.input()?;
        let flags =
            |flag: &'static str, all: Vec<String>| all.into_iter().map(move |it| (flag.into(), Some(it)));
        let changes = flags("unset", unset).chain(flags("set", set));
        Request::from_flags(&self.command, file, &changes.chain(self.flags.clone()).collect::<Vec<_>>())
    }

    pub fn changes(&self) -> Result<Vec<Change>> {
        let mut changes = self.input()?.changes()?;
        changes.iter_mut().for_each(|change| name_parts(&mut change.node, &change.path));
        Ok(changes)
    }

    pub fn input(&self) -> Result<Input> {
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
