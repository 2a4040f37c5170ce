//! `ifsim rules`: the settings table.

use super::{Answer, Ask, Desk, background};
use crate::engine::Result;
use crate::model::keys::{Key, Shape};
use crate::model::spec::{Rules, Talent};
use crate::model::{Knob, Node};
use crate::report::{Block, Cell, Format, Report, Sheet, Table};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to print [default: table]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
}

impl Ask for Args {
    fn ask(&self, desk: &mut Desk) -> Result<()> {
        let knobs = Knob::settings(&Node::default());
        let row = |name: &str, knob: &Knob| -> Vec<Cell> {
            let help = match knob.key.shape {
                Shape::Choice(words) => format!("{} One of {}.", knob.key.help, words.join(", ")),
                _ => knob.key.help.into(),
            };
            vec![name.into(), background::value(knob), background::origin(knob), help.into()]
        };
        let tables = Rules::keys().iter().map(|group| {
            let prefix = format!("rules.{}.", group.name);
            let rows = knobs.iter().filter_map(|knob| Some(row(knob.path.strip_prefix(&prefix)?, knob)));
            let caption = format!("[rules.{}] {}", group.name, group.help.replace('`', ""));
            Block::from(match group.name {
                "talents" => talents(caption, group.shape.keys()),
                _ => Table::new(caption, ["Setting", "Default", "Origin", "Meaning"], rows),
            })
        });
        let sheet = Sheet::new(
            "rules",
            ["path", "default", "origin", "help"],
            knobs.iter().map(|knob| row(&knob.path, knob)),
        );
        let report = Report {
            title: "Settings".into(),
            finding: "A scenario changes any of these under the same keys, and so does --set rules.GROUP.SETTING=VALUE.".into(),
            body: tables.chain([Block::Text(ORIGINS.into())]).collect(),
            sheets: vec![sheet],
            ..Report::default()
        };
        Ok(desk.audience.deliver(Answer::shown(report))?)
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
