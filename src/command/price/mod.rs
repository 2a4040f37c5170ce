//! `ifsim price`: point costs for army lists.

mod list;

use super::roster::Roster;
use super::{Answer, Ask, Context, Options, Output};
use crate::engine::{Effort, Result};
use crate::model::{Diagnostic, Place, did_you_mean};
use crate::report::{Block, Report};
use crate::study::price::{MOST_UNITS, Prices};
use list::List;
use std::path::PathBuf;

/// More would only sharpen what the matchups' disagreement blurs far more, and battles are up to 66 strong.
const TRIALS: u64 = 20_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A scenario, a file of units, or a roster as a spreadsheet
    file: PathBuf,
    /// The unit whose cost is given, which sets the scale: trooper=10
    #[arg(long, value_name = "ID=COST", value_parser = anchor)]
    anchor: (String, f64),
    /// Only these units, and the anchor [default: all of the file's]
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    units: Vec<String>,
    #[command(flatten)]
    options: Options,
}

fn anchor(text: &str) -> std::result::Result<(String, f64), String> {
    let parts =
        text.rsplit_once('=').and_then(|(id, cost)| Some((id.trim().into(), cost.trim().parse().ok()?)));
    let parts = parts.filter(|(_, cost)| (0.001..=1e9).contains(cost));
    parts.ok_or("give a unit and a cost from 0.001 to 1000000000, like trooper=10".into())
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let (id, cost) = &self.anchor;
        let wanted: Vec<_> =
            self.units.iter().chain((!self.units.is_empty()).then_some(id)).cloned().collect();
        let mut roster = Roster::load(context, &self.file, &wanted, MOST_UNITS, &self.options)?;
        let Some(anchor) = roster.ids.iter().position(|other| other == id) else {
            let help = did_you_mean(id, roster.ids.iter().map(String::as_str));
            return Err(Diagnostic::error(
                &Place::named("--anchor"),
                format!("there is no unit `{id}`"),
                help,
            )
            .into());
        };
        if let (Effort::Trials(trials), None) = (&mut roster.arena.method.effort, self.options.trials) {
            *trials = TRIALS.min(*trials);
        }
        let folder = context.study_folder(&self.file, "price")?;
        let prices = Prices::find(&roster.arena, &roster.ids, anchor, *cost, context.control)?;
        let list = List::new(&roster, &prices);
        let mut body = vec![list.costs().into()];
        body.extend(list.unfair().into_iter().chain(list.left_out()).chain(list.checks()));
        if !prices.checks.is_empty() {
            body.push(roster.method(prices.checks.iter().map(|check| &check.score)));
        }
        body.extend(list.charts().map(Block::from));
        let report = Report {
            title: format!("Point costs for {}", roster.arena.spec.name),
            finding: list.finding(anchor),
            body,
            background: roster.background(&context.command),
            sheets: list.sheets(),
            ..Report::default()
        };
        Ok(context.frontend.deliver(Answer::stored(report, folder))?)
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
}
