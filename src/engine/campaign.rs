//! Plays a block of a campaign's runs. Each scene has the table that it would have as a scenario, with a
//! random stream of its own.

use super::block::{Block, Meter, Scorer, play_trial};
use super::dice::Dice;
use super::scalar::Draws;
use super::{Engine, seed};
use ledger::Ledger;
use model::scenario::{Battle, Campaign, Check, Infiltration};
use rules::campaign::{Event, Host, Party, Visit};
use rules::{battle, check, infiltration};
use stats::Tally;

/// `None` if the block is cancelled.
pub fn play<'a>(campaign: &'a Campaign, engine: Engine, block: Block<'a>) -> Option<Tally> {
    let count = campaign.scenes.len();
    let mut host = Sampler {
        campaign,
        battles: Tables::new(count, engine, block),
        checks: Tables::new(count, engine, block),
        infiltrations: Tables::new(count, engine, block),
        tally: Tally::new(&ledger::campaign::layout(campaign)),
        meter: Meter::new(block.control),
    };
    let mut party = Party::default();
    for _ in 0..block.trials {
        rules::campaign::play(campaign, &mut party, &mut host)?;
        host.meter.finish(1);
    }
    Some(host.tally)
}

struct Sampler<'a> {
    campaign: &'a Campaign,
    battles: Tables<'a, Battle>,
    checks: Tables<'a, Check>,
    infiltrations: Tables<'a, Infiltration>,
    tally: Tally,
    meter: Meter<'a>,
}

/// Those of one kind of game, by scene. Each is set up when a run first gets to it.
struct Tables<'a, G: Ledger> {
    seats: Vec<Option<Box<Seat<'a, G>>>>,
    engine: Engine,
    block: Block<'a>,
}

struct Seat<'a, G: Ledger> {
    table: Table<'a, G>,
    start: G::State,
    state: G::State,
}

enum Table<'a, G: Ledger> {
    Dice(Dice<'a, G>),
    Fast(Draws<'a, G>),
}

impl<'a, G: Ledger> Tables<'a, G> {
    fn new(scenes: usize, engine: Engine, block: Block<'a>) -> Self {
        Self { seats: std::iter::repeat_with(|| None).take(scenes).collect(), engine, block }
    }

    fn play(&mut self, scene: usize, game: &'a G, enter: &dyn Fn(&mut G::State)) -> Option<&G::State> {
        let Seat { table, start, state } = &mut **self.seats[scene].get_or_insert_with(|| {
            let (seed, scorer) =
                (seed::derive(self.block.seed, scene as u64), Scorer::new(game, self.block.control));
            let table = match self.engine {
                Engine::Dice => Table::Dice(Dice::new(seed, scorer)),
                _ => Table::Fast(Draws::new(seed, scorer)),
            };
            Box::new(Seat { table, start: game.start(), state: game.start() })
        });
        state.clone_from(start);
        enter(state);
        match table {
            Table::Dice(table) => play_trial(game, state, table)?,
            Table::Fast(table) => play_trial(game, state, table)?,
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

    fn see(&mut self, party: &Party, visit: Visit, event: Event) {
        self.meter.step();
        ledger::campaign::record(self.campaign, party, visit, event, &mut self.tally);
    }
}
