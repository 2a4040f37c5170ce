//! An infiltration's numbers, as tables that lanes can read. The watches, the defenders and the
//! team's plans of all targets are each numbered in one run.

use crate::dice::most_successes;
use crate::sampler::Sampler;
use crate::vector::{Lookup, Size};
use ledger::infiltration::{box_bins, sensor_amount};
use model::scenario::{self, Contest, Infiltration, Initiative, Roll, Target};
use rules::infiltration::{TARGET, TEAM};
use rules::odds;
use std::collections::BTreeMap;

pub struct Setup<'a> {
    pub run: &'a Infiltration,
    pub dr: i32,
    pub box_bins: [usize; 2],
    /// The team's score, then each target's. One is added, and all scores below 0 are -1.
    pub initiative: Vec<Sampler>,
    // By target.
    pub boxes: Lookup,
    pub refresh: Lookup,
    pub first_plan: Lookup,
    pub watches: Span,
    // By watch.
    pub sensor: Rolls,
    /// The ledger's amount for each watch's sensor, and all such amounts.
    pub sensor_amount: Lookup,
    pub sensor_amounts: Vec<usize>,
    pub defenders: Span,
    // By defender.
    pub defender: Lookup,
    pub hide: Rolls,
    // By plan.
    pub next_plan: Lookup,
    pub leader: Lookup,
    pub lead: [Rolls; 2],
    pub support: Vec<Support>,
    pub most_support: i32,
}

/// Against one target, an infiltrator supports with the same rolls in every turn that it does not lead.
pub struct Support {
    pub target: usize,
    pub infiltrator: usize,
    pub net_hits: Sampler,
}

/// Where each owner's entries start, and how many it has.
pub struct Span {
    pub first: Lookup,
    pub count: Lookup,
}

pub struct Rolls {
    pub dice: Lookup,
    /// 0 for none.
    pub limit: Lookup,
}

impl<'a> Setup<'a> {
    pub fn new(run: &'a Infiltration) -> Self {
        let by_target = |of: fn(&Target) -> i32| run.targets.iter().map(of).collect();
        let watches = run
            .targets
            .iter()
            .enumerate()
            .flat_map(|(index, target)| target.watches.iter().map(move |watch| (index, watch)));
        let sensor_amounts: Vec<_> =
            watches.clone().map(|(target, watch)| sensor_amount(run, target, watch.sensor)).collect();
        let defenders = watches.clone().flat_map(|(_, watch)| &watch.defenders);
        let plans = plans(run);
        let plan_counts = run.targets.iter().map(|target| target.plans.len() as i32);
        let next_plans = firsts(plan_counts.clone()).zip(plan_counts.clone());
        let team: Vec<_> = run.infiltrators.iter().map(|infiltrator| infiltrator.initiative).collect();
        Self {
            run,
            dr: run.targets[0].plans[0].lead.act.pool.dr,
            box_bins: [TEAM, TARGET].map(|side| box_bins(run, side)),
            initiative: [best_of(&team)]
                .into_iter()
                .chain(run.targets.iter().map(|target| best_of(&[target.initiative])))
                .collect(),
            boxes: by_target(|target| target.boxes),
            refresh: by_target(|target| target.refresh.into()),
            first_plan: firsts(plan_counts).collect(),
            watches: Span::new(run.targets.iter().map(|target| target.watches.len() as i32)),
            sensor: Rolls::new(watches.clone().map(|(_, watch)| watch.roll)),
            sensor_amount: sensor_amounts.iter().map(|amount| *amount as i32).collect(),
            sensor_amounts,
            defenders: Span::new(watches.clone().map(|(_, watch)| watch.defenders.len() as i32)),
            defender: defenders.clone().map(|(infiltrator, _)| *infiltrator as i32).collect(),
            hide: Rolls::new(defenders.map(|(_, hide)| *hide)),
            next_plan: next_plans
                .flat_map(|(first, count)| (1..=count).map(move |next| first + next % count))
                .collect(),
            leader: plans.clone().map(|plan| plan.lead.infiltrator as i32).collect(),
            lead: [
                Rolls::new(plans.clone().map(|plan| plan.lead.act)),
                Rolls::new(plans.map(|plan| plan.lead.resist)),
            ],
            support: support(run),
            most_support: most_support(run) as i32,
        }
    }
}

impl Span {
    fn new(counts: impl Iterator<Item = i32> + Clone) -> Self {
        Self { first: firsts(counts.clone()).collect(), count: counts.collect() }
    }
}

impl Rolls {
    fn new(rolls: impl Iterator<Item = Roll> + Clone) -> Self {
        Self {
            dice: rolls.clone().map(|roll| roll.pool.dice).collect(),
            limit: rolls.map(|roll| roll.limit.unwrap_or(0)).collect(),
        }
    }
}

fn plans(run: &Infiltration) -> impl Iterator<Item = &scenario::Attempt> + Clone {
    run.targets.iter().flat_map(|target| &target.plans)
}

fn support(run: &Infiltration) -> Vec<Support> {
    let mut support = Vec::new();
    for (target, listed) in run.targets.iter().enumerate() {
        let contests = listed.plans.iter().flat_map(|plan| &plan.support);
        for (infiltrator, contest) in
            BTreeMap::from_iter(contests.map(|contest| (contest.infiltrator, contest)))
        {
            let [act, resist] = [contest.act, contest.resist].map(|roll| odds::counted(roll, run.dice.sixes));
            support.push(Support {
                target,
                infiltrator,
                net_hits: Sampler::new(&odds::net_hits(&act, &resist)),
            });
        }
    }
    support
}

fn firsts(counts: impl Iterator<Item = i32>) -> impl Iterator<Item = i32> {
    counts.scan(0, |next, count| Some(std::mem::replace(next, *next + count)))
}

fn highest(initiative: &Initiative) -> i32 {
    initiative.base + 6 * initiative.dice
}

/// The highest of several initiatives is at most a score where all of them are.
fn best_of(initiatives: &[Initiative]) -> Sampler {
    let totals = initiatives.iter().map(|initiative| {
        (0..initiative.dice).fold(vec![1.0], |before: Vec<f64>, _| {
            (0..before.len() + 6)
                .map(|total| {
                    (1..=6).filter_map(|face| before.get(total.checked_sub(face)?)).sum::<f64>() / 6.0
                })
                .collect()
        })
    });
    let totals: Vec<_> = initiatives.iter().zip(totals).collect();
    let at_most = |score: i32| -> f64 {
        totals
            .iter()
            .map(|(initiative, totals)| {
                totals.iter().take((score - initiative.base + 1).max(0) as usize).sum::<f64>()
            })
            .product()
    };
    let scores = -1..=initiatives.iter().map(highest).fold(-1, i32::max);
    Sampler::new(
        &scores
            .map(|score| at_most(score) - if score < 0 { 0.0 } else { at_most(score - 1) })
            .collect::<Vec<_>>(),
    )
}

fn most_support(run: &Infiltration) -> i64 {
    let most = |contest: &Contest| {
        most_successes(contest.act.pool.dice.max(0).into(), run.dice.sixes)
            .min(contest.act.limit.unwrap_or(i32::MAX).into())
    };
    plans(run)
        .map(|plan| plan.support.iter().map(most).sum())
        .fold(0, i64::max)
        .min(run.max_support_dice.into())
}

/// The width of lane that an infiltration needs: nothing in it may wrap, however rarely.
pub fn size(run: &Infiltration) -> Option<Size> {
    let offers = run
        .infiltrators
        .iter()
        .flat_map(|infiltrator| infiltrator.offer)
        .chain(run.targets.iter().flat_map(|target| target.offer));
    let watches = run.targets.iter().flat_map(|target| &target.watches);
    let hides = watches.clone().flat_map(|watch| watch.defenders.iter().map(|(_, hide)| *hide));
    let contests = plans(run).flat_map(|plan| plan.support.iter().chain([&plan.lead]));
    let rolls = hides
        .clone()
        .chain(watches.map(|watch| watch.roll))
        .chain(contests.flat_map(|contest| [contest.act, contest.resist]));
    let extra =
        most_support(run).max(offers.clone().map(|offer| offer.interrupt.dice).fold(0, i32::max).into());
    let pools = rolls.flat_map(|roll| {
        let limit = roll.limit.map_or(0, |limit| limit + run.infiltrators.len() as i32);
        [most_successes(i64::from(roll.pool.dice.abs()) + extra, run.dice.sixes), limit.into()]
    });
    let initiatives = run
        .infiltrators
        .iter()
        .map(|i| &i.initiative)
        .chain(run.targets.iter().map(|target| &target.initiative));
    let counts = [
        hides.count(),
        plans(run).count(),
        sensor_amount(run, run.targets.len(), 0),
        box_bins(run, TEAM),
        box_bins(run, TARGET),
    ];
    let numbers = [run.max_rounds, run.retreat_at, run.pass_cost + 1]
        .into_iter()
        .chain(offers.map(|offer| offer.interrupt.cost));
    let numbers = numbers.chain(initiatives.map(|initiative| highest(initiative) + 1)).map(i64::from);
    Size::holding(pools.chain(numbers).chain(counts.map(|count| count as i64)).max()?)
}
