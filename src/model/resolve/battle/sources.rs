//! What can come up in a battle beyond what its sides list: conditions, counters and summoned units.

use crate::formula::Term;
use crate::scenario::{self, Battle, Conditions};
use crate::spec::{CORE_CONDITIONS, Entries, Owner, Unit, Until};
use crate::{Diagnostic, Place, Result, SideId, Spec, limits};
use std::collections::BTreeSet;

/// The ids of those that one side's units can get, or be.
#[derive(Default)]
pub struct Sources<'a> {
    pub conditions: BTreeSet<&'a str>,
    /// Any other counter stays at its `start`, and does nothing.
    pub counters: BTreeSet<&'a str>,
    pub summoned: BTreeSet<&'a str>,
}

/// Follows each entry to the sources that it brings in, and those to their entries.
struct Finder<'a> {
    spec: &'a Spec,
    found: [Sources<'a>; 2],
    waiting: Vec<(SideId, Entries<'a>)>,
}

impl Spec {
    /// By side. A campaign's party may bring counters along.
    pub fn sources(&self, has_party: bool) -> [Sources<'_>; 2] {
        let mut finder = Finder { spec: self, found: Default::default(), waiting: Vec::new() };
        for (side, listed) in SideId::each(self.sides()) {
            for (id, _) in listed.listed_squads().flat_map(|squad| squad.fielded()) {
                finder.add_unit(side, id);
            }
        }
        for (id, _) in self.counters.iter().filter(|(_, counter)| counter.carries && has_party) {
            finder.add_counter(SideId::A, id);
        }
        finder.finish()
    }

    /// All that these units can bring into a battle, for either side.
    pub fn sources_of(&self, units: &[&Unit]) -> Sources<'_> {
        let mut finder = Finder { spec: self, found: Default::default(), waiting: Vec::new() };
        units.iter().for_each(|unit| finder.add_unit(SideId::A, &unit.id));
        let [mut all, mut of_enemy] = finder.finish();
        all.conditions.append(&mut of_enemy.conditions);
        all.counters.append(&mut of_enemy.counters);
        all
    }
}

impl<'a> Sources<'a> {
    /// Those of the conditions, and then of the counters, each after its table and its id.
    pub fn entries(&self, spec: &'a Spec) -> impl Iterator<Item = (&'static str, &'a str, Entries<'a>)> {
        let conditions = self.conditions.iter().map(|id| ("conditions", *id, spec.conditions[*id].entries()));
        conditions.chain(self.counters.iter().map(|id| ("counters", *id, spec.counters[*id].entries())))
    }
}

impl<'a> Finder<'a> {
    fn finish(mut self) -> [Sources<'a>; 2] {
        for (id, counter) in &self.spec.counters {
            if counter.start.term != Term::Number(0) && !counter.entries().is_empty() {
                SideId::BOTH.into_iter().for_each(|side| self.add_counter(side, id));
            }
        }
        while let Some((side, entries)) = self.waiting.pop() {
            self.follow(side, entries);
        }
        self.found
    }

    fn add_unit(&mut self, side: SideId, id: &str) {
        let spec = self.spec;
        for (_, item) in spec.units.0.get(id).into_iter().flat_map(|unit| spec.items(unit)) {
            if item.has_entries() {
                item.weapon.iter().flat_map(|it| it.spend.keys()).for_each(|id| self.add_counter(side, id));
                self.waiting.push((side, item.entries()));
            }
        }
    }

    fn add_counter(&mut self, side: SideId, id: &'a str) {
        if let Some(counter) = self.spec.counters.get(id).filter(|_| self.found[side].counters.insert(id)) {
            self.waiting.push((side, counter.entries()));
        }
    }

    fn follow(&mut self, holder: SideId, entries: Entries<'a>) {
        entries.modifiers.iter().flat_map(|it| it.spend.keys()).for_each(|id| self.add_counter(holder, id));
        for (entry, _) in entries.listed() {
            let side = entry.recipients().side(holder, holder.other_if(!entry.other_is_ally()));
            entry.spend.keys().for_each(|id| self.add_counter(holder, id));
            entry.add.keys().chain(entry.set.keys()).for_each(|id| self.add_counter(side, id));
            for (id, condition) in
                entry.apply.iter().filter_map(|id| self.spec.conditions.get_key_value(&id.value))
            {
                if self.found[side].conditions.insert(id) {
                    self.waiting.push((side, condition.entries()));
                }
            }
            if let Some(id) = entry.summon.as_ref().filter(|id| self.found[holder].summoned.insert(id)) {
                self.add_unit(holder, id);
            }
        }
    }
}

/// Gives a battle its conditions and its counters.
pub(super) fn add(spec: &Spec, [a, b]: &[Sources; 2], battle: &mut Battle) -> Result<()> {
    let conditions = Vec::from_iter(a.conditions.union(&b.conditions).map(|id| (*id, &spec.conditions[*id])));
    let counters = Vec::from_iter(a.counters.union(&b.counters).map(|id| (*id, &spec.counters[*id])));
    let acting = counters.iter().filter(|(_, it)| !it.entries().is_empty()).map(|(_, it)| &it.place);
    at_most(limits::CONDITIONS, "conditions", conditions.iter().map(|(_, it)| &it.place).chain(acting))?;
    at_most(limits::COUNTERS, "counters", counters.iter().map(|(_, it)| &it.place))?;

    let mut bits = (CORE_CONDITIONS.len()..).map(|bit| 1 << bit);
    let all: &mut Conditions = &mut battle.conditions;
    for ((id, listed), bit) in conditions.into_iter().zip(&mut bits) {
        all.ids.push(id.into());
        all.timed.extend(listed.turns.map(|turns| (bit, turns as u16)));
        listed.until.into_iter().for_each(|until| all.until[until as usize] |= bit);
        all.must_attack |= if listed.must_attack { bit } else { 0 };
        all.given.extend((listed.must_attack || listed.until == Some(Until::GiverTurn)).then_some(bit));
    }
    battle.counters.extend(counters.into_iter().map(|(id, listed)| scenario::Counter {
        id: id.into(),
        is_shared: listed.of == Owner::Side,
        carries: listed.carries,
        bit: if listed.entries().is_empty() { 0 } else { bits.next().unwrap_or(0) },
    }));
    Ok(())
}

fn at_most<'a>(limit: usize, things: &str, places: impl Iterator<Item = &'a Place>) -> Result<()> {
    let places = Vec::from_iter(places);
    let Some(extra) = places.get(limit) else { return Ok(()) };
    let message = format!("{} {things} can come up here, and the limit is {limit}", places.len());
    Err(Diagnostic::error(extra, message, "let some abilities share one").into())
}
