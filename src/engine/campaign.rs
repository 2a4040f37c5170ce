//! Plays a block of a campaign's runs, stage by stage, so that the lanes can play a battle for many parties at once.
//! Each scene has a random stream of its own.

use super::block::{self, Block, Scorer, play_trial};
use super::dice::Dice;
use super::scalar::Draws;
use super::{Engine, Stream, seed};
use lanes::{Entrant, InstructionSet, Kernel};
use ledger::Ledger;
use ledger::campaign::{layout, record};
use model::SideId;
use model::scenario::{Battle, Campaign, Carried, Check, Infiltration, Play};
use rules::campaign::{Event, Host, Journey, Outcome, Party};
use rules::{battle, check, infiltration};
use stats::Tally;
use std::collections::BTreeMap;

/// By scene, and by the pairs of plans of its battle.
pub type Kernels<'a> = [Vec<Option<Kernel<'a>>>];

pub fn kernels<'a>(campaign: &'a Campaign, set: Option<InstructionSet>) -> Vec<Vec<Option<Kernel<'a>>>> {
    let of = |play: &'a Play| match play {
        Play::Battle(battle, _) if !battle.needs_plans() => block::kernels(battle, true, set),
        _ => Vec::new(),
    };
    campaign.scenes.iter().map(|scene| of(&scene.play)).collect()
}

/// `None` if the block is cancelled.
pub fn play(campaign: &Campaign, engine: Engine, kernels: &Kernels, block: Block) -> Option<Tally> {
    let mut tally = Tally::new(&layout(campaign));
    let mut journeys = vec![Journey::new(campaign); block.trials as usize];
    // A stage leads only to later ones.
    for stage in 0..campaign.stages.len() {
        play_stage(campaign, stage, (engine, kernels), &mut journeys, &mut tally, block)?;
    }
    Some(tally)
}

/// Plays a stage for those of the journeys that are at it.
pub fn play_stage(
    campaign: &Campaign,
    stage: usize,
    (engine, kernels): (Engine, &Kernels),
    journeys: &mut [Journey],
    tally: &mut Tally,
    block: Block,
) -> Option<()> {
    // Two stages may have one scene, and must not have the same dice.
    let block = Block { seed: seed::derive(block.seed, stage as u64), ..block };
    let mut groups = BTreeMap::<_, Vec<&mut Journey>>::new();
    for (journey, number) in journeys.iter_mut().zip(0..) {
        let Some(visit) = journey.visit.filter(|visit| visit.stage == stage) else { continue };
        record(campaign, &journey.party, visit, Event::Began, tally);
        let pair = match &campaign.scenes[visit.scene].play {
            Play::Battle(battle, _) if !battle.mix.is_empty() => {
                battle.draw(seed::derive(Stream::Lots.seed(block.seed), number))
            }
            _ => 0,
        };
        groups.entry((visit.scene, pair)).or_default().push(journey);
    }
    for (((scene, pair), mut here), stream) in groups.into_iter().zip(0..) {
        let block = Block { seed: seed::derive(block.seed, stream), ..block };
        let outcomes = match (kernels[scene].get(pair), &campaign.scenes[scene].play) {
            (Some(Some(kernel)), Play::Battle(_, counters)) => {
                let parties = here.iter_mut().map(|journey| &mut journey.party);
                carry(kernel, parties, counters, block)?.into_iter().map(Outcome::of_battle).collect()
            }
            _ => {
                let mut host = Sampler { battle: None, check: None, infiltration: None, pair, engine, block };
                here.iter_mut()
                    .map(|it| it.play_scene(campaign, scene, &mut host))
                    .collect::<Option<Vec<_>>>()?
            }
        };
        let ended_before = tally.trials;
        for (journey, outcome) in here.into_iter().zip(outcomes) {
            let visit = journey.visit?;
            journey
                .go_on(campaign, outcome, &mut |party, event| record(campaign, party, visit, event, tally));
        }
        block.control.count_trials(tally.trials - ended_before);
    }
    Some(())
}

/// Plays a battle on the lanes for each party, and gives the winners.
pub fn carry<'p>(
    kernel: &Kernel,
    parties: impl Iterator<Item = &'p mut Party>,
    counters: &[Carried],
    block: Block,
) -> Option<Vec<Option<SideId>>> {
    let mut entrants = Vec::from_iter(parties.map(|party| Entrant { party, winner: None }));
    let report = |_| !block.control.is_cancelled();
    kernel.carry(
        lanes::Block { seed: block.seed, trials: entrants.len() as u64, report: &report },
        &mut entrants,
        counters,
    )?;
    Some(entrants.iter().map(|entrant| entrant.winner).collect())
}

/// Plays one scene a run at a time, on the table that it would have as a scenario.
struct Sampler<'a> {
    battle: Option<Seat<'a, Battle>>,
    check: Option<Seat<'a, Check>>,
    infiltration: Option<Seat<'a, Infiltration>>,
    /// Of a battle's plans.
    pair: usize,
    engine: Engine,
    block: Block<'a>,
}

struct Seat<'a, G: Ledger> {
    game: &'a G,
    table: Roller<'a, G>,
    start: G::State,
    state: G::State,
}

enum Roller<'a, G: Ledger> {
    Dice(Dice<'a, G>),
    Fast(Draws<'a, G>),
}

impl<'a, G: Ledger> Seat<'a, G> {
    fn new(game: &'a G, engine: Engine, block: Block<'a>) -> Self {
        let scorer = Scorer::new(game, block.control);
        let table = match engine {
            Engine::Dice => Roller::Dice(Dice::new(block.seed, scorer)),
            _ => Roller::Fast(Draws::new(block.seed, scorer)),
        };
        Self { game, table, start: game.start(), state: game.start() }
    }

    fn play(&mut self, enter: &dyn Fn(&mut G::State)) -> Option<&G::State> {
        self.state.clone_from(&self.start);
        enter(&mut self.state);
        match &mut self.table {
            Roller::Dice(table) => play_trial(self.game, &mut self.state, table)?,
            Roller::Fast(table) => play_trial(self.game, &mut self.state, table)?,
        };
        Some(&self.state)
    }
}

impl<'a> Host<'a> for Sampler<'a> {
    fn battle(&mut self, battle: &'a Battle, enter: &dyn Fn(&mut battle::State)) -> Option<&battle::State> {
        self.battle
            .get_or_insert_with(|| Seat::new(battle.pairs()[self.pair].0, self.engine, self.block))
            .play(enter)
    }

    fn check(&mut self, check: &'a Check) -> Option<check::Outcome> {
        let seat = self.check.get_or_insert_with(|| Seat::new(check, self.engine, self.block));
        seat.play(&|_| {})?.map(|rolled| rolled.outcome)
    }

    fn infiltration(&mut self, run: &'a Infiltration) -> Option<infiltration::State> {
        self.infiltration
            .get_or_insert_with(|| Seat::new(run, self.engine, self.block))
            .play(&|_| {})
            .copied()
    }
}
