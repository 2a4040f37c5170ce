//! Plays a block of a campaign's runs, stage by stage, so that the lanes can play a battle for many parties at once.
//! Each scene has a random stream of its own.

use super::block::{Block, Scorer, play_trial};
use super::dice::Dice;
use super::scalar::Draws;
use super::{Engine, seed};
use lanes::{Entrant, InstructionSet, Kernel};
use ledger::Ledger;
use ledger::campaign::{layout, record};
use model::scenario::{Battle, Campaign, Check, Infiltration, Play};
use rules::campaign::{Event, Host, Journey, Outcome};
use rules::{battle, check, infiltration};
use stats::Tally;

/// By scene, for the battles that the lanes play.
pub fn kernels(campaign: &Campaign, set: InstructionSet) -> Vec<Option<Kernel<'_>>> {
    let kernel = |play| match play {
        &Play::Battle(ref battle, _) => Kernel::battle(battle, true, set).ok(),
        _ => None,
    };
    campaign.scenes.iter().map(|scene| kernel(&scene.play)).collect()
}

/// `None` if the block is cancelled.
pub fn play<'a>(
    campaign: &'a Campaign,
    engine: Engine,
    kernels: &[Option<Kernel>],
    block: Block<'a>,
) -> Option<Tally> {
    let count = campaign.scenes.len();
    let mut host = Sampler {
        battles: Seats::new(count, engine, block),
        checks: Seats::new(count, engine, block),
        infiltrations: Seats::new(count, engine, block),
    };
    let mut tally = Tally::new(&layout(campaign));
    let mut journeys = vec![Journey::new(campaign); block.trials as usize];
    let mut waiting = Vec::from_iter((0..count).map(|_| Vec::new()));
    let first = journeys.first()?.visit?.scene;
    waiting[first].extend(&mut journeys);
    // A stage leads only to later ones.
    for (stream, &scene) in campaign.stages.iter().flat_map(|stage| stage.scenes.values()).enumerate() {
        let mut here: Vec<&mut Journey> = std::mem::take(&mut waiting[scene]);
        for journey in &here {
            record(campaign, &journey.party, journey.visit?, Event::Began, &mut tally);
        }
        let outcomes = match (kernels.get(scene), &campaign.scenes[scene].play) {
            (Some(Some(kernel)), Play::Battle(_, counters)) if !here.is_empty() => {
                let parties =
                    here.iter_mut().map(|journey| Entrant { party: &mut journey.party, winner: None });
                let mut entrants = Vec::from_iter(parties);
                let block = lanes::Block {
                    // Two stages may have one scene, and must not have the same dice.
                    seed: seed::derive(block.seed, (count + stream) as u64),
                    trials: entrants.len() as u64,
                    report: &|_| !block.control.is_cancelled(),
                };
                kernel.carry(block, &mut entrants, counters)?;
                entrants.iter().map(|entrant| Outcome::of_battle(entrant.winner)).collect()
            }
            _ => here
                .iter_mut()
                .map(|it| it.play_scene(campaign, scene, &mut host))
                .collect::<Option<Vec<_>>>()?,
        };
        let ended_before = tally.trials;
        for (journey, outcome) in here.into_iter().zip(outcomes) {
            let visit = journey.visit?;
            journey.go_on(campaign, outcome, &mut |party, event| {
                record(campaign, party, visit, event, &mut tally)
            });
            if let Some(next) = journey.visit {
                waiting[next.scene].push(journey);
            }
        }
        block.control.trials.advance(tally.trials - ended_before);
    }
    Some(tally)
}

/// Plays scenes one run at a time, each on the table that it would have as a scenario.
struct Sampler<'a> {
    battles: Seats<'a, Battle>,
    checks: Seats<'a, Check>,
    infiltrations: Seats<'a, Infiltration>,
}

/// Those of one kind of game, by scene. Each is set up when a run first gets to it.
struct Seats<'a, G: Ledger> {
    seats: Vec<Option<Box<Seat<'a, G>>>>,
    engine: Engine,
    block: Block<'a>,
}

struct Seat<'a, G: Ledger> {
    table: Roller<'a, G>,
    start: G::State,
    state: G::State,
}

enum Roller<'a, G: Ledger> {
    Dice(Dice<'a, G>),
    Fast(Draws<'a, G>),
}

impl<'a, G: Ledger> Seats<'a, G> {
    fn new(scenes: usize, engine: Engine, block: Block<'a>) -> Self {
        Self { seats: std::iter::repeat_with(|| None).take(scenes).collect(), engine, block }
    }

    fn play(&mut self, scene: usize, game: &'a G, enter: &dyn Fn(&mut G::State)) -> Option<&G::State> {
        let Seat { table, start, state } = &mut **self.seats[scene].get_or_insert_with(|| {
            let (seed, scorer) =
                (seed::derive(self.block.seed, scene as u64), Scorer::new(game, self.block.control));
            let table = match self.engine {
                Engine::Dice => Roller::Dice(Dice::new(seed, scorer)),
                _ => Roller::Fast(Draws::new(seed, scorer)),
            };
            Box::new(Seat { table, start: game.start(), state: game.start() })
        });
        state.clone_from(start);
        enter(state);
        match table {
            Roller::Dice(table) => play_trial(game, state, table)?,
            Roller::Fast(table) => play_trial(game, state, table)?,
        };
        Some(state)
    }
}

impl<'a> Host<'a> for Sampler<'a> {
    fn battle(
        &mut self,
        scene: usize,
        battle: &'a Battle,
        enter: &dyn Fn(&mut battle::State),
    ) -> Option<&battle::State> {
        self.battles.play(scene, battle, enter)
    }

    fn check(&mut self, scene: usize, check: &'a Check) -> Option<check::Outcome> {
        self.checks.play(scene, check, &|_| {})?.map(|rolled| rolled.outcome)
    }

    fn infiltration(&mut self, scene: usize, run: &'a Infiltration) -> Option<infiltration::State> {
        self.infiltrations.play(scene, run, &|_| {}).copied()
    }
}
