//! `ifsim builds`: the best of all legal builds of a unit.

mod best;
mod meta;
mod parts;
mod vary;

use super::{Answer, Ask, Context, Options, Output, background};
use crate::engine::Result;
use crate::input::{self, Axis};
use crate::model::spec::Kind;
use crate::model::{self, Diagnostics, Place, list};
use crate::report::thousands;
use crate::study::Case;
use crate::study::builds::{MOST_BUILDS, Rigour, Search, Space, TOLERANCE};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Scenarios, or folders of them. With several, a build's score is its mean over them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The unit to build. It keeps its tier and its gear
    #[arg(long, value_name = "ID")]
    unit: String,
    /// How many builds to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    top: u32,
    /// Pin or bound a stat: body=4, combat=1..3
    #[arg(long, value_name = "STAT=RANGE")]
    fix: Vec<String>,
    /// Let both players choose a build, and find the mix that no build beats
    #[arg(long)]
    meta: bool,
    /// Search again at each value: rules.build.talent_points=13..17
    #[arg(long, value_name = "PATH=RANGE")]
    vary: Vec<String>,
    #[command(flatten)]
    options: Options,
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let (fixed, varied) = (axes("--fix", &self.fix)?, axes("--vary", &self.vary)?);
        let cases = context.cases(&self.files, &self.options)?;
        let cases = self.with_the_unit(cases, context)?;
        let folder = context.study_folder(&self.files[0], "builds")?;
        let mut report = if varied.is_empty() {
            let space = self.space(&cases, &fixed)?;
            let search = self.search(&cases, &space);
            if self.meta { meta::report(&search, context)? } else { best::report(&search, context)? }
        } else {
            vary::report(self, &cases, &fixed, varied, context)?
        };
        report.background.extend(background::of(&cases, &context.command));
        Ok(context.frontend.deliver(Answer::stored(report, folder))?)
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
}

impl Args {
    /// The cases in which the unit's build can matter. The others would only water its score down.
    fn with_the_unit(&self, cases: Vec<Case>, context: &mut Context) -> model::Result<Vec<Case>> {
        let id = self.unit.as_str();
        if let Some(case) =
            cases.first().filter(|_| cases.iter().all(|case| !case.spec.units.0.contains_key(id)))
        {
            case.spec.unit(id, &Place::named("--unit"))?;
        }
        let (cases, others): (Vec<_>, Vec<_>) = cases.into_iter().partition(|case| match self.meta {
            true => case.spec.kind == Some(Kind::Battle) && case.spec.units.0.contains_key(id),
            false => case.spec.fielded().contains(&id),
        });
        let (names, mut notes) = (list(others.iter().map(Case::name), "or"), Diagnostics::default());
        let problem = match self.meta {
            true => format!("there is no battle for {id} and its mirror in {names}"),
            false => format!("{id} takes no part in {names}"),
        };
        if cases.is_empty() {
            let fielded = list(others.iter().take(1).flat_map(|case| case.spec.fielded()), "or");
            return Err(Diagnostics::plain(
                problem,
                match self.meta || fielded.is_empty() {
                    true => {
                        "give a scenario that has it, or drop --meta for a check or an infiltration".into()
                    }
                    false => format!("field it there, or choose {fielded}"),
                },
            ));
        } else if !others.is_empty() {
            notes.warning(&Place::default(), problem, "the score is the mean over the other files");
        }
        let unit = &cases[0].spec.units.0[id];
        if unit.exempt {
            let help = "only builds within the budgets are searched, so its own may beat them all";
            notes.warning(&unit.place, format!("{id} is exempt from the point budgets"), help);
        }
        context.frontend.warn(&notes);
        Ok(cases)
    }

    /// The legal builds, if there are some and not too many.
    fn space(&self, cases: &[Case], fixed: &[Axis]) -> model::Result<Space> {
        let (id, specs) = (&self.unit, cases.iter().map(|case| &case.spec).collect::<Vec<_>>());
        let space = Space::new(specs[0], &specs[1..], id, fixed)?;
        if let Some(budget) = space.budgets.iter().find(|budget| budget.count() == 0) {
            let sum = |end: fn(&[i32]) -> Option<&i32>| {
                budget.values.iter().filter_map(|values| end(values)).sum::<i32>()
            };
            let why = match budget.values.iter().position(Vec::is_empty) {
                Some(stat) => format!("no value of {} is allowed", space.stats[budget.stats.start + stat]),
                None => format!(
                    "its {} can add up to between {} and {}, and never to the budget of {}",
                    budget.name,
                    sum(<[_]>::first),
                    sum(<[_]>::last),
                    budget.points
                ),
            };
            let help = "check rules.build, any --fix, and what its gear requires";
            return Err(Diagnostics::plain(format!("{id} has 0 legal builds: {why}"), help));
        } else if space.count() > MOST_BUILDS {
            let count = format!(
                "{}{}",
                if space.count() == u64::MAX { "over " } else { "" },
                thousands(space.count())
            );
            let message =
                format!("{id} has {count} legal builds, and the limit is {}", thousands(MOST_BUILDS));
            return Err(Diagnostics::plain(message, "pin some stats, like --fix charisma=1"));
        }
        Ok(space)
    }

    fn search<'a>(&'a self, cases: &'a [Case], space: &'a Space) -> Search<'a> {
        let tolerance = TOLERANCE.max(self.options.precision.unwrap_or(0.0));
        let rigour = Rigour { tolerance, most_trials: self.options.trials };
        Search { cases, id: &self.unit, space, places: self.top as usize, rigour }
    }
}

fn axes(flag: &str, texts: &[String]) -> model::Result<Vec<Axis>> {
    texts.iter().map(|text| input::axis(flag, text)).collect()
}
