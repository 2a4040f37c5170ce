//! The settings, and after them every other key of a file.

use super::{background, keys};
use crate::{Block, Cell, Report, Sheet, Table};
use model::keys::{Key, Shape};
use model::spec::{Rules, Talent};
use model::{Node, Parameter};

pub fn report() -> Report {
    let parameters = Parameter::settings(&Node::default());
    let row = |name: &str, parameter: &Parameter| -> Vec<Cell> {
        vec![
            name.into(),
            background::value(parameter),
            background::origin(parameter),
            meaning(&parameter.key),
        ]
    };
    let tables = Rules::keys().iter().map(|group| {
        let prefix = format!("rules.{}.", group.name);
        let rows = parameters
            .iter()
            .filter_map(|parameter| Some(row(parameter.path.strip_prefix(&prefix)?, parameter)));
        let caption = format!("[rules.{}] {}", group.name, group.help.replace('`', ""));
        Block::from(match group.name {
            "talents" => talents(caption, group.shape.keys()),
            _ => Table::new(caption, ["Setting", "Default", "Origin", "Meaning"], rows),
        })
    });
    let sheet = Sheet::new(
        "rules",
        ["path", "default", "origin", "help"],
        parameters.iter().map(|parameter| row(&parameter.path, parameter)),
    );
    Report {
            title: "Settings".into(),
            finding: "A scenario changes any of these under the same keys, and so does --set rules.GROUP.SETTING=VALUE.".into(),
            body: tables.chain([Block::Text(ORIGINS.into())]).chain(keys::tables()).collect(),
            sheets: vec![sheet],
            ..Report::default()
        }
}

fn meaning(key: &Key) -> Cell {
    match key.shape {
        Shape::Choice(words) => format!("{} One of {}.", key.help, words.join(", ")).into(),
        _ => key.help.into(),
    }
}

/// All talents have the same keys, so each gets one row and the keys are explained once.
fn talents(caption: String, talents: &[Key]) -> Table {
    let rows = talents.iter().map(|talent| {
        let defaults = Talent::keys().iter().filter_map(|key| talent.default.as_ref()?.get(key.name));
        let defaults = defaults.map(|node| Cell::Text(node.value.to_string()));
        [talent.name.into()]
            .into_iter()
            .chain(defaults)
            .chain(talent.origin.map(|o| o.name().into()))
            .collect()
    });
    let columns = ["Talent"].into_iter().chain(Talent::keys().iter().map(|key| key.name)).chain(["Origin"]);
    let meanings: Vec<_> = Talent::keys().iter().map(|key| format!("{}: {}", key.name, key.help)).collect();
    Table::new(caption, columns, rows).note(meanings.join(" "))
}

const ORIGINS: &str = "book: a source text states it. reading: one of several ways to read the text. \
    assumed: the texts leave it open. Shadowrun: the infiltration rule takes it over from that game.";
