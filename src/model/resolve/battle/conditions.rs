//! Which of a scenario's conditions can come up.

use crate::scenario::Conditions;
use crate::spec::{At, Entry, To};
use crate::{Diagnostic, Result, SideId, Spec, limits};
use std::collections::BTreeSet;

impl Spec {
    /// The ids of the scenario's own conditions that each side's units can get.
    pub(super) fn conditions_by_side(&self) -> [BTreeSet<&str>; 2] {
        let (mut found, mut entries): ([BTreeSet<&str>; 2], Vec<(SideId, &Entry)>) = Default::default();
        for (index, side) in SideId::each(self.sides()).filter(|_| !self.conditions.is_empty()) {
            let items =
                side.fielded().filter_map(|(id, _)| self.units.0.get(id)).flat_map(|unit| self.items(unit));
            entries.extend(items.flat_map(|(_, item)| item.entries()).map(|(entry, _)| (index, entry)));
        }
        while let Some((holder, entry)) = entries.pop() {
            let side = match entry.recipients() {
                To::Holder | To::Allies => holder,
                To::Other if entry.at == At::Ally => holder,
                To::Other | To::Enemies => holder.other(),
            };
            for (id, condition) in
                entry.apply.iter().filter_map(|id| self.conditions.get_key_value(&id.value))
            {
                if found[side].insert(id) {
                    entries.extend(condition.triggers.iter().map(|trigger| (side, &trigger.0)));
                }
            }
        }
        found
    }

    /// The ids of the scenario's own conditions that can come up in its battle.
    pub fn conditions_in_play(&self) -> BTreeSet<&str> {
        self.conditions_by_side().into_iter().flatten().collect()
    }
}

pub fn resolve(spec: &Spec, by_side: &[BTreeSet<&str>; 2]) -> Result<Conditions> {
    let ids: Vec<_> = by_side[0].union(&by_side[1]).copied().collect();
    if let Some(extra) = ids.get(limits::CONDITIONS) {
        let message =
            format!("{} conditions can come up here, and the limit is {}", ids.len(), limits::CONDITIONS);
        return Err(Diagnostic::error(
            &spec.conditions[*extra].place,
            message,
            "let some abilities share one",
        )
        .into());
    }
    let mut conditions =
        Conditions { ids: ids.iter().map(|id| (*id).into()).collect(), ..Conditions::default() };
    for id in ids {
        let (set, listed) = (conditions.set_of(id), &spec.conditions[id]);
        conditions.timed.extend(listed.turns.map(|turns| (set, turns as u16)));
        listed.until.into_iter().for_each(|until| conditions.until[until as usize] |= set);
    }
    Ok(conditions)
}
