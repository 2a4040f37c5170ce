//! Plays plans against each other, within a budget. No question gets the dice of an earlier one.

use super::Mix;
use crate::block::{Block, Scorer};
use crate::scalar::Draws;
use crate::{Control, InstructionSet, Result, Stop, campaign, parallel, seed};
use lanes::Kernel;
use ledger::battle::{Amount, group_amount};
use ledger::{ENDS, Ledger};
use model::SideId;
use model::choices::SidePlan;
use model::scenario::{Battle, Carried};
use model::spec::Play;
use rules::campaign::Party;
use stats::{Evidence, Measure, Tally};

/// The most trials that one thread plays at a time: quick ones, and others.
const CHUNKS: [u64; 2] = [2048, 128];
/// A fight of more rounds than this counts as so many trials more.
const USUAL_ROUNDS: u64 = 6;
/// The largest battles still get this. They vary little, so few trials tell much.
const LEAST_BUDGET: u64 = 500;

/// A campaign's parties as they get to the battle. Trials take them in turn.
#[derive(Clone, Copy)]
pub struct Parties<'a> {
    pub parties: &'a [Party],
    pub counters: &'a [Carried],
}

pub struct Arena<'a> {
    pub battle: &'a Battle,
    /// The trials that each side is given, and that it would usually be.
    pub budget: u64,
    pub usual_budget: u64,
    /// It is on the line, and in the lanes. Any other trial costs many times as much.
    pub is_quick: bool,
    /// The trials so far, and the same with long fights counted for what they cost.
    pub played: u64,
    spent: u64,
    /// How many usual fights one of these is as long as.
    length: u64,
    parties: Option<Parties<'a>>,
    control: &'a Control,
    seed: u64,
    questions: u64,
}

/// A side's plan, as the battles that it comes to against each plan of the enemy's mix, with their weights.
pub struct Rival {
    pub side: SideId,
    pub plan: SidePlan,
    pub battles: Vec<(Battle, f64)>,
}

/// What some trials came to for one side.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub score: Measure,
    /// From 0 to 1, by the shares of their health that the two sides lost. It shows a way where every plan loses.
    pub margin: Measure,
}

impl<'a> Arena<'a> {
    pub fn new(battle: &'a Battle, parties: Option<Parties<'a>>, seed: u64, control: &'a Control) -> Self {
        let search = battle.search.expect("the battle needs plans");
        let is_quick =
            battle.field.map().is_none() && Kernel::battle(battle, false, InstructionSet::best()).is_ok();
        let usual_budget = usual_budget(battle, is_quick);
        let budget = search.trials.unwrap_or(usual_budget / search.parts);
        Self {
            battle,
            budget,
            usual_budget,
            is_quick,
            played: 0,
            spent: 0,
            length: 1,
            parties,
            control,
            seed,
            questions: 0,
        }
    }

    /// Learns how long a fight is, so that no question is asked that the budget cannot pay for.
    pub fn probe(&mut self) -> Result<()> {
        const TRIALS: u64 = 2;
        const PATIENCE: i32 = 60;
        let mut battle = self.battle.clone().with_plans([&SidePlan::new(); 2]);
        let most = battle.combat.max_rounds;
        battle.combat.max_rounds = most.min(PATIENCE);
        let block = Block { seed: self.fresh_seed(), trials: TRIALS, control: self.control };
        let rounds = rounds(&self.play_block(&battle, block).ok_or(Stop::Cancelled)?) / TRIALS;
        self.length = (if rounds < PATIENCE as u64 { rounds } else { most as u64 } / USUAL_ROUNDS).max(1);
        Ok(())
    }

    /// The trials that are left to both sides.
    pub fn left(&self) -> u64 {
        let sides = self.battle.sides.iter().filter(|side| side.open_play().is_some()).count() as u64;
        (sides * self.budget).saturating_sub(self.spent)
    }

    /// A seed that has not been used.
    pub fn fresh_seed(&mut self) -> u64 {
        self.questions += 1;
        seed::derive(self.seed, self.questions)
    }

    pub fn rivals(&self, side: SideId, plans: Vec<SidePlan>, enemy: &Mix) -> Vec<Rival> {
        let shares: usize = enemy.iter().map(|(_, share)| share).sum();
        parallel::map(plans, |plan| {
            let battles = enemy.iter().map(|(other, share)| {
                let mut pair = [other; 2];
                pair[side] = &plan;
                (self.battle.clone().with_plans(pair), *share as f64 / shares as f64)
            });
            Rival { side, battles: battles.collect(), plan }
        })
    }

    pub fn rival(&self, side: SideId, plan: SidePlan, enemy: &Mix) -> Rival {
        self.rivals(side, vec![plan], enemy).remove(0)
    }

    /// About so many trials for each. On the scalar path, all get the same dice for as long as they play alike.
    pub fn play(&mut self, rivals: &[&Rival], trials: u64) -> Result<Vec<Outcome>> {
        let (seed, chunk) = (self.fresh_seed(), CHUNKS[usize::from(!self.is_quick)]);
        let mut jobs = Vec::new();
        for (index, rival) in rivals.iter().enumerate() {
            for (part, (battle, weight)) in rival.battles.iter().enumerate() {
                let trials = (trials as f64 * weight).ceil() as u64;
                for first in (0..trials).step_by(chunk as usize) {
                    let seed = seed::derive(seed::derive(seed, part as u64), first);
                    let block = Block { seed, trials: chunk.min(trials - first), control: self.control };
                    jobs.push(((index, part), battle, block));
                }
            }
        }
        let tallies = parallel::try_map(&jobs, |(_, battle, block)| {
            self.play_block(battle, *block).ok_or(Stop::Cancelled)
        })?;
        let mut parts = vec![Vec::new(); rivals.len()];
        let played = Vec::from_iter(jobs.iter().map(|job| job.0).zip(tallies));
        for chunks in played.chunk_by(|a, b| a.0 == b.0) {
            let ((index, part), first) = &chunks[0];
            let tally = chunks[1..].iter().fold(first.clone(), |sum, (_, tally)| sum.merge(tally));
            let (battle, weight) = &rivals[*index].battles[*part];
            self.played += tally.trials;
            self.spent += self.cost(battle, &tally);
            parts[*index].push((*weight, outcome(battle, rivals[*index].side, tally)));
        }
        let blend = |parts: &Vec<(f64, Outcome)>| Outcome {
            score: Measure::blend(parts.iter().map(|(weight, it)| (*weight, it.score))),
            margin: Measure::blend(parts.iter().map(|(weight, it)| (*weight, it.margin))),
        };
        Ok(parts.iter().map(blend).collect())
    }

    /// So many trials for each pair of plans, on dice of its own. The outcomes are side `a`'s.
    pub fn play_pairs(&mut self, pairs: &[[SidePlan; 2]], trials: u64) -> Result<Vec<Outcome>> {
        let seed = self.fresh_seed();
        let played = parallel::try_map(pairs.iter().zip(0..), |(plans, number)| {
            let battle = self.battle.clone().with_plans(plans.each_ref());
            let block = Block { seed: seed::derive(seed, number), trials, control: self.control };
            let tally = self.play_block(&battle, block).ok_or(Stop::Cancelled)?;
            Ok((self.cost(&battle, &tally), outcome(&battle, SideId::A, tally)))
        })?;
        self.played += trials * pairs.len() as u64;
        self.spent += played.iter().map(|(cost, _)| cost).sum::<u64>();
        Ok(played.into_iter().map(|(_, outcome)| outcome).collect())
    }

    /// What a block of so many trials takes of the budget. It has to be set up, and lanes idle at its end.
    pub fn cost_of(&self, trials: u64) -> u64 {
        self.length * (trials + if self.is_quick { 64 } else { 1 })
    }

    fn play_block(&self, battle: &Battle, block: Block) -> Option<Tally> {
        self.control.check().ok()?;
        let kernel =
            InstructionSet::chosen().and_then(|set| Kernel::battle(battle, self.parties.is_some(), set).ok());
        let party = |it: Parties<'a>, trial: u64| {
            &it.parties[(block.seed.wrapping_add(trial) % it.parties.len() as u64) as usize]
        };
        match (kernel, self.parties) {
            (Some(kernel), None) => block.play_on(&kernel),
            (Some(kernel), Some(it)) => {
                let mut parties = Vec::from_iter((0..block.trials).map(|trial| party(it, trial).clone()));
                let mut tally = Tally { trials: block.trials, ..Tally::new(&battle.layout()) };
                for winner in campaign::carry(&kernel, parties.iter_mut(), it.counters, block)? {
                    tally.histograms[ENDS][winner.map_or(ledger::battle::DRAW, SideId::index)] += 1;
                }
                self.control.count_trials(block.trials);
                Some(tally)
            }
            (None, parties) => {
                block.play_with(Draws::new(0, Scorer::new(battle, self.control)), |trial, table, state| {
                    table.reseed(seed::derive(block.seed, trial));
                    parties.inspect(|it| party(*it, trial).enter(battle, state, it.counters));
                })
            }
        }
    }

    fn cost(&self, battle: &Battle, tally: &Tally) -> u64 {
        const WEIGHING_COST: u64 = 2;
        let weighs = battle.units().any(|unit| unit.plan.weights.is_some());
        self.cost_of(tally.trials) / self.length * rounds(tally).max(USUAL_ROUNDS * tally.trials)
            / (USUAL_ROUNDS * tally.trials)
            * if weighs { WEIGHING_COST } else { 1 }
    }
}

/// Of all its trials together.
fn rounds(tally: &Tally) -> u64 {
    let by_round = tally.histograms[ENDS].chunks(Battle::ENDINGS.len()).zip(1..);
    by_round.map(|(ends, round)| round * ends.iter().sum::<u64>()).sum()
}

/// For one side. A trial takes longer with more units, and far longer unless it is quick, so those get fewer.
fn usual_budget(battle: &Battle, is_quick: bool) -> u64 {
    let (size, width) = (battle.size().max(4) as u64, battle.field.widest_gap() as u64);
    let work = size * size.max(24) / 24;
    let sensible = match is_quick {
        true => 9_000_000 / work.max(12),
        false => 1_800_000 * 32 / width.clamp(32, 256) / work,
    };
    let sensible = sensible.max(LEAST_BUDGET);
    match battle.sides.iter().any(|side| side.open_play() == Some(Play::Smart)) {
        true if is_quick => 2 * sensible,
        true => 5 * sensible,
        false => sensible,
    }
}

fn outcome(battle: &Battle, side: SideId, tally: Tally) -> Outcome {
    // A share of health varies far less than a win does.
    const STEADIER: f64 = 16.0;
    let lost = |side: SideId| {
        let own = &battle.sides[side];
        let taken = (0..own.groups.len())
            .map(|group| tally.amounts[group_amount(battle, Amount::DamageTaken, side, group)].sum);
        (taken.sum::<u128>() as f64
            / tally.trials as f64
            / f64::from(own.sum(|unit| unit.health + unit.armor)))
        .min(1.0)
    };
    let margin = Measure::share((1.0 + lost(side.other()) - lost(side)) / 2.0, tally.trials);
    let score = Battle::main_figure(&Evidence::Sampled(tally));
    Outcome {
        score: if side == SideId::A { score } else { score.complement() },
        margin: Measure { variance: margin.variance / STEADIER, ..margin },
    }
}
