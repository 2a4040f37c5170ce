//! One trial, with everything that happened in it.

use super::{Case, Context};
use engine::search::Plans;
use engine::trace::{CampaignTrace, Trace, trace, trace_campaign};
use engine::{Planned, Result};
use model::Scenario;
use model::scenario::{Battle, Check, Infiltration};
use request::Options;

pub struct Traced {
    pub case: Case,
    /// The ending that was asked for.
    pub until: Option<String>,
    /// `None` if no trial with that ending was found.
    pub trial: Option<Trial>,
    /// Those that a battle drew.
    pub plans: Option<Plans>,
}

pub enum Trial {
    Battle(Box<Trace<Battle>>),
    Check(Trace<Check>),
    Infiltration(Trace<Infiltration>),
    Campaign(CampaignTrace),
}

pub fn run(request: &request::Trace, context: &mut Context) -> Result<Traced> {
    let options = Options {
        seed: request.seed,
        search: request.search,
        play: request.play.clone(),
        input: request.input.clone(),
        ..Options::default()
    };
    let case = context.case(&request.file, &options)?;
    let (seed, until, control) = (case.spec.seed, request.until.as_deref(), context.control);
    let is_battle = matches!(case.scenario, Scenario::Battle(_));
    let mut planned = Planned::new(&case.scenario, seed, is_battle, control)?;
    planned.draw(seed);
    let Planned { scenario, mut plans, .. } = planned;
    let plans = plans.pop().flatten().filter(|_| is_battle);
    let trial = match &scenario {
        Scenario::Battle(game) => {
            trace(&**game, seed, until, control)?.map(|trace| Trial::Battle(Box::new(trace)))
        }
        Scenario::Check(game) => trace(game, seed, until, control)?.map(Trial::Check),
        Scenario::Infiltration(game) => trace(game, seed, until, control)?.map(Trial::Infiltration),
        Scenario::Campaign(game) => trace_campaign(game, seed, until, control)?.map(Trial::Campaign),
    };
    Ok(Traced { case: Case { scenario, ..case }, until: request.until.clone(), trial, plans })
}
