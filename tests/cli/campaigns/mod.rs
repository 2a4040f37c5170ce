//! One party through several stages.

mod carrying;
mod commands;
mod reading;

use crate::common::{Project, Row, figure, number};

fn value(rows: &[Row], name: &str) -> f64 {
    number(figure(rows, name), "value")
}

/// Nothing in a fight between these is left to chance. A thorn deals 3 to each
/// enemy as the battle starts, and then falls.
const SURE: &str = r#"
[rules.morale]
enabled = false

[units]
hero = { exempt = true, health = 10, endurance = 2 }
squire = { exempt = true, health = 4 }
thorn = { exempt = true, health = 1, abilities = ["burst"] }

[abilities.burst]
triggers = [{ on = "start", to = "enemies", damage = 3 }, { on = "start", to = "self", wound = 1 }]
"#;

/// A campaign of the sure units. `top` comes before its stages, each of which is an inline table's keys.
fn campaign(top: &str, stages: &[&str]) -> Project {
    let stages: Vec<_> = stages.iter().map(|keys| format!("  {{ {keys} }},\n")).collect();
    let text = format!(
        "kind = 'campaign'\ninclude = ['sure.toml']\ntrials = 20\nstages = [\n{}]\n{top}\n",
        stages.concat()
    );
    let project = Project::new();
    project.write("sure.toml", SURE).write("c.toml", text);
    project
}

fn thorn(name: &str, more: &str) -> String {
    format!(
        "name = '{name}', kind = 'battle', b.units.thorn = 1{}{more}",
        if more.is_empty() { "" } else { ", " }
    )
}

/// A check that is never failed, to read the party's health from.
const END: &str = "name = 'end', kind = 'check', check = { pool = 200, dr = 2 }";
