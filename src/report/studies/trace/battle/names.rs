//! What a trace calls units, weapons, abilities and conditions.

use model::scenario::{Arm, Battle, ConditionSet};
use model::spec::Unit;
use model::{Spec, list};
use rules::battle::State;
use std::collections::HashMap;

pub struct Names<'a> {
    spec: &'a Spec,
    battle: &'a Battle,
    /// Any state of the battle after initiative.
    state: &'a State,
    /// By fighter.
    pub units: Vec<String>,
    /// `None` for the only one of its name on its side.
    pub numbers: Vec<Option<usize>>,
}

impl<'a> Names<'a> {
    /// Copies are numbered in turn order, and a name that both sides have gets its side's letter.
    pub fn new(spec: &'a Spec, battle: &'a Battle, state: &'a State) -> Self {
        let mut names = Self { spec, battle, state, units: Vec::new(), numbers: Vec::new() };
        let (mut counts, mut numbers) = (HashMap::<_, [usize; 2]>::new(), vec![0; state.fighters.len()]);
        for (who, fighter) in state.in_turn_order() {
            let count = &mut counts.entry(&names.listed(who).name).or_default()[fighter.side];
            *count += 1;
            numbers[who] = *count;
        }
        let is_copy = |who: usize| counts[&names.listed(who).name][state.fighters[who].side] > 1;
        let numbers: Vec<_> =
            numbers.into_iter().enumerate().map(|(who, number)| is_copy(who).then_some(number)).collect();
        let units = state.fighters.iter().enumerate().map(|(who, fighter)| {
            let (name, side) = (&names.listed(who).name, fighter.side);
            let number = numbers[who].map_or(String::new(), |number| format!(" {number}"));
            format!(
                "{name}{number}{}",
                if counts[name][side.other()] > 0 { [" (a)", " (b)"][side] } else { "" }
            )
        });
        (names.units, names.numbers) = (units.collect(), numbers);
        names
    }

    pub fn listed(&self, who: usize) -> &'a Unit {
        let fighter = &self.state.fighters[who];
        &self.spec.units.0[&*self.battle.sides[fighter.side].groups[fighter.unit(self.battle).group].0]
    }

    /// The name of a weapon's item, and the formula that it rolls if it has its own.
    pub fn weapon(&self, who: usize, arm: Arm) -> Option<(String, Option<&'a str>)> {
        let profile = self.spec.profile(self.listed(who)).ok()?;
        let (name, weapon) = match arm {
            Arm::Melee => profile.melee?,
            Arm::Ranged => profile.ranged?,
            Arm::Special(index) => profile.specials[usize::from(index)],
        };
        Some((name.replace('_', " "), weapon.pool.as_ref().map(|pool| &*pool.text)))
    }

    /// The formula of one of a unit's values: its own, or else that of the rules.
    pub fn formula(&self, who: usize, slot: usize) -> &'a str {
        let own = self.listed(who).formulas.iter().find(|(own, _)| *own == slot);
        &own.map_or(&self.spec.rules.formulas.0[slot], |(_, formula)| formula).text
    }

    /// The item or condition that an entry belongs to, and the entry's own name if it has one.
    pub fn entry(&self, who: usize, label: usize) -> String {
        let label = &self.battle.sides[self.state.fighters[who].side].labels[label];
        let source = self.spec.source_name(label.table, &label.id);
        if label.name.parse::<usize>().is_ok() { source } else { format!("{source} ({})", label.name) }
    }

    /// "stunned and burning"
    pub fn conditions(&self, set: ConditionSet) -> String {
        let ids = self.battle.conditions.names().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
        list(ids.map(|(_, id)| self.spec.condition_name(id)), "and")
    }
}
