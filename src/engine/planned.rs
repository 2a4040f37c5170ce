//! Gives a scenario the plans of its smart sides.

use super::search::{self, Plans};
use super::{Control, Result};
use model::Scenario;
use model::scenario::{Battle, Play};

/// A scenario that is ready to play.
#[derive(Clone, Debug)]
pub struct Planned {
    pub scenario: Scenario,
    /// For a designer to read: those of a battle, or by a campaign's stage those of its last scene.
    pub plans: Vec<Option<Plans>>,
}

impl Planned {
    /// A campaign's battles are each planned as if fought alone by a fresh party. Explaining takes more trials.
    pub fn new(scenario: &Scenario, seed: u64, explains: bool, control: &Control) -> Result<Self> {
        let plan = |battle: &mut Battle, explains: bool| -> Result<Option<Plans>> {
            let plans = search::plans(battle, seed, explains, control)?;
            plans.iter().for_each(|plans| battle.clone_from(&plans.battle));
            Ok(plans)
        };
        let mut scenario = scenario.clone();
        let plans = match &mut scenario {
            Scenario::Battle(battle) => vec![plan(battle, explains)?],
            Scenario::Campaign(campaign) => {
                let last = Vec::from_iter(
                    campaign.stages.iter().map(|stage| stage.scenes.values().next_back().copied()),
                );
                let scenes =
                    campaign.scenes.iter_mut().enumerate().map(|(index, scene)| match &mut scene.play {
                        Play::Battle(battle, _) => plan(battle, explains && last.contains(&Some(index))),
                        _ => Ok(None),
                    });
                let scenes = scenes.collect::<Result<Vec<_>>>()?;
                last.iter().map(|scene| scenes[(*scene)?].clone()).collect()
            }
            _ => Vec::new(),
        };
        Ok(Self { scenario, plans })
    }
}
