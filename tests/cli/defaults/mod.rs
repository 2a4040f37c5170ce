//! Under default settings, no wrong figure, no false word and no lost work.

mod figures;
mod files;
mod words;

use crate::common::{Project, figure, number};

/// A project whose `it.toml` has these keys, and the shipped units.
fn project(keys: &str) -> Project {
    let project = Project::new();
    project.write("it.toml", format!("include = ['cases/library/units.toml']\ntrials = 2000\n{keys}"));
    project
}

fn value(project: &Project, line: &str, name: &str) -> f64 {
    number(figure(&project.csv(line), name), "value")
}
