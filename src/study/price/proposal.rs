//! The changes that give a file the costs of a price list, and leave its units legal.

use super::{ItemPrice, PriceList};
use crate::GearId;
use model::spec::{Cost, Points};
use model::{Change, Placed, Spec, Value};
use stats::Estimate;

/// Rounding to a whole number moves a cost by at most this share, which it cannot pass from 5 points up.
const COARSEST: f64 = 0.1;

impl PriceList {
    pub fn proposal(&self) -> Vec<Change> {
        let mut spec = self.roster.battlefield.spec.clone();
        match &self.items {
            Some(items) => of_items(items, &mut spec),
            None => self.of_units(&mut spec),
        }
    }

    /// A unit's own cost is what its items leave of its price. Items that leave less than nothing come down.
    fn of_units(&self, spec: &mut Spec) -> Vec<Change> {
        let prices = self.roster.ids.iter().zip(&self.prices.costs).zip(&self.prices.best);
        let prices = prices
            .filter_map(|((id, cost), best)| Some((id, rounded(cost.as_ref()?.value, best.or(*cost)?))));
        let mut prices: Vec<_> = prices.collect();
        stats::rank(&mut prices, |(_, price)| price.value());
        let gear_cost = |spec: &Spec, id: &str| spec.gear_cost(&spec.units.0[id]).unwrap_or_default();
        let mut lowered = indexmap::IndexMap::new();
        for (id, price) in &prices {
            let share = price.value() / gear_cost(spec, id).value();
            let listed = GearId::all(spec).into_iter().filter(|gear| gear.is_listed_by(&spec.units.0[*id]));
            for gear in Vec::from_iter(listed.filter(|_| share < 1.0)) {
                let cost = gear.item(spec).points(&gear.id).unwrap_or_default().value();
                let change = set_cost(spec, &gear, Points::new((100.0 * share * cost).floor() / 100.0));
                lowered.extend((cost > 0.0).then(|| (change.path.clone(), change)));
            }
        }
        let own = prices.iter().map(|(id, price)| {
            Change::new(format!("units.{id}.cost"), Points(price.0.saturating_sub(gear_cost(spec, id).0)))
        });
        own.chain(lowered.into_values()).collect()
    }
}

/// The budget for gear rises to hold what the units carry.
fn of_items(items: &[ItemPrice], spec: &mut Spec) -> Vec<Change> {
    let mut priced = Vec::from_iter(items.iter().filter_map(|item| Some((&item.gear, item.cost.ok()?))));
    stats::rank(&mut priced, |(_, cost)| cost.value);
    let mut changes = Vec::from_iter(
        priced.into_iter().map(|(gear, cost)| set_cost(spec, gear, rounded(cost.value, cost))),
    );
    let built = || spec.units.0.values().filter(|unit| !unit.exempt);
    if built().any(|unit| spec.check_gear_points(unit).is_err()) {
        let budgets = (1..=5).map(|tier| {
            let carried =
                built().filter(|unit| unit.tier <= tier).filter_map(|unit| spec.gear_cost(unit).ok());
            let most = carried.chain(spec.gear_points(tier).ok().flatten()).max().unwrap_or_default();
            Value::Whole(most.value().ceil() as i64).into()
        });
        changes.push(Change::new("rules.build.gear_points", Value::List(budgets.collect())));
    }
    changes
}

fn set_cost(spec: &mut Spec, gear: &GearId, cost: Points) -> Change {
    let (table, items) =
        if gear.is_ability { ("abilities", &mut spec.abilities) } else { ("equipment", &mut spec.equipment) };
    items
        .entry(gear.id.clone())
        .and_modify(|item| item.cost = Some(Placed { value: Cost::Points(cost), ..Placed::default() }));
    Change::new(format!("{table}.{}.cost", gear.id), cost)
}

/// To a whole number, unless the cost is too small for that. What does harm is free.
pub fn rounded(cost: f64, doubt: Estimate) -> Points {
    let is_too_small = (cost.round() - cost).abs() > COARSEST * cost.abs() && doubt.excludes(cost.round());
    let step = if is_too_small { step(doubt).map(|(step, _)| step) } else { Some(1.0) };
    Points::new(step.map_or(cost, |step| (cost / step).round() * step).max(0.0))
}

/// A step of 1, 5, 10, 50... that is at most half of the doubt about a cost, with its decimals.
/// An exact cost has none.
pub fn step(cost: Estimate) -> Option<(f64, usize)> {
    let most = (cost.margin() / 2.0).max(cost.value.abs() / 1e4);
    let powers = (-9..=15).rev().map(|power: i32| (10_f64.powi(power), (-power).max(0) as usize));
    let mut steps = powers.flat_map(|(power, digits)| [(5.0 * power, digits), (power, digits)]);
    steps.find(|(step, _)| *step <= most).filter(|_| cost.margin() > 0.0)
}
