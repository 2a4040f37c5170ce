//! Gives a scenario its plans.

use super::block::Block;
use super::search::{self, Parties, Plans};
use super::{Control, Engine, InstructionSet, Result, Stop, Stream, campaign, seed};
use model::Scenario;
use model::choices::SidePlan;
use model::scenario::{Battle, Campaign, Play};
use rules::campaign::{Journey, Party};
use stats::Tally;
use std::collections::BTreeMap;

/// The runs that show how a party usually gets to each stage.
const SCOUTS: u64 = 1024;
/// A scene that fewer than one in so many get to, of those who get to its stage's likeliest, takes that one's plans.
const RARE: usize = 8;

/// A scenario that is ready to play.
#[derive(Clone, Debug)]
pub struct Planned {
    pub scenario: Scenario,
    /// Those of a battle, or by a campaign's stage those of its likeliest scene.
    pub plans: Vec<Option<Plans>>,
    /// How far another search could move its main figure, at 95%.
    pub luck: f64,
}

impl Planned {
    /// Explaining takes more trials, and changes no plan.
    pub fn new(scenario: &Scenario, seed: u64, explains: bool, control: &Control) -> Result<Self> {
        Self::starting_from(Default::default(), scenario, seed, explains, control)
    }

    /// The same, where a battle's search starts from plans at hand.
    pub fn starting_from(
        start: [Vec<SidePlan>; 2],
        scenario: &Scenario,
        seed: u64,
        explains: bool,
        control: &Control,
    ) -> Result<Self> {
        let (mut scenario, seed) = (scenario.clone(), Stream::Planning.seed(seed));
        let (plans, luck) = match &mut scenario {
            Scenario::Battle(battle) if battle.needs_plans() => {
                let plans = search::plan(battle, start, None, seed, explains, control)?;
                let luck = plans.luck;
                (vec![Some(plans)], luck)
            }
            Scenario::Campaign(campaign) if campaign.battles().any(Battle::needs_plans) => {
                plan_stages(campaign, seed, explains, control)?
            }
            _ => (Vec::new(), 0.0),
        };
        Ok(Self { scenario, plans, luck })
    }

    /// The scenario under the most played plans of another, which takes no search.
    pub fn like(scenario: &Scenario, other: &Self) -> Self {
        let (mut scenario, plans) = (scenario.clone(), other.most_played());
        let adopt = |battle: &mut Battle, index: usize| {
            *battle =
                std::mem::take(battle).with_plans(plans.get(index).cloned().unwrap_or_default().each_ref());
        };
        match &mut scenario {
            Scenario::Battle(battle) => adopt(battle, 0),
            Scenario::Campaign(campaign) => {
                for (index, stage) in campaign.stages.iter().enumerate() {
                    for scene in stage.scenes.values() {
                        if let Play::Battle(battle, _) = &mut campaign.scenes[*scene].play {
                            adopt(battle, index);
                        }
                    }
                }
            }
            _ => {}
        }
        Self { scenario, plans: Vec::new(), luck: other.luck }
    }

    /// For a battle, or for each stage.
    pub fn most_played(&self) -> Vec<[SidePlan; 2]> {
        self.plans.iter().map(|plans| plans.as_ref().map(Plans::most_played).unwrap_or_default()).collect()
    }

    /// Leaves one pair of each mix, as for one trial.
    pub fn draw(&mut self, seed: u64) {
        let draw = |battle: &mut Battle, number: usize| {
            let pair = battle.draw(seed::derive(Stream::Lots.seed(seed), number as u64));
            *battle = battle.pairs()[pair].0.clone();
            pair
        };
        match (&mut self.scenario, self.plans.first_mut()) {
            (Scenario::Battle(battle), Some(Some(plans))) => plans.keep_pair(draw(battle, 0)),
            (Scenario::Campaign(campaign), _) => {
                for (number, scene) in campaign.scenes.iter_mut().enumerate() {
                    if let Play::Battle(battle, _) = &mut scene.play {
                        draw(battle, number);
                    }
                }
            }
            _ => {}
        }
    }
}

/// Stage by stage, for the parties that get there under the plans so far.
fn plan_stages(
    campaign: &mut Campaign,
    seed: u64,
    explains: bool,
    control: &Control,
) -> Result<(Vec<Option<Plans>>, f64)> {
    let fresh = Journey::new(campaign);
    let (mut journeys, mut tally) =
        (vec![fresh.clone(); SCOUTS as usize], Tally::new(&ledger::campaign::layout(campaign)));
    let (mut all, mut luck) = (Vec::new(), 0.0);
    for stage in 0..campaign.stages.len() {
        let mut arrivals =
            BTreeMap::from_iter(campaign.stages[stage].scenes.values().map(|scene| (*scene, Vec::new())));
        for journey in &journeys {
            if let Some(visit) = journey.visit.filter(|visit| visit.stage == stage) {
                arrivals.entry(visit.scene).or_default().push(journey.party.clone());
            }
        }
        let mut arrivals: Vec<(usize, Vec<Party>)> = arrivals.into_iter().rev().collect();
        arrivals.sort_by_key(|(_, parties)| std::cmp::Reverse(parties.len()));
        let (mut likeliest, mut most) = (None::<Plans>, 0);
        for (scene, mut parties) in arrivals {
            let Play::Battle(battle, counters) = &mut campaign.scenes[scene].play else { continue };
            let (Some(search), share) = (&mut battle.search, parties.len() as f64 / SCOUTS as f64) else {
                continue;
            };
            if let Some(plans) = likeliest.as_ref().filter(|_| parties.len() * RARE <= most) {
                **battle = std::mem::take(&mut **battle).with_plans(plans.most_played().each_ref());
                continue;
            }
            parties.extend(parties.is_empty().then(|| fresh.party.clone()));
            most = most.max(parties.len());
            // A battle that few get to has little say in the figures.
            search.parts *= (SCOUTS / 2 / parties.len() as u64).clamp(1, RARE as u64);
            let (parties, seed) = (Parties { parties: &parties, counters }, seed::derive(seed, scene as u64));
            let plans = search::plan(
                battle,
                Default::default(),
                Some(parties),
                seed,
                explains && likeliest.is_none(),
                control,
            )?;
            luck += (share * plans.luck).powi(2);
            likeliest.get_or_insert(plans);
        }
        all.push(likeliest);
        if campaign.battles().any(Battle::needs_plans) {
            let kernels = campaign::kernels(campaign, InstructionSet::chosen());
            let block = Block { seed: Stream::Choosing.seed(seed), trials: SCOUTS, control };
            let played = campaign::play_stage(
                campaign,
                stage,
                (Engine::Fast, &kernels),
                &mut journeys,
                &mut tally,
                block,
            );
            played.ok_or(Stop::Cancelled)?;
        }
    }
    control.trials.plan(tally.trials);
    Ok((all, f64::sqrt(luck)))
}
