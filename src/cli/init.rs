//! `ifsim init` and `ifsim schema`: a small project to start from.

use super::console::print;
use model::{Diagnostics, Result, json_schema, list};
use report::{create_files, printable};
use request::quoted;
use std::io::ErrorKind;
use std::path::Path;

const SCHEMA: &str = "ifsim.schema.json";

/// Each file's name, purpose and text.
const STARTER: [(&str, &str, &str); 6] = [
    ("roster.csv", "the units: open it in a spreadsheet program", include_str!("starter/roster.csv")),
    ("armory.toml", "what their equipment and abilities do", include_str!("starter/armory.toml")),
    ("house-rules.toml", "your changes to the rules", include_str!("starter/house-rules.toml")),
    ("battle.toml", "a fight between two sides", include_str!("starter/battle.toml")),
    ("check.toml", "a skill check", include_str!("starter/check.toml")),
    ("infiltration.toml", "a team that sneaks past a target", include_str!("starter/infiltration.toml")),
];

pub fn schema() -> String {
    format!("{:#}\n", json_schema())
}

pub fn write_project(folder: &Path) -> Result<()> {
    let starter = STARTER.map(|(name, purpose, text)| match name.ends_with(".toml") {
        true => (name, purpose, format!("#:schema ./{SCHEMA}\n\n{text}")),
        false => (name, purpose, text.into()),
    });
    let files =
        [&starter[..], &[(SCHEMA, "lets an editor complete and explain the keys", schema())]].concat();
    // The files refer to each other, so none is written if any name is taken.
    let names = files.iter().map(|(name, ..)| name);
    let taken: Vec<_> = names.filter(|name| folder.join(name).symlink_metadata().is_ok()).collect();
    let place = if folder == Path::new(".") { "this folder".into() } else { folder.display().to_string() };
    if !taken.is_empty() {
        let message = format!("{place} already has {}, so nothing was written", list(taken, "and"));
        return Err(Diagnostics::plain(message, "name a new folder: ifsim init FOLDER"));
    }
    let contents: Vec<_> = files.iter().map(|(name, _, text)| (*name, text.as_bytes())).collect();
    create_files(folder, &contents).map_err(|error| {
        let help = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                "free some space, or name a folder on another disk"
            }
            _ => "name a folder that you may write to",
        };
        Diagnostics::plain(format!("cannot write to {place}: {error}. Nothing was written"), help)
    })?;
    let listing: String = files.iter().map(|(name, purpose, _)| format!("  {name:<19}{purpose}\n")).collect();
    print(&format!("A new project is in {}:\n\n{listing}\n{}", printable(&place), next_steps(folder)))
}

/// The commands work from the folder that `init` was run in.
fn next_steps(folder: &Path) -> String {
    let typed = |path: &Path| quoted(&printable(&path.to_string_lossy()));
    let [battle, check, infiltration, roster, rules] =
        ["battle.toml", "check.toml", "infiltration.toml", "roster.csv", "house-rules.toml"]
            .map(|name| typed(&if folder == Path::new(".") { name.into() } else { folder.join(name) }));
    let steps = [
        ("Who wins the battle?", format!("run {battle}")),
        ("How does one fight go, die by die?", format!("trace {battle}")),
        ("What if the gang is smaller, or larger?", format!("sweep {battle} --vary b.units.raider=3..6")),
        ("Does the check pass, and does the team get in?", format!("run {check} {infiltration}")),
        ("Which unit is the strongest?", format!("league {roster} --rules {rules}")),
        ("After a change, is everything still in balance?", format!("test {}", typed(folder))),
    ];
    let steps: String =
        steps.iter().map(|(question, line)| format!("{question}\n  ifsim {line}\n")).collect();
    format!(
        "{steps}\nAdd --open to a run to see its charts, and --watch to run it again whenever you save a file.\n"
    )
}
