//! What units cost with all that they list, and the budget for that gear.

use crate::spec::{Cost, Item, Points, Unit, slot};
use crate::{Diagnostic, Diagnostics, Placed, Result, Spec};

impl Spec {
    /// A unit's own cost plus that of all that it lists. Whatever has no cost is free.
    pub fn full_cost(&self, unit: &Unit) -> Result<Points> {
        let mut diagnostics = Diagnostics::default();
        let parts = [points(&unit.id, &unit.cost), self.gear_cost(unit)];
        let sum = parts.into_iter().filter_map(|part| diagnostics.keep(part)).sum();
        diagnostics.or(sum)
    }

    pub fn gear_cost(&self, unit: &Unit) -> Result<Points> {
        self.listed_items(unit).map(|(id, item)| item.points(id)).sum()
    }

    /// The most that a unit's items may cost at a tier, if there is a limit.
    pub fn gear_points(&self, tier: i32) -> Result<Option<Points>> {
        let Some(formula) = &self.rules.build.gear_points else { return Ok(None) };
        Ok(Some(Points::new(formula.value(&[tier; slot::STATS])?.max(0).into())))
    }

    /// Whether a battle has the figures of points: a cost is given, and all that it needs are numbers.
    pub(super) fn tallies_points(&self) -> bool {
        let units = || self.fielded().into_iter().map(|id| &self.units.0[id]);
        let has_cost =
            |unit: &Unit| unit.cost.is_some() || self.listed_items(unit).any(|(_, item)| item.cost.is_some());
        self.counts_points && units().any(has_cost) && units().all(|unit| self.full_cost(unit).is_ok())
    }

    /// The costs that are no numbers. A spreadsheet warns of its own cells as it is read.
    pub fn cost_warnings(&self) -> Diagnostics {
        let of_units = self.units.0.iter().map(|(id, unit)| (id, &unit.cost));
        let of_items = self.equipment.iter().chain(&self.abilities).map(|(id, item)| (id, &item.cost));
        let errors = of_units.chain(of_items).filter_map(|(id, cost)| points(id, cost).err());
        let typed = errors.flat_map(|errors| errors.0).filter(|Diagnostic { place, .. }| {
            place.has_lines() || place.name().is_some_and(|name| name.starts_with("--"))
        });
        Diagnostics(typed.map(|error| Diagnostic { is_error: false, ..error }).collect())
    }
}

impl Item {
    pub fn points(&self, id: &str) -> Result<Points> {
        points(id, &self.cost)
    }
}

fn points(id: &str, cost: &Option<Placed<Cost>>) -> Result<Points> {
    match cost {
        None => Ok(Points::default()),
        Some(Placed { value: Cost::Points(points), .. }) => Ok(*points),
        Some(Placed { value: Cost::Unusable(text), place }) => {
            let message = format!("the cost of {id} is `{text}`, which is no number");
            Err(Diagnostic::error(place, message, "write a plain number like 12, or 0 for what is free")
                .into())
        }
    }
}
