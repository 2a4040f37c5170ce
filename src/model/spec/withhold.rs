//! A scenario in which some units go without an item.

use super::{Counts, Spec, Unit};
use crate::model::Placed;

impl Unit {
    pub fn go_without(&mut self, item: &str) {
        self.equipment.retain(|id| id.value != item);
        self.abilities.retain(|id| id.value != item);
        self.lacks = Some(item.into());
    }
}

impl Spec {
    /// The ids of a campaign's party, or else of all units that take part.
    pub fn protagonists(&self) -> Vec<&str> {
        let mut ids = self.fielded();
        ids.retain(|id| {
            self.campaign.is_none() || self.party.units.get(*id).is_some_and(|count| count.value > 0)
        });
        ids
    }

    /// The same without an item, of either table, for one side's units or else for the protagonists.
    pub fn without_item(&self, item: &str, side: Option<usize>) -> Self {
        let mut spec = self.clone();
        let ids = side.map_or_else(
            || self.protagonists(),
            |side| self.sides()[side].fielded().map(|(id, _)| id).collect(),
        );
        for id in ids {
            let mut unit = self.units.0[id].clone();
            unit.go_without(item);
            // The enemy's copies of the unit keep it. No id of a file has a dot.
            if let Some(side) =
                side.filter(|side| self.sides()[1 - side].fielded().any(|(other, _)| other == id))
            {
                unit.copy_of = Some(std::mem::replace(&mut unit.id, format!("{id}.copy").into()));
                spec.rename(side, id, &unit.id);
            }
            spec.units.0.insert(unit.id.to_string(), unit);
        }
        spec
    }

    fn rename(&mut self, side: usize, from: &str, to: &str) {
        let side = if side == 0 { &mut self.a.value } else { &mut self.b.value };
        let name = |id: &mut Option<Placed<String>>| {
            id.iter_mut().filter(|id| id.value == from).for_each(|id| id.value = to.into())
        };
        let count =
            |units: &mut Counts| units.value.remove(from).map(|count| units.value.insert(to.into(), count));
        name(&mut side.goal.protect);
        name(&mut side.leader);
        count(&mut side.units);
        for squad in side.squads.values_mut() {
            name(&mut squad.value.leader);
            count(&mut squad.value.units);
        }
    }
}
