//! The nearest costs under which the factions are even, and every unit is worth fielding.

mod judgement;
mod nearest;

use crate::army::lists::Lists;
use crate::army::tournament::{Arena, Pair};
use crate::army::{checks, limit_trials};
use crate::price::{self, Prices};
use crate::so_far::{Show, SoFar};
use crate::{Battlefield, Context, Roster, Verdict};
use engine::{Control, Result, Stream};
pub use judgement::{Judgement, verdict};
use model::spec::{Cost, Play, Points};
use model::{Change, Diagnostic, Place, Placed, did_you_mean, limits};
use nearest::{Wish, priced};

/// So many sets of costs may get a tournament of their own.
const MOST_TRIES: usize = 3;
/// The most steps towards the first of them, and towards each later one.
const STEPS: [usize; 2] = [10, 3];
const SCREENING_ROUNDS: usize = 3;
/// The search aims inside the goals, by more where plans are found by luck. See [`Wish::slack`].
const SLACK: [[f64; 2]; 2] = [[0.05, 0.08], [0.12, 0.14]];
/// Without any listed cost, the points are to buy about so many of the first unit.
const MODELS: f64 = 8.0;

/// Units are numbered as in the roster, and costs are full ones.
pub struct Balanced {
    pub roster: Roster,
    /// A unit that the file gives no cost has none.
    pub listed: Vec<Option<Points>>,
    pub kept: Vec<usize>,
    /// At the listed costs, or at those of `price`.
    pub before: Judgement,
    /// At the new costs, if there are any.
    pub after: Option<Judgement>,
}

impl Balanced {
    pub fn last(&self) -> &Judgement {
        self.after.as_ref().unwrap_or(&self.before)
    }

    pub fn cost(&self, unit: usize) -> Points {
        self.last().lists.offers[unit].cost
    }

    pub fn changed(&self) -> Vec<usize> {
        self.last()
            .lists
            .units()
            .into_iter()
            .filter(|unit| self.listed[*unit] != Some(self.cost(*unit)))
            .collect()
    }

    /// It gives every cost, since a unit may have its own from one that it is like.
    pub fn proposal(&self) -> Vec<Change> {
        let is_meant = |unit: &usize| {
            let has_own = self.roster.tree.at(&format!("units.{}.cost", self.roster.ids[*unit])).is_some();
            self.changed().contains(unit) || !has_own && !self.changed().is_empty()
        };
        let units = self.last().lists.units().into_iter().filter(is_meant);
        self.roster.with_costs(&Vec::from_iter(units.map(|unit| (unit, self.cost(unit)))))
    }
}

pub fn run(request: &request::Balance, context: &mut Context, show: Show) -> Result<Balanced> {
    let request::Balance { file, points, keep, units, options } = request;
    let draft = context.draft(file, options)?;
    let mut roster = Roster::within(context, draft, units, 2..=limits::ARMY, options)?;
    limit_trials(&mut roster, options);
    let listed = (0..roster.ids.len()).map(|unit| {
        let unit = roster.unit(unit);
        unit.cost
            .as_ref()
            .filter(|_| unit.most != Some(0))
            .map(|_| roster.battlefield.spec.full_cost(unit))
            .transpose()
    });
    let listed = listed.collect::<model::Result<Vec<_>>>()?;
    let kept =
        keep.iter().map(|id| kept_unit(&roster, &listed, id.trim())).collect::<model::Result<Vec<_>>>()?;
    guess_missing_costs(&mut roster, &listed, points.0, context.control)?;
    let lists = checks::lists(&roster, Points::new(points.0), roster.battlefield.room(), None, context)?;
    if roster.is_smart() {
        context.warn_of_screening("the costs are balanced");
    }
    let (before, after) = search(&roster, &lists, &kept, show, context.control)?;
    Ok(Balanced { roster, listed, kept, before, after })
}

fn kept_unit(roster: &Roster, listed: &[Option<Points>], id: &str) -> model::Result<usize> {
    let (message, help) = match roster.ids.iter().position(|known| known == id) {
        Some(unit) if listed[unit].is_some() => return Ok(unit),
        Some(_) => (format!("{id} has no cost to keep"), model::Advice::AddCost.or("give it a `cost`")),
        None => (format!("there is no unit `{id}`"), did_you_mean(id, roster.ids.iter().map(String::as_str))),
    };
    Err(Diagnostic::error(&Place::named("--keep"), message, help).into())
}

/// Gives the units that lack a cost that of `price`.
fn guess_missing_costs(
    roster: &mut Roster,
    listed: &[Option<Points>],
    budget: f64,
    control: &Control,
) -> Result<()> {
    let missing = Vec::from_iter(
        (0..listed.len()).filter(|unit| listed[*unit].is_none() && roster.unit(*unit).most != Some(0)),
    );
    if missing.is_empty() {
        return Ok(());
    }
    let anchor =
        listed.iter().enumerate().find_map(|(unit, cost)| Some((unit, cost.filter(|it| it.0 > 0)?.value())));
    let method = roster.battlefield.method.at_most(price::TRIALS);
    let battlefield = Battlefield { is_hurried: true, method, ..roster.battlefield.clone() };
    let prices = Prices::find(&battlefield, &roster.ids, anchor.unwrap_or((0, 1.0)), &|_| (), control)?.costs;
    control.steps.reset();
    let known = Vec::from_iter(prices.iter().flatten().map(|it| it.value));
    let (mean, cheapest) =
        (known.iter().sum::<f64>() / known.len() as f64, known.iter().copied().fold(f64::MAX, f64::min));
    let scale = if anchor.is_some() { 1.0 } else { budget / MODELS / mean };
    for unit in missing {
        let gear = roster.battlefield.spec.gear_cost(roster.unit(unit))?;
        let cost =
            (scale * prices[unit].map_or(cheapest, |it| it.value)).min(budget).round().max(least_cost(gear));
        let own = Placed { value: Cost::Points(Points(Points::new(cost).0 - gear.0)), ..Placed::default() };
        roster
            .battlefield
            .spec
            .units
            .0
            .entry(roster.ids[unit].clone())
            .and_modify(|unit| unit.cost = Some(own));
    }
    Ok(())
}

/// A unit costs no less than its items.
fn least_cost(gear: Points) -> f64 {
    gear.value().ceil().max(1.0)
}

/// The judgements before and after.
fn search(
    roster: &Roster,
    lists: &Lists,
    kept: &[usize],
    show: Show,
    control: &Control,
) -> Result<(Judgement, Option<Judgement>)> {
    let mut arena = Arena::new(roster, control);
    control.steps.plan(12 * arena.pairs().len() as u64);
    let before = judge(&mut arena, lists)?;
    let wish = wish(roster, lists, kept);
    if before.verdict() != Verdict::Fail || wish.bounds.iter().all(|it| it.start() == it.end()) {
        return Ok((before, None));
    }
    arena.method = arena.method.stream(Stream::Balancing);
    let (mut costs, mut best) = (wish.listed.clone(), None::<Judgement>);
    let mut pairs = Vec::from_iter(before.tournament.meetings.iter().map(|it| it.pair));
    for attempt in 0..MOST_TRIES {
        let tried = costs.clone();
        costs = approach(&mut arena, &wish, &pairs, lists, costs, STEPS[attempt.min(1)], &|costs| {
            let changed = lists.units().into_iter().filter(|unit| costs[*unit] != wish.listed[*unit]);
            show(SoFar::Costs(roster, changed.map(|unit| (unit, Points::new(costs[unit]))).collect()));
        })?;
        if costs == tried {
            break;
        }
        // It is the very tournament that `army --meta` would play, and knows nothing of the search.
        let mut fresh = Arena::new(roster, control);
        let after = judge(&mut fresh, &priced(lists, &costs))?;
        arena.learn_from(&fresh);
        pairs.extend(Vec::from_iter(
            after.tournament.meetings.iter().map(|it| it.pair).filter(|it| !pairs.contains(it)),
        ));
        let is_done = after.verdict() == Verdict::Pass;
        best = best.filter(|best| best.shortfall() <= after.shortfall()).or(Some(after));
        if is_done {
            break;
        }
    }
    let after = best.filter(|after| after.shortfall() < before.shortfall());
    Ok((before, after))
}

fn wish(roster: &Roster, lists: &Lists, kept: &[usize]) -> Wish {
    let listed = Vec::from_iter(lists.offers.iter().map(|offer| offer.cost.value()));
    let bounds = (0..listed.len()).map(|unit| {
        let least = least_cost(roster.battlefield.spec.gear_cost(roster.unit(unit)).unwrap_or_default());
        match kept.contains(&unit) || lists.offers[unit].most == 0 {
            true => listed[unit]..=listed[unit],
            false => least..=lists.budget.value().floor().max(least),
        }
    });
    Wish { bounds: bounds.collect(), listed, slack: SLACK[usize::from(roster.plays == [Play::Simple; 2])] }
}

/// Moves the costs to where the model points, and teaches it there, until it points nowhere else. Finals are slow,
/// so they are played only where quick fights have led.
fn approach(
    arena: &mut Arena,
    wish: &Wish,
    pairs: &[Pair],
    lists: &Lists,
    mut costs: Vec<f64>,
    steps: usize,
    show: &dyn Fn(&[f64]),
) -> Result<Vec<f64>> {
    let mut has_finals = steps < STEPS[0];
    for step in 0..steps {
        let nearest = wish.nearest(arena, pairs, lists, &costs)?;
        let is_near = nearest.iter().zip(&costs).all(|(new, old)| (new - old).abs() <= (0.1 * old).max(1.0));
        if std::mem::replace(&mut costs, nearest) == costs && has_finals {
            break;
        }
        show(&costs);
        let plays_finals = !has_finals && (is_near || step + 3 == steps);
        for &pair in pairs {
            let lists = pair.map(|faction| priced(lists, &costs).of_faction(faction));
            arena.screen(pair, &lists, SCREENING_ROUNDS)?;
            if plays_finals {
                arena.finals(pair, &lists)?;
            }
        }
        has_finals |= plays_finals;
    }
    Ok(costs)
}

/// Where the factions are even, a unit that no other faction calls for may yet be of use against its own.
fn judge(arena: &mut Arena, lists: &Lists) -> Result<Judgement> {
    let mut judgement = Judgement { tournament: arena.tournament(lists, &|_| ())?, lists: lists.clone() };
    for faction in 0..arena.pools.len() {
        let own = lists.of_faction(faction).units();
        let is_needed = judgement
            .weak_units()
            .iter()
            .any(|(unit, _, verdict)| own.contains(unit) && *verdict == Verdict::Fail);
        let are_even = judgement.weak_factions().iter().all(|(.., verdict)| *verdict != Verdict::Fail);
        if arena.pools.len() > 1 && is_needed && are_even {
            judgement.tournament.meetings.push(arena.meet([faction; 2], lists, &|_| ())?);
        }
    }
    Ok(judgement)
}
