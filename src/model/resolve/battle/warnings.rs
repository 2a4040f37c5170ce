//! What a battle may say, but can hardly mean.

use super::map_warnings;
use crate::formula::Term;
use crate::spec::{At, Entries, Entry, FullSquad, Kind, On, Side, Stance, Tactic, Targeting, To};
use crate::{Advice, Diagnostics, Part, Place, SideId, Spec};
use std::collections::{BTreeMap, BTreeSet};

impl Spec {
    pub fn battle_warnings(&self) -> Diagnostics {
        let mut warnings = Diagnostics::default();
        // A file of units has no sides, and then all that it describes is meant.
        let units: Vec<_> = match self.kind {
            Some(Kind::Battle) => self.fielded().into_iter().map(|id| &self.units.0[id]).collect(),
            None => self.units.0.values().collect(),
            Some(_) => return warnings,
        };
        let mut seen = BTreeSet::new();
        for (id, item) in
            units.iter().flat_map(|unit| self.items(unit)).filter(|(id, _)| seen.insert(&id.value))
        {
            item.entries().listed().for_each(|(entry, place)| warn_of_entry(id, entry, place, &mut warnings));
        }
        self.warn_of_conditions(&mut warnings);
        for (index, side) in SideId::each(self.sides()).filter(|_| self.kind.is_some()) {
            self.warn_of_side(index, side, &mut warnings);
            side.fielded_squads().for_each(|squad| self.warn_of_squad(index, squad, &mut warnings));
        }
        if let Some(battle) = self.kind.and(self.map.get()).and_then(|_| self.unerased_battle().ok()) {
            map_warnings::add(self, &battle, &mut warnings);
        }
        warnings
    }

    fn warn_of_conditions(&self, warnings: &mut Diagnostics) {
        let entries = || self.all_entries().flat_map(Entries::listed).map(|(entry, _)| entry);
        let applied: BTreeSet<_> = entries().flat_map(|it| &it.apply).map(|id| &id.value).collect();
        let raised: BTreeSet<_> = entries().flat_map(|it| it.add.keys().chain(it.set.keys())).collect();
        for (id, counter) in
            self.counters.iter().filter(|(id, it)| it.start.term == Term::Number(0) && !raised.contains(id))
        {
            let help = format!("give it a `start`, or give a trigger or an action `add = {{ {id} = 1 }}`");
            warnings.warning(&counter.place, format!("nothing raises `{id}`, so it will stay at 0"), help);
        }
        let sources = self.sources(false);
        let in_play =
            BTreeMap::from_iter(sources.iter().flat_map(|it| it.entries(self)).map(|(_, id, it)| (id, it)));
        for (id, entries) in in_play {
            entries.listed().for_each(|(entry, place)| warn_of_entry(id, entry, place, warnings));
        }
        for (id, condition) in &self.conditions {
            if !applied.contains(id) {
                let help = Advice::SetApply.or(format!("give a trigger or an action `apply = [\"{id}\"]`"));
                warnings.warning(
                    &condition.place,
                    format!("nothing applies `{id}`, so nobody will have it"),
                    help,
                );
            }
        }
    }

    fn warn_of_side(&self, index: SideId, side: &Side, warnings: &mut Diagnostics) {
        let key = index.key();
        let size: i32 = side.fielded().map(|(_, count)| count).sum();
        for (id, plan) in side.listed_squads().flat_map(|squad| squad.plans[0]) {
            let is_listed = side.listed_squads().any(|squad| squad.units.contains_key(id))
                || self.sources(false)[index].summoned.contains(&**id);
            let Some(unit) = self.units.0.get(id).filter(|_| is_listed) else {
                let message = format!("side {key} fields no `{id}`, so nobody follows this plan");
                warnings.warning(&plan.place, message, "name one of its units, or take the plan away");
                continue;
            };
            for (item, formula) in &plan.r#use {
                if !self.items(unit).any(|(id, it)| id.value == *item && it.is_optional()) {
                    let message = format!(
                        "`{id}` has no action, special attack or modifier that spends of `{item}`, so this does nothing"
                    );
                    warnings.warning(
                        &formula.place,
                        message,
                        "name an item that it can save, or take this away",
                    );
                }
            }
            if let Some(bait) = plan.bait.as_ref().filter(|_| self.map.grid.is_some()) {
                warnings.warning(&bait.place, "`bait` does nothing on a map", "take it away");
            }
        }
        if let Some(losses) = side.goal.losses.as_ref().filter(|losses| losses.value > size) {
            let message = format!("side {key} has only {size} units, so it will never withdraw");
            warnings.warning(&losses.place, message, "lower `losses`, or take it away");
        }
    }

    /// Settings that cannot matter.
    fn warn_of_squad(&self, side: SideId, squad: FullSquad, warnings: &mut Diagnostics) {
        let (subject, enemy) = (squad.subject(side.key()), side.other().key());
        let mut enemies = self.sides()[side.other()].fielded_squads();
        if **squad.target == Targeting::Leader && enemies.all(|enemy| enemy.leader.is_none()) {
            let message =
                format!("{subject} targets the leader, but side {enemy} has none, so it attacks the weakest");
            warnings.warning(
                &squad.target.place,
                message,
                format!("give side {enemy} a `leader`, or take this away"),
            );
        }
        if **squad.tactic != Tactic::None && squad.fielded().map(|(_, count)| count).sum::<i32>() == 1 {
            let message = format!("the leader of {subject} has no members, so it gives no order");
            warnings.warning(&squad.tactic.place, message, "give it members, or take the tactic away");
        }
        let rounds = self.rules.combat.max_rounds;
        if let Some(arrives) = squad.arrives.filter(|round| round.value > rounds) {
            let message = format!("{subject} never arrives: a battle is a draw after round {rounds}");
            warnings.warning(
                &arrives.place,
                message,
                format!("lower it, or raise {}", Part::Path("rules.combat.max_rounds")),
            );
        }
        let mut units = squad.fielded().filter_map(|(id, _)| self.profile(self.units.0.get(id)?).ok());
        if **squad.stance == Stance::Charge
            && units.all(|unit| {
                unit.melee.is_none() && unit.specials.iter().all(|(_, it)| it.precedence() != Some(1))
            })
        {
            let message = format!("no unit of {subject} has a melee weapon, so none charges");
            warnings.warning(
                &squad.stance.place,
                message,
                "give one a weapon without `range`, or take this away",
            );
        }
    }
}

fn warn_of_entry(id: &str, entry: &Entry, place: &Place, warnings: &mut Diagnostics) {
    match (entry.event(), &entry.actions) {
        (None, _) if entry.at == At::Fallen && entry.heal.is_none() && entry.recipients() == To::Other => {
            warnings.warning(
                place,
                format!("this action of `{id}` gets nobody up, so it does nothing"),
                "add `heal`",
            )
        }
        (None, _)
            if entry.r#if.is_none()
                && !entry.is_limited()
                && !*entry.attack
                && entry.spend.is_empty()
                && entry.at != At::Fallen =>
        {
            warnings.warning(
                place,
                format!("simple play will take this action of `{id}` for ever, and never attack"),
                "add `if`, `uses` or `per_round`",
            )
        }
        (Some(on @ (On::Start | On::Turn)), Some(actions)) => warnings.warning(
            &actions.place,
            format!("`actions` does nothing on `{on}`, which comes before a unit is given its actions"),
            "use a modifier: { ap = 1 }",
        ),
        _ => {}
    }
    if let Some(push) = entry.push.as_ref().filter(|_| entry.recipients() == To::Holder) {
        let message = "`push` does nothing here, since a unit cannot go away from itself";
        warnings.warning(&push.place, message, format!("add {}", Part::Setting("to = \"other\"")));
    }
    if let Some(radius) = entry.radius.as_ref().filter(|_| !entry.recipients().is_area()) {
        let message = "`radius` does nothing here, since only one unit gets the effects";
        warnings.warning(
            &radius.place,
            message,
            format!("add {} or {}", Part::Setting("to = \"enemies\""), Part::Setting("to = \"allies\"")),
        );
    }
}
