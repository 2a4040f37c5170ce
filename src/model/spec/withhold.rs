//! Changing a unit on one side alone, as by taking an item away.

use super::{Kind, Side, Spec, Unit};
use crate::{Placed, SideId};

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
    pub fn without_item(&self, item: &str, side: Option<SideId>) -> Self {
        let mut spec = self.clone();
        let ids = side.map_or_else(
            || self.protagonists(),
            |side| self.sides()[side].fielded().map(|(id, _)| id).collect(),
        );
        for id in ids {
            if self.faces_itself(id) {
                spec.set_apart(id, side.unwrap_or_default().other());
            }
            spec.units.0.entry(id.into()).and_modify(|unit| unit.go_without(item));
        }
        spec
    }

    /// Whether a unit only ever works against the main figure.
    pub fn is_enemy(&self, id: &str) -> bool {
        self.has_on_side(id, SideId::B) && !self.has_on_side(id, SideId::A)
    }

    pub fn faces_itself(&self, id: &str) -> bool {
        self.has_on_side(id, SideId::A) && self.has_on_side(id, SideId::B)
    }

    /// The first side is that of the main figure. A file may hold the keys of other kinds too, which do not count.
    fn has_on_side(&self, id: &str, side: SideId) -> bool {
        match self.kind {
            Some(Kind::Battle) => self.sides()[side].fielded().any(|(fielded, _)| fielded == id),
            Some(Kind::Check) => self.check.iter().any(|check| {
                let rollers = [check.unit.as_ref(), check.against.as_ref().and_then(|it| it.unit.as_ref())];
                rollers[side].is_some_and(|unit| **unit == id)
            }),
            Some(Kind::Campaign) => {
                side == SideId::A && self.protagonists().contains(&id)
                    || self.stages().iter().any(|stage| stage.spec.has_on_side(id, side))
            }
            Some(Kind::Infiltration) | None => side == SideId::A && self.fielded().contains(&id),
        }
    }

    /// Gives one side's copies of a unit another id, so that a change to the unit passes them by. In a check, that
    /// can only be the opponent. No id of a file has a dot.
    pub fn set_apart(&mut self, id: &str, side: SideId) {
        if self.campaign.is_some() || !self.has_on_side(id, side) {
            return;
        }
        let (twin, copy, keys) = (format!("{id}."), self.units.0[id].clone(), &mut **self);
        keys.units
            .0
            .insert(twin.clone(), Unit { id: twin.as_str().into(), copy_of: Some(id.into()), ..copy });
        let Side { units, leader, squads, goal, plan, .. } =
            if side == SideId::A { &mut keys.a.value } else { &mut keys.b.value };
        let against = keys.check.iter_mut().flat_map(|check| &mut check.value.against);
        let mut named: Vec<&mut Placed<String>> = against
            .flat_map(|against| &mut against.value.unit)
            .chain(&mut goal.protect)
            .chain(&mut goal.by)
            .collect();
        let squads =
            squads.values_mut().map(|Placed { value: it, .. }| (&mut it.units, &mut it.leader, &mut it.plan));
        for (units, leader, plans) in squads.chain([(units, leader, plan)]) {
            if let Some(plan) = plans.remove(id) {
                plans.insert(twin.clone(), plan);
            }
            if let Some(count) = units.value.remove(id) {
                units.value.insert(twin.clone(), count);
            }
            named.extend(leader);
        }
        named.into_iter().filter(|unit| unit.value == id).for_each(|unit| unit.value.clone_from(&twin));
    }
}
